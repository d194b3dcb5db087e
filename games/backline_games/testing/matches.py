"""Plays whole matches of any game, with no server."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from backline_games.content import read_once
from backline_games.dice import Dice
from backline_games.game import (
    EVERYONE,
    LATER,
    Fact,
    Game,
    Options,
    Prompt,
    Step,
    pick_at_random,
)
from backline_games.orders import NO, Ahead, Given, Occasion, Order
from backline_games.search import Search
from backline_games.validation import MAX_SEATS

AnyGame: TypeAlias = Game[Any, Any, Any]
Bot: TypeAlias = Callable[[Any, Prompt, Dice], str]

NAMES = ("Ada", "Bo", "Cleo", "Dev", "Esi", "Finn")
_ALL_NAMES = (*NAMES, *(f"Seat {seat + 1}" for seat in range(len(NAMES), MAX_SEATS)))
MAX_TURNS = 100_000
MAX_QUESTIONS = 50


@dataclass(frozen=True)
class Kit:
    """What the suites need to know about one game."""

    redraw: Callable[[Any, int | None, random.Random], Any] | None
    """A state with all that a seat, or a spectator, may not know drawn again.

    None if the state holds no secret.
    """
    check_invariants: Callable[[Any], None] = lambda state: None
    """Assert what holds in every state, such as that no card is lost."""
    disclosures: tuple[type[Fact], ...] = ()
    """Facts that publish a secret on purpose without being reveals, such as a card turned up."""


NO_KIT = Kit(redraw=None)


@dataclass(frozen=True)
class Turn:
    """A step, the questions that it left open, and their answers. The last turn has neither."""

    number: int
    step: Step[Any]
    prompts: dict[int, Prompt]
    answers: dict[int, str]

    @property
    def state(self) -> Any:
        return self.step.state


@dataclass(frozen=True)
class Match:
    """A finished match, turn by turn."""

    game: AnyGame
    seats: int
    options: Options
    seed: int
    turns: list[Turn]
    kit: Kit = NO_KIT
    custom_content: object = None

    @property
    def names(self) -> tuple[str, ...]:
        return _ALL_NAMES[: self.seats]

    @property
    def readers(self) -> tuple[int | None, ...]:
        return (*range(self.seats), None)

    @property
    def content(self) -> Any:
        return self.custom_content or read_once(self.game.read_content, self.game.content_text)

    def sample(self, each: int) -> list[Turn]:
        """The first and last turns, and up to `each` of every kind of question and of secret."""
        by_kind = defaultdict(list)
        for turn, following in itertools.pairwise(self.turns[1:]):
            asked = (prompt.kind for prompt in turn.prompts.values())
            private = (e.fact.kind for e in following.step.events if e.audience != EVERYONE)
            by_kind[frozenset((*asked, *private))].append(turn)
        rng = random.Random(self.seed)
        some = (rng.sample(turns, min(each, len(turns))) for turns in by_kind.values())
        return [self.turns[0], *itertools.chain(*some), self.turns[-1]]


def dice(seed: object, stream: object = "test") -> Dice:
    return Dice(str(seed).encode(), str(stream))


def hurried(bot: Bot) -> Bot:
    """The same bot, but one that searches does so only briefly."""
    return replace(bot, effort=100) if isinstance(bot, Search) else bot


def play(
    game: AnyGame,
    seats: int,
    seed: object,
    options: Options | None = None,
    bots: str | Sequence[str | Bot] = "random",
    content: object = None,
) -> Iterator[Turn]:
    """Yield each turn of a match. `bots` is a bot's name, or a name or function for each seat."""
    options = {**{option.name: option.default for option in game.options}, **(options or {})}
    content = content or read_once(game.read_content, game.content_text)
    seated = [bots] * seats if isinstance(bots, str) else bots
    players = [game.bot(bot, content) if isinstance(bot, str) else bot for bot in seated]
    bot_dice = dice(seed, "bots")
    step = game.start(seats, options, content, dice(seed, 0))
    for number in range(1, MAX_TURNS):
        prompts, answers = dict(game.prompts(step.state, _ALL_NAMES[:seats])), {}
        for seat, prompt in prompts.items():
            # The random bot never looks, and views are most of a match's cost.
            view = None if players[seat] is pick_at_random else game.view(step.state, seat)
            answers[seat] = players[seat](view, prompt, bot_dice)
        yield Turn(number, step, prompts, answers)
        if not prompts:
            return
        step = game.resolve(step.state, answers, dice(seed, number))
    raise AssertionError(f"the match did not end within {MAX_TURNS} turns")


def final_state(*args: Any, **kwargs: Any) -> Any:
    """Takes the arguments of `play`."""
    *_, last = play(*args, **kwargs)
    return last.state


def recorded(game: AnyGame, seats: int, options: Options, seed: int, kit: Kit = NO_KIT) -> Match:
    """A match between random and sensible bots."""
    bots = ["sensible" if (seat + seed) % 3 == 0 else "random" for seat in range(seats)]
    return Match(game, seats, options, seed, list(play(game, seats, seed, options, bots)), kit)


def occasions(game: AnyGame, state: Any, seat: int | None, given: Given) -> list[Occasion[Any]]:
    """All that a seat can order. The host asks a game only about those who are still playing."""
    if game.orders is None or game.outcome(state) or seat not in game.playing(state):
        return []
    return game.orders.occasions(game.view(state, seat), given)


def sitting(match: Match, turn: Turn, seat: int) -> list[tuple[Ahead, Given]]:
    """Answer at random all that a seat can order: each question, with what was said before."""
    game, rng = match.game, random.Random(f"{match.seed}/{turn.number}/{seat}")
    asked: dict[str, tuple[Ahead, Given]] = {}
    given = Given(turn.answers.get(seat))
    while new := [e for e in occasions(game, turn.state, seat, given) if e.id not in asked]:
        assert len(asked) < MAX_QUESTIONS, "the questions asked ahead never end"
        question = new[0].ask(game.view(turn.state, seat), match.names)
        asked[new[0].id] = question, given
        choice = rng.choice(question.prompt.choices).id
        order = Order(new[0], LATER if choice == NO else choice)
        given = Given(given.choice, (*given.orders, order), tuple(asked))
    return list(asked.values())


def set_ups(game: AnyGame) -> list[tuple[int, dict[str, str]]]:
    """Every seat count with every combination of the options that are words."""
    words = {each.name: each.allowed for each in game.options if isinstance(each.allowed, tuple)}
    return [
        (seats, dict(zip(words, values, strict=True)))
        for seats in game.seats
        for values in itertools.product(*words.values())
    ]
