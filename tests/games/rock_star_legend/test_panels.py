"""The table in words, for mail that has no picture."""

import pytest

from backline_games.panels import Row
from backline_games.rock_star_legend import GAME
from backline_games.testing.matches import NAMES
from tests.games.rock_star_legend.table import BOX, table


def panels(match, seat):
    return {panel.title: panel for panel in GAME.panels(match.view(seat), NAMES)}


def test_every_city_is_listed_with_its_genre_owner_fans_and_links():
    rows = panels(table("accra*2", "eilat"), None)["The map"].rows
    assert len(rows) == 8
    assert rows[:2] == (
        Row("Accra", "Ada, 2 fan bases", "Punk. Links: Hanoi, Bergen."),
        Row("Bergen", "free", "Rock. Links: Accra, Cusco."),
    )


def test_the_standings_put_the_leader_first_and_say_where_each_band_is():
    rows = panels(table("accra", "eilat fez", hands=["", "encore"]), 0)["Standings"].rows
    assert rows[0] == Row("Bo", "2 fan bases", "Alternative, in Eilat; 2 cities, 1 Power Up.")


@pytest.mark.parametrize(
    ("options", "until"), [({}, "2 cities or round 3 ends"), ({"safety": BOX.safety}, "3 cities")]
)
def test_the_standings_say_how_long_a_band_is_safe(options, until):
    row = panels(table("accra", "eilat", round=1, **options), 0)["Standings"].rows[0]
    assert row.note.endswith(f"0 Power Ups. Safe from attack until it has {until}.")


def test_a_band_is_shown_where_it_can_go_and_what_its_cards_do():
    place, card = panels(table("accra", "eilat", hands=["loyal-fans!"]), 0)["Your band"].rows
    assert place == Row("In Accra", "Punk", "In reach: Bergen and Hanoi.")
    assert card == Row("Loyal Fans", "armed", "Once armed, it saves the next city you would lose.")


def test_a_battle_under_way_comes_first():
    match = table("accra", "bergen*2", hands=["radio-hit"]).play("radio-hit", "bergen")
    assert list(panels(match, None)) == ["Battle for Bergen", "Standings", "The map"]


def test_a_band_is_reminded_of_an_express_order_that_is_still_to_come():
    match = table("accra", "dublin", "fez", pace="express").play("bergen eilat stay")
    assert panels(match, 1)["Your band"].rows[-1] == Row("Your order", "Eilat")


def test_the_stage_counts_towards_the_end_of_a_tour_only():
    assert GAME.stage(table("accra", "fez").view(None)) == "Round 4 of 12"
    assert GAME.stage(table("accra", "fez", ending="conquest").view(None)) == "Round 4"
