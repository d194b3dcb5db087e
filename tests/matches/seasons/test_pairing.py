from collections import Counter
from itertools import combinations

import pytest

from backline_matches.seasons.rules.pairing import seat_round, table_sizes

THREE_TO_SIX = range(3, 7)


def season(members, size, rounds, seed):
    sizes, tables = table_sizes(members, size, THREE_TO_SIX), []
    for number in range(rounds):
        seating = seat_round(range(members), sizes, tables, rounds - number, seed * 100 + number)
        assert sorted(player for table in seating for player in table) == list(range(members))
        assert [len(table) for table in seating] == sizes
        tables += seating
    return tables


def repeats(tables):
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return meetings.total() - len(meetings)


@pytest.mark.parametrize("legal", [THREE_TO_SIX, range(2, 6), (2,), (4,), (2, 4), (1, 2)])
def test_every_count_gets_legal_and_nearly_equal_tables_with_the_fewest_bots(legal):
    def fits(seats):
        splits = (divmod(seats, count) for count in range(1, seats + 1))
        return any(size in legal and (not rest or size + 1 in legal) for size, rest in splits)

    for members in range(2, 201):
        for wanted in legal:
            sizes = table_sizes(members, wanted, legal)

            assert set(sizes) <= set(legal)
            assert max(sizes) - min(sizes) <= 1
            assert sum(sizes) == next(seats for seats in range(members, 300) if fits(seats))


@pytest.mark.parametrize(
    ("members", "wanted", "sizes"),
    [(14, 4, [4, 4, 3, 3]), (5, 4, [5]), (7, 3, [4, 3]), (7, 6, [4, 3]), (2, 4, [3])],
)
def test_a_table_is_larger_than_wanted_only_if_it_must_be(members, wanted, sizes):
    assert table_sizes(members, wanted, THREE_TO_SIX) == sizes


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("club", [(9, 3, 4), (14, 4, 3), (16, 4, 5), (25, 5, 4), (200, 4, 5)])
def test_nobody_meets_twice_in_typical_clubs_where_that_is_possible(club, seed):
    assert repeats(season(*club, seed)) == 0


def test_where_repeats_are_forced_there_are_as_few_as_exhaustive_search_finds():
    first, second, *played = season(8, 4, 2, seed=0)
    splits = ([table, set(range(8)) - set(table)] for table in combinations(range(8), 4))

    assert repeats([first, second, *played]) == min(repeats([first, second, *s]) for s in splits)


def test_the_same_seed_seats_the_same_and_those_who_left_are_ignored():
    earlier = [[1, 2, 3], [4, 5, 99], [6, 7, 8]]

    seatings = [seat_round(range(9), [3, 3, 3], earlier, 2, seed=7) for _ in range(2)]

    assert seatings[0] == seatings[1]
    assert repeats(earlier + seatings[0]) == 0
