"""Where a mail provider's webhook, or a pipe from a mail server, hands over a reply."""

import logging
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

import msgspec
from flask import request
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from backline_mail.trimming import trim
from backline_matches.auth.tokens import same
from backline_matches.replies.service import inbox
from backline_schemas.api.requests import InboundQuerySchema
from backline_schemas.api.responses import InboundSchema
from backline_schemas.errors import Refusal
from backline_service.api.auth import bearer, guard_by
from backline_service.api.base import Handler, Routes, read_body
from backline_service.context import host

log = logging.getLogger(__name__)

routes = Routes("mail", "Handing over the mail that players send.")

_BINARY = {"type": "string", "format": "binary"}
_TEXT = {"type": "string"}
_MAIL = {"type": "string", "minLength": 1, "description": "The raw mail."}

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


def _is_inbound_key(given: str | None) -> bool:
    key = host().settings.inbound_key
    return key is not None and same(given or "", key)


_inbound_key_only = guard_by(
    lambda: _is_inbound_key(bearer()), "This takes BACKLINE_INBOUND_KEY as the bearer."
)
_inbound_password_only = guard_by(
    lambda: _is_inbound_key(request.authorization.password if request.authorization else None),
    "This takes HTTP Basic, with BACKLINE_INBOUND_KEY as the password.",
)


def _retried_until_set_up(handler: Handler) -> Handler:
    """SendGrid drops a mail after a 4xx. A 503 gives the operator three days to fix the set-up."""

    @wraps(handler)
    def guarded() -> Any:
        try:
            return _inbound_password_only(handler)()
        except Refusal as refusal:
            if request.authorization and refusal.code in ("bad-credentials", "invalid"):
                raise Refusal("unavailable", refusal.detail, retry_after=600) from None
            raise

    return guarded


@routes.operation(
    "POST",
    "/v1/inbound",
    "postInbound",
    answers=(202, InboundSchema, "The mail is stored, or was none of ours."),
    query=InboundQuerySchema,
    security=("inboundKey",),
    refuses=("too-large", "unsupported-media-type"),
    guard=_inbound_key_only,
    requestBody={
        "required": True,
        "content": {"message/rfc822": {"schema": _BINARY}},
    },
)
def post_inbound(query: dict[str, str]) -> dict[str, bool]:
    """Hand over one raw mail

    It may have up to 75 MB, 20 levels and 1,000 parts. Attachments are dropped. Sending the same
    mail again is harmless.
    """
    request.max_content_length = MAX_BODY_BYTES
    if request.mimetype != "message/rfc822":
        detail = (
            "Send the raw mail as the whole body, with the type message/rfc822. A provider's "
            "webhook goes to /v1/inbound/mailgun-mime, /v1/inbound/sendgrid "
            "or /v1/inbound/postmark."
        )
        raise Refusal("unsupported-media-type", detail)
    return _store(Posted(read_body(), query.get("recipient")))


def _provider_route(
    name: str,
    operation_id: str,
    media_types: tuple[str, ...],
    *,
    guard: Callable[[Handler], Handler],
    **fields: object,
) -> Callable[[Handler], Handler]:
    """The first of the `fields` holds the mail."""
    schema = {"type": "object", "required": [next(iter(fields))], "properties": fields}
    return routes.operation(
        "POST",
        f"/v1/inbound/{name}",
        operation_id,
        answers=(200, InboundSchema, "The mail is stored, or was none of ours."),
        security=("inboundPassword",),
        refuses=("invalid", "too-large"),
        guard=guard,
        requestBody={
            "required": True,
            "content": {kind: {"schema": schema} for kind in media_types},
        },
    )


@_provider_route(
    "mailgun-mime",
    "postMailgun",
    ("multipart/form-data", "application/x-www-form-urlencoded"),
    guard=_inbound_password_only,
    **{"body-mime": _MAIL, "recipient": _TEXT, "sender": _TEXT},
)
def post_mailgun() -> dict[str, bool]:
    """Take a mail from a Mailgun route

    The mail has the limits of `/v1/inbound`, and the whole post may have 110 MB.
    """
    return _receive(read_mailgun)


@_provider_route(
    "sendgrid",
    "postSendGrid",
    ("multipart/form-data",),
    guard=_retried_until_set_up,
    email=_MAIL,
    envelope=_TEXT,
)
def post_sendgrid() -> dict[str, bool]:
    """Take a mail from SendGrid's Inbound Parse

    Turn on "POST the raw, full MIME message". The limits are as for Mailgun. Without that option,
    or with a wrong password, the answer is 503, so that SendGrid keeps the mail and tries again.
    """
    return _receive(read_sendgrid)


@_provider_route(
    "postmark",
    "postPostmark",
    ("application/json",),
    guard=_inbound_password_only,
    RawEmail=_MAIL,
    OriginalRecipient=_TEXT,
    Headers={
        "type": "array",
        "items": {"type": "object", "properties": {"Name": _TEXT, "Value": _TEXT}},
        "description": "If the first is `Return-Path`, it gives the envelope's sender.",
    },
)
def post_postmark() -> dict[str, bool]:
    """Take a mail from Postmark's inbound webhook

    Turn on "Include raw email content in JSON payload". The limits are as for Mailgun.
    """
    return _receive(read_postmark)


def _receive(read: Callable[[], Posted]) -> dict[str, bool]:
    """A fault on our side is a 503, which all three providers retry."""
    try:
        return _store(read())
    except Refusal as refusal:
        # Nobody reads our answer to a provider, so the operator learns of it here.
        log.warning("A provider's post was refused. %s", refusal.detail)
        raise


def _store(posted: Posted) -> dict[str, bool]:
    mail, to, sender = trim([posted.raw]), posted.recipient, posted.sender
    stored = inbox.receive(
        host(), mail.raw, past_limit=mail.past_limit, recipient=to, sender=sender
    )
    return {"stored": stored}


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
