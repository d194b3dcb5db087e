"""Repeat meetings in whole seasons, beside a lower bound and seating by lot.

python -m benchmarks.pairing
"""

import math
import statistics
import time
from itertools import combinations

from backline_matches.seasons.rules.pairing import seat_round, table_sizes

CLUBS = [
    *((8, 4, 3), (9, 3, 4), (12, 4, 3), (14, 4, 3), (14, 4, 5), (16, 4, 5)),
    *((20, 4, 5), (25, 5, 4), (30, 5, 4), (40, 4, 8), (200, 6, 10)),
]
"""Members, table size and rounds."""
SEEDS = 5


def play(members: int, size: int, rounds: int, seed: int, *, by_lot: bool) -> tuple[int, float]:
    """The season's repeat meetings, and the CPU seconds of its slowest round."""
    sizes, slowest = table_sizes(members, size, range(3, 7)), 0.0
    tables: list[list[int]] = []
    for number in range(rounds):
        began, earlier = time.process_time(), [] if by_lot else tables
        tables += seat_round(range(members), sizes, earlier, rounds - number, seed * 100 + number)
        slowest = max(slowest, time.process_time() - began)
    meetings = [pair for table in tables for pair in combinations(sorted(table), 2)]
    return len(meetings) - len(set(meetings)), slowest


def lower_bound(members: int, size: int, rounds: int) -> int:
    """There are only so many pairs, and a table must draw on the last round's few tables."""
    sizes = table_sizes(members, size, range(3, 7))
    forced = sum(max(0, each - len(sizes)) for each in sizes) * (rounds - 1)
    return max(forced, rounds * sum(math.comb(each, 2) for each in sizes) - math.comb(members, 2))


if __name__ == "__main__":
    print("| Members | Table | Rounds | Bound | Ours, best to worst | By lot | Slowest round |")
    print("|---|---|---|---|---|---|---|")
    for club in CLUBS:
        repeats, times = zip(*(play(*club, s, by_lot=False) for s in range(SEEDS)), strict=True)
        by_lot = statistics.mean(play(*club, seed, by_lot=True)[0] for seed in range(SEEDS))
        ours = f"{min(repeats)} to {max(repeats)}"
        row = (*club, lower_bound(*club), ours, round(by_lot), f"{max(times):.2f} s")
        print("|", " | ".join(map(str, row)), "|")
