"""Replying to captured mail as a player's mail program would."""

import itertools
import re
from email.utils import formatdate

from backline_matches.core.service import load_match
from backline_matches.store import keys
from tests.harness.client import bearer
from tests.harness.incoming_mail import mail, multipart, part
from tests.harness.world import ADA, BEN, CLEO, Mail

INBOUND_KEY = "the-inbound-key-of-these-tests-0123456789"
SETTINGS = {"BACKLINE_REPLY_ADDRESS": "play@example.org", "BACKLINE_INBOUND_KEY": INBOUND_KEY}
PLAYERS = [ADA, BEN, CLEO]

_ids = itertools.count(1)


def reply_to(original, typed, **headers):
    """`typed` goes above a quote of the whole mail, unless it is a body in bytes already."""
    if isinstance(typed, str):
        quote = "".join(f"> {line}\n" for line in original.text.splitlines())
        typed = part(f"{typed}\n\nOn Monday at 12:00, Backline wrote:\n{quote}")
    usual = {
        "From": original.message["To"],
        "To": original.message["Reply-To"],
        "Subject": f"Re: {original.subject}",
        "Message_ID": f"<reply-{next(_ids)}@example.org>",
    }
    return mail(typed, **{name: value for name, value in (usual | headers).items() if value})


def threaded(original):
    """The headers by which a mail program says what a reply answers."""
    answered = original.message["Message-ID"]
    return {"In_Reply_To": answered, "References": f"{original.message['References']} {answered}"}


def post(world, raw, **query):
    headers = bearer(INBOUND_KEY)
    return world.http.post(
        "/v1/inbound", data=raw, content_type="message/rfc822", headers=headers, query_string=query
    )


def deliver(world, raw, **query):
    """The mails that it causes, to anyone."""
    seen = len(world.smtp.messages)
    response = post(world, raw, **query)
    assert response.status_code == 202, response.json
    world.work()
    return [Mail(message) for message in world.smtp.messages[seen:]]


def answer(world, original, typed, **headers):
    """Reply, and return the one mail that comes back to the player."""
    caused = deliver(world, reply_to(original, typed, **headers))
    (receipt,) = [each for each in caused if each.message["To"] == original.message["To"]]
    return receipt


def report(original, kind, fields, to=None):
    quoted = part(original.message.raw.partition(b"\r\n\r\n")[0].decode(), "text/rfc822-headers")
    body = multipart("report", part("pass"), part(fields, f"message/{kind}"), quoted)
    return mail(body, From="MAILER-DAEMON@example.net", To=to or original.message.envelope_from)


def bounce(world, original, action="failed", why="", **more):
    fields = f"Action: {action}" + (f"\nDiagnostic-Code: smtp; {why}" if why else "")
    return deliver(world, report(original, "delivery-status", fields, **more))


def last(world, person=ADA):
    return world.inbox(person)[-1]


def asked(world):
    """The newest mail that asks for a move."""
    return next(each for each in map(Mail, reversed(world.smtp.messages)) if each.turn)


def choices_in(question):
    """What to type for each move in a mail's text. Two lists are paired as their notes allow."""
    first, *rest = (
        re.findall(r"(?m)^\* (.+) \[([a-z0-9-]+)\](?:: http\S+)?$", each)
        for each in re.split(r"(?m)^\w+:$", question.text)
    )
    second = rest[0] if rest else ()
    return [
        typed
        for label, one in first
        for typed in [f"{one} {two}" for about, two in second if _pair(one, label, about)] or [one]
    ]


def _pair(one, label, about):
    if figures := re.search(r"(\d+)/(\d+)/(\d+)", about):
        reach = figures[1 if "(Concert" in label else 2 if "(Album" in label else 3]
        return one[1:].isdigit() and int(one[1:]) <= int(reach)
    return " – " not in about or label.partition(" – ")[0] in about


def held(world, match):
    return load_match(world.host, match.id)


def stored_answer(world, match, seat=0):
    given = held(world, match).record.questions[seat].answer
    return given and given.choice


def dated(moment):
    return {"Date": formatdate(moment)}


def let_pass(world, seconds):
    """Time passes with the server up, but nothing is done yet."""
    world.now += seconds
    world.host.redis.hset(keys.DOWNTIME, "worker_at", world.now)


def nested(levels):
    body = part("skill")
    for level in range(levels - 1):
        body = multipart("mixed", body, boundary=f"b{level}")
    return body


def photo(size):
    """An attachment of that many bytes before it is encoded."""
    head = b"Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n"
    return head + (b"/9j/" * 19 + b"\n") * (size // 57)


OUTSIZE = {
    "75 MB": lambda: multipart("mixed", part("skill"), photo(56_000_000)),
    "20 levels": lambda: nested(21),
    "1,000 parts": lambda: multipart("mixed", *[part("skill")] * 1001),
}
