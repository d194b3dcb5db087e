"""The `tough` bot of any game that can `imagine` a state from a view.

It tries its choices in many imagined states, lets another bot play on for every seat, and drops
the worse half until one is left. Its work is a count, never a time, so a seed repeats a match.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from backline_games.content import read_once
from backline_games.dice import Dice

if TYPE_CHECKING:
    from backline_games.game import Game, Prompt

Results: TypeAlias = dict[str, list[float]]
"""For each choice, how well it did in each imagined state."""

# In standard errors: a choice this far behind is dropped, and one must lead the usual by this.
_BEATEN, _BETTER = 3.0, 0.7
_FEWEST_TO_TRUST, _DROP_EVERY = 3, 20
_WORK_TO_JUDGE = 3
# In a sealed turn, one rival in this many is expected to answer at random.
_SURPRISE = 5


@dataclass(frozen=True, eq=False, repr=False)
class Search:
    """A bot. With no `content` it assumes the built-in one."""

    game: "Game[Any, Any, Any]"
    content: object = None
    effort: int = 4500
    """About the most answers that a decision simulates. Each counts again per four choices."""

    def __call__(self, view: object, prompt: "Prompt", dice: Dice) -> str:
        usual = self.game.bots[self.game.model_bot](view, prompt, dice)
        others = dice.shuffled(each.id for each in prompt.choices if each.id != usual)
        sensible = self.game.bots["sensible"]
        if not others or (
            prompt.sealed and _is_a_guess(prompt, lambda: sensible(view, prompt, dice))
        ):
            return usual
        results: Results = {choice: [] for choice in (usual, *others)}
        # Choices that this first try doesn't get to are left out.
        left = self.effort - self._try(results, view, dice, self.effort // 2)
        results = {choice: found for choice, found in results.items() if found}
        while len(results) > 1 and left > 0:
            half = (len(results) + 1) // 2
            for_later = left - left / math.ceil(math.log2(len(results)))
            while left > for_later and len(results) > half:
                left -= self._try(results, view, dice, left)
                results = _without_the_beaten(results)
            # The usual choice stays, to be compared with the best.
            kept = sorted(results, key=lambda c: (c != usual, -sum(results[c])))[: max(2, half)]
            results = {choice: results[choice] for choice in kept}
        best = max(results, key=lambda choice: sum(results[choice]), default=usual)
        is_better = usual not in results or _lead(results[best], results[usual]) > _BETTER
        return best if is_better else usual

    def _try(self, results: Results, view: object, dice: Dice, most: int) -> int:
        """Add a result for each choice, in one imagined state and with the same luck.

        Returns the work done. Past `most` it stops, and adds nothing unless this is the first try.
        """
        game = self.game
        assert game.imagine
        content = self.content or read_once(game.read_content, game.content_text)
        state, seed = game.imagine(view, content, dice), dice.below(1 << 64).to_bytes(8)
        names = [""] * len(game.scores(state))
        prompts = game.prompts(state, names)
        views = {seat: game.view(state, seat) for seat in prompts}
        seat = next(seat for seat in views if views[seat] == view)
        rivals = {
            rival: game.bots[game.model_bot if dice.below(_SURPRISE) else "random"](
                views[rival], prompt, dice
            )
            for rival, prompt in prompts.items()
            if rival != seat
        }
        found, work = {}, _work(prompts.values())
        for choice in results:
            result, cost = self._play_on(state, rivals | {seat: choice}, seat, names, seed)
            work += cost
            if result is None or work > most:
                break
            found[choice] = result
        if len(found) == len(results) or not any(results.values()):
            for choice, result in found.items():
                results[choice].append(result)
        return work

    def _play_on(
        self, state: object, answers: dict[int, str], seat: int, names: list[str], seed: bytes
    ) -> tuple[float | None, int]:
        """How well the seat ends up, unless the game's `chances` never said, and the work done."""
        game, work = self.game, _WORK_TO_JUDGE
        bot, luck = game.bots[game.model_bot], Dice(seed, "rules")
        # Each seat has its own dice, so that one seat's choice doesn't shift the others' luck.
        own = [Dice(seed, str(each)) for each in range(len(names))]
        while True:
            state = game.resolve(state, answers, luck).state
            if game.chances and (chances := game.chances(state)):
                return chances[seat], work
            prompts = game.prompts(state, names)
            if not prompts or work > self.effort / (4 if game.chances else 16):
                return None if game.chances else _margin(game, state, seat), work
            answers = {s: bot(game.view(state, s), each, own[s]) for s, each in prompts.items()}
            work += _work(prompts.values())


def _work(prompts: Iterable["Prompt"]) -> int:
    return sum(1 + len(prompt.choices) // 4 for prompt in prompts)


def _is_a_guess(prompt: "Prompt", pick: Callable[[], str]) -> bool:
    """Whether a bot plays every choice now and then. A preference could then be exploited."""
    missing = {choice.id for choice in prompt.choices}
    for _ in range(40):
        missing.discard(pick())
        if not missing:
            return True
    return False


def _margin(game: "Game[Any, Any, Any]", state: object, seat: int) -> float:
    """The lead over the best rival and the average one, and a point more for having won."""
    totals, outcome = [score.total for score in game.scores(state)], game.outcome(state)
    own = totals.pop(seat) + bool(outcome and seat in outcome.winners)
    return own - (max(totals) + sum(totals) / len(totals)) / 2 if totals else own


def _without_the_beaten(results: Results) -> Results:
    """Of choices that have always done equally well, only the first is kept."""
    best = max(results.values(), key=sum)
    if len(best) % _DROP_EVERY:
        return results
    return {
        choice: found
        for choice, found in results.items()
        if found is best or (found != best and _lead(best, found) < _BEATEN)
    }


def _lead(one: list[float], other: list[float]) -> float:
    """By how many standard errors one choice leads another."""
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    if (count := len(gaps)) < _FEWEST_TO_TRUST:
        return 0
    mean = sum(gaps) / count
    return mean / (math.sqrt(sum((gap - mean) ** 2 for gap in gaps) / count / (count - 1)) + 1e-12)


class Estimate(NamedTuple):
    """One way to write `Game.chances`: a seat should end with its `points` and a sum for `assets`.

    Each asset has a few weights, which `blend` mixes to suit the stage of the match.
    """

    points: Sequence[float]
    assets: Sequence[Mapping[str, float]]
    blend: Sequence[float] = ()

    def chances(self, weights: Mapping[str, Sequence[float]], spread: float) -> list[float]:
        """Each lead of `spread` points multiplies a seat's odds by e."""
        worth = {name: sum(map(mul, each, self.blend)) for name, each in weights.items()}
        expected = [
            points + sum(worth[name] * amount for name, amount in assets.items())
            for points, assets in zip(self.points, self.assets, strict=True)
        ]
        odds = [math.exp((each - max(expected)) / spread) for each in expected]
        return [each / sum(odds) for each in odds]
