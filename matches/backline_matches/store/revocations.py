"""The list of all that a restore must not undo. Workers copy it to the backup folder.

Most entries need no code: saving a person, match or season lists the `grants` that it has lost.
"""

import secrets
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from redis import Redis

from backline_matches.store import keys
from backline_matches.store.transaction import Transaction
from backline_schemas.records.revocation import REVOCATION, Kind, Revocation

_REMOVING_TEXT: tuple[Kind, ...] = ("erase", "delete-match", "hide", "reset", "reset-season")
_RECENT = 20


def add(
    tx: Transaction, kind: Kind, subject: str, *details: str, address: str | None = None
) -> None:
    entry = Revocation(
        format=REVOCATION.version,
        id=secrets.token_hex(8),
        at=tx.now,
        kind=kind,
        subject=subject,
        details=details,
        address=address,
    )
    tx.add("RPUSH", keys.REVOCATIONS, REVOCATION.encode(entry))
    if kind in _REMOVING_TEXT:
        tx.add("HSET", keys.BACKUPS, "purge", 1)


def add_lost(tx: Transaction, kind: Kind, subject: str, lost: frozenset[str]) -> None:
    if lost:
        add(tx, kind, subject, *sorted(lost))


def forget_address(redis: Redis, tx: Transaction, address: str) -> None:
    for place, saved in enumerate(_saved(redis)):
        if b'"address"' in saved and (entry := REVOCATION.decode(saved)).address == address:
            tx.add("LSET", keys.REVOCATIONS, place, REVOCATION.encode(replace(entry, address=None)))


def read(redis: Redis, after: Revocation | None = None) -> list[Revocation]:
    """The entries that follow `after`, or all if that is far back or an erasure came since."""
    recent = [*map(REVOCATION.decode, _saved(redis, -_RECENT))] if after else []
    if after in recent:
        later = recent[recent.index(after) + 1 :]
        if all(each.kind != "erase" for each in later):
            return later
    return [*map(REVOCATION.decode, _saved(redis))]


def replace_all(tx: Transaction, entries: Iterable[Revocation]) -> None:
    tx.add("DEL", keys.REVOCATIONS)
    for entry in entries:
        tx.add("RPUSH", keys.REVOCATIONS, REVOCATION.encode(entry))


def _saved(redis: Redis, start: int = 0) -> list[bytes]:
    saved: Any = redis.lrange(keys.REVOCATIONS, start, -1)
    return list(saved)
