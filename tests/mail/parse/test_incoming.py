import base64

import pytest

from backline_mail.mime import MAX_TEXT_BYTES
from backline_mail.parse.incoming import read_mail
from backline_mail.parse.kinds import Kind
from backline_mail.parse.orders import Move
from backline_mail.trimming import MAX_BYTES
from tests.harness.incoming_mail import commands, html, mail, multipart, part


def report(kind, fields):
    return multipart("report", part("pass"), part(fields, f"message/{kind}"))


DAEMON = "MAILER-DAEMON@example.org"
NOT_REPLIES = [
    (Kind.AUTOMATIC, mail("pass", Auto_Submitted="Auto-Replied (vacation)")),
    (Kind.AUTOMATIC, mail("pass", Precedence="bulk")),
    (Kind.AUTOMATIC, mail("pass", X_Autoreply="yes")),
    (Kind.AUTOMATIC, mail("pass", Return_Path="<>")),
    (Kind.AUTOMATIC, mail("pass", From="no-reply@example.org")),
    (Kind.AUTOMATIC, mail("pass", Subject="Auto reply: Turn 7")),
    (Kind.AUTOMATIC, mail("pass", Subject="Re: Turn 7 [Out of Office]")),
    (Kind.AUTOMATIC, mail("pass", Subject="=?utf-8?q?R=C3=A9ponse_automatique?= : Turn 7")),
    (Kind.AUTOMATIC, mail(report("disposition-notification", "Disposition: displayed"))),
    (Kind.AUTOMATIC, mail(report("delivery-status", "Action: delivered"))),
    (Kind.AUTOMATIC, mail(report("feedback-report", "Feedback-Type: not-spam"))),
    (Kind.BOUNCE, mail(report("delivery-status", "Reporting-MTA: dns; x\n\nAction: Failed"))),
    (Kind.BOUNCE, mail("pass", From=DAEMON, Subject="failure notice")),
    (
        Kind.BOUNCE,
        mail("pass", From=DAEMON, Subject="PermanentFailureError: Duel for Flight Delay"),
    ),
    (Kind.DELAY, mail(report("delivery-status", "Action: delayed"), Subject="Failure")),
    (Kind.DELAY, mail("pass", From=DAEMON, Subject="Warning: not delivered yet")),
    (Kind.COMPLAINT, mail(report("feedback-report", "Feedback-Type: abuse"), Subject="Fw: Turn")),
    (Kind.FORWARD, mail("pass", Subject="Fwd: Turn 7")),
    (Kind.FORWARD, mail(html("<div>pass</div>"), Subject="WG: Turn 7")),
    (Kind.FORWARD, mail("pass\n\n---------- Forwarded message ---------\nFrom: Bo")),
    (Kind.FORWARD, mail("pass", Resent_From="ada@example.org")),
    (Kind.FORWARD, mail(multipart("mixed", b"Content-Type: message/rfc822\n\n" + mail("pass")))),
]


@pytest.mark.parametrize(("kind", "raw"), NOT_REPLIES, ids=range(len(NOT_REPLIES)))
def test_what_is_not_a_reply_is_named_and_has_no_typed_lines(kind, raw):
    incoming = read_mail(raw)
    assert (incoming.kind, incoming.lines) == (kind, ())


@pytest.mark.parametrize("null", ["", "<>"])
def test_a_null_envelope_sender_is_automatic(null):
    assert read_mail(mail("pass"), envelope_from=null).kind is Kind.AUTOMATIC


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "no"},
        {"Subject": "Re: Out of Office lead the table"},
        {"Subject": ""},
        {"X_Auto_Response_Suppress": "DR, OOF, AutoReply"},
    ],
)
def test_a_person_is_not_taken_for_a_machine(headers):
    assert commands(mail("pass", **headers)) == (Move("pass"),)


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ('"Lovelace, Ada" <ADA@Example.org>', "ada@example.org"),
        ('"ada@example.org" <eve@example.org>', "eve@example.org"),
        ("=?utf-8?q?=3Cada=40example=2Eorg=3E?= <eve@example.org>", "eve@example.org"),
        ("ada@example.org, eve@example.org", None),
        ("ada@example.org\nFrom: eve@example.org", None),
        ("(" * 3000, None),
    ],
    ids=range(6),
)
def test_the_sender_is_the_one_from_address(header, sender):
    assert read_mail(mail("pass", From=header)).sender == sender


def test_recipients_come_most_trustworthy_first():
    raw = mail("pass", Cc="d@x.org", To="Play <C@x.org>, a@x.org", Delivered_To="b@x.org")
    assert read_mail(raw, envelope_to="A@x.org").recipients == tuple(f"{n}@x.org" for n in "abcd")


@pytest.mark.parametrize("headers", [{}, {"Message_ID": "<1@example.org>"}])
def test_a_second_delivery_has_the_same_fingerprint(headers):
    raw = mail("pass\n", **headers)
    again = b"Received: by another route\r\n" + raw.replace(b"\n", b"\r\n")
    assert read_mail(raw).fingerprint == read_mail(again).fingerprint
    assert read_mail(raw).message_id == headers.get("Message_ID")


def test_different_mails_have_different_fingerprints():
    mails = [
        mail("pass"),
        mail("bid-1000"),
        mail("pass", Date="Fri, 6 Mar 2026 09:14:00 +0000"),
        mail("pass", Message_ID="<1@example.org>"),
        mail("pass", Message_ID="<2@example.org>"),
        mail("pass", Message_ID="<2@example.org>", From="eve@example.org"),
    ]
    assert len({read_mail(raw).fingerprint for raw in mails}) == len(mails)


def nested(levels):
    body = part("pass")
    for level in range(levels - 1):
        body = multipart("mixed", body, boundary=f"b{level}")
    return mail(body)


def with_parts(count):
    return mail(multipart("mixed", *[part("pass")] * (count - 1)))


def of_size(size):
    head = mail(multipart("mixed", part("pass"), part("PHOTO", "image/jpeg")))
    return head.replace(b"PHOTO", b"\n" * (size - len(head) + 5))


@pytest.mark.parametrize(
    ("make", "limit", "cause"),
    [(nested, 20, "20 levels"), (with_parts, 1000, "1,000 parts"), (of_size, MAX_BYTES, "75 MB")],
)
def test_a_mail_at_a_limit_counts_and_one_past_it_is_refused(make, limit, cause):
    assert commands(make(limit)) == (Move("pass"),)
    refused = read_mail(make(limit + 1))
    assert cause in refused.past_limit
    assert (refused.sender, refused.lines) == ("ada@example.org", ())


def test_endless_headers_and_mail_within_mail_are_refused():
    assert "headers" in read_mail(b"To: a@example.org\n" * 30_000).past_limit
    assert "levels" in read_mail(b"Content-Type: message/rfc822\n\n" * 5_000).past_limit


@pytest.mark.parametrize(
    ("text", "label", "codec"),
    [
        ("สวัสดี…", "windows-874", "cp874"),
        ("朱镕基", "gb2312", "gbk"),
        ("똠방각하", "ks_c_5601-1987", "cp949"),
        ("①東京", "Shift_JIS", "cp932"),
        ("東京", "ISO-2022-JP", "iso2022_jp"),
        ("Łódź", "iso-8859-2", "iso8859-2"),
        ("Москва", "koi8-r", "koi8-r"),
        ("“3 €”", "iso-8859-1", "cp1252"),
    ],
)
def test_a_charset_is_read_as_mail_programs_mean_it(text, label, codec):
    written = f"say {text}".encode(codec)
    subject = f"=?{label}?b?{base64.b64encode(written).decode()}?="
    head = f"Content-Type: text/plain; charset={label}\n\n".encode()
    read = read_mail(mail(head + written, Subject=subject))
    assert (read.subject, *read.lines) == (f"say {text}", f"say {text}")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'Content-Type: text/plain; a="' + b";" * 474_000 + b"\n\npass", "50 parameters"),
        (multipart("mixed", *[part("pass", 'text/plain; a="' + ";" * 3_900)] * 120), "50 param"),
        (part("pass" + "\n" * 200_000), "100,000 lines"),
        (part("pass" + "\r" * 200_000), "100,000 lines"),
        (b"A: b\n" * 10_000 + part("pass"), "10,000 headers"),
        ((b"A: " + b";" * 300_000 + b"\n") * 2 + part("pass"), "500,000 bytes of headers"),
        (multipart("mixed", part("pass"), boundary="b" * 201), "200 characters"),
    ],
    ids=range(7),
)
def test_what_would_keep_the_parser_busy_is_refused(body, cause):
    assert cause in read_mail(mail(body)).past_limit


@pytest.mark.parametrize("charset", ["x-martian", "us-ascii", "hex", "punycode", '"', "\0"])
@pytest.mark.parametrize("actual", ["utf-8", "latin-1"])
def test_an_unknown_or_untrue_charset_is_guessed(charset, actual):
    body = f"Content-Type: text/plain; charset={charset}\n\nReykjavík\n".encode(actual)
    assert commands(mail(body)) == (Move("reykjavik"),)


@pytest.mark.parametrize("charset", ["unicode-escape", "Unicode_Escape", "unicode-es-cape"])
def test_a_python_codec_is_not_taken_for_a_charset(charset):
    body = f"Content-Type: text/plain; charset={charset}\n\n\\x70ass\n".encode()
    assert commands(mail(body)) == ()


def test_a_footer_in_another_charset_does_not_spoil_a_plain_move():
    body = "Content-Type: text/plain; charset=utf-8\n\npass\n\nGrüße\n".encode() + b"Gr\xfc\xdfe"
    assert commands(mail(body)) == (Move("pass"),)


@pytest.mark.parametrize("padding", ["", " ", "  "])
def test_a_long_mail_that_is_truncated_inside_a_character_keeps_its_accents(padding):
    text = f"Reykjavík\n\n> {padding}" + "東" * MAX_TEXT_BYTES
    assert commands(mail(part(text, encoding="base64"))) == (Move("reykjavik"),)


def test_half_a_line_is_never_a_move():
    whole = mail(multipart("mixed", part("bid-10000")))
    assert commands(whole[: whole.index(b"bid-1000") + 8]) == ()
    assert commands(whole.removesuffix(b"--mixed--\n")) == (Move("bid-10000"),)
    assert commands(mail(" " * (MAX_TEXT_BYTES - 8) + "bid-10000")) == ()
    assert commands(mail("pass\n" + "> quoted\n" * 40_000)) == (Move("pass"),)


@pytest.mark.parametrize(
    "body",
    [
        b"Content-Type: multipart/mixed\n\npass",
        b"Content-Type: multipart/mixed; boundary=b\n\npass",
        b"Content-Type: multipart/mixed; boundary*=a; boundary*0=b\n\npass",
        b"Content-Transfer-Encoding: base64\n\n=p!",
        b"I would never\n\npass",
        multipart("mixed", part("pass")).replace(b"\n\n", b"\nI would never\n\n", 1),
        html("<![bogus[ pass"),
    ],
)
def test_broken_mime_plays_nothing(body):
    assert commands(mail(body)) == ()
