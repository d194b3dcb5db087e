"""What each idempotency key made, and each form's lock and remembered answer."""

from redis import Redis

from backline_matches.model.times import DAY
from backline_matches.store import ageing, keys
from backline_matches.store.connection import Command, send
from backline_matches.store.transaction import Transaction

_AFTER_REMOVAL_SECONDS = 30 * DAY


def remember_request(
    tx: Transaction, request_id: str, match_id: str, fingerprint: str, seconds: int
) -> None:
    """The fingerprint lapses after `seconds`. The rest is kept as long as the match is."""
    link_request(tx, request_id, match_id)
    ageing.cancel_expiry(tx, keys.request(request_id))
    tx.add("SET", keys.idempotency(match_id), fingerprint, "EX", seconds)


def link_request(tx: Transaction, request_id: str, match_id: str) -> None:
    tx.add("HSET", keys.request(request_id), "match", match_id)


def expire_request(tx: Transaction, request_id: str) -> None:
    """For a match that is being removed. Its key is refused for a while longer."""
    ageing.expire(tx, keys.request(request_id), _AFTER_REMOVAL_SECONDS)


def made_by_request(redis: Redis, request_id: str) -> str | None:
    saved = redis.hget(keys.request(request_id), "match")
    return saved.decode() if isinstance(saved, bytes) else None


def fingerprint_of(redis: Redis, match_id: str) -> str | None:
    saved = redis.get(keys.idempotency(match_id))
    return saved.decode() if isinstance(saved, bytes) else None


def lock_form(redis: Redis, form_id: str, seconds: int) -> tuple[bool, bytes | None]:
    """Whether the lock was free, and the answer that the form was last given."""
    take: Command = ("SET", keys.form_lock(form_id), 1, "NX", "EX", seconds)
    taken, answer = send(redis, [take, ("GET", keys.form_answer(form_id))])
    return taken is not None, answer


def renew_locks(redis: Redis, form_ids: list[str], seconds: int) -> None:
    send(redis, [("EXPIRE", keys.form_lock(each), seconds) for each in form_ids])


def unlock_form(redis: Redis, form_id: str) -> None:
    redis.delete(keys.form_lock(form_id))


def drop_answer(redis: Redis, form_id: str) -> None:
    redis.delete(keys.form_answer(form_id))


def keep_answer(redis: Redis, form_id: str, answer: bytes, seconds: int) -> None:
    redis.set(keys.form_answer(form_id), answer, ex=seconds)
