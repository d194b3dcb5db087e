"""From a mail's bytes to who sent it, to whom, what kind it is and what was typed."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from enum import StrEnum
from itertools import chain, islice

from backline_mail.mime import Part, parse, split_head
from backline_mail.parse.asides import is_greeting
from backline_mail.parse.bodies import body_lines
from backline_mail.parse.kinds import Kind, classify
from backline_mail.parse.typed import typed_lines
from backline_mail.trimming import trim
from backline_schemas.addresses import addresses_in

MAX_ADDRESSES = 50

_MAX_ADDRESS_HEADERS = 15
_MAX_AUTHOR_LENGTH = 100
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_UNTELLING = re.compile(r"[^\w?~]|_")


class Wrapping(StrEnum):
    """Forms that hide a mail's text from the reader."""

    SMIME = "smime"
    PGP = "pgp"
    TNEF = "tnef"


_WRAPPINGS = {
    "application/pkcs7-mime": Wrapping.SMIME,
    "application/x-pkcs7-mime": Wrapping.SMIME,
    "multipart/encrypted": Wrapping.PGP,
    "application/ms-tnef": Wrapping.TNEF,
    "application/vnd.ms-tnef": Wrapping.TNEF,
}


@dataclass(frozen=True)
class Incoming:
    """Addresses are in lower case. An international domain is usually in its `xn--` form."""

    kind: Kind
    sender: str | None
    """The From address, unless there is none or more than one."""
    recipients: tuple[str, ...]
    """The most trustworthy first: the envelope's, then Delivered-To, To and Cc."""
    subject: str
    message_id: str | None
    """In its angle brackets, and safe to put in In-Reply-To."""
    written_at: int | None
    """The Date header, and so only as good as the sender's clock."""
    fingerprint: str
    """64 hex digits that are the same for a second delivery of this mail."""
    lines: tuple[str, ...]
    """What was typed, with a blank line between paragraphs. Empty unless this is a reply."""
    html_lines: tuple[str, ...] | None = None
    """What the HTML part has instead, if it differs from the text part."""
    references: tuple[str, ...] = ()
    """The Message-IDs of the mail that this answers, and then of those before that."""
    wrapping: Wrapping | None = None
    """Why there is no text to read."""
    author: str = ""
    """The name in the From header."""
    past_limit: str | None = None
    """The limit that kept the text from being read, as a sentence."""


def read_mail(
    raw: bytes, envelope_from: str | None = None, envelope_to: str | None = None
) -> Incoming:
    """Accepts any bytes. Give the envelope where it is known: a null sender is `""` or `"<>"`."""
    trimmed = trim([raw])
    mail = parse(trimmed.raw)
    authors = _addresses(mail.all_values("From"))
    sender = authors[0] if len(authors) == 1 else None
    paths = mail.all_values("Return-Path")[:1] + ([] if envelope_from is None else [envelope_from])
    null_sender = any(not path.strip("<> ") for path in paths)
    senders = [*authors, *(path.strip("<> ").lower() for path in paths)]

    plain, html = body_lines(mail, "plain"), body_lines(mail, "html")
    kind = classify(mail, senders, null_sender, plain or html)

    named = [value for name in ("Delivered-To", "To", "Cc") for value in mail.all_values(name)]
    found = _MESSAGE_ID.search(mail.value("Message-ID"))
    lines, html_lines = _typed(plain, html) if kind is Kind.REPLY else ((), None)
    earlier = _MESSAGE_ID.findall(mail.value("References"))[::-1]
    references = dict.fromkeys([*_MESSAGE_ID.findall(mail.value("In-Reply-To")), *earlier])
    return Incoming(
        kind=kind,
        sender=sender,
        recipients=_addresses([envelope_to or "", *named]),
        subject=mail.words("Subject"),
        message_id=found[0] if found and "=?" not in found[0] else None,
        written_at=_timestamp(mail.value("Date")),
        fingerprint=_fingerprint(mail, sender, split_head(trimmed.raw)[1]),
        lines=lines,
        html_lines=html_lines,
        references=tuple(references)[:MAX_ADDRESSES],
        author=mail.words("From").partition("<")[0][:_MAX_AUTHOR_LENGTH].partition("@")[0],
        wrapping=None if lines else _wrapping(mail, plain),
        past_limit=trimmed.past_limit,
    )


def _typed(plain: list[str], html: list[str]) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    in_text, in_html = typed_lines(plain), typed_lines(html)
    # HTML marks quotes and signatures more reliably: if it has nothing typed, ignore the text.
    if not plain or (html and all(map(is_greeting, filter(None, in_html)))):
        return in_html, None
    if not html:
        return in_text, None
    text, typed_html = _letters(in_text), _letters(in_html)
    if text == typed_html and len([*filter(None, in_text)]) >= len([*filter(None, in_html)]):
        return in_text, None if in_text == in_html else in_html
    # The same letters, but the text runs lines together or doesn't mark its signature.
    if text.startswith(typed_html) and _letters(html).startswith(text):
        return in_html, None
    return in_text, in_html


def _letters(lines: Iterable[str]) -> str:
    return _UNTELLING.sub("", "".join(lines))


def _wrapping(mail: Part, plain: list[str]) -> Wrapping | None:
    if "-----BEGIN PGP MESSAGE-----" in plain:
        return Wrapping.PGP
    for part in mail.parts():
        if part.parameter("name").lower() == "winmail.dat":
            return Wrapping.TNEF
        if part.type in _WRAPPINGS:
            return _WRAPPINGS[part.type]
    return None


def _addresses(values: Iterable[str]) -> tuple[str, ...]:
    addresses = chain.from_iterable(map(addresses_in, islice(values, _MAX_ADDRESS_HEADERS)))
    return tuple(dict.fromkeys(addresses))[:MAX_ADDRESSES]


def _timestamp(date: str) -> int | None:
    with suppress(IndexError, OverflowError, ValueError):
        if parts := parsedate_tz(date):
            return max(0, mktime_tz(parts))
    return None


def _fingerprint(mail: Part, sender: str | None, body: bytes) -> str:
    # Include the sender, so a reused Message-ID can't suppress another player's mail.
    digest = hashlib.sha256(f"{sender}\n".encode())
    if message_id := mail.value("Message-ID").strip("<> "):
        digest.update(message_id.encode())
    else:
        # Not the whole mail: each delivery adds headers, and may change the line ends.
        digest.update(repr([mail.value(name) for name in ("Date", "To", "Subject")]).encode())
        digest.update(body.replace(b"\r", b"").rstrip())
    return digest.hexdigest()
