"""The `tough` bot of any game that can `imagine` a state from a view.

It tries each choice in many imagined states, lets `sensible` play on for every seat, and keeps
the choice that leaves it furthest ahead. Its work is a count of turns, so a seed repeats a match.
"""

from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, Any

from backline_games.content import read_once
from backline_games.dice import Dice

if TYPE_CHECKING:
    from backline_games.game import Game, Prompt

_DEPTH = 40
_MAX_CANDIDATES = 24


@dataclass(frozen=True, eq=False, repr=False)
class Search:
    """A bot. With no `content` it assumes the built-in one."""

    game: "Game[Any, Any, Any]"
    content: object = None
    effort: int = 800
    """How many answers it may simulate for one decision."""

    def __call__(self, view: object, prompt: "Prompt", dice: Dice) -> str:
        game = self.game
        assert game.imagine
        sensible = game.bots["sensible"]
        usual = sensible(view, prompt, dice)
        others = dice.shuffled(each.id for each in prompt.choices if each.id != usual)
        if not others:
            return usual
        if prompt.sealed and set(others) <= {sensible(view, prompt, dice) for _ in range(20)}:
            return usual
        content = self.content or read_once(game.read_content, game.content_text)
        most = min(_MAX_CANDIDATES, self.effort // 10)
        leads: dict[str, list[float]] = {each: [] for each in (usual, *others[:most])}
        left = self.effort
        while left > 0:
            state, seed = game.imagine(view, content, dice), dice.below(1 << 62).to_bytes(8)
            names = [""] * len(game.scores(state))
            seat = next(s for s in game.prompts(state, names) if game.view(state, s) == view)
            for choice, found in leads.items():
                now, luck = state, Dice(seed, "")
                for depth in range(min(_DEPTH, self.effort // 10)):
                    if not (prompts := game.prompts(now, names)):
                        break
                    answers = {s: sensible(game.view(now, s), p, luck) for s, p in prompts.items()}
                    left -= len(answers)
                    answers |= {} if depth else {seat: choice}
                    now = game.resolve(now, answers, luck).state
                totals = [score.total for score in game.scores(now)]
                found.append(totals[seat] - fmean(totals))
        return max(leads, key=lambda choice: fmean(leads[choice]))
