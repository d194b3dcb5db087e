"""Plays whole matches of any game, with no server."""

import functools
import importlib
import itertools
import random
from collections import defaultdict
from dataclasses import dataclass

from backline_games.dice import Dice
from backline_games.game import EVERYONE, Game, Step

NAMES = ("Ada", "Bo", "Cleo", "Dev", "Esi", "Finn")
MAX_TURNS = 100_000


@dataclass(frozen=True)
class Turn:
    """A step, the questions that it left open, and their answers. The last turn has neither."""

    number: int
    step: Step
    prompts: dict
    answers: dict

    @property
    def state(self):
        return self.step.state


def dice(seed, stream="test"):
    return Dice(str(seed).encode(), str(stream))


def play(game, seats, seed, options=None, bots="random", content=None):
    """Yield each turn of a match. `bots` is a bot's name, or a name or function for each seat."""
    options = {option.name: option.default for option in game.options} | (options or {})
    content = content or _read_once(game.read_content, game.content_text)
    bots = [bots] * seats if isinstance(bots, str) else bots
    bots = [game.bots.get(bot, bot) for bot in bots]
    whims = dice(seed, "bots")
    step = game.start(seats, options, content, dice(seed, 0))
    for number in range(1, MAX_TURNS):
        prompts = dict(game.prompts(step.state, NAMES[:seats]))
        answers = {
            seat: bots[seat](_view_for(game, bots[seat], step.state, seat), prompt, whims)
            for seat, prompt in prompts.items()
        }
        yield Turn(number, step, prompts, answers)
        if not prompts:
            return
        step = game.resolve(step.state, answers, dice(seed, number))
    raise AssertionError(f"the match did not end within {MAX_TURNS} turns")


@functools.cache
def _read_once(read_content, text):
    return read_content(text)


def _view_for(game, bot, state, seat):
    # The random bot never looks, and views are most of a match's cost.
    return None if bot is game.bots["random"] else game.view(state, seat)


def final_state(*args, **kwargs):
    *_, last = play(*args, **kwargs)
    return last.state


def set_ups(game):
    """Every seat count with every combination of the options that are words."""
    words = {each.name: each.allowed for each in game.options if isinstance(each.allowed, tuple)}
    return [
        (seats, dict(zip(words, values, strict=True)))
        for seats in game.seats
        for values in itertools.product(*words.values())
    ]


def kit(game):
    """The game's own `redraw`, `check_invariants` and `DISCLOSURES`."""
    return importlib.import_module(f"tests.games.{game.id.replace('-', '_')}.kit")


@dataclass(frozen=True)
class Match:
    """A finished match between random and sensible bots."""

    game: Game
    seats: int
    options: dict
    seed: int
    turns: list

    @property
    def names(self):
        return NAMES[: self.seats]

    @property
    def readers(self):
        return (*range(self.seats), None)

    def sample(self, each):
        """The first and last turns, and up to `each` of every kind of question and of secret."""
        by_kind = defaultdict(list)
        for turn, following in itertools.pairwise(self.turns[1:]):
            asked = (prompt.kind for prompt in turn.prompts.values())
            confided = (e.fact.kind for e in following.step.events if e.audience != EVERYONE)
            by_kind[frozenset((*asked, *confided))].append(turn)
        rng = random.Random(self.seed)
        some = (rng.sample(turns, min(each, len(turns))) for turns in by_kind.values())
        return [self.turns[0], *itertools.chain(*some), self.turns[-1]]


def recorded(game, seats, options, seed):
    bots = ["sensible" if (seat + seed) % 3 == 0 else "random" for seat in range(seats)]
    return Match(game, seats, options, seed, list(play(game, seats, seed, options, bots)))


def every_set_up(games):
    """Arguments for `recorded`, by a name for tests. Each set-up has a seed of its own."""
    return {
        "-".join([game.id, str(seats), *options.values()]): (game, seats, options, seed)
        for game in games
        for seed, (seats, options) in enumerate(set_ups(game))
    }
