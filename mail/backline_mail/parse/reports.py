"""Why a mail bounced, in the words of the server that refused it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from backline_mail import mime
from backline_mail.echoes import without_echo
from backline_mail.errors import quote, subject_of
from backline_schemas.records.relay import Failure

_SEARCHED = 20_000
_FIELD = r"(?im)^{}:[ \t]*(.*(?:\n[ \t].*)*)"
_SMTP_REPLY = re.compile(
    r"(?<![\w.:-])(?:[45]\d\d[ -]|#?[45]\.\d\.\d{1,3}\b(?!\.\d)).*(?:\n.+){0,3}"
)
_RETURNED_MAIL = re.compile(r"(?im)^(received|return-path|dkim-signature|message-id):")
_SENDING_LIMIT = re.compile(r"(?i).*limit for sending.*")
_MESSAGE_ID = re.compile(rb"(?im)^message-id:\s*<([a-z0-9.]{1,80})@")


def read_failure(raw: bytes) -> Failure:
    mail = mime.parse(raw)
    parts = list(mail.parts())
    report = "\n".join(p.text()[:_SEARCHED] for p in parts if p.type.endswith("delivery-status"))
    notice = next((p.text()[:_SEARCHED] for p in parts if p.type == "text/plain"), "")
    # What follows is our own mail, whose players could have written anything.
    notice, *ours = _RETURNED_MAIL.split(notice)
    ours += [text for part in parts if "rfc822" in part.type for text in _texts_of(part)]

    status = _field(report, "status")
    said = _field(report, "diagnostic-code").removeprefix("smtp;")
    if not said and (found := _SMTP_REPLY.search(notice) or _SENDING_LIMIT.search(notice)):
        said = found[0]
    words = quote(said if status in said else f"{said} ({status})" if said else status)
    shown = without_echo(words, " ".join(ours))
    returned = _MESSAGE_ID.search(mime.split_head(raw)[1])
    return Failure(
        mail=returned[1].decode() if returned else "with no id",
        about=subject_of(words),
        words=f"It bounced: {shown}" if words else "It bounced, with no reason given.",
    )


def _texts_of(returned: mime.Part) -> Iterator[str]:
    with suppress(mime.MailRefusedError):
        mail = returned.children[0] if returned.children else mime.parse(returned.text().encode())
        yield mail.words("Subject")
        yield from (part.text() for part in mail.parts() if part.type == "text/plain")


def _field(report: str, name: str) -> str:
    found = re.search(_FIELD.format(name), report)
    return found[1].strip() if found else ""
