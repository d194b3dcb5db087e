"""Telling waiting readers of a change: only those whose reading of the match it alters."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
from redis import Redis, TimeoutError

from backline_matches.model.match import Match
from backline_matches.store import keys
from backline_matches.store.lanes import WEBHOOKS, decisions_item
from backline_matches.store.transaction import Transaction

RESOLVING = ":resolving"
"""Ends the topic of a change that leaves a turn for the worker: another change is on its way."""
_MAX_MESSAGES_AT_ONCE = 256


def topic(match_id: str, seat: int | None = None) -> str:
    """A change for every reader of a match, or for one seat alone."""
    return match_id if seat is None else f"{match_id}:{seat}"


def next_topic(match_id: str, seat: int) -> str:
    """A change for every reader that leaves this seat up next."""
    return f"{match_id}:{seat}:next"


def seats_up_next(match: Match) -> Sequence[int]:
    """Those that are asked, or all if play has stopped. Everybody may know this."""
    return match.waiting_for if match.record.status == "active" else range(len(match.seats))


def publish(tx: Transaction, match: Match, seat: int | None) -> None:
    """A message holds one topic, or several with spaces between."""
    if seat is not None:
        topics = [topic(match.id, seat)]
    elif match.record.resolving:
        topics = [match.id + RESOLVING]
    else:
        topics = [match.id, *(next_topic(match.id, each) for each in seats_up_next(match))]
    tx.add("PUBLISH", keys.CHANGES, " ".join(topics))


def publish_to_person(tx: Transaction, address: str) -> None:
    """What waits for this person may have changed. Only one who has a webhook is in the lane."""
    item = decisions_item(address)
    tx.add("PUBLISH", keys.CHANGES, item)
    tx.add("ZADD", WEBHOOKS.key, "XX", "LT", tx.now, item)


def listen(redis: Redis) -> Iterator[list[str | None]]:
    """Yield the topics that have been published since the last yield, until Redis fails.

    None among them means that some may have been missed.
    """
    with redis.pubsub() as subscription:
        subscription.subscribe(keys.CHANGES)
        # `get_message` would make seven system calls for each message.
        connection: Any = subscription.connection
        read = partial(connection.read_response, disconnect_on_error=False, push_request=True)
        pinged = False
        while True:
            try:
                replies, pinged = [read()], False
            except TimeoutError:
                if pinged:
                    raise
                subscription.ping()
                pinged = True
                continue
            while len(replies) < _MAX_MESSAGES_AT_ONCE and connection.can_read():
                replies.append(read())
            topics: list[str | None] = []
            for reply in replies:
                if reply[0] == b"message":
                    topics += reply[2].decode().split()
                elif reply[0] == b"subscribe":
                    topics.append(None)
            yield topics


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
