"""Requests that wait to be confirmed through a mailed link."""

from collections.abc import Callable
from contextlib import suppress

from redis import Redis

from backline_matches.store import keys
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.records.confirmation import CONFIRMATION, Confirmation
from backline_schemas.records.format import UnreadableError


def add(tx: Transaction, confirmation_id: str, pending: Confirmation, seconds: int) -> None:
    tx.add("SET", keys.confirmation(confirmation_id), CONFIRMATION.encode(pending), "EX", seconds)


def find(redis: Redis, confirmation_id: str) -> Confirmation | None:
    saved = redis.get(keys.confirmation(confirmation_id))
    return CONFIRMATION.decode(saved) if isinstance(saved, bytes) else None


def use_up(tx: Transaction, confirmation_id: str, seconds: int) -> Guarded:
    """A write that only the first of its rivals commits. `seconds` must outlast the request."""
    used = keys.confirmation_used(confirmation_id)
    tx.add("DEL", keys.confirmation(confirmation_id))
    tx.add("HSET", used, "rev", 1)
    tx.add("EXPIRE", used, seconds)
    return Guarded(tx, used)


def delete_each(redis: Redis, tx: Transaction, chosen: Callable[[Confirmation], bool]) -> None:
    for name in redis.scan_iter(keys.confirmation("*"), count=1000):
        with suppress(UnreadableError):
            if isinstance(saved := redis.get(name), bytes) and chosen(CONFIRMATION.decode(saved)):
                tx.add("DEL", name)
