"""Seating a round: how many tables, and who sits at which.

Avoiding repeat meetings is the social golfer problem. Seating each round by itself can leave no
good seating for a later one, so a tabu search plans several rounds and the best of them is played.
"""

import math
import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice

Seating = list[list[int]]

_MAX_ROUNDS_PLANNED = 5
_MAX_SWAPS_WEIGHED = 1_000_000
"""Bounds the search by work, not by time, so that a seed always gives the same tables."""
_MAX_STEPS_WITHOUT_GAIN = 4000
_UPHILL_CHANCE = 0.3


def table_sizes(players: int, wanted: int, legal: Collection[int]) -> list[int]:
    """Legal sizes that differ by at most one, largest first.

    Tables exceed `wanted` only if they must. If no split is legal, the sizes add up to more than
    `players`, by as few seats as possible.
    """
    for seats in range(players, players + max(legal) + 1):
        fewest = math.ceil(seats / wanted)
        for count in (*range(fewest, 0, -1), *range(fewest + 1, seats + 1)):
            size, larger = divmod(seats, count)
            sizes = [size + 1] * larger + [size] * (count - larger)
            if all(each in legal for each in sizes):
                return sizes
    raise ValueError("there are no players")


def seat_round(
    players: Sequence[int],
    sizes: Sequence[int],
    earlier: Iterable[Collection[int]],
    rounds_left: int,
    seed: int,
) -> Seating:
    """Tables of these sizes. `earlier` is every table so far; `rounds_left` counts this round."""
    index = {player: at for at, player in enumerate(players)}
    before = [[index[player] for player in table if player in index] for table in earlier]
    plan_length = min(rounds_left, _MAX_ROUNDS_PLANNED)
    search = _Search(len(players), sizes, before, random.Random(seed))
    # With no history all seatings are alike, and one table leaves no choice.
    if before and len(sizes) > 1:
        planned = search.improved([search.shuffled() for _ in range(plan_length)])
        best = min(planned, key=search.repeats)
        # A plan may put up with a repeat now that this round by itself could avoid.
        seating = search.improved([best])[0] if plan_length > 1 else best
    else:
        seating = search.shuffled()
    return [[players[at] for at in table] for table in seating]


class _Search:
    """A pair's first repeat costs 1, its second 2 and so on, which spreads unavoidable repeats."""

    def __init__(
        self, count: int, sizes: Sequence[int], earlier: Seating, rng: random.Random
    ) -> None:
        self._count, self._sizes, self._rng = count, sizes, rng
        self._met = [[0] * count for _ in range(count)]
        _add_meetings(self._met, earlier)

    def shuffled(self) -> Seating:
        order = iter(self._rng.sample(range(self._count), self._count))
        return [list(islice(order, size)) for size in self._sizes]

    def repeats(self, seating: Seating) -> int:
        return sum(self._met[a][b] for table in seating for a, b in combinations(table, 2))

    def improved(self, plan: list[Seating]) -> list[Seating]:
        """The cheapest plan found by swapping two players in a round, again and again."""
        met = [row.copy() for row in self._met]
        cost = sum(_add_meetings(met, seating) for seating in plan)
        best, best_cost, best_step = _copied(plan), cost, 0
        floor = self._least_cost(len(plan))
        barred_until: dict[tuple[int, int], int] = {}
        for step in range(_MAX_SWAPS_WEIGHED // self._count):
            if best_cost <= floor or step - best_step > _MAX_STEPS_WITHOUT_GAIN:
                break
            number, table, player = self._clash(plan, met)
            swaps = [
                swap
                for swap in _swaps(met, plan[number], table, player)
                if barred_until.get((number, swap[1]), 0) <= step or cost + swap[0] < best_cost
            ]
            least = min((swap[0] for swap in swaps), default=None)
            # A swap for the worse is taken only now and then, to leave a dead end.
            if least is None or (least > 0 and self._rng.random() > _UPHILL_CHANCE**least):
                continue
            _, other, other_table = self._rng.choice([s for s in swaps if s[0] == least])
            _add_meetings(met, [table, other_table], -1)
            table[table.index(player)], other_table[other_table.index(other)] = other, player
            _add_meetings(met, [table, other_table])
            barred_until[number, player] = barred_until[number, other] = step + 3
            cost += least
            if cost < best_cost:
                best, best_cost, best_step = _copied(plan), cost, step
        return best

    def _clash(self, plan: list[Seating], met: list[list[int]]) -> tuple[int, list[int], int]:
        """A round, a table and a player who meets someone there more than once, at random."""
        while True:
            number = self._rng.randrange(len(plan))
            table = self._rng.choice(plan[number])
            player = self._rng.choice(table)
            if any(met[player][other] > 1 for other in table):
                return number, table, player

    def _least_cost(self, rounds: int) -> int:
        """What it would cost if each meeting could go to a pair that has met least."""
        pairs = Counter(times for at, row in enumerate(self._met) for times in row[:at])
        meetings, cost, times = rounds * sum(math.comb(size, 2) for size in self._sizes), 0, 0
        while meetings:
            taken = min(meetings, pairs[times])
            pairs[times + 1] += taken
            meetings, cost, times = meetings - taken, cost + taken * times, times + 1
        return cost


def _swaps(
    met: list[list[int]], seating: Seating, table: list[int], player: int
) -> Iterable[tuple[int, int, list[int]]]:
    """For everyone at another table: how changing places alters the cost, they, and their table."""
    mine = met[player].__getitem__
    leaving = sum(map(mine, table)) - len(table) + 1
    for other_table in seating:
        if other_table is not table:
            change = sum(map(mine, other_table)) - leaving + len(other_table) - 1
            for other in other_table:
                theirs = met[other].__getitem__
                their_change = sum(map(theirs, table)) - sum(map(theirs, other_table))
                yield change + their_change - 2 * mine(other), other, other_table


def _add_meetings(met: list[list[int]], tables: Seating, step: int = 1) -> int:
    """Returns how often these pairs had met before."""
    before = 0
    for table in tables:
        for a, b in combinations(table, 2):
            before += met[a][b]
            met[a][b] = met[b][a] = met[a][b] + step
    return before


def _copied(plan: list[Seating]) -> list[Seating]:
    return [[table.copy() for table in seating] for seating in plan]
