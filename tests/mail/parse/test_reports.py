"""Reports that look like a person's mail, and the reason that a bounce gives."""

import pytest

from backline_mail.parse.incoming import read_mail
from backline_mail.parse.kinds import Kind, read_failure
from tests.harness.incoming_mail import mail, multipart, part

OURS = "Message-ID: <abc.0.1.7@example.org>\nSubject: Your move\n\nBen said: 550 5.7.26 SPF"


def dsn(fields):
    body = multipart(
        "report", part(fields, "message/delivery-status"), part(OURS, "message/rfc822")
    )
    return mail(body, From="MAILER-DAEMON@example.net")


def informal(text, author="MAILER-DAEMON <>"):
    return mail(part(f"{text}\n\n{OURS}"), From=author, Subject="Mail delivery failed")


@pytest.mark.parametrize(
    "author", ["MAILER-DAEMON <>", "mailer-daemon", "Mail Delivery System <MAILER-DAEMON>", "<>"]
)
def test_a_bounce_from_a_daemon_with_no_address_is_one(author):
    assert read_mail(informal("It could not be delivered.", author)).kind is Kind.BOUNCE


def test_a_delivery_that_expired_has_bounced():
    assert read_mail(dsn("Action: expired")).kind is Kind.BOUNCE


def test_hotmails_complaint_is_told_from_a_forward():
    def kind(header, subject="complaint about message from 192.0.2.1"):
        attached = multipart("mixed", part(header + OURS, "message/rfc822"))
        return read_mail(mail(attached, Subject=subject)).kind

    marked = "X-HmXmrOriginalRecipient: ada@example.org\n"
    assert kind(marked) is Kind.COMPLAINT
    assert kind("") is kind(marked, "Fwd: Your move") is Kind.FORWARD


@pytest.mark.parametrize(
    ("raw", "about", "words"),
    [
        (dsn("Status: 5.7.26"), "sender", "5.7.26"),
        (
            dsn("Status: 5.0.0\nDiagnostic-Code: smtp; 550-No\n SPF record"),
            "sender",
            "No SPF record",
        ),
        (dsn("Status: 5.1.1\nDiagnostic-Code: smtp; 550 <a@b.org>?"), "mailbox", "550 [address]"),
        (informal("mx said:\n550-5.7.26 Not\n550 5.7.26 accepted"), "sender", "5.7.26 accepted"),
        (informal("You have reached a limit for sending mail."), "sender", "limit for sending"),
        (informal("Sorry."), "unknown", "no reason given"),
    ],
)
def test_the_reason_is_the_servers_and_never_from_our_own_mail(raw, about, words):
    failure = read_failure(raw)
    assert (failure.mail, failure.about) == ("abc.0.1.7", about)
    assert words in failure.words
