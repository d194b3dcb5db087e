"""Each Power Up, alone and against the others."""

import pytest

from tests.games.rock_star_legend.table import table

WIN, LOSE, TIE = "skill creativity", "skill popularity", "skill skill"
MATCHED, UNMATCHED = "skill skill popularity", "skill creativity popularity"


def three(hand, second_hand="", **position):
    """Ada is next to Bo's Bergen and to free Hanoi."""
    bergen = position.pop("bergen", "bergen")
    return table("accra", f"dublin {bergen}", "fez", hands=[hand, second_hand], **position)


class TestTourBus:
    def test_it_rides_to_a_linked_city_of_yours_and_the_move_starts_there(self):
        match = table("accra bergen dublin", "fez hanoi", hands=["tour-bus"], deck="")
        assert match.choices(0) == ["none", "tour-bus-bergen", "discard"]
        assert match.play("tour-bus-bergen").choices(0) == ["accra", "cusco", "stay"]
        assert match.play("cusco").stands(0) == "cusco"

    def test_failing_returns_the_band_to_the_city_it_rode_through(self):
        match = table("accra bergen", "fez cusco", hands=["tour-bus"])
        assert match.play("tour-bus-bergen", "cusco", LOSE).stands(0) == "bergen"

    def test_the_band_may_stay_where_the_bus_stops(self):
        match = table("accra bergen", "fez", hands=["tour-bus"]).play("tour-bus-bergen", "stay")
        assert (match.stands(0), match.hand(0)) == ("bergen", "")


class TestPrivateJet:
    def test_it_reaches_every_other_city_but_a_safe_one(self):
        match = three("private-jet", round=1).play("private-jet")
        assert match.choices(0) == ["bergen", "cusco", "dublin", "eilat", "goa", "hanoi", "stay"]

    def test_the_city_is_contested_as_usual_and_failing_means_flying_home(self):
        assert three("private-jet").play("private-jet", "eilat", MATCHED).stands(0) == "eilat"
        match = three("private-jet").play("private-jet", "dublin", LOSE)
        assert (match.stands(0), match.hand(0)) == ("accra", "")


class TestEncore:
    def test_a_win_opens_a_second_linked_city_and_each_win_draws(self):
        match = three("encore", deck="heckler tour-bus").play("encore", "hanoi", MATCHED)
        assert (match.asked, match.choices(0)) == ({0: "encore"}, ["goa", "stay"])
        match.play("goa", MATCHED)
        assert (match.stands(0), match.hand(0)) == ("goa", "heckler tour-bus")
        assert match.asked == {1: "move"}

    def test_failing_the_second_returns_the_band_to_the_first(self):
        match = three("encore").play("encore", "bergen", WIN, "cusco", UNMATCHED)
        assert match.stands(0) == "bergen"

    def test_it_may_be_declined(self):
        assert three("encore").play("encore", "hanoi", MATCHED).defaults().asked == {1: "move"}

    def test_it_is_wasted_if_the_first_contest_is_lost(self):
        match = three("encore").play("encore", "hanoi", UNMATCHED)
        assert (match.hand(0), match.asked) == ("", {1: "move"})

    def test_it_cannot_finish_off_a_band_in_the_safe_rounds(self):
        match = table("accra", "bergen cusco", hands=["encore"], round=2)
        assert match.play("encore", "bergen", WIN).asked == {1: "move"}


class TestStreetTeamAndBadPress:
    def test_street_team_raises_a_city_of_yours_that_has_one_fan_base(self):
        match = table("accra*2 eilat", "dublin", hands=["street-team"])
        assert match.choices(0) == ["none", "street-team-eilat", "discard"]
        assert match.play("street-team-eilat", "stay").city("eilat") == (0, 2)

    def test_a_raised_city_wins_ties(self):
        match = table("accra eilat", "dublin", hands=["street-team"])
        match.play("street-team-eilat", "stay", "eilat", TIE)
        assert match.asked == {0: "move"}

    def test_bad_press_cuts_a_rivals_city_that_has_two(self):
        match = table("accra*2", "dublin*2 eilat", hands=["bad-press"])
        assert match.choices(0) == ["none", "bad-press-dublin", "discard"]
        assert match.play("bad-press-dublin", "stay").city("dublin") == (1, 1)

    def test_a_city_cut_this_turn_no_longer_wins_ties(self):
        match = three("bad-press", bergen="bergen*2").play("bad-press-bergen", "bergen", TIE)
        assert match.asked == {0: "battle", 1: "battle"}


class TestRadioHit:
    def test_the_concert_succeeds_unasked_and_spends_no_heckler(self):
        match = three("radio-hit", "heckler!").play("radio-hit", "hanoi")
        assert (match.city("hanoi"), match.hand(1)) == ((0, 2), "heckler!")

    @pytest.mark.parametrize(("bergen", "defence"), [("bergen*2", ""), ("bergen", "heckler!")])
    def test_it_wins_ties_even_against_two_fan_bases_or_a_heckler(self, bergen, defence):
        match = three("radio-hit", defence, bergen=bergen).play("radio-hit", "bergen", TIE)
        assert (match.city("bergen"), match.hand(1)) == ((0, 1), "")

    def test_it_does_not_save_a_beaten_card(self):
        assert three("radio-hit").play("radio-hit", "bergen", LOSE).city("bergen") == (1, 1)

    def test_loyal_fans_still_hold_the_city(self):
        match = three("radio-hit", "loyal-fans!").play("radio-hit", "bergen", TIE)
        assert match.city("bergen") == (1, 1)


class TestSecondTake:
    def test_a_lost_concert_is_replayed(self):
        match = three("second-take").play("second-take", "hanoi", UNMATCHED, MATCHED)
        assert match.city("hanoi") == (0, 2)

    def test_it_replays_only_once(self):
        match = three("second-take").play("second-take", "bergen", LOSE, LOSE)
        assert (match.asked, len(match.notices)) == ({1: "move"}, 1)

    def test_a_replayed_battle_has_three_throws_of_its_own(self):
        match = three("second-take").play("second-take", "bergen", TIE, TIE, TIE, TIE, TIE, WIN)
        assert match.city("bergen") == (0, 1)

    def test_it_is_spent_even_if_not_needed(self):
        assert "second-take" not in three("second-take").play("second-take", "bergen", WIN).hand(0)

    def test_it_replays_a_win_that_loyal_fans_cancelled(self):
        match = three("second-take", "loyal-fans!").play("second-take", "bergen", WIN, WIN)
        assert match.city("bergen") == (0, 1)

    def test_a_heckler_spent_on_the_first_take_is_gone_for_the_second(self):
        match = three("second-take", "heckler!").play("second-take", "hanoi", MATCHED, MATCHED)
        assert match.city("hanoi") == (0, 2)


class TestLoyalFans:
    def test_it_cancels_a_lost_defence_and_is_then_spent(self):
        match = three("", "loyal-fans!").play("bergen", WIN)
        assert (match.city("bergen"), match.stands(0)) == ((1, 1), "accra")
        assert (match.hand(0), match.hand(1)) == ("", "")
        assert "Bo's Loyal Fans saved the city." in match.told(None)

    def test_it_stays_armed_through_a_defence_that_is_won(self):
        assert three("", "loyal-fans!").play("bergen", LOSE).hand(1) == "loyal-fans!"

    def test_it_does_nothing_until_it_is_armed(self):
        assert three("", "loyal-fans").play("bergen", WIN).city("bergen") == (0, 1)

    def test_it_does_nothing_for_an_attacker(self):
        match = three("loyal-fans").play("loyal-fans", "bergen", LOSE)
        assert (match.city("bergen"), match.hand(0)) == ((1, 1), "loyal-fans!")

    def test_two_go_off_one_at_a_time(self):
        assert three("", "loyal-fans! loyal-fans!").play("bergen", WIN).hand(1) == "loyal-fans!"


class TestHeckler:
    def test_its_holders_card_is_no_match_at_a_rival_concert(self):
        match = three("", "heckler!").play("hanoi", MATCHED)
        assert (match.city("hanoi"), match.hand(1)) == ((None, 0), "")

    def test_another_bands_match_still_counts(self):
        assert three("", "heckler!").play("hanoi", "skill skill skill").city("hanoi") == (0, 2)

    def test_it_is_spent_even_if_the_card_would_not_have_matched(self):
        assert three("", "heckler!").play("hanoi", UNMATCHED).hand(1) == ""

    def test_it_sits_out_its_holders_own_concert_and_attack(self):
        assert three("heckler", deck="").play("heckler", "hanoi", MATCHED).hand(0) == "heckler!"
        match = three("heckler").play("heckler", "bergen", TIE)
        assert (match.hand(0), match.asked) == ("heckler!", {0: "battle", 1: "battle"})

    def test_it_wins_a_tie_if_a_defence_comes_first(self):
        match = three("", "heckler!").play("bergen", TIE)
        assert (match.city("bergen"), match.hand(1), match.asked) == ((1, 1), "", {1: "move"})

    def test_it_is_spent_on_a_defence_that_had_no_tie(self):
        match = three("", "heckler! loyal-fans!").play("bergen", WIN)
        assert (match.city("bergen"), match.hand(1)) == ((1, 1), "")

    def test_every_rivals_heckler_goes_off_but_only_one_each(self):
        match = table("accra", "dublin", "fez", hands=["", "heckler! heckler!", "heckler!"])
        match.play("hanoi", "skill skill skill")
        assert (match.city("hanoi"), match.hand(1), match.hand(2)) == ((None, 0), "heckler!", "")


@pytest.mark.parametrize("card", ["private-jet", "encore", "radio-hit", "second-take"])
def test_a_card_with_nothing_to_act_on_stays_in_the_hand_unseen(card):
    match = three(card).play(card, "stay")
    assert (match.hand(0), match.told(None)) == (card, ["Ada stayed in Accra."])


def test_only_one_power_up_is_played_a_turn():
    assert three("heckler radio-hit").play("heckler").asked == {0: "move"}


@pytest.mark.parametrize("card", ["encore", "radio-hit", "second-take"])
def test_a_card_for_a_contest_is_not_spent_on_a_visit_to_your_own_city(card):
    assert table("accra bergen", "fez", hands=[card]).play(card, "bergen").hand(0) == card


def test_a_missed_turn_plays_no_power_up():
    assert three("street-team").prompts[0].default == "none"
