"""Telling waiting readers of a change: only those whose reading of the match it alters."""

from collections.abc import Iterator

import msgspec
from redis import Redis, TimeoutError

from backline_matches.model.match import Match
from backline_matches.store import keys
from backline_matches.store.lanes import WEBHOOKS, decisions_item
from backline_matches.store.transaction import Transaction

RESOLVING = ":resolving"
"""Ends the topic of a change that leaves a turn for the worker: another change is on its way."""
_PING_SECONDS = 2


def topic(match_id: str, seat: int | None = None) -> str:
    """A change for every reader of a match, or for one seat alone."""
    return match_id if seat is None else f"{match_id}:{seat}"


def publish(tx: Transaction, match: Match, seat: int | None) -> None:
    resolving = seat is None and match.record.resolving
    tx.add("PUBLISH", keys.CHANGES, match.id + RESOLVING if resolving else topic(match.id, seat))


def publish_to_person(tx: Transaction, address: str) -> None:
    """What waits for this person may have changed. Only one who has a webhook is in the lane."""
    item = decisions_item(address)
    tx.add("PUBLISH", keys.CHANGES, item)
    tx.add("ZADD", WEBHOOKS.key, "XX", "LT", tx.now, item)


def listen(redis: Redis) -> Iterator[str | None]:
    """Yield each topic as it is published, until Redis fails.

    It yields None when some may have been missed.
    """
    with redis.pubsub() as subscription:
        subscription.subscribe(keys.CHANGES)
        pinged = False
        while True:
            message = subscription.get_message(timeout=_PING_SECONDS)
            if message is None and pinged:
                raise TimeoutError("Redis did not answer a ping")
            if pinged := message is None:
                subscription.ping()
            elif message["type"] == "message":
                yield message["data"].decode()
            elif message["type"] == "subscribe":
                yield None


def reader_marks(match: Match) -> dict[int | None, object]:
    """A value for each seat that changes with what it can read. The key None is for everybody.

    A seat's secret action never changes another seat's value.
    """
    record = match.record
    found: dict[int | None, object] = {
        number: (
            (seat.auth.keys, seat.auth.revision, seat.talk.muted),
            (record.event_counts[number], _answer(match, number)),
        )
        for number, seat in enumerate(match.seats)
    }
    found[None] = (
        (record.status, record.status_reason, record.turn, record.closed, match.waiting_for),
        (record.clock.deadline, record.event_counts[-1], record.organiser, record.rematch),
        record.edits,
        [
            (s.name, s.band, s.standing, s.attendance.away_until, s.auth.generation)
            for s in match.seats
        ],
    )
    return found


def person_marks(match: Match) -> frozenset[tuple[str, object]]:
    """Each player's address, with a value that changes with what the match asks of them.

    As in `reader_marks`, a seat's secret action never changes another's value.
    """
    record, awaited = match.record, match.waiting_for
    public = (record.status, record.turn, record.edits, record.clock.expires_at)
    return frozenset(
        (
            seat.address,
            (
                (public, seat.standing, seat.seating.invited_until),
                (number in awaited, number in awaited and record.clock.deadline),
                msgspec.msgpack.encode(seat.orders),
            ),
        )
        for number, seat in enumerate(match.seats)
        if seat.address
    )


def changed_readers(match: Match, before: dict[int | None, object]) -> list[int | None]:
    """The seats whose marks differ from `before`, or just None if everybody's does."""
    changed = [reader for reader, mark in reader_marks(match).items() if mark != before.get(reader)]
    return [None] if None in changed else changed


def _answer(match: Match, number: int) -> object:
    question = match.record.questions.get(number)
    return question and (question.answer, question.plan_fault)
