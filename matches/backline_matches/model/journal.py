"""A match's history: every answer and event, in pages.

A page is JSON lines: first each reader's count of events before the page, then entries. Full pages
are compressed and no move reads them, so it costs the same at turn 2,000 as at turn 20.
"""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from backline_games.game import EVERYONE, Audience, Event, Fact, Game, befalls
from backline_matches.model.match import Match
from backline_matches.model.names import EARLIER_PLAYER
from backline_matches.model.references import with_names
from backline_schemas.events import (
    HOST_FACT_TYPES,
    BandNamed,
    NameReset,
    PlayedForYou,
    SeatMinded,
    SeatTaken,
    SeatTakenBack,
    Talk,
    VacationTaken,
)
from backline_schemas.records.match import Answer, Entry, StoredEvent

PAGE_BYTES = 8000

_HOST_FACTS = {fact.kind: fact for fact in HOST_FACT_TYPES}
_Personal = Talk | SeatTaken | SeatMinded | SeatTakenBack | VacationTaken
_ENTRIES = msgspec.json.Decoder(Entry)
_ENCODER = msgspec.json.Encoder()


@dataclass(frozen=True, slots=True)
class SeenEvent:
    """An event as one reader has it. Numbers count that reader's events alone, from 1."""

    number: int
    turn: int
    at: int
    fact: Fact
    private: bool
    reveal: bool
    choice: str | None = None
    """The reader's answer in the turn whose resolving caused it."""


@dataclass(frozen=True, slots=True)
class Line:
    """An event in words. It is `yours` if it happened to the reader."""

    text: str
    kind: str
    private: bool
    reveal: bool
    yours: bool = False
    speaker: int | None = None
    """Whose talk it is."""
    number: int = 0
    """As in `SeenEvent`."""
    handovers: int = 0
    """How often the speaker's seat has changed hands since."""


def write(match: Match, events: Iterable[Event], answers: Sequence[Answer] = ()) -> None:
    record = match.record
    if not match.page:
        match.page = msgspec.json.encode(record.event_counts) + b"\n"
    stored = tuple(store_event(event) for event in events)
    for event in stored:
        for reader in range(len(record.event_counts)) if event.seats is None else event.seats:
            record.event_counts[reader] += 1
    entry = Entry(record.turn, int(match.now), tuple(answers), stored)
    match.page += msgspec.json.encode(entry) + b"\n"
    if len(match.page) >= PAGE_BYTES or match.over:
        match.filled_pages[record.pages] = zlib.compress(match.page)
        record.pages += 1
        match.page = b""


def announce(match: Match, fact: Fact, audience: Audience = EVERYONE) -> None:
    write(match, [Event(fact, audience)])


def store_event(event: Event) -> StoredEvent:
    seats = None if isinstance(event.audience, str) else event.audience
    details = msgspec.Raw(msgspec.json.encode(event.fact))
    return StoredEvent(event.fact.kind, details, seats, event.reveal)


def fact_of(game: Game[Any, Any, Any], event: StoredEvent) -> Fact:
    kind = _HOST_FACTS.get(event.kind) or next(t for t in game.fact_types if t.kind == event.kind)
    return msgspec.json.decode(event.details, type=kind)


def event_count(match: Match, reader: int | None) -> int:
    return match.record.event_counts[_column(reader)]


def count_before(page: bytes, reader: int | None) -> int:
    counts = msgspec.json.decode(page.partition(b"\n")[0], type=list[int])
    return counts[_column(reader)]


def entries(page: bytes) -> list[Entry]:
    return _ENTRIES.decode_lines(page.partition(b"\n")[2])


def seen_events(match: Match, page: bytes, reader: int | None, after: int) -> Iterator[SeenEvent]:
    number = count_before(page, reader)
    for entry in entries(page):
        choice = next((e.choice for e in reversed(entry.answers) if e.seat == reader), None)
        for event in entry.events:
            if event.seats is None or reader in event.seats:
                number += 1
                if number > after:
                    private = event.seats is not None
                    fact = shown_fact(match, event)
                    yield SeenEvent(
                        number, entry.turn, entry.at, fact, private, event.reveal, choice
                    )


def shown_fact(match: Match, event: StoredEvent) -> Fact:
    """With names looked up for the references in what a game had worded."""
    fact = fact_of(match.game, event)
    if not isinstance(fact, PlayedForYou):
        return fact
    label, topic = (with_names(text, match.seats) for text in (fact.label, fact.topic))
    return replace(fact, label=label, topic=topic)


def tell(match: Match, fact: Fact, reader: int | None, number: int) -> str:
    """A reader's event of this number, told by itself."""
    names = names_for(match, fact, reader, number)
    if isinstance(fact, BandNamed | NameReset):
        return fact.tell(names, match.game.side_word)
    return fact.tell(names)


def lines_of(match: Match, events: Sequence[SeenEvent], reader: int | None) -> tuple[Line, ...]:
    """A run of one reader's events in words, without the talk that was hidden."""
    texts = list(match.game.retell([event.fact for event in events], match.names))
    for place, event in enumerate(events):
        if isinstance(event.fact, _Personal | NameReset):
            texts[place] = tell(match, event.fact, reader, event.number)
    return tuple(
        Line(
            text,
            event.fact.kind,
            event.private,
            event.reveal,
            befalls(event.fact, reader),
            speaker_of(event.fact),
            event.number,
            handovers_since(match, speaker_of(event.fact), reader, event.number),
        )
        for text, event in zip(texts, events, strict=True)
        if not is_hidden(event.fact)
    )


def names_for(match: Match, fact: Fact, reader: int | None, number: int) -> list[str]:
    """The names with which to tell a reader's event of this number.

    A substitute takes over the seat's play, but not what its earlier players said or did in person.
    Those are named only in their talk, which can be hidden, as their names can no longer be reset.
    """
    names = match.names
    if isinstance(fact, _Personal) and (since := handovers_since(match, fact.seat, reader, number)):
        earlier = match.seats[fact.seat].holders[since]
        is_named = earlier.name and isinstance(fact, Talk) and fact.text
        names[fact.seat] = earlier.name if is_named else EARLIER_PLAYER
    return names


def handovers_since(match: Match, seat: int | None, reader: int | None, number: int) -> int:
    """How often a seat has changed hands since a reader's event of this number."""
    earlier = () if seat is None else match.seats[seat].seating.predecessors
    counts = (each.event_counts for each in earlier if each.event_counts)
    return sum(number <= each[_column(reader)] for each in counts)


def speaker_of(fact: Fact) -> int | None:
    return fact.seat if isinstance(fact, Talk) else None


def is_hidden(fact: Fact) -> bool:
    return isinstance(fact, Talk) and not fact.text


def facts(
    match: Match, pages: Iterable[bytes], kinds: Collection[str]
) -> Iterator[tuple[int, Fact]]:
    """Those of some kinds, whoever was shown them, each with its time."""
    for page in pages:
        for entry in entries(page) if _may_hold(page, kinds) else ():
            for event in entry.events:
                if event.kind in kinds:
                    yield entry.at, fact_of(match.game, event)


def rewrite(
    match: Match, pages: Iterable[bytes], kinds: Collection[str], edit: Callable[[Fact], Fact]
) -> None:
    """Put each fact of some kinds through `edit`, in order. `pages` is the whole journal."""

    def edited(event: StoredEvent) -> StoredEvent:
        if event.kind not in kinds:
            return event
        new = edit(old := fact_of(match.game, event))
        details = event.details if new == old else msgspec.Raw(msgspec.json.encode(new))
        return msgspec.structs.replace(event, details=details)

    for number, page in enumerate(pages):
        old = entries(page) if _may_hold(page, kinds) else []
        new = [msgspec.structs.replace(e, events=tuple(map(edited, e.events))) for e in old]
        if new == old:
            continue
        rewritten = page.partition(b"\n")[0] + b"\n" + _ENCODER.encode_lines(new)
        match.record.edits += 1
        if number == match.record.pages:
            match.page = rewritten
        else:
            match.filled_pages[number] = zlib.compress(rewritten)


def _may_hold(page: bytes, kinds: Collection[str]) -> bool:
    return any(f'"{kind}"'.encode() in page for kind in kinds)


def _column(reader: int | None) -> int:
    return -1 if reader is None else reader
