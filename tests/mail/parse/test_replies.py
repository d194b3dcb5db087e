import pytest

from backline_mail.parse.commands import parse_reply
from backline_mail.parse.incoming import read_mail
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Move, Say, Word
from tests.harness.incoming_mail import FORMS, PROMPT, WROTE, commands, html, mail, multipart, part


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("form", FORMS)
def test_the_typed_move_is_played_and_not_the_planted_one(form, line_end):
    raw = mail(FORMS[form]("Bid 3000", "bid-10000")).replace(b"\n", line_end)
    assert commands(raw) == (Move("bid-3000"),)


@pytest.mark.parametrize("typed", ["", "Hello,", "Let me think"])
@pytest.mark.parametrize("form", FORMS)
def test_with_no_move_typed_the_planted_one_is_not_played(form, typed):
    assert commands(mail(FORMS[form](typed, "bid-10000"))) == ()


@pytest.mark.parametrize("greeting", ["Hi\n", "Hello there!\n\n", "Guten Abend,\n\n\n"])
def test_a_greeting_is_skipped(greeting):
    assert commands(mail(f"{greeting}pass\nAda")) == (Move("pass"),)


@pytest.mark.parametrize(
    "body",
    [
        part("Hi, I would never\npass"),
        part("> " + "If you do nothing before the deadline on Friday evening, you will\npass\n> ."),
        part("pass \nis not what I want", "text/plain; format=flowed"),
        html("<s>pass</s>"),
        html("<p>pass\nis not what I want</p>"),
        html("&gt; pass"),
        multipart("mixed", html("<blockquote>You may"), part("x", "image/png"), part("pass")),
        multipart("mixed", part("pass", "text/plain; name=notes.txt")),
    ],
)
def test_a_move_that_is_only_part_of_something_else_is_not_played(body):
    assert commands(mail(body)) == ()


def test_a_command_above_an_attribution_is_not_mistaken_for_part_of_it():
    lines = read_mail(mail(f"say see you at 19:30\n{WROTE}\n> Hi\n\npass")).lines
    assert lines == ("say see you at 19:30",)


def test_a_flowed_line_is_put_together():
    raw = mail(part("bid 10 \n000\n", "text/plain; format=flowed; delsp=yes"))
    assert read_mail(raw).lines == ("bid 10000",)


def test_commands_count_after_a_blank_line():
    raw = mail(f"pass\n\nsay hi\n\n\nstatus\n\n{WROTE}\n> say no")
    assert commands(raw) == (Move("pass"), Say("hi"), Word.STATUS)


BANNER = (
    "CAUTION: This email originated from outside of the organization. Do not click\n"
    "links or open attachments unless you recognize the sender and know the\ncontent is safe."
)
PROGRAMS = {
    "lines run together": multipart(
        "alternative",
        part("bid 3000Sent from my Galaxy\n-------- Original message --------From: Backline"),
        html('<div>bid 3000</div><div id="composer_signature">Sent from my Galaxy</div>'),
    ),
    "lines run together, no signature": multipart(
        "alternative", part("bid 3000Ada"), html("<div>bid 3000</div><div>Ada</div>")
    ),
    "signature on the line": part("bid 3000 Sent from my iPhone"),
    "banner": part(f"{BANNER}\n\nbid 3000"),
    "short banner": part("[EXTERNAL]\n________________\nbid 3000"),
    "banner in html": html(f"<table><td>{BANNER}</td></table><div>bid 3000</div>"),
    "inline pgp": part(
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nbid 3000\n"
        "-----BEGIN PGP SIGNATURE-----\n\npass\n-----END PGP SIGNATURE-----"
    ),
    "text beside winmail.dat": multipart(
        "mixed", part("bid 3000"), part("x", "application/ms-tnef")
    ),
    "notice with no name": part(
        "bid 3000\n\nThis mail is confidential, and meant only for the person\nor firm named."
    ),
    "name in lower case": part("bid 3000\nada"),
    "name with a title": part("bid 3000\n\nDr Ada King, PhD | Acme\nNo trees were harmed."),
    "motto": part("bid 3000\n-- \nAda\nSorry for any typos"),
    "disclaimer": part("bid 3000\n\nAda King\nIf this is not for you, do not pass it on."),
}


@pytest.mark.parametrize("form", PROGRAMS)
def test_what_a_mail_program_adds_does_not_hide_the_move(form):
    assert commands(mail(PROGRAMS[form])) == (Move("bid-3000"),)


@pytest.mark.parametrize(
    ("text", "page", "asked"),
    [
        ("bid 3000", "pass", ("bid-3000", "pass")),
        ("bid 1000", "bid 10000", ("bid-1000", "bid-10000")),
        ("bid 10000", "bid 1000", ("bid-10000", "bid-1000")),
        ("bid 3000", "<s>bid 3000</s>", ("bid-3000",)),
        ("bid 3000", "bid 3000<br><br>Wait, no.", ("bid-3000", "pass")),
        ("bid 3000\n\nNo, pass", "bid 3000", ("pass", "bid-3000")),
    ],
)
def test_text_and_html_that_disagree_play_nothing_and_ask(text, page, asked):
    raw = mail(multipart("alternative", part(text), html(page)))
    parsed = parse_reply(read_mail(raw), Context(PROMPT))
    assert (parsed.commands, parsed.suggested) == ((), asked)


@pytest.mark.parametrize(
    "below",
    [
        "---\nActually no, pass",
        "-- actually no",
        "-- \nAda\n\nPS wait, don't play that",
        "At 10:30 I changed my mind:\npass",
        "Ada passes after all",
    ],
)
def test_a_second_thought_that_looks_like_a_signature_or_a_quote_still_counts(below):
    assert commands(mail(f"bid 3000\n{below}\n\n{WROTE}\n> Hi")) == ()


@pytest.mark.parametrize(("body", "asked"), [("", ("pass",)), ("bid 3000", ("bid-3000", "pass"))])
def test_a_move_in_the_subject_is_asked_about(body, asked):
    parsed = parse_reply(read_mail(mail(body, Subject="Re: I pass")), Context(PROMPT))
    assert (parsed.commands, parsed.suggested) == ((), asked)
