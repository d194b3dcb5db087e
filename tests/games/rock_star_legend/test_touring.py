"""Moving, and playing concerts for free cities."""

import pytest

from tests.games.rock_star_legend.table import table

FAR_AWAY = ["cusco", "dublin", "eilat", "fez", "goa"]


def test_a_band_may_follow_one_link_or_stay():
    assert table("accra", "eilat").choices(0) == ["bergen", "hanoi", "stay"]


def test_a_band_moves_only_once_a_turn():
    match = table("accra bergen cusco", "eilat").play("bergen")
    assert match.asked == {1: "move"}


def test_a_visit_to_a_city_of_yours_brings_no_contest_and_no_card():
    match = table("accra bergen", "eilat", "fez").play("bergen")
    assert (match.stands(0), match.city("bergen"), match.hand(0)) == ("bergen", (0, 1), "")


def test_a_missed_move_is_a_stay():
    match = table("accra", "eilat").defaults()
    assert match.told(None) == ["Ada stayed in Accra."]


def test_a_city_may_be_typed_by_its_name():
    assert table("accra", "eilat").prompts[0].choice("bergen").aliases == ("Bergen",)


def test_a_free_city_calls_for_a_sealed_card_from_every_band():
    match = table("accra", "eilat", "fez").play("bergen")
    assert match.asked == dict.fromkeys([0, 1, 2], "concert")
    assert all(prompt.sealed for prompt in match.prompts.values())
    assert match.choices(1) == ["skill", "creativity", "popularity"]


def test_the_cards_are_turned_over_together_for_all_to_see():
    match = table("accra", "eilat", "fez").play("bergen").play("skill popularity skill")
    assert match.events[0].reveal
    assert match.told(None)[0] == (
        "Ada showed Skill; Bo showed Popularity and Cleo showed Skill. "
        "That made 2 alike, with 2 needed."
    )


@pytest.mark.parametrize(("bands", "rivals_needed"), [(3, 1), (4, 1), (5, 2), (6, 2)])
def test_a_concert_needs_half_of_all_cards_to_match_counting_the_movers(bands, rivals_needed):
    for matching in range(bands):
        cards = ["skill"] * (1 + matching) + ["creativity"] * (bands - 1 - matching)
        match = table("accra", *FAR_AWAY[: bands - 1]).play("bergen", " ".join(cards))
        assert match.city("bergen") == ((0, 1) if matching >= rivals_needed else (None, 0))


def test_the_card_to_match_is_that_of_the_band_that_moved():
    match = table("accra", "eilat", "goa").play("stay", "dublin", "skill creativity skill")
    assert match.city("dublin") == (None, 0)


def test_winning_a_concert_takes_the_city_and_draws_one_power_up():
    match = table("accra", "eilat", "fez", deck="encore heckler")
    match.play("bergen", "skill skill popularity")
    assert (match.stands(0), match.city("bergen"), match.hand(0)) == ("bergen", (0, 1), "encore")


def test_a_city_of_your_genre_gives_an_extra_fan_base():
    assert table("accra", "eilat").play("hanoi").city("hanoi") == (0, 2)


def test_a_failed_concert_sends_the_band_back_with_nothing():
    match = table("accra", "eilat", "fez").play("bergen", "skill creativity creativity")
    assert (match.stands(0), match.hand(0), match.asked) == ("accra", "", {1: "move"})


def test_concert_cards_are_never_used_up():
    match = table("accra", "eilat", "goa").play("bergen", "skill skill skill", "dublin")
    assert match.choices(0) == ["skill", "creativity", "popularity"]


def test_with_two_bands_a_concert_succeeds_unasked_and_spends_no_heckler():
    match = table("accra", "eilat", hands=["", "heckler!"]).play("bergen")
    assert (match.city("bergen"), match.hand(1)) == ((0, 1), "heckler!")


def test_a_band_that_is_out_is_neither_asked_nor_counted():
    match = table("accra", "bergen", "dublin", "fez", "goa").play("bergen", "skill creativity")
    match.play("eilat")
    assert sorted(match.asked) == [0, 2, 3, 4]
    assert match.play("popularity skill skill popularity").city("eilat") == (2, 1)


def test_a_concert_mails_no_result():
    assert table("accra", "eilat", "fez").play("bergen", "skill skill skill").notices == []
