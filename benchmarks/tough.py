"""Plays one `tough` bot against three `sensible` ones (`random`, if the game has none of its own).

    python -m benchmarks.tough GAME [--matches 200] [--first-seed 0] [--option pace=express]

`tough` moves one seat along after each match, and a shared win is split among its winners.

    uv run --with numpy python -m benchmarks.tough GAME --fit

prints the `WEIGHTS` of a built-in game's chances.py, fitted to matches of `sensible` bots.
"""

import argparse
import importlib
import time
from statistics import fmean

from backline_games.catalog import GAMES
from backline_games.testing.matches import final_state, play


def interval(share, count):
    """Wilson's 95% interval."""
    z = 1.96
    margin = z * (share * (1 - share) / count + (z / count / 2) ** 2) ** 0.5
    return [(share + z * z / count / 2 + each) / (1 + z * z / count) for each in (-margin, margin)]


def strength(game, seats, options, seeds):
    def timed(view, prompt, dice):
        began = time.thread_time()
        choice = game.bots["tough"](view, prompt, dice)
        seconds.append(time.thread_time() - began)
        return choice

    seconds, wins, leads = [], [], []
    for seed in seeds:
        seat = seed % seats
        bots = [timed if each == seat else game.model_bot for each in range(seats)]
        outcome = game.outcome(final_state(game, seats, seed, options, bots))
        totals = [score.total for score in outcome.scores]
        wins.append((seat in outcome.winners) / len(outcome.winners))
        leads.append(totals.pop(seat) - fmean(totals))
    low, high = interval(fmean(wins), len(wins))
    print(
        f"{game.title}: tough wins {fmean(wins):.1%} ({low:.1%} to {high:.1%}) of {len(wins)} "
        f"matches, and leads the average rival by {fmean(leads):.1f} {game.points}.\n"
        f"A decision takes {fmean(seconds):.3f} s of CPU on average and {max(seconds):.2f} s at "
        f"most, and a match {sum(seconds) / len(wins):.1f} s."
    )


def fit(game, seats, options, seeds):
    """Least-squares temporal differences: each estimate should foretell the next, and the last
    the final scores. One answer in 20 is random, so that poor positions are met too. Only the last
    32 estimates of a match count, as earlier ones foretell little.
    """
    import numpy as np

    def careless(view, prompt, dice):
        return game.bots["sensible" if dice.below(20) else "random"](view, prompt, dice)

    module = importlib.import_module(game.chances.__module__)
    names, left, right = list(module.WEIGHTS), 0, 0
    for seed in seeds:
        turns = list(play(game, seats, f"fit{seed}", options, [careless] * seats))
        run = [found for turn in turns if (found := module.estimate(turn.state))][-32:]
        final = [score.total for score in game.scores(turns[-1].state)]
        amounts = np.array([[[a.get(name, 0) for name in names] for a in e.assets] for e in run])
        terms = np.einsum("tsn,tb->tsnb", amounts, np.array([e.blend for e in run], float))
        terms = (terms - terms.mean(1, keepdims=True)).reshape(len(run), seats, -1)
        gains = np.diff([*(e.points for e in run), final], axis=0)
        traces = terms.copy()
        for step in range(1, len(run)):
            traces[step] += 0.88 * traces[step - 1]
        left -= np.einsum("tsi,tsj->ij", traces, np.diff(terms, axis=0, append=0), optimize=True)
        right += np.einsum("tsi,ts->i", traces, gains)
    weights = np.linalg.solve(left + 3 * np.eye(len(right)), right).reshape(len(names), -1)
    for name, row in zip(names, weights.round(2).tolist(), strict=True):
        print(f'    "{name}": {tuple(each or 0 for each in row)},')


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.matches)
    options = dict(each.split("=") for each in args.option)
    (fit if args.fit else strength)(GAMES[args.game], args.seats, options, seeds)


if __name__ == "__main__":
    main()
