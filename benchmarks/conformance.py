"""Puts many matches through the conformance and secrecy suites.

    python -m benchmarks.conformance [--game ID] [--matches 10000]

Matches go round every seat count and option. Each is checked for its ending, its invariants and
its choices; every 23rd gets the whole of both suites. A failure stops the run and names its seed.
"""

import argparse
import inspect
import time

from rich.progress import track

from backline_games.catalog import GAMES
from tests.games import test_conformance as conformance
from tests.games import test_secrecy as secrecy
from tests.games.playing import recorded, set_ups

# Shares no factor with the number of set-ups, so that each of them gets its share.
THOROUGH_EVERY = 23
QUICK = (
    conformance.test_a_match_ends_with_winners_and_scores_that_add_up,
    conformance.test_somebody_still_playing_is_asked_exactly_until_there_is_an_outcome,
    conformance.test_nothing_is_lost_or_made_up,
    conformance.test_choices_can_be_typed_and_told_apart_and_include_the_default,
)


def run_both_suites(match):
    fixtures = {"match": match, "redraws": secrecy.redraws_of(match)}
    for suite in (conformance, secrecy):
        for name, test in inspect.getmembers(suite, inspect.isfunction):
            wanted = inspect.signature(test).parameters
            if name.startswith("test_") and "match" in wanted:
                test(**{fixture: fixtures[fixture] for fixture in wanted})


def check(game, matches):
    ways, turns, began = set_ups(game), 0, time.process_time()
    for seed in track(range(matches), game.title):
        seats, options = ways[seed % len(ways)]
        try:
            match = recorded(game, seats, options, seed)
            for test in QUICK:
                test(match)
            if seed % THOROUGH_EVERY == 0:
                run_both_suites(match)
        except Exception as error:
            error.add_note(f"{game.id}, {seats} seats, {options}, seed {seed}")
            raise
        turns += len(match.turns) - 1
    seconds = time.process_time() - began
    print(f"{game.title}: {matches:,} matches, {turns:,} turns, no failure, {seconds:.0f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=GAMES, help="default: every game")
    parser.add_argument("--matches", type=int, default=10_000, help="for each game")
    arguments = parser.parse_args()
    for game_id in [arguments.game] if arguments.game else GAMES:
        check(GAMES[game_id], arguments.matches)


if __name__ == "__main__":
    main()
