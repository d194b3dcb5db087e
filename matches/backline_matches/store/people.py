"""People in Redis: one record for each address that has been mailed, or has settings or keys."""

from collections.abc import Callable
from copy import copy
from typing import TypeVar

from redis import Redis

from backline_matches.domain import addresses, grants
from backline_matches.domain.calendar import DAY
from backline_matches.store import ageing, indexes, keys, revocations
from backline_matches.store.pipeline import send
from backline_matches.store.transaction import (
    READ_MAINTENANCE,
    Conflicts,
    Transaction,
    Writer,
    refuse_during_restore,
)
from backline_schemas.records.person import PERSON, Person

T = TypeVar("T")

_REMEMBERED_SECONDS = 365 * DAY


class People:
    def __init__(self, redis: Redis, writer: Writer, now: Callable[[], float]) -> None:
        self._redis = redis
        self._writer = writer
        self._now = now

    def get(self, address: str) -> Person:
        """An address with no record has the default settings."""
        return self.find(addresses.person_id(address)) or _new_person(address)

    def find(self, person_id: str) -> Person | None:
        return self._read(person_id)[0]

    def remember(self, address: str) -> Person:
        """Like `get`, for an address about to be named by its id in a link.

        A record that is never changed lapses after a year.
        """
        person_id = addresses.person_id(address)
        if found := self.find(person_id):
            return found
        person, tx = _new_person(address), Transaction(self._now())
        tx.add("HSET", keys.person(person_id), "record", PERSON.encode(person))
        ageing.expire(tx, keys.person(person_id), _REMEMBERED_SECONDS)
        self._writer.commit(tx, keys.person(person_id), 0)
        return person

    def change(self, address: str, action: Callable[[Person], T]) -> T:
        """Apply `action` and store the result. It runs again if another change came first."""
        person_id = addresses.person_id(address)
        conflicts = Conflicts("account")
        while True:
            found, rev = self._read(person_id)
            person = found or _new_person(address)
            before = copy(person)
            result = action(person)
            tx = Transaction(self._now())
            _note_revoked(tx, before, person)
            tx.add("HSET", keys.person(person_id), "record", PERSON.encode(person))
            ageing.cancel_expiry(tx, keys.person(person_id))
            if self._writer.commit(tx, keys.person(person_id), rev):
                return result
            conflicts.back_off()

    def delete(self, address: str, *, keep_record: bool) -> None:
        person_id = addresses.person_id(address)
        record = [] if keep_record else [keys.person(person_id)]
        self._redis.delete(indexes.matches_of(address), keys.held_replies(person_id), *record)

    def match_ids(self, address: str) -> list[str]:
        """The matches that an address plays in, is invited to or organises, newest first."""
        ids = self._redis.zrevrange(indexes.matches_of(address), 0, -1)
        return [match_id.decode() for match_id in ids if isinstance(match_id, bytes)]

    def shared_match_ids(self, one: str, other: str) -> list[str]:
        """The matches that hold both addresses, oldest first."""
        ids = self._redis.zinter([indexes.matches_of(one), indexes.matches_of(other)])
        return [match_id.decode() for match_id in ids if isinstance(match_id, bytes)]

    def _read(self, person_id: str) -> tuple[Person | None, int]:
        read = ("HMGET", keys.person(person_id), "rev", "record")
        (rev, saved), maintenance = send(self._redis, [read, READ_MAINTENANCE])
        refuse_during_restore(maintenance)
        return PERSON.decode(saved) if isinstance(saved, bytes) else None, int(rev or 0)


def _note_revoked(tx: Transaction, before: Person, after: Person) -> None:
    lost = grants.of_person(before) - grants.of_person(after)
    lost |= {grants.name("ended", n) for n in {*after.ended_sessions} - {*before.ended_sessions}}
    # A stranger who was first mailed after the backup is in none of its records.
    address = after.address if lost & grants.OPEN_TO_MAIL else None
    revocations.add_lost(tx, "person", addresses.person_id(after.address), lost, address)


def _new_person(address: str) -> Person:
    return Person(format=PERSON.version, address=address.lower())
