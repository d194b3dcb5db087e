import random
from fractions import Fraction

from backline_matches.core.rules.results import ranks_by
from backline_matches.ratings import rules as ratings_rules
from backline_matches.seasons.rules.standings import points_for, split_by_opponents, standings
from backline_schemas.records.season import Finish, Member, Round, SeasonRecord, Table


def table(*members, forfeited=(), ranks=None):
    """Its members, best first."""
    places = zip(members, ranks or range(1, 9), strict=False)
    result = tuple(Finish(rank, rank == 1, member in forfeited) for member, rank in places)
    return Table("m", members, result)


def ranked(count, *rounds):
    members = [Member(name="A", kind="bot", status="playing", key="k")] * count
    settings = {"game": "g", "options": {}, "round_count": 9, "table_size": 3, "turn_seconds": 1}
    times = {"created_at": 0, "expires_at": 0, "status": "active"}
    record = SeasonRecord(
        format=1, id="s", secret="s", members=members, rounds=list(rounds), **settings, **times
    )
    return standings(record)


def test_the_mean_is_six_points_at_any_table_whatever_the_ties():
    rng = random.Random(0)
    for _ in range(300):
        ranks = ranks_by([rng.randrange(4) for _ in range(rng.randint(2, 6))])
        points = [points_for(ranks, seat) for seat in range(len(ranks))]

        assert sum(points) == 6 * len(ranks)
        assert ranks_by(points) == ranks


def test_points_by_place_are_as_documented():
    assert [points_for([1, 2, 3, 4, 5], seat) for seat in range(5)] == [10, 8, 6, 4, 2]
    assert [points_for([1, 1, 3], seat) for seat in range(3)] == [8, 8, 2]
    assert points_for([1, 2, 3, 4], 1) == Fraction(22, 3)


def test_level_points_go_to_more_wins():
    rows = ranked(3, Round([table(1, 0, 2)]), Round([table(2, 0, 1)]))

    assert [(row.member, row.rank, row.points) for row in rows] == [
        *((1, 1, 12), (2, 1, 12), (0, 3, 12))
    ]


def test_level_points_and_wins_go_to_the_stronger_opponents():
    rounds = [Round([table(0, 1), table(2, 3), table(4, 5)]), Round([table(3, 5)])]

    assert [row.member for row in ranked(6, *rounds)] == [3, 2, 4, 0, 5, 1]
    assert split_by_opponents(ranked(6, *rounds)) == {0, 2, 4}


def test_a_shared_win_counts_and_a_forfeit_earns_nothing():
    rows = ranked(3, Round([table(0, 1, 2, None, ranks=[1, 1, 3, 4], forfeited=[0])]))

    assert {row.member: (row.wins, row.points) for row in rows} == {
        0: (0, 0),
        1: (1, Fraction(26, 3)),
        2: (0, Fraction(14, 3)),
    }


def test_the_final_decides_the_top_places_and_gives_no_points():
    rows = ranked(4, Round([table(0, 1, 2, 3)]), Round([table(2, 0, 1, forfeited=[1])], final=True))

    assert [row.member for row in rows] == [2, 0, 1, 3]
    assert (rows[0].points, rows[0].wins) == (Fraction(14, 3), 1)


def test_among_equals_a_better_place_never_gives_a_lower_rating():
    rng = random.Random(0)
    for _ in range(200):
        ranks = rng.sample(range(1, count := rng.randint(3, 7)), count - 1)

        after = ratings_rules.rate([ratings_rules.UNRATED] * len(ranks), ranks)

        assert ranks_by([rating.mu for rating in after]) == ranks
        assert (
            ratings_rules.shown(after[ranks.index(1)])
            > ratings_rules.shown(ratings_rules.UNRATED)
            == 1000
        )
        assert all(r.sigma < ratings_rules.UNRATED.sigma and r.matches == 1 for r in after)


def test_a_shared_place_moves_equals_alike():
    first, second, last = ratings_rules.rate([ratings_rules.UNRATED] * 3, [1, 1, 3])

    assert first == second
    assert first.mu > ratings_rules.UNRATED.mu > last.mu


def test_ratings_find_the_order_of_strength():
    rng, held = random.Random(0), [ratings_rules.UNRATED] * 6
    for _ in range(300):
        players = rng.sample(range(6), rng.randint(2, 5))
        ranks = ranks_by([rng.gauss(player, 1) for player in players])
        for player, new in zip(
            players, ratings_rules.rate([held[p] for p in players], ranks), strict=True
        ):
            held[player] = new

    assert ranks_by([rating.mu for rating in held]) == [6, 5, 4, 3, 2, 1]
