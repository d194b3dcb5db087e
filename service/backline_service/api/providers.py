"""Reading the raw mail and its envelope out of each provider's post."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import unquote_to_bytes

import msgspec
from flask import request
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from backline_schemas.errors import Refusal
from backline_service.api.base import read_body

MAX_BODY_BYTES = 110_000_000
"""Postmark's are the largest: 35 MB of attachments, encoded, in the mail and again beside it."""
_MAX_FIELDS = 2_000
_MAX_ENVELOPE_LENGTH = 2_000
_PAIR = re.compile(rb"(?:\A|&)([\w-]{1,40})=([^&]*)")
_WHOLE_ESCAPES = re.compile(rb".{1,65536}[^%]*", re.DOTALL)
_WHOLE_JSON_LINES = re.compile(rb".{1,65536}.*?(?:[^\\]\\n|\Z)", re.DOTALL)

_MAILGUN = "Forward the route to a URL that ends in mailgun-mime, so that Mailgun posts raw MIME."
_SENDGRID = 'In SendGrid\'s Inbound Parse settings, turn on "POST the raw, full MIME message".'
_POSTMARK = 'In Postmark\'s inbound settings, turn on "Include raw email content in JSON payload".'


@dataclass(frozen=True, slots=True)
class Posted:
    """An empty `sender` is the null sender of a bounce. None is one that wasn't given."""

    raw: bytes
    recipient: str | None
    sender: str | None = None


class _SendGridEnvelope(msgspec.Struct):
    to: list[str] = []
    sender: str | None = msgspec.field(default=None, name="from")


class _PostmarkHeader(msgspec.Struct, rename="pascal"):
    name: str | None = None
    value: str | None = None


class _PostmarkMail(msgspec.Struct, rename="pascal"):
    raw_email: msgspec.Raw = msgspec.Raw(b'""')
    original_recipient: str | None = None
    headers: list[_PostmarkHeader] | None = None

    @property
    def sender(self) -> str | None:
        """Postmark puts it first, and not in the raw mail. A later Return-Path is the writer's."""
        match self.headers:
            case [_PostmarkHeader(str(name), str(value)), *_] if name.lower() == "return-path":
                return value.strip("<> ")
        return None


def read_mailgun() -> Posted:
    form = _form(("body-mime", "recipient", "sender"))
    raw = _required(form.get("body-mime"), "body-mime", _MAILGUN)
    return Posted(raw, _text(form.get("recipient")), _text(form.get("sender")))


def read_sendgrid() -> Posted:
    form = _form(("email", "envelope"))
    raw = _required(form.get("email"), "email", _SENDGRID)
    try:
        envelope = msgspec.json.decode(form.get("envelope", b""), type=_SendGridEnvelope)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        # SendGrid drops a mail that we refuse, and its headers name the recipient too.
        return Posted(raw, None)
    return Posted(raw, _text(", ".join(envelope.to)), _text(envelope.sender))


def read_postmark() -> Posted:
    try:
        posted = msgspec.json.decode(_body(), type=_PostmarkMail)
        mail = _json_string(posted.raw_email)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        posted, mail = _PostmarkMail(), b""
    raw = _required(mail, "RawEmail", _POSTMARK)
    return Posted(raw, _text(posted.original_recipient), _text(posted.sender))


def _json_string(value: msgspec.Raw) -> bytes:
    """As UTF-8, in pieces: one emoji would make a whole `str` take four bytes a character."""
    quoted, text = memoryview(value), BytesIO()
    if bytes(quoted[:1]) == b'"':
        for piece in _WHOLE_JSON_LINES.finditer(quoted[1:-1]):
            text.write(msgspec.json.decode(b'"%b"' % piece[0], type=str).encode())
    return text.getvalue()


def _required(raw: bytes | None, name: str, advice: str) -> bytes:
    if not raw:
        raise Refusal("invalid", f"The post has no raw mail. {advice}", field=name)
    return raw


def _text(value: bytes | str | None) -> str | None:
    text = value.decode(errors="replace") if isinstance(value, bytes) else value
    return text and text[:_MAX_ENVELOPE_LENGTH]


def _body() -> bytes:
    request.max_content_length = MAX_BODY_BYTES
    return read_body()


def _form(names: Collection[str]) -> dict[str, bytes]:
    """As bytes. `request.form` decodes as UTF-8, which would spoil a mail in another charset."""
    if request.mimetype == "multipart/form-data":
        return _multipart(names)
    pairs = ((found[1].decode(), found[2]) for found in _PAIR.finditer(_body()))
    return {name: _unquote(value) for name, value in pairs if name in names}


def _unquote(value: bytes) -> bytes:
    """In pieces, as `unquote_to_bytes` makes an object of every escape."""
    pieces = (found[0].replace(b"+", b" ") for found in _WHOLE_ESCAPES.finditer(value))
    return b"".join(map(unquote_to_bytes, pieces))


def _multipart(names: Collection[str]) -> dict[str, bytes]:
    boundary = request.mimetype_params.get("boundary", "").encode()
    decoder, name = MultipartDecoder(boundary, max_parts=_MAX_FIELDS), ""
    form: dict[str, bytes] = {}
    decoder.receive_data(_body())
    decoder.receive_data(None)
    try:
        while not isinstance(event := decoder.next_event(), Epilogue | NeedData):
            if isinstance(event, Field | File):
                name = event.name
            elif isinstance(event, Data) and name in names:
                form[name] = form.get(name, b"") + event.data
    except ValueError:
        # A mail that is cut short could end in half a bid.
        return {}
    return form
