"""Making a repeated request or form do nothing new, and get the same answer as the first.

A form's answer may hold a new key or a sign-in. So it is encrypted under the request that caused
it, and only a repeat of that request can read it.
"""

import base64
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

import msgspec
from cryptography.fernet import Fernet, InvalidToken

from backline_matches.auth.credentials import Creator
from backline_matches.host import Host
from backline_matches.model.times import DAY, MINUTE
from backline_matches.repeats import store
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.season import SeasonRecord

REPEAT_SECONDS = DAY
FORM_REPEAT_SECONDS = 10 * MINUTE
ANSWERS = Limit("form-answers", "600 per 10 minutes", "forms from your network")
"""Bounds the memory that one client can fill. Past it, forms work but are not remembered."""

Kind = Literal["match", "season"]
_LABELS: dict[Kind, str] = {"match": "idempotency", "season": "season-request"}
"""Stored request ids are derived from these, so never change one."""

_LOCK_SECONDS = 4
"""It is renewed while its form is handled, so a form whose process has died soon works again."""
_WAIT_SECONDS = 16
_locked: set[str] = set()
_POLL_SECONDS = 0.02
_FORMAT = 1
"""Part of the key, so that an answer in another format is not found."""


class _Created(Protocol):
    @property
    def record(self) -> MatchRecord | SeasonRecord: ...


Created = TypeVar("Created", bound=_Created)


@dataclass(frozen=True, slots=True)
class RequestKey:
    """Requests with the same key create one thing. A repeat must match `fingerprint`, if set."""

    text: str
    fingerprint: str = ""

    @staticmethod
    def sent_by(creator: Creator, key: str, fingerprint: str = "") -> "RequestKey":
        return RequestKey(f"{creator.address or ''}\n{key}", fingerprint)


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

    The caller then calls `end_form`. If its process dies first, the lock runs out.
    """
    give_up_at = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < give_up_at:
        locked, saved = store.lock_form(host.redis, form.id, _LOCK_SECONDS)
        if locked:
            answer = _read(host, form, saved) if saved else None
            _locked.add(form.id)
            return answer
        time.sleep(_POLL_SECONDS)
    raise Refusal("unavailable", "This form is still being handled. Try again.", retry_after=1)


def remember_answer(host: Host, form: SentForm, answer: Answer, client: str) -> None:
    if host.limits.allows(ANSWERS, client):
        saved = _cipher(host, form).encrypt_at_time(msgspec.msgpack.encode(answer), int(host.now()))
        store.keep_answer(host.redis, form.id, saved, FORM_REPEAT_SECONDS)


def renew_form_locks(host: Host) -> None:
    """Those that this process holds. Call it every second."""
    store.renew_locks(host.redis, [*_locked], _LOCK_SECONDS)


def end_form(host: Host, form: SentForm) -> None:
    _locked.discard(form.id)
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


def create_once(
    host: Host,
    kind: Kind,
    key: RequestKey | None,
    creator: Creator,
    *,
    prepare: Callable[[], Created],
    add: Callable[[Host, Created, Transaction], bool],
    load: Callable[[Host, str], Created],
) -> Created:
    """The match or season that `prepare` returns, stored; or the one that the key made before.

    The request's id is derived from the key, so the store takes only one of two racing requests.
    The match's or season's own id is random: one that came again, after a removal or a restore,
    would accept old links.
    """
    if not (made_id := key and created_by(host, kind, key)):
        new, tx = prepare(), Transaction(host.now())
        if key:
            request_id = new.record.request_id = _request_ids(host, kind, key)[0]
            store.remember_request(tx, request_id, new.record.id, key.fingerprint, REPEAT_SECONDS)
        if add(host, new, tx) or not key:
            return new
        made_id = created_by(host, kind, key) or ""
    if key and key.fingerprint:
        _require_same_request(host, made_id, key.fingerprint)
    earlier = load(host, made_id)
    if creator.address not in (None, earlier.record.organiser):
        raise Refusal("idempotency-conflict", f"You no longer organise the {kind} that this made.")
    return earlier


def created_by(host: Host, kind: Kind, key: RequestKey) -> str | None:
    """The id of the match or season that the key has made."""
    found = (store.made_by_request(host.redis, each) for each in _request_ids(host, kind, key))
    return next(filter(None, found), None)


def _request_ids(host: Host, kind: Kind, key: RequestKey) -> list[str]:
    """One from each of the server's secrets, the current one first."""
    derived = host.keyring.derive(f"{_LABELS[kind]}/{key.text}")
    return [base64.b32encode(each).decode().lower()[:20] for each in derived]


def _require_same_request(host: Host, made_id: str, fingerprint: str) -> None:
    first = store.fingerprint_of(host.redis, made_id)
    if first != fingerprint:
        how = "with another body" if first else "more than a day ago"
        raise Refusal("idempotency-conflict", f"This Idempotency-Key was used {how}.")
    # The first attempt may not have reached a replica.
    host.writer.confirm()
