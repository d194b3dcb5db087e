import json
from dataclasses import replace
from itertools import accumulate, permutations, product

import pytest
from msgspec.structs import astuple

from backline_games.catalog import GAMES
from backline_games.game import Outcome, Score, ScorePart
from backline_matches import upgrade
from backline_matches.core.rules import status
from backline_matches.core.service import change_match
from backline_matches.core.store import matches
from backline_matches.model.times import DAY
from backline_matches.people.service import accounts, address_change
from backline_matches.ratings import rules as ratings_rules
from backline_matches.ratings import service as ratings
from backline_matches.seasons.service import changes
from backline_matches.seats.rules import attendance
from backline_matches.store import keys
from backline_matches.store.lanes import RESULT_PREFIX
from backline_schemas.records.people import Rating
from backline_worker.turns import TurnHandler
from tests.harness.client import bearer
from tests.harness.seasons import SHORT, key_of, people_of_a_club, start_season
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

GAME = SHORT["game"]


def rating(world, person):
    return ratings.of_person(world.host, person["email"]).get(GAME)


def ben_resigns(world, *others, work=True):
    match = world.create([ADA, BEN, *others], **SHORT)
    change_match(world.host, match.id, lambda held: attendance.resign(held, 1))
    return play_on(world, match.id, work=work)


def test_someone_who_resigns_is_last_and_ratings_show_on_the_page_and_in_the_api(world):
    ben_resigns(world, BOT)

    (listed,) = world.http.get("/v1/me/ratings", headers=bearer(key_of(world, ADA))).json["ratings"]
    assert rating(world, ADA).mu > 25 > rating(world, BEN).mu
    assert listed == {"game": GAME, "rating": 1105, "matches": 1, "provisional": True}
    assert "1105 provisional rating in Rock Star Legend" in signed_in(world, ADA).open("/").text


def test_bots_and_matches_with_no_result_rate_nobody(world):
    play_on(world, world.create([ADA, BOT], **SHORT).id)
    world.create([ADA, BEN], **SHORT).organise("end")
    world.work()

    assert rating(world, ADA) is None


def test_a_seat_that_changed_hands_rates_neither_of_its_players(world):
    match = world.create([ADA, BEN, CLEO], **SHORT)
    dev = {"name": "Dev", "email": "dev@example.org"}
    change_match(world.host, match.id, lambda held: attendance.resign(held, 1))
    match.organise("seats/1/substitute", **dev)
    world.work()
    world.open(world.inbox(dev)[0].link).submit(choice="accept")

    assert play_on(world, match.id).seats[1].standing == "playing"
    assert [bool(rating(world, each)) for each in (ADA, BEN, CLEO, dev)] == [1, 0, 1, 0]


def test_a_result_counts_once_though_two_workers_race_for_it(world, monkeypatch):
    match, count_match = ben_resigns(world, work=False), ratings.count_match

    def overtaken(*arguments):
        monkeypatch.undo()
        count_match(*arguments)
        changes.count_result(world.host, match.id)

    monkeypatch.setattr(ratings, "count_match", overtaken)
    changes.count_result(world.host, match.id)
    world.work()

    assert rating(world, ADA).matches == 1


def test_ratings_move_with_an_address_are_downloaded_and_go_with_the_account(world):
    ben_resigns(world)
    before, new = rating(world, ADA), {"email": "ada@example.net"}

    address_change.complete(world.host, world.host.people.get(ADA["email"]), new["email"])
    data = json.loads(accounts.download(world.host, world.host.people.get(new["email"])))

    assert (rating(world, ADA), rating(world, new)) == (None, before)
    assert data["ratings"][GAME]["mu"] == before.mu
    accounts.delete(world.host, new["email"])
    assert rating(world, new) is None


@pytest.mark.settings(BACKLINE_RETENTION_DAYS="1")
def test_ratings_outlast_their_matches_and_lapse_after_two_idle_years(world):
    ben_resigns(world, work=False)

    world.wait(2 * DAY)
    world.wait(1)
    assert world.stored() == {}
    assert rating(world, ADA).matches == 1
    world.wait(731 * DAY)
    assert rating(world, ADA) is None


@pytest.mark.parametrize("count", range(2, 7))
def test_among_equals_a_better_place_rates_higher_and_a_tie_equally(count):
    for steps in product((0, 1), repeat=count - 1):
        ranks = list(accumulate(steps, initial=1))
        newcomers = [ratings_rules.UNRATED] * count
        mixed = [Rating(32, 3, 20) if n % 3 == 1 else Rating(21, 6, 4) for n in range(count)]
        for before in (newcomers, mixed):
            after = ratings_rules.rate(before, ranks)

            assert ratings_rules.rate(before[::-1], ranks[::-1]) == after[::-1]
            for a, b in permutations(range(count), 2):
                if before[a] == before[b] and ranks[a] == ranks[b]:
                    assert after[a] == after[b]
                elif before[a] == before[b] and ranks[a] < ranks[b]:
                    assert ratings_rules.shown(after[a]) > ratings_rules.shown(after[b])


def end_with(world, match_id, *bands):
    """Each band is its fan bases and its cities."""
    scores = tuple(
        Score(seat, fans, (ScorePart("Cities", cities), ScorePart("Extra", fans - cities)))
        for seat, (fans, cities) in enumerate(bands)
    )
    outcome = Outcome(tuple(n for n, band in enumerate(bands) if band == max(bands)), scores)
    world.now += 1
    change_match(world.host, match_id, lambda held: status.finish(held, outcome))


def test_cities_break_a_tie_below_the_winner_in_places_seasons_and_ratings(world):
    club = people_of_a_club(4)
    season = start_season(world, club, rounds=1, table_size=4)
    (match,) = season.matches()

    end_with(world, match.id, (6, 3), (4, 2), (4, 3), (4, 2))
    world.work()

    outcome = world.http.get(f"/v1/matches/{match.id}").json["outcome"]
    assert [score["rank"] for score in outcome["scores"]] == [1, 3, 2, 3]
    rows = [season.standing(name) for name in match.names]
    assert [row["points"] for row in rows] == [10, 3.33, 7.33, 3.33]
    assert rows[0]["rating"] > rows[2]["rating"] > rows[1]["rating"] == rows[3]["rating"]


FIVE = people_of_a_club(5)
SHARED_WIN = [(9, 5), (9, 5), (6, 4), (4, 2), (2, 1)]
BY_CITIES = [(2, 1), (4, 2), (4, 3), (9, 5), (1, 1)]
PLACES = [1, 1, 3, 4, 5], [4, 3, 2, 1, 5]


def rate_as_the_release_did(world, monkeypatch, *results):
    matches = [world.create(FIVE, **SHORT) for _ in results]
    with monkeypatch.context() as patch:
        patch.setattr(ratings_rules, "rate", ratings_rules.rate_by_library)
        patch.setitem(GAMES, GAME, replace(GAMES[GAME], tie_break=lambda score: 0))
        patch.setitem(upgrade.STEPS, "ratings", lambda host: None)
        for match, bands in zip(matches, results, strict=True):
            end_with(world, match.id, *bands)
            world.work()
    world.host.redis.delete(keys.UPGRADED)
    return matches


def assert_rated_by(world, people, *places):
    expected = [ratings_rules.UNRATED] * len(FIVE)
    for ranks in places:
        expected = ratings_rules.rate(expected, ranks)
    for person, right in zip(people, expected, strict=False):
        assert astuple(rating(world, person)) == pytest.approx(astuple(right))


def test_stored_ratings_are_corrected_once_though_two_workers_race(world, monkeypatch):
    rate_as_the_release_did(world, monkeypatch, BY_CITIES)
    world.host.redis.delete(keys.RATINGS, keys.LAST_RATED)  # It ended before there were ratings.
    rate_as_the_release_did(world, monkeypatch, SHARED_WIN, BY_CITIES)
    corrected = upgrade._corrected

    def overtaken(host):
        monkeypatch.undo()
        found = corrected(host)
        upgrade.run(host)
        return found

    monkeypatch.setattr(upgrade, "_corrected", overtaken)
    world.work()
    world.work()

    assert_rated_by(world, FIVE, *PLACES)


def test_a_rival_who_has_deleted_their_account_counts_in_the_correction(world, monkeypatch):
    rate_as_the_release_did(world, monkeypatch, SHARED_WIN)
    accounts.delete(world.host, FIVE[4]["email"])

    world.work()

    assert_rated_by(world, FIVE[:4], PLACES[0])
    assert rating(world, FIVE[4]) is None


def test_a_result_that_waits_at_the_upgrade_is_counted_after_the_correction(world, monkeypatch):
    waiting = world.create(FIVE, **SHORT)
    rate_as_the_release_did(world, monkeypatch, SHARED_WIN)
    assert [ratings_rules.shown(rating(world, each)) for each in FIVE] == [
        1040,
        1040,
        1062,
        996,
        862,
    ]
    end_with(world, waiting.id, *BY_CITIES)

    TurnHandler(world.host).handle(RESULT_PREFIX + waiting.id)
    world.work()

    assert_rated_by(world, FIVE, *PLACES)


def test_a_rating_keeps_what_it_has_from_matches_that_are_no_longer_stored(world, monkeypatch):
    gone, _ = rate_as_the_release_did(world, monkeypatch, BY_CITIES, SHARED_WIN)
    with world.host.transaction() as tx:
        matches.delete_match(tx, gone.id, None)
    before = [rating(world, each).mu for each in FIVE]

    world.work()

    after = [rating(world, each) for each in FIVE]
    gains = [round(40 * (new.mu - old)) for old, new in zip(before, after, strict=True)]
    # As for newcomers, from 1040, 1040, 1062, 996 and 862.
    assert (gains, after[0].matches) == ([50, 50, -33, -33, -33], 2)
