"""Removing what is queued for a person, or noted about them, outside their record and matches."""

from redis import Redis

from backline_matches.domain.addresses import person_id
from backline_matches.store import (
    ageing,
    confirmations,
    held_replies,
    keys,
    logs,
    notes,
    revocations,
)
from backline_matches.store.lanes import MAIL, digest_item
from backline_matches.store.transaction import Transaction


def forget(redis: Redis, tx: Transaction, address: str) -> None:
    tx.schedule(MAIL, digest_item(address), None)
    tx.add("ZREM", keys.REFUSED, person_id(address))
    ageing.cancel_expiry(tx, keys.held_replies(person_id(address)))
    revocations.forget_address(redis, tx, address)
    logs.forget_person(redis, tx, address)
    held_replies.forget_sender(redis, tx, address)
    drop_pending(redis, tx, address)


def drop_pending(redis: Redis, tx: Transaction, address: str) -> None:
    """The notes queued for an address, and the requests that it has yet to confirm."""
    for note in notes.queued(redis):
        if note.to.lower() == address:
            notes.remove_note(tx, note.id)
    confirmations.delete_each(redis, tx, lambda pending: pending.address == address)
