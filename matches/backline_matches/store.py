"""Matches in Redis: one hash each, changed by compare-and-set.

Everything that follows from a change (due work, mail, indexes, the spent nonce) is derived from the
record and written with it, so none of them can disagree.
"""

import hashlib
import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from redis import Redis

from backline_matches import clock, downtime, keys, notes, turns
from backline_matches.advance import due_at
from backline_matches.calendar import DAY
from backline_matches.lanes import MAIL, TURNS
from backline_matches.match import Match
from backline_matches.outbox import mail_due
from backline_matches.urls import Urls
from backline_matches.writes import Write, Writer
from backline_schemas.match_record import MATCH, MatchRecord, UsedNonce
from backline_schemas.note_record import Action
from backline_schemas.refusals import Refusal

T = TypeVar("T")

NONCE_SECONDS = 7 * DAY
_ATTEMPTS = 50
_ID = re.compile(r"[a-z2-7]{20}")

_LOAD = """
return {
  redis.call('HMGET', KEYS[1], 'rev', 'record', 'state', 'page', 'content'),
  redis.call('HMGET', KEYS[2], ARGV[1]),
  redis.call('HMGET', KEYS[3], unpack(ARGV, 2)),
}
"""


@dataclass(frozen=True, slots=True)
class _Before:
    """What was stored when a match was loaded, to write only what differs."""

    rev: int = 0
    record: bytes = b""
    page: bytes = b""
    mail: tuple[float | None, ...] = ()
    people: frozenset[str] = frozenset()
    listed: bool = False
    over: bool = False


class Store:
    def __init__(
        self, redis: Redis, writer: Writer, now: Callable[[], float], urls: Urls, hold_seconds: int
    ) -> None:
        self._writer = writer
        self._now = now
        self._urls = urls
        self._hold_seconds = hold_seconds
        self._load = redis.register_script(_LOAD)

    def create(self, match: Match, write: Write | None = None) -> None:
        write = write or Write(match.now)
        write.add("HSET", keys.match(match.id), "content", match.packed_content)
        if not self._commit(match, _Before(), b"", write):
            raise RuntimeError("a new match drew an id that is in use")

    def load(self, match_id: str) -> Match:
        """A match to read. Changes to it are not stored."""
        return self._read(match_id, b"")[0]

    def change(
        self,
        match_id: str,
        action: Callable[[Match], T],
        *,
        nonce: tuple[int, str] | None = None,
        also: Callable[[Match, Write], None] | None = None,
    ) -> T:
        """Apply `action` and store the result atomically, starting over if another change won.

        So `action` may run more than once, and must touch nothing but the match. `nonce` is a seat
        and the nonce of its move. `also` adds commands to the same write.
        """
        field = _nonce_field(*nonce) if nonce else b""
        for attempt in range(_ATTEMPTS):
            match, before = self._read(match_id, field)
            result = action(match)
            if self._commit(match, before, field, Write(match.now), also):
                return result
            time.sleep(random.random() * 0.001 * attempt)
        raise Refusal("unavailable", "The match is too busy. Try again.", retry_after=1)

    def _read(self, match_id: str, nonce: bytes) -> tuple[Match, _Before]:
        if not _ID.fullmatch(match_id):
            raise _unknown_match()
        stored, (used,), outages = self._load(
            [keys.match(match_id), keys.nonces(match_id), keys.DOWNTIME], [nonce, *downtime.FIELDS]
        )
        rev, saved, state, page, content = stored
        if rev is None:
            raise _unknown_match()
        record = MATCH.decode(saved or b"")
        match = Match(
            record=record,
            now=self._now(),
            packed_content=content,
            saved_state=state or b"",
            page=page or b"",
            downtime=downtime.read_downtime(outages),
            used_nonce=msgspec.msgpack.decode(used, type=UsedNonce) if used else None,
        )
        mail, people = self._mail_due(record), people_of(record)
        before = _Before(int(rev), saved, match.page, mail, people, _listed(record), match.over)
        clock.allow_for_downtime(match)
        turns.adopt_new_rules(match)
        return match, before

    def _commit(
        self,
        match: Match,
        before: _Before,
        nonce: bytes,
        write: Write,
        also: Callable[[Match, Write], None] | None = None,
    ) -> bool:
        record, key = match.record, keys.match(match.id)
        saved = MATCH.encode(record)
        if also:
            also(match, write)
        if saved == before.record and not match.alerts and not write.arguments:
            return True
        fields: list[str | bytes] = ["record", saved]
        if match.state_changed:
            fields += ["state", msgspec.json.encode(match.state)]
        if match.page != before.page:
            fields += ["page", match.page]
        for number, page in match.filled_pages.items():
            fields += [f"page:{number}", page]
        write.add("HSET", key, *fields)
        if nonce and match.spent_nonce:
            write.add(
                "HSET", keys.nonces(match.id), nonce, msgspec.msgpack.encode(match.spent_nonce)
            )
        write.schedule(TURNS, match.id, due_at(record, match.now))
        self._schedule_mail(match, before, write)
        _index(match, before, write)
        return self._writer.commit(write, key, before.rev)

    def reschedule_mail(self, match: Match, number: int, write: Write) -> None:
        """End a worker's lease on a seat's mail, whether or not anything else changed."""
        due = self._mail_due(match.record)[number]
        write.schedule(MAIL, mail_item(match.id, number), due)

    def _mail_due(self, record: MatchRecord) -> tuple[float | None, ...]:
        return tuple(mail_due(record, seat, self._hold_seconds) for seat in record.seats)

    def _schedule_mail(self, match: Match, before: _Before, write: Write) -> None:
        for number, due in enumerate(self._mail_due(match.record)):
            # Rewriting an unchanged time would cut short the lease of a worker that is sending.
            if due != (before.mail[number] if before.mail else None):
                write.schedule(MAIL, mail_item(match.id, number), due)
        if organiser := match.record.organiser:
            for alert in match.alerts:
                manage = Action("Manage the match", self._urls.organiser(match.id))
                subject = f"{match.game.title}: {alert.subject}"
                notes.add_note(
                    write, organiser, subject, alert.text, actions=(manage,), match=match.id
                )


def mail_item(match_id: str, seat: int) -> str:
    return f"{match_id}:{seat}"


def people_of(record: MatchRecord) -> frozenset[str]:
    """The addresses among whose matches this one is listed."""
    addresses = [seat.address for seat in record.seats if seat.standing != "declined"]
    return frozenset(filter(None, [record.organiser, *addresses]))


def _listed(record: MatchRecord) -> bool:
    return (
        record.listed
        and record.status == "inviting"
        and any(seat.standing == "open" for seat in record.seats)
    )


def _index(match: Match, before: _Before, write: Write) -> None:
    record = match.record
    people = people_of(record)
    for address in people - before.people:
        write.add("ZADD", keys.matches_of(keys.person_id(address)), record.created_at, match.id)
    for address in before.people - people:
        write.add("ZREM", keys.matches_of(keys.person_id(address)), match.id)
    if _listed(record) and not before.listed:
        write.add("ZADD", keys.LOBBY, record.created_at, match.id)
    elif before.listed and not _listed(record):
        write.add("ZREM", keys.LOBBY, match.id)
    if match.over and not before.over:
        write.add("ZADD", keys.ENDED, match.now, match.id)
        write.add("EXPIRE", keys.nonces(match.id), NONCE_SECONDS)


def _nonce_field(seat: int, nonce: str) -> bytes:
    return hashlib.sha256(f"{seat}/{nonce}".encode()).digest()[:12]


def _unknown_match() -> Refusal:
    return Refusal("unknown-match", "No match has this id. It may have been removed.")
