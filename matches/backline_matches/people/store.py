"""Requests that wait for a mailed link or a pairing, moved API keys, and what erasure removes."""

from collections.abc import Callable
from contextlib import suppress

from redis import Redis

from backline_matches.logs import store as logs_store
from backline_matches.model.addresses import person_id
from backline_matches.notifications import store as notifications_store
from backline_matches.replies import store as replies_store
from backline_matches.store import ageing, keys, revocations
from backline_matches.store.lanes import MAIL, digest_item
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.pairing import PAIRING, Pairing
from backline_schemas.records.people import CONFIRMATION, Confirmation


def add_confirmation(
    tx: Transaction, confirmation_id: str, pending: Confirmation, seconds: int
) -> None:
    tx.add("SET", keys.confirmation(confirmation_id), CONFIRMATION.encode(pending), "EX", seconds)


def find_confirmation(redis: Redis, confirmation_id: str) -> Confirmation | None:
    saved = redis.get(keys.confirmation(confirmation_id))
    return CONFIRMATION.decode(saved) if isinstance(saved, bytes) else None


def use_up(tx: Transaction, confirmation_id: str, seconds: int) -> Guarded:
    """A write that only the first of its rivals commits. `seconds` must outlast the request."""
    used = keys.confirmation_used(confirmation_id)
    tx.add("DEL", keys.confirmation(confirmation_id))
    tx.add("HSET", used, "rev", 1)
    tx.add("EXPIRE", used, seconds)
    return Guarded(tx, used)


def delete_confirmations(
    redis: Redis, tx: Transaction, chosen: Callable[[Confirmation], bool]
) -> None:
    for name in redis.scan_iter(keys.confirmation("*"), count=1000):
        with suppress(UnreadableError):
            if isinstance(saved := redis.get(name), bytes) and chosen(CONFIRMATION.decode(saved)):
                tx.add("DEL", name)


def read_pairing(redis: Redis, user_code: str) -> tuple[Pairing | None, int]:
    rev, saved = redis.hmget(keys.pairing(user_code), "rev", "record")
    return PAIRING.decode(saved) if isinstance(saved, bytes) else None, int(rev or 0)


def save_pairing(now: float, user_code: str, pairing: Pairing, rev: int) -> Guarded:
    tx, name = Transaction(now), keys.pairing(user_code)
    tx.add("HSET", name, "record", PAIRING.encode(pairing))
    tx.add("EXPIRE", name, max(1, pairing.expires - int(now)))
    return Guarded(tx, name, rev)


def add_moved_key(tx: Transaction, key_id: str, person_id: str) -> None:
    tx.add("HSET", keys.MOVED_KEYS, key_id, person_id)


def remove_moved_key(tx: Transaction, key_id: str) -> None:
    tx.add("HDEL", keys.MOVED_KEYS, key_id)


def holder_of_moved_key(redis: Redis, key_id: str) -> str | None:
    saved = redis.hget(keys.MOVED_KEYS, key_id)
    return saved.decode() if isinstance(saved, bytes) else None


def forget_person(redis: Redis, tx: Transaction, address: str) -> None:
    tx.schedule(MAIL, digest_item(address), None)
    ageing.cancel_expiry(tx, keys.held_replies(person_id(address)))
    revocations.forget_address(redis, tx, address)
    logs_store.forget_person(redis, tx, address)
    replies_store.forget_sender(redis, tx, address)
    drop_pending(redis, tx, address)


def drop_pending(redis: Redis, tx: Transaction, address: str) -> None:
    """The notes queued for an address, and the requests that it has yet to confirm."""
    for note in notifications_store.queued(redis):
        if note.to.lower() == address:
            notifications_store.remove_note(tx, note.id)
    delete_confirmations(redis, tx, lambda pending: pending.address == address)
