"""Where a mail provider's webhook, or a pipe from a mail server, hands over a reply."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import request

from backline_mail.trimming import trim
from backline_matches.auth.tokens import same
from backline_matches.services.mail import inbox
from backline_schemas.api.inbound import InboundQuerySchema, InboundSchema
from backline_schemas.errors import Refusal
from backline_service.api import providers
from backline_service.api.auth import bearer
from backline_service.api.base import Handler, Routes, read_body
from backline_service.context import host

log = logging.getLogger(__name__)

routes = Routes("mail", "Handing over the mail that players send.")

_BINARY = {"type": "string", "format": "binary"}
_TEXT = {"type": "string"}
_MAIL = {"type": "string", "minLength": 1, "description": "The raw mail."}


def _inbound_key_only(handler: Handler) -> Handler:
    @wraps(handler)
    def guarded() -> Any:
        key = host().settings.inbound_key
        if key is None or not same(bearer() or "", key):
            raise Refusal("bad-credentials", "This takes BACKLINE_INBOUND_KEY as the bearer.")
        return handler()

    return guarded


def _inbound_password_only(handler: Handler) -> Handler:
    @wraps(handler)
    def guarded() -> Any:
        key, given = host().settings.inbound_key, request.authorization
        if key is None or not same((given and given.password) or "", key):
            detail = "This takes HTTP Basic, with BACKLINE_INBOUND_KEY as the password."
            raise Refusal("bad-credentials", detail)
        return handler()

    return guarded


def _retried_until_set_up(handler: Handler) -> Handler:
    """SendGrid drops a mail after a 4xx. A 503 gives the operator three days to mend a slip."""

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
    request.max_content_length = providers.MAX_BODY_BYTES
    if request.mimetype != "message/rfc822":
        detail = (
            "Send the raw mail as the whole body, with the type message/rfc822. A provider's "
            "webhook goes to /v1/inbound/mailgun-mime, /v1/inbound/sendgrid "
            "or /v1/inbound/postmark."
        )
        raise Refusal("unsupported-media-type", detail)
    return _store(providers.Posted(read_body(), query.get("recipient")))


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
    return _receive(providers.read_mailgun)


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
    return _receive(providers.read_sendgrid)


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
    return _receive(providers.read_postmark)


def _receive(read: Callable[[], providers.Posted]) -> dict[str, bool]:
    """Trouble of ours is a 503, which all three retry."""
    try:
        return _store(read())
    except Refusal as refusal:
        # Nobody reads our answer to a provider, so the operator learns of it here.
        log.warning("A provider's post was refused. %s", refusal.detail)
        raise


def _store(posted: providers.Posted) -> dict[str, bool]:
    mail, to, sender = trim([posted.raw]), posted.recipient, posted.sender
    stored = inbox.receive(
        host(), mail.raw, past_limit=mail.past_limit, recipient=to, sender=sender
    )
    return {"stored": stored}
