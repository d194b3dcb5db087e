"""People in Redis: a record for each address that we know, bans, and who has opted out.

A record has no address if its person opted out by an old link, after we had forgotten them. It
gains the address when that is next mailed or changed.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from itertools import islice
from typing import TypeVar

from redis import Redis

from backline_matches.model import addresses, grants
from backline_matches.model.addresses import mailbox_id
from backline_matches.model.times import DAY
from backline_matches.store import ageing, keys, revocations
from backline_matches.store.connection import send
from backline_matches.store.lanes import WEBHOOKS, chat_item
from backline_matches.store.transaction import (
    READ_MAINTENANCE,
    Guarded,
    Transaction,
    Writer,
    refuse_during_restore,
)
from backline_schemas.errors import Refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.people import PERSON, Person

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
        return _with_address(address, self._read(addresses.person_id(address))[0])

    def find(self, person_id: str) -> Person | None:
        found, _ = self._read(person_id)
        return found if found and found.address else None

    def remember(self, address: str) -> Person:
        """Like `get`, but stores a record, so that a link can name the address by its id.

        A record that is never changed lapses after a year.
        """
        person_id = addresses.person_id(address)
        if found := self._read(person_id)[0]:
            return found if found.address else self.change(address, lambda person: person)
        person, tx = _new_person(address), Transaction(self._now())
        tx.add("HSET", keys.person(person_id), "record", PERSON.encode(person))
        add_spelling(tx, address)
        ageing.expire(tx, keys.person(person_id), _REMEMBERED_SECONDS)
        self._writer.commit(tx, keys.person(person_id), 0)
        return person

    def change(self, address: str, action: Callable[[Person], T]) -> T:
        """Apply `action` and store the result. It runs again if another change came first."""
        return self.change_by_id(addresses.person_id(address), action, address)

    def change_by_id(
        self,
        person_id: str,
        action: Callable[[Person], T],
        address: str = "",
        *,
        also: Callable[[Person, Transaction], None] | None = None,
    ) -> T:
        def attempt() -> tuple[T, Guarded]:
            found, rev = self._read(person_id)
            person = _with_address(address, found)
            before = copy(person)
            result = action(person)
            tx = Transaction(self._now())
            _add_revocations(tx, person_id, before, person)
            tx.add("HSET", keys.person(person_id), "record", PERSON.encode(person))
            if person.address:
                add_spelling(tx, person.address)
            if has_opted_out(person):
                add_opt_out(tx, person_id, person.address)
            elif has_opted_out(before):
                _remove_opt_out(tx, person_id, person.address)
            if person.chat is not before.chat:
                tx.schedule(
                    WEBHOOKS, chat_item("person", person_id), tx.now if person.chat else None
                )
            if also:
                also(person, tx)
            ageing.cancel_expiry(tx, keys.person(person_id))
            return result, Guarded(tx, keys.person(person_id), rev)

        return self._writer.compare_and_set("account", attempt)

    def opted_out_at(self, address: str) -> list[Person]:
        """The records of this address's mailbox, in any spelling, that have opted out."""
        found = (self._read(each)[0] for each in opted_out_at(self._redis, address))
        return [person for person in found if person]

    def spellings(self, address: str) -> list[str]:
        """This address, and those of the same mailbox that have a record."""
        mailbox = mailbox_id(address)
        found = (self.find(each) for each in (mailbox, *_at(self._redis, keys.SPELLINGS, mailbox)))
        return list(dict.fromkeys([address, *(person.address for person in found if person)]))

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
        for name in (match_list_key(address), keys.held_replies(person_id), *record):
            tx.add("DEL", name)
        if record:
            tx.add("ZREM", keys.SPELLINGS, f"{mailbox_id(address)}:{person_id}")
        self._writer.commit(tx)

    def match_ids(self, address: str) -> list[str]:
        """The matches that an address plays in, is invited to or organises, newest first."""
        ids = self._redis.zrevrange(match_list_key(address), 0, -1)
        return [match_id.decode() for match_id in ids if isinstance(match_id, bytes)]

    def shared_match_ids(self, one: str, other: str) -> list[str]:
        """The matches that hold both addresses, oldest first."""
        ids = self._redis.zinter([match_list_key(one), match_list_key(other)])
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


def _add_revocations(tx: Transaction, person_id: str, before: Person, after: Person) -> None:
    lost = grants.of_person(before) - grants.of_person(after)
    lost |= {grants.name("ended", n) for n in {*after.ended_sessions} - {*before.ended_sessions}}
    revocations.add_lost(tx, "person", person_id, lost)


def _with_address(address: str, found: Person | None) -> Person:
    person = found or _new_person(address)
    person.address = person.address or address.lower()
    return person


def _new_person(address: str) -> Person:
    return Person(format=PERSON.version, address=address.lower())


def add_ban(tx: Transaction, address: str) -> None:
    tx.add("SADD", keys.BANNED, mailbox_id(address))


def remove_ban(tx: Transaction, address: str) -> None:
    tx.add("SREM", keys.BANNED, mailbox_id(address))


def set_ban_by_id(tx: Transaction, mailbox: str, *, banned: bool) -> None:
    tx.add("SADD" if banned else "SREM", keys.BANNED, mailbox)


def is_banned(redis: Redis, address: str) -> bool:
    return bool(redis.sismember(keys.BANNED, mailbox_id(address)))


def refuse_banned(redis: Redis, *wanted: str) -> None:
    for address in wanted:
        if is_banned(redis, address):
            raise Refusal("forbidden", f"{address} is banned from this server.")


def has_opted_out(person: Person) -> bool:
    return person.unsubscribed or person.refuses_invitations or person.complained


def add_opt_out(tx: Transaction, person_id: str, address: str) -> None:
    """With no address, the person's id stands for the mailbox's, as it usually is."""
    mailbox = mailbox_id(address) if address else person_id
    tx.add("ZADD", keys.OPT_OUTS, 0, f"{mailbox}:{person_id}")


def _remove_opt_out(tx: Transaction, person_id: str, address: str) -> None:
    tx.add(
        "ZREM",
        keys.OPT_OUTS,
        f"{mailbox_id(address)}:{person_id}",
        f"{person_id}:{person_id}",
    )


def opted_out_at(redis: Redis, address: str) -> list[str]:
    """The ids of the people at this address's mailbox who have opted out."""
    return _at(redis, keys.OPT_OUTS, mailbox_id(address))


def add_spelling(tx: Transaction, address: str) -> None:
    mailbox, person_id = mailbox_id(address), addresses.person_id(address)
    if mailbox != person_id:
        tx.add("ZADD", keys.SPELLINGS, 0, f"{mailbox}:{person_id}")


def _at(redis: Redis, index: str, mailbox: str) -> list[str]:
    found = redis.zrangebylex(index, f"[{mailbox}:", f"({mailbox};")
    return [each.decode().partition(":")[2] for each in found if isinstance(each, bytes)]


def match_list_key(address: str) -> str:
    """The index of every match that holds the address, those that it declined too."""
    return keys.matches_of(addresses.person_id(address))
