"""An index of the people who have opted out, by mailbox: its spellings are too many to list."""

from collections.abc import Iterable

from redis import Redis

from backline_matches.domain import addresses
from backline_matches.store import keys
from backline_matches.store.transaction import Transaction
from backline_schemas.records.person import Person

_FILLED = "filled"
"""A member beside the people, so that restoring a backup from before the index removes it."""


def has_opted_out(person: Person) -> bool:
    return person.unsubscribed or person.refuses_invitations or person.complained


def add(tx: Transaction, person_id: str, address: str) -> None:
    """With no address, the person's id stands for the mailbox's, as it usually is."""
    mailbox = addresses.mailbox_id(address) if address else person_id
    tx.add("ZADD", keys.OPT_OUTS, 0, f"{mailbox}:{person_id}")


def remove(tx: Transaction, person_id: str, address: str) -> None:
    tx.add(
        "ZREM",
        keys.OPT_OUTS,
        f"{addresses.mailbox_id(address)}:{person_id}",
        f"{person_id}:{person_id}",
    )


def is_filled(redis: Redis) -> bool:
    return redis.zscore(keys.OPT_OUTS, _FILLED) is not None


def fill(tx: Transaction, everyone: Iterable[Person]) -> None:
    for person in filter(has_opted_out, everyone):
        add(tx, addresses.person_id(person.address), person.address)
    tx.add("ZADD", keys.OPT_OUTS, 0, _FILLED)


def ids_at(redis: Redis, address: str) -> list[str]:
    """Of those who share this address's mailbox."""
    mailbox = addresses.mailbox_id(address)
    found = redis.zrangebylex(keys.OPT_OUTS, f"[{mailbox}:", f"({mailbox};")
    return [each.decode().partition(":")[2] for each in found if isinstance(each, bytes)]
