"""Playing a match again from its deal and its recorded answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from backline_games.content import read_once
from backline_games.dice import Dice
from backline_games.game import Event, Game, Options, Prompt
from backline_matches.model.match import Match, seed_of, turn_stream
from backline_schemas.records.match import Answer


class ReplayError(Exception):
    """The recorded answers don't fit the questions that these rules put."""

    def __init__(self, turn: int, reason: str) -> None:
        super().__init__(f"turn {turn}: {reason}")
        self.turn = turn
        self.reason = reason


@dataclass(frozen=True, kw_only=True)
class Deal:
    """All that decides a match but its answers. `entropies` has one entry for each seat."""

    game: Game[Any, Any, Any]
    content: str
    options: Options
    secret: str
    entropies: Sequence[str]

    def dice(self, turn: int) -> Dice:
        return Dice(seed_of(self.secret, list(self.entropies)), turn_stream(turn))


@dataclass(frozen=True, slots=True)
class Replayed:
    """A turn, secrets and all, and the state that it left. Turn 0 is the deal."""

    turn: int
    prompts: Mapping[int, Prompt]
    played: Mapping[int, Answer]
    events: tuple[Event, ...]
    state: Any


def replay(
    deal: Deal, answers: Iterable[Sequence[Answer]], names: Sequence[str]
) -> Iterator[Replayed]:
    """The deal, then each turn. `answers` has every turn's, from turn 1."""
    yield (last := first_step(deal))
    for turn, given in enumerate(answers, 1):
        yield (last := play_turn(deal, last.state, turn, given, names))


def first_step(deal: Deal) -> Replayed:
    content = read_once(deal.game.read_content, deal.content)
    step = deal.game.start(len(deal.entropies), deal.options, content, deal.dice(0))
    return Replayed(0, {}, {}, step.events, step.state)


def play_turn(
    deal: Deal, state: Any, turn: int, given: Sequence[Answer], names: Sequence[str]
) -> Replayed:
    """From the state that the turn before left. Of a seat's answers, the last is played."""
    prompts = deal.game.prompts(state, names)
    played = _played(turn, prompts, given)
    choices = {seat: answer.choice for seat, answer in played.items()}
    step = deal.game.resolve(state, choices, deal.dice(turn))
    return Replayed(turn, prompts, played, step.events, step.state)


def rules_to_replay(
    game: Game[Any, Any, Any], rules_versions: Sequence[int]
) -> Game[Any, Any, Any] | None:
    """None unless the match was played wholly under one version that this release has."""
    return game.under_rules(rules_versions[0]) if len(rules_versions) == 1 else None


def deal_of(match: Match) -> Deal:
    return Deal(
        game=match.game,
        content=match.content_text,
        options=match.record.options,
        secret=match.record.secret,
        entropies=[seat.entropy for seat in match.seats],
    )


def _played(turn: int, prompts: Mapping[int, Prompt], given: Sequence[Answer]) -> dict[int, Answer]:
    if not prompts:
        raise ReplayError(turn, "the match was already over")
    for answer in given:
        if answer.seat not in prompts:
            raise ReplayError(turn, f"seat {answer.seat} answered, but was not asked")
        if prompts[answer.seat].choice(answer.choice) is None:
            raise ReplayError(turn, f"seat {answer.seat} was not offered {answer.choice[:64]!r}")
    last = {answer.seat: answer for answer in given}
    if silent := sorted(prompts.keys() - last.keys()):
        raise ReplayError(turn, f"seat {silent[0]} was asked, but has no answer")
    return dict(sorted(last.items()))


def prompts_by_turn(
    match: Match, answers: Iterable[Sequence[Answer]]
) -> dict[int, Mapping[int, Prompt]]:
    """With references in place of names, for as many turns as can be replayed."""
    found = {}
    if rules_to_replay(match.game, match.record.rules_versions):
        with suppress(ReplayError):
            for each in replay(deal_of(match), answers, match.references):
                found[each.turn] = each.prompts
    return found
