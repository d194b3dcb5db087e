"""The sensible bot."""

from dataclasses import replace

import pytest

from backline_games.orders import Given
from backline_games.rock_star_legend import GAME
from backline_games.rock_star_legend.bot import answer_ahead
from backline_games.rock_star_legend.orders import Move
from backline_games.testing.matches import NAMES, dice, final_state, play
from tests.games.rock_star_legend.table import BOX, table


def decide(match):
    return GAME.bots["sensible"](match.view(0), match.prompts[0], dice(0))


def test_it_goes_for_a_city_of_its_own_genre():
    assert decide(table("accra", "dublin", "eilat")) == "hanoi"


def test_it_crosses_its_own_cities_towards_the_nearest_it_can_win():
    assert decide(table("accra bergen hanoi goa fez", "dublin")) == "bergen"


@pytest.mark.parametrize(
    ("hand", "choice"),
    [
        ("street-team", "street-team-accra"),
        ("bad-press", "bad-press-dublin"),
        ("loyal-fans", "loyal-fans"),
        ("radio-hit", "radio-hit"),
        ("private-jet", "none"),
    ],
)
def test_it_plays_a_power_up_when_that_helps(hand, choice):
    assert decide(table("accra", "dublin*2", "eilat", hands=[hand], round=1)) == choice


def test_it_keeps_radio_hit_when_the_concert_cannot_fail():
    assert decide(table("accra", "dublin", hands=["radio-hit"])) == "none"


def test_it_does_not_wait_beside_a_band_that_it_may_not_attack():
    match = table("accra hanoi goa fez", "bergen*2", round=6, safety=BOX.safety)
    assert decide(match) == "hanoi"


@pytest.mark.parametrize("seed", range(4))
def test_it_orders_ahead_the_move_that_it_would_make(seed):
    compared = 0
    for turn in play(GAME, 4, seed, {"pace": "express"}, "sensible"):
        for seat, prompt in turn.prompts.items():
            if prompt.kind != "move" or turn.state.order(seat).power_up:
                continue
            view = GAME.view(turn.state, seat)
            to_play = tuple(each for each in view.to_play if each != seat)
            before = replace(view, round=view.round - 1, to_play=to_play, order=None)
            question = Move(view.round, view.band.city).ask(before, NAMES)
            assert answer_ahead(before, question, Given(), dice(0)) == turn.answers[seat]
            compared += 1
    assert compared > 10


def test_it_beats_three_random_bots_in_most_tours():
    won = 0
    for seed in range(20):
        bots = ["sensible" if seat == seed % 4 else "random" for seat in range(4)]
        won += GAME.outcome(final_state(GAME, 4, seed, bots=bots)).winners == (seed % 4,)
    assert won > 10
