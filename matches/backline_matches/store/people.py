"""People in Redis: one record for each address that has been mailed, or has settings or keys.

A record has no address if its person opted out by an old link, after we had forgotten them. It
gains the address when that is next mailed or changed.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from itertools import islice
from typing import TypeVar

from redis import Redis

from backline_matches.domain import addresses, grants
from backline_matches.domain.calendar import DAY
from backline_matches.store import ageing, indexes, keys, opt_outs, revocations
from backline_matches.store.pipeline import send
from backline_matches.store.transaction import (
    READ_MAINTENANCE,
    Conflicts,
    Transaction,
    Writer,
    refuse_during_restore,
)
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.person import PERSON, Person

T = TypeVar("T")

_REMEMBERED_SECONDS = 365 * DAY
_BATCH = 1000


class People:
    def __init__(self, redis: Redis, writer: Writer, now: Callable[[], float]) -> None:
        self._redis = redis
        self._writer = writer
        self._now = now

    def get(self, address: str) -> Person:
        """An address with no record has the default settings."""
        return _at(address, self._read(addresses.person_id(address))[0])

    def find(self, person_id: str) -> Person | None:
        found, _ = self._read(person_id)
        return found if found and found.address else None

    def remember(self, address: str) -> Person:
        """Like `get`, for an address about to be named by its id in a link.

        A record that is never changed lapses after a year.
        """
        person_id = addresses.person_id(address)
        if found := self._read(person_id)[0]:
            return found if found.address else self.change(address, lambda person: person)
        person, tx = _new_person(address), Transaction(self._now())
        tx.add("HSET", keys.person(person_id), "record", PERSON.encode(person))
        ageing.expire(tx, keys.person(person_id), _REMEMBERED_SECONDS)
        self._writer.commit(tx, keys.person(person_id), 0)
        return person

    def change(self, address: str, action: Callable[[Person], T]) -> T:
        """Apply `action` and store the result. It runs again if another change came first."""
        return self.change_by_id(addresses.person_id(address), action, address)

    def change_by_id(self, person_id: str, action: Callable[[Person], T], address: str = "") -> T:
        conflicts = Conflicts("account")
        while True:
            found, rev = self._read(person_id)
            person = _at(address, found)
            before = copy(person)
            result = action(person)
            tx = Transaction(self._now())
            _note_revoked(tx, person_id, before, person)
            tx.add("HSET", keys.person(person_id), "record", PERSON.encode(person))
            if opt_outs.has_opted_out(person):
                opt_outs.add(tx, person_id, person.address)
            elif opt_outs.has_opted_out(before):
                opt_outs.remove(tx, person_id, person.address)
            ageing.cancel_expiry(tx, keys.person(person_id))
            if self._writer.commit(tx, keys.person(person_id), rev):
                return result
            conflicts.back_off()

    def opted_out_at(self, address: str) -> list[Person]:
        """The records of this address's mailbox, in any spelling, that have opted out."""
        if not opt_outs.is_filled(self._redis):
            opt_outs.fill(tx := Transaction(self._now()), self.everyone())
            self._writer.commit(tx)
        found = (self._read(each)[0] for each in opt_outs.ids_at(self._redis, address))
        return [person for person in found if person]

    def who_name(self, address: str) -> list[str]:
        """The addresses whose records name this one. It reads every record."""
        return [
            person.address
            for person in self.everyone()
            if address in (person.moving_to, *person.former_addresses, *person.other_senders)
        ]

    def delete(self, address: str, *, keep_record: bool) -> None:
        person_id = addresses.person_id(address)
        record = [] if keep_record else [keys.person(person_id)]
        tx = Transaction(self._now())
        for name in (indexes.matches_of(address), keys.held_replies(person_id), *record):
            tx.add("DEL", name)
        self._writer.commit(tx)

    def match_ids(self, address: str) -> list[str]:
        """The matches that an address plays in, is invited to or organises, newest first."""
        ids = self._redis.zrevrange(indexes.matches_of(address), 0, -1)
        return [match_id.decode() for match_id in ids if isinstance(match_id, bytes)]

    def shared_match_ids(self, one: str, other: str) -> list[str]:
        """The matches that hold both addresses, oldest first."""
        ids = self._redis.zinter([indexes.matches_of(one), indexes.matches_of(other)])
        return [match_id.decode() for match_id in ids if isinstance(match_id, bytes)]

    def everyone(self) -> Iterator[Person]:
        names = self._redis.scan_iter(keys.person("*"), count=_BATCH)
        while batch := list(islice(names, _BATCH)):
            for saved in send(self._redis, [("HGET", name, "record") for name in batch]):
                with suppress(UnreadableError):
                    if saved and (person := PERSON.decode(saved)).address:
                        yield person

    def _read(self, person_id: str) -> tuple[Person | None, int]:
        read = ("HMGET", keys.person(person_id), "rev", "record")
        (rev, saved), maintenance = send(self._redis, [read, READ_MAINTENANCE])
        refuse_during_restore(maintenance)
        return PERSON.decode(saved) if isinstance(saved, bytes) else None, int(rev or 0)


def _note_revoked(tx: Transaction, person_id: str, before: Person, after: Person) -> None:
    lost = grants.of_person(before) - grants.of_person(after)
    lost |= {grants.name("ended", n) for n in {*after.ended_sessions} - {*before.ended_sessions}}
    revocations.add_lost(tx, "person", person_id, lost)


def _at(address: str, found: Person | None) -> Person:
    person = found or _new_person(address)
    person.address = person.address or address.lower()
    return person


def _new_person(address: str) -> Person:
    return Person(format=PERSON.version, address=address.lower())
