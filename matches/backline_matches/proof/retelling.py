"""Going back over a stored match: one turn as a reader may know it, or the scores of all turns.

Replaying a long conquest takes seconds, so a process notes some states on the way. They follow
from the journal alone: any process gives the same answer, with or without them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from backline_games.words import listed
from backline_matches.briefing import Line
from backline_matches.play import journal
from backline_matches.play.match import Match
from backline_matches.proof import replay
from backline_matches.proof.replay import Replayed
from backline_schemas.match_record import Answer, Entry, MadeBy, StoredEvent
from backline_schemas.news import PlayedForYou

_BOOKMARK_TURNS = 100
_MATCHES_REMEMBERED = 16

Charge = Callable[[int], None]
"""Told how many turns are about to be played again. It may refuse."""


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    label: str
    by: MadeBy


@dataclass(frozen=True, slots=True)
class Retold:
    """`view` is None if the rules have changed since. `played` is empty until the match is over."""

    view: Any
    story: tuple[Line, ...]
    played: tuple[Played, ...]


@dataclass(slots=True)
class _Notes:
    states: dict[int, Any] = field(default_factory=dict)
    scores: list[list[int]] | None = None


def last_turn(match: Match) -> int:
    """The last turn that has been resolved. Turn 0 is the deal."""
    return match.record.turn - 1


def retell(
    match: Match, entries: Sequence[Entry], turn: int, reader: int | None, charge: Charge
) -> Retold:
    """A resolved turn, and the table that it left. Once the match is over, nothing is hidden."""
    story = tuple(
        _line(match, event)
        for entry in entries
        if entry.turn == turn
        for event in entry.events
        if _is_told(match, event, reader)
    )
    if not _can_replay(match):
        return Retold(None, story, ())
    states = _notes_on(match.id, match.commitment).states
    start = max((each for each in list(states) if each < turn), default=None)
    charge(turn - (start or 0) + 1)
    *_, last = _play(match, entries, start, turn)
    played = tuple(
        Played(seat, choice.label, answer.by)
        for seat, answer in last.played.items()
        if match.over and (choice := last.prompts[seat].choice(answer.choice))
    )
    return Retold(match.game.view(last.state, reader), story, played)


def scores_by_turn(
    match: Match, entries: Callable[[], Sequence[Entry]], charge: Charge
) -> list[list[int]]:
    """`[seat][turn]`. Scores count secrets, so there are none until the match is over."""
    if not (match.over and match.started and _can_replay(match)):
        return []
    notes = _notes_on(match.id, match.commitment)
    if notes.scores is None:
        charge(match.record.turn)
        turns = _play(match, entries(), None, last_turn(match))
        totals = ([score.total for score in match.game.scores(each.state)] for each in turns)
        notes.scores = [list(seat) for seat in zip(*totals, strict=True)]
    return notes.scores


@lru_cache(maxsize=_MATCHES_REMEMBERED)
def _notes_on(match_id: str, commitment: str) -> _Notes:
    return _Notes()


def _can_replay(match: Match) -> bool:
    return replay.can_replay(match.game, match.record.rules_versions)


def _play(
    match: Match, entries: Sequence[Entry], start: int | None, end: int
) -> Iterator[Replayed]:
    """The turns after the noted state `start`, or from the deal, up to `end`."""
    deal, states = replay.deal_of(match), _notes_on(match.id, match.commitment).states
    answers: dict[int, Sequence[Answer]] = {e.turn: e.answers for e in entries if e.answers}
    if start is None:
        yield (dealt := replay.dealt(deal))
        start, states[0] = 0, dealt.state
    state = states[start]
    for turn in range(start + 1, end + 1):
        yield (played := replay.play_turn(deal, state, turn, answers[turn], match.names))
        state = played.state
        if turn % _BOOKMARK_TURNS == 0:
            states[turn] = state


def _is_told(match: Match, event: StoredEvent, reader: int | None) -> bool:
    if match.over:
        # Each answer is listed anyway, with who gave it.
        return event.kind != PlayedForYou.kind
    return event.seats is None or reader in event.seats


def _line(match: Match, event: StoredEvent) -> Line:
    text = journal.fact_of(event).tell(match.names)
    if match.over and event.seats is not None:
        text = f"Told only to {listed(match.names[seat] for seat in event.seats)}: {text}"
    return Line(text, event.kind, event.seats is not None, event.reveal)
