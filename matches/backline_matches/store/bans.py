"""The banned mailboxes. They are kept apart from people, so that a ban outlasts an erasure."""

from collections.abc import Iterator
from contextlib import suppress

from redis import Redis

from backline_matches.domain.addresses import mailbox_id
from backline_matches.store import keys
from backline_matches.store.pipeline import send
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.person import PERSON

_BATCH = 1000


def add(tx: Transaction, address: str) -> None:
    tx.add("SADD", keys.BANNED, mailbox_id(address))


def remove(tx: Transaction, address: str) -> None:
    tx.add("SREM", keys.BANNED, mailbox_id(address))


def set_by_id(tx: Transaction, mailbox: str, *, banned: bool) -> None:
    tx.add("SADD" if banned else "SREM", keys.BANNED, mailbox)


def holds(redis: Redis, address: str) -> bool:
    return bool(redis.sismember(keys.BANNED, mailbox_id(address)))


def refuse(redis: Redis, *wanted: str) -> None:
    for address in wanted:
        if holds(redis, address):
            raise Refusal("forbidden", f"{address} is banned from this server.")


def addresses(redis: Redis) -> Iterator[str]:
    """Everyone with a record, as tags and dots can't be guessed. It reads them all."""
    cursor = None
    while cursor != 0:
        cursor, names = redis.scan(cursor or 0, match=keys.person("*"), count=_BATCH)
        for saved in send(redis, [("HGET", name, "record") for name in names]):
            with suppress(UnreadableError):
                yield PERSON.decode(saved or b"").address
