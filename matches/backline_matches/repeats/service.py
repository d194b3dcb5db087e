"""Remembering how a form was answered, so that a repeat gets the same answer and does nothing.

An answer may hold a new key or a sign-in. So it is encrypted under the request that caused it, and
only a repeat of that request can read it.
"""

import base64
import time
from dataclasses import dataclass

import msgspec
from cryptography.fernet import Fernet, InvalidToken

from backline_matches.host import Host
from backline_matches.model.times import DAY, MINUTE
from backline_matches.repeats import store
from backline_matches.store.rate_limits import Limit
from backline_schemas.errors import Refusal

FORM_REPEAT_SECONDS = 10 * MINUTE
ANSWERS = Limit("form-answers", "600 per 10 minutes", "forms from your network")
"""Bounds the memory that one client can fill. Past it, forms work but are not remembered."""

_LOCK_SECONDS = 15
_POLL_SECONDS = 0.02
_FORMAT = 1
"""Part of the key, so that an answer in another format is not found."""

REPEAT_SECONDS = DAY


@dataclass(frozen=True, slots=True)
class SentForm:
    id: str
    fingerprint: str
    """Of where it was sent and all that it holds."""


class Answer(msgspec.Struct, frozen=True):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    browser: str


def begin_form(host: Host, form: SentForm) -> Answer | None:
    """Wait until nobody else is handling the form. Returns its last answer, if this is a repeat.

    The caller then calls `end`. If its process dies first, the lock runs out.
    """
    give_up_at = time.monotonic() + _LOCK_SECONDS + 1
    while time.monotonic() < give_up_at:
        locked, saved = store.lock_form(host.redis, form.id, _LOCK_SECONDS)
        if locked:
            return _read(host, form, saved) if saved else None
        time.sleep(_POLL_SECONDS)
    raise Refusal("unavailable", "This form is still being handled. Try again.", retry_after=1)


def remember_answer(host: Host, form: SentForm, answer: Answer, client: str) -> None:
    if host.limits.allows(ANSWERS, client):
        saved = _cipher(host, form).encrypt_at_time(msgspec.msgpack.encode(answer), int(host.now()))
        store.keep_answer(host.redis, form.id, saved, FORM_REPEAT_SECONDS)


def end_form(host: Host, form: SentForm) -> None:
    store.unlock_form(host.redis, form.id)


def _read(host: Host, form: SentForm, saved: bytes) -> Answer | None:
    try:
        plain = _cipher(host, form).decrypt_at_time(saved, FORM_REPEAT_SECONDS, int(host.now()))
    except InvalidToken:
        # The form holds something else now. Going back to what it held before is no repeat.
        store.drop_answer(host.redis, form.id)
        return None
    return msgspec.msgpack.decode(plain, type=Answer)


def _cipher(host: Host, form: SentForm) -> Fernet:
    key = host.keyring.derive(f"form/{_FORMAT}/{form.fingerprint}")[0]
    return Fernet(base64.urlsafe_b64encode(key))


def request_ids(host: Host, label: str) -> list[str]:
    """One from each of the server's secrets, the current one first."""
    return [base64.b32encode(key).decode().lower()[:20] for key in host.keyring.derive(label)]


def require_same_request(host: Host, made_id: str, fingerprint: str) -> None:
    first = store.fingerprint_of(host.redis, made_id)
    if first != fingerprint:
        how = "with another body" if first else "more than a day ago"
        raise Refusal("idempotency-conflict", f"This Idempotency-Key was used {how}.")
    # The first attempt may not have reached a replica.
    host.writer.confirm()
