"""What each kind of order plays, and what each slot offers."""

from collections import Counter

import pytest

from backline_games.orders import Lapse
from backline_games.rock_star_legend import GAME
from tests.games import ordering
from tests.games.rock_star_legend.table import new_match, table

FULL = "heckler! tour-bus encore radio-hit"


def slots(match, seat):
    return ordering.slots(GAME, match.view(seat))


def picks(match, seat, slot):
    return [pick.id for pick in slots(match, seat)[slot].picks]


def follow(match, seat=0, seed=0, **plan):
    plan = {slot.replace("_", "-"): ids for slot, ids in plan.items()}
    return ordering.played(GAME, match.view(seat), match.prompts[seat], plan, seed)


def test_a_band_with_no_power_ups_has_just_two_things_to_plan():
    assert list(slots(table("accra", "eilat"), 0)) == ["moves", "cards"]


class TestConcertCards:
    @pytest.fixture(params=["hanoi", "bergen"], ids=["concert", "battle"])
    def match(self, request):
        return table("accra", "bergen", "fez").play(request.param)

    def test_pick_at_random_plays_each_card_about_as_often(self, match):
        counts = Counter(follow(match, seed=seed, cards="random") for seed in range(150))
        assert all(35 <= counts[card] <= 65 for card in match.choices(0))


class TestMoves:
    def test_the_nearest_cities_are_offered_first(self):
        assert picks(table("accra", "eilat"), 0, "moves")[:3] == ["bergen", "hanoi", "cusco"]

    def test_a_stop_out_of_reach_or_safe_lapses_and_the_next_is_not_tried(self):
        assert follow(table("accra", "eilat"), moves="cusco bergen") is Lapse.UNPLAYABLE
        assert follow(table("accra", "bergen", round=1), moves="bergen") is Lapse.UNPLAYABLE

    def test_a_stop_where_the_band_stands_is_passed_over(self):
        assert follow(table("accra", "eilat"), moves="bergen cusco") == "bergen"
        assert follow(table("bergen", "eilat"), moves="bergen cusco") == "cusco"

    def test_a_route_starts_from_where_the_bus_stops(self):
        match = table("accra bergen", "eilat", hands=["tour-bus"]).play("tour-bus-bergen")
        assert follow(match, moves="bergen cusco") == "cusco"
        assert follow(match, moves="accra") == "accra"

    def test_an_encore_takes_the_next_stop(self):
        match = table("accra", "eilat", hands=["encore"]).play("encore", "bergen")
        assert follow(match, moves="cusco") == "cusco"
        assert follow(match, moves="accra") is Lapse.UNPLAYABLE

    def test_in_express_the_move_is_sent_ahead_with_the_power_up(self):
        match = table("accra", "eilat", hands=["private-jet"], pace="express")
        assert slots(match, 0)["moves"].soon
        assert follow(match.play("private-jet stay"), moves="dublin") == "dublin"

    def test_only_the_band_that_is_up_next_is_urged_to_plan_its_move(self):
        match = table("accra", "cusco", "eilat")
        assert [slots(match, seat)["moves"].soon for seat in range(3)] == [False, True, False]
        match.play("stay", "stay")
        assert [slots(match, seat)["moves"].soon for seat in range(3)] == [True, False, False]


class TestPowerUps:
    def test_the_card_being_played_now_is_not_offered_for_next_turn(self):
        match = table("accra", "eilat", hands=["encore radio-hit"]).play("encore")
        assert picks(match, 0, "power-up") == ["radio-hit", "no-power-up"]

    def test_one_that_no_longer_fits_lapses(self):
        match = table("accra*2", "eilat", hands=["street-team"])
        assert follow(match, power_up="street-team-accra", moves="bergen") is Lapse.UNPLAYABLE

    def test_a_full_hand_may_name_its_discard(self):
        match = table("accra", "eilat", hands=[FULL], deck="bad-press")
        assert picks(match, 0, "discard")[-2:] == ["radio-hit", "newest"]
        match.play("none", "bergen")
        assert follow(match, discard="encore") == "encore"
        assert follow(match, discard="newest") == "bad-press"
        assert follow(match, discard="private-jet") is Lapse.GONE

    def test_an_ordered_discard_is_used_only_when_over_the_limit(self):
        match = table("accra", "eilat", hands=[FULL]).play("discard", "none", "stay")
        assert follow(match, discard="encore") is None


class TestStartingCity:
    def test_the_first_free_city_gives_both_the_genre_and_the_start(self):
        match = new_match(2).play("punk", "nairobi")
        seat = match.state.mover
        assert follow(match, seat, start="nairobi tokyo lima") == "folk"
        assert follow(match.play("folk"), seat, start="nairobi tokyo") == "tokyo"

    def test_if_all_are_taken_the_player_is_asked(self):
        match = new_match(2).play("punk", "nairobi")
        assert follow(match, match.state.mover, start="nairobi") is Lapse.TAKEN
