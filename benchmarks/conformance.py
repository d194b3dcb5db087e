"""Puts many matches through the conformance and secrecy suites.

    python -m benchmarks.conformance [--game ID] [--matches 10000]

Matches go round every seat count and option. Each is checked for its ending, its invariants and
its choices; every 23rd gets the whole of both suites. A failure stops the run and names its seed.
"""

import argparse
import time

from rich.progress import track

from backline_games.catalog import BUILT_IN
from backline_games.testing import conformance
from backline_games.testing.conformance import CONFORMANCE
from backline_games.testing.matches import recorded, set_ups
from backline_games.testing.secrecy import SECRECY
from tests.games.kits import KITS

# Shares no factor with the number of set-ups, so that each of them gets its share.
THOROUGH_EVERY = 23
QUICK = (
    conformance.a_match_ends_with_winners_and_scores_that_add_up,
    conformance.somebody_still_playing_is_asked_exactly_until_there_is_an_outcome,
    conformance.nothing_is_lost_or_made_up,
    conformance.choices_can_be_typed_and_told_apart_and_include_the_default,
)


def check(game, matches):
    ways, turns, began = set_ups(game), 0, time.process_time()
    for seed in track(range(matches), game.title):
        seats, options = ways[seed % len(ways)]
        try:
            match = recorded(game, seats, options, seed, KITS[game.id])
            for test in QUICK if seed % THOROUGH_EVERY else CONFORMANCE + SECRECY:
                test(match)
        except Exception as error:
            error.add_note(f"{game.id}, {seats} seats, {options}, seed {seed}")
            raise
        turns += len(match.turns) - 1
    seconds = time.process_time() - began
    print(f"{game.title}: {matches:,} matches, {turns:,} turns, no failure, {seconds:.0f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=BUILT_IN, help="default: every game")
    parser.add_argument("--matches", type=int, default=10_000, help="for each game")
    arguments = parser.parse_args()
    for game_id in [arguments.game] if arguments.game else BUILT_IN:
        check(BUILT_IN[game_id], arguments.matches)


if __name__ == "__main__":
    main()
