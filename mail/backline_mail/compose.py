"""An outgoing mail and its MIME form.

Flask-Mail's MIME is not used: it allows header injection, leaves long lines unwrapped and puts
inline images in the wrong part.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, formatdate

from backline_schemas.addresses import ascii_address, read_mailbox

_MAX_LINE_LENGTH = 998
# Refolding would turn a long URL in a header into encoded words.
_POLICY = SMTP.clone(refold_source="none")

_HEADER_NAME = re.compile(r"(?!content-|mime-)[a-z0-9-]{1,64}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class InlineImage:
    """Shown by `<img src="cid:CID">`."""

    cid: str
    png: bytes = field(repr=False)


@dataclass(frozen=True)
class OutgoingMail:
    """One mail to one bare address. A control character in a header becomes a space."""

    to: str
    subject: str
    text: str
    html: str
    message_id: str
    headers: Mapping[str, str] = field(default_factory=dict)
    images: tuple[InlineImage, ...] = ()
    reply_to: str | None = None
    envelope_from: str | None = None
    """The bounce address. If the relay rejects it, the From address is used."""
    sign: Callable[[bytes], bytes] | None = None
    """Takes the finished message and returns a header to prepend, such as DKIM-Signature."""


def compose(mail: OutgoingMail, mail_from: str) -> bytes:
    """The message as sent, signed if it has a signer. Raises `ValueError` if it is malformed."""
    headers = {
        "From": formataddr(read_mailbox(mail_from)),
        "To": ascii_address(mail.to),
        "Subject": mail.subject,
        "Date": formatdate(usegmt=True).replace("GMT", "+0000"),
        "Message-ID": f"<{mail.message_id.strip('<>')}>",
    }
    if mail.reply_to:
        headers["Reply-To"] = formataddr(read_mailbox(mail.reply_to))
    message = EmailMessage(_POLICY)
    for name, value in (*headers.items(), *mail.headers.items()):
        if name in message or not _HEADER_NAME.fullmatch(name):
            raise ValueError("a header's name is malformed, reserved or repeated.")
        message.set_raw(name, _encode_header(name, value))
    message.set_content(mail.text, cte="quoted-printable")
    message.add_alternative(mail.html, subtype="html", cte="quoted-printable")
    *_, html = message.iter_parts()
    for image in mail.images:
        html.add_related(image.png, "image", "png", cid=f"<{image.cid}>")
    if mail.images:
        html.set_param("type", "text/html")
    unsigned = message.as_bytes()
    return mail.sign(unsigned) + unsigned if mail.sign else unsigned


def _encode_header(name: str, value: str) -> str:
    value = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", value).split())
    too_long = max(map(len, value.split(" "))) > _MAX_LINE_LENGTH - len(f"{name}: ")
    # A subject that only looks encoded must be encoded, or readers would decode it.
    if not value.isascii() or (name == "Subject" and (too_long or "=?" in value)):
        return Header(value, "utf-8", header_name=name).encode(maxlinelen=76)
    if too_long:
        raise ValueError(f"its {name} header doesn't fit on a line.")
    return Header(value, header_name=name).encode(maxlinelen=_MAX_LINE_LENGTH)
