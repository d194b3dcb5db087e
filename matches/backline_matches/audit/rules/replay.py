"""Playing a match again from its seed and answers: past turns, and the scores after each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any

from backline_games.game import Fact
from backline_games.words import listed
from backline_matches.core.rules.replay import (
    Replayed,
    deal_of,
    first_step,
    play_turn,
    rules_to_replay,
)
from backline_matches.model import journal
from backline_matches.model.journal import Line
from backline_matches.model.match import Match
from backline_schemas.events import OrderLapsed, PlayedForYou
from backline_schemas.records.match import Answer, Entry, MadeBy, StoredEvent

_CHECKPOINT_TURNS = 100
_MATCHES_CACHED = 16

ReplayBudget = Callable[[int], None]
"""Called with the number of turns about to be replayed. It may refuse."""


@dataclass(frozen=True, slots=True)
class PlayedAnswer:
    seat: int
    label: str
    by: MadeBy


@dataclass(frozen=True, slots=True)
class PastTurn:
    """`view` is None if the rules have changed since. Only a finished match shows `played`."""

    view: Any
    story: tuple[Line, ...]
    played: tuple[PlayedAnswer, ...]


@dataclass(slots=True)
class _Cache:
    states: dict[int, Any] = field(default_factory=dict)
    """By history hash."""
    scores: dict[float | None, list[list[int]]] = field(default_factory=dict)
    """By the time of the end."""


# Past turns of a stored match, as a reader may know them, and the scores after each turn. Replaying
# a long match takes seconds, so each process caches checkpoints. They are keyed by a hash of the
# answers that led to them, because a match restored from a backup may be played differently.


def secrets_are_public(match: Match) -> bool:
    """Not an abandoned match: its organiser could otherwise end it to read everyone's secrets."""
    return match.record.status == "finished"


def last_turn(match: Match) -> int:
    """The last turn that has been resolved. Turn 0 is the deal."""
    return match.record.turn - 1


def past_turn(
    match: Match, entries: Sequence[Entry], turn: int, reader: int | None, charge: ReplayBudget
) -> PastTurn:
    """A resolved turn, and the table that it left. A finished match hides nothing."""
    story = tuple(_story(match, entries, turn, reader))
    if not _can_replay(match):
        return PastTurn(None, story, ())
    states, hashes = _cache_of(match.id).states, _history_hashes(match, entries)
    start = max((n for n in range(0, turn, _CHECKPOINT_TURNS) if hashes[n] in states), default=None)
    charge(turn - (start or 0) + 1)
    *_, last = _play(match, entries, start, turn)
    played = tuple(
        PlayedAnswer(seat, choice.label, answer.by)
        for seat, answer in last.played.items()
        if secrets_are_public(match) and (choice := last.prompts[seat].choice(answer.choice))
    )
    return PastTurn(match.game.view(last.state, reader), story, played)


def scores_by_turn(
    match: Match, entries: Callable[[], Sequence[Entry]], charge: ReplayBudget
) -> list[list[int]]:
    """`[seat][turn]`. Scores count secrets, so there are none until the match has finished."""
    if not (secrets_are_public(match) and _can_replay(match)):
        return []
    cached, end = _cache_of(match.id).scores, match.record.ended_at
    if end not in cached:
        charge(match.record.turn)
        turns = _play(match, entries(), None, last_turn(match))
        totals = ([score.total for score in match.game.scores(each.state)] for each in turns)
        cached[end] = [list(seat) for seat in zip(*totals, strict=True)]
    return cached[end]


@lru_cache(maxsize=_MATCHES_CACHED)
def _cache_of(match_id: str) -> _Cache:
    return _Cache()


def _history_hashes(match: Match, entries: Sequence[Entry]) -> list[int]:
    """For each turn, a hash of all that has decided the match so far."""
    deal = hash((match.record.secret, *(seat.entropy for seat in match.seats)))
    answers = (entry.answers for entry in entries if entry.answers)
    return list(accumulate(answers, lambda before, given: hash((before, given)), initial=deal))


def _can_replay(match: Match) -> bool:
    return rules_to_replay(match.game, match.record.rules_versions) is not None


def _play(
    match: Match, entries: Sequence[Entry], start: int | None, end: int
) -> Iterator[Replayed]:
    """The turns after the cached state `start`, or from the deal, up to `end`."""
    deal, states = deal_of(match), _cache_of(match.id).states
    hashes = _history_hashes(match, entries)
    answers: dict[int, Sequence[Answer]] = {e.turn: e.answers for e in entries if e.answers}
    if start is None:
        yield (dealt := first_step(deal))
        start, states[hashes[0]] = 0, dealt.state
    state = states[hashes[start]]
    for turn in range(start + 1, end + 1):
        yield (played := play_turn(deal, state, turn, answers[turn], match.names))
        state = played.state
        if turn % _CHECKPOINT_TURNS == 0:
            states[hashes[turn]] = state


def _story(match: Match, entries: Sequence[Entry], turn: int, reader: int | None) -> Iterator[Line]:
    public_count = 0
    for entry in entries:
        for event in entry.events:
            public_count += event.seats is None
            if entry.turn == turn and _is_visible(match, event, reader):
                fact = journal.shown_fact(match, event)
                if not journal.is_hidden(fact):
                    yield _line(match, event, fact, public_count)


def _is_visible(match: Match, event: StoredEvent, reader: int | None) -> bool:
    if secrets_are_public(match):
        # Each answer is listed anyway, with who gave it.
        return event.kind not in (PlayedForYou.kind, OrderLapsed.kind)
    return event.seats is None or reader in event.seats


def _line(match: Match, event: StoredEvent, fact: Fact, public_count: int) -> Line:
    text = journal.tell(match, fact, None, public_count)
    if secrets_are_public(match) and event.seats is not None:
        text = f"Told only to {listed(match.names[seat] for seat in event.seats)}: {text}"
    private, speaker = event.seats is not None, journal.speaker_of(fact)
    since = journal.handovers_since(match, speaker, None, public_count)
    return Line(text, event.kind, private, event.reveal, speaker=speaker, handovers=since)
