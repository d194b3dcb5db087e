"""Secret hands, the limit of four, and the deck."""

from dataclasses import replace

import pytest

from backline_games.rock_star_legend.cards import PowerUp
from tests.games.rock_star_legend.table import table

FULL = "heckler! tour-bus encore radio-hit"


def test_others_see_only_the_size_of_a_hand_with_armed_cards_counted():
    match = table("accra", "eilat", hands=[FULL])
    assert (match.view(1).hand, match.view(1).bands[0].hand_size) == ((), 4)
    assert [(card.name, card.armed) for card in match.view(0).hand][:2] == [
        ("Heckler", True),
        ("Tour Bus", False),
    ]


def test_only_the_band_that_draws_learns_the_card():
    match = table("accra", "eilat", deck="encore").play("bergen")
    assert "Ada drew a Power Up." in match.told(1)
    assert ["Encore" in " ".join(match.told(seat)) for seat in (0, 1, None)] == [True, False, False]


@pytest.mark.parametrize("hand", ["tour-bus", "heckler!", "bad-press"])
def test_the_power_up_question_is_put_even_when_no_card_can_be_played(hand):
    match = table("accra", "eilat", hands=[hand])
    assert (match.asked, match.choices(0)) == ({0: "power-up"}, ["none", "discard"])


def test_an_empty_hand_is_public_so_the_move_is_asked_for_at_once():
    assert table("accra", "eilat").asked == {0: "move"}


@pytest.mark.parametrize("pace", ["classic", "express"])
@pytest.mark.parametrize("card", ["heckler", "loyal-fans"])
def test_arming_looks_just_like_playing_nothing(card, pace):
    def seen_by_bo(answer):
        match = table("accra", "eilat", hands=[card], pace=pace)
        match.play(answer if pace == "classic" else f"{answer} stay")
        halfway = match.view(1), match.asked, match.told(1)
        match.play("stay")
        return halfway, match.view(1), match.asked, match.told(1)

    assert seen_by_bo(card) == seen_by_bo("none")


def test_an_attacker_has_no_sign_of_armed_cards_until_the_cards_are_down():
    def seen_by_ada(hand):
        match = table("accra", "bergen dublin", hands=["", hand]).play("bergen")
        return match.view(0), match.prompts[0], match.told(0)

    assert seen_by_ada("heckler! loyal-fans!") == seen_by_ada("encore tour-bus")


def test_a_fifth_card_forces_a_discard_and_the_default_is_the_oldest():
    match = table("accra", "eilat", hands=[FULL], deck="bad-press").play("none", "bergen")
    assert match.choices(0) == ["armed-heckler", "tour-bus", "encore", "radio-hit", "bad-press"]
    match.defaults()
    assert (match.hand(0), match.asked) == ("tour-bus encore radio-hit bad-press", {1: "move"})


def test_a_discard_goes_face_down():
    match = table("accra", "eilat", hands=[FULL]).play("none", "bergen").play("encore")
    assert match.told(1) == ["Ada discarded a Power Up."]


def test_the_limit_applies_only_at_the_end_of_the_turn():
    match = table("accra", "eilat", hands=[FULL]).play("encore", "bergen", "cusco")
    assert (len(match.view(0).hand), match.asked) == (5, {0: "discard"})


def test_a_band_that_asks_may_discard_any_cards_and_still_play_a_power_up():
    match = table("accra", "eilat", hands=[FULL], deck="bad-press").play("discard")
    assert "discard" not in match.choices(0)
    match.play("radio-hit", "bergen", "tour-bus", "bad-press")
    assert match.prompts[0].default == "keep"
    match.play("keep")
    assert (match.hand(0), match.asked) == ("heckler! encore", {1: "move"})


def test_discarding_stops_when_the_hand_is_empty():
    match = table("accra", "eilat", hands=["encore"]).play("discard", "none", "stay", "encore")
    assert match.asked == {1: "move"}


def test_the_discards_become_the_deck_when_it_runs_out():
    match = table("accra", "eilat", hands=["radio-hit"], deck="").play("radio-hit", "bergen")
    assert (match.hand(0), match.state.discards) == ("radio-hit", ())


def test_the_discards_are_shuffled_first():
    def drawn(seed):
        match = table("accra", "eilat", deck="")
        match.state, match.seed = replace(match.state, discards=tuple(PowerUp)), seed
        return match.play("bergen").hand(0)

    assert {drawn(seed) for seed in range(60)} == set(PowerUp)


def test_with_no_card_left_anywhere_a_win_draws_nothing():
    match = table("accra", "eilat", deck="").play("bergen")
    assert (match.city("bergen"), match.hand(0)) == ((0, 1), "")
