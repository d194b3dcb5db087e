"""Choosing a genre and a starting city."""

from collections import Counter

import pytest

from backline_games.rock_star_legend.cards import Genre
from backline_games.rock_star_legend.world import find
from tests.games.rock_star_legend.table import BOX, new_match


def test_the_order_of_play_is_drawn_at_random():
    orders = {new_match(3, seed).state.order_of_play for seed in range(40)}
    assert len(orders) == 6


def test_the_first_band_chooses_among_six_genres():
    match = new_match(4)
    first = match.state.order_of_play[0]
    assert match.asked == {first: "genre"}
    assert match.choices(first) == ["alternative", "experimental", "folk", "metal", "punk", "rock"]


def test_a_band_starts_in_a_city_of_its_genre_with_two_fan_bases_and_no_power_up():
    match = new_match(2).play("punk")
    first = match.state.order_of_play[0]
    assert match.choices(first) == ["los-angeles", "nairobi"]
    match.play("los-angeles")
    assert (match.stands(first), match.city("los-angeles")) == ("los-angeles", (first, 2))
    assert match.hand(first) == ""


def test_two_bands_may_share_a_genre_and_the_only_city_left_is_not_asked_for():
    match = new_match(3, ending="conquest").play("punk", "los-angeles", "punk")
    _, second, third = match.state.order_of_play
    assert match.stands(second) == "nairobi"
    assert match.asked == {third: "genre"}


def test_a_genre_with_no_free_city_cannot_be_chosen():
    match = new_match(3, ending="conquest").play("punk", "los-angeles", "punk")
    assert "punk" not in match.choices(match.state.order_of_play[2])


def test_round_one_begins_with_the_first_band_once_all_have_a_city():
    match = new_match(2).play("punk", "los-angeles", "rock", "lima")
    assert (match.state.round, match.asked) == (1, {match.state.order_of_play[0]: "move"})


@pytest.mark.parametrize(
    ("ending", "sizes"), [("tour", [12, 18, 18, 24, 24]), ("conquest", [12, 12, 18, 18, 24])]
)
def test_the_map_grows_with_the_table_and_sooner_for_a_tour(ending, sizes):
    assert [len(new_match(n, ending=ending).state.cities) for n in range(2, 7)] == sizes


@pytest.mark.parametrize(("bands", "size"), [(2, 12), (4, 18), (6, 24)])
def test_each_map_treats_genres_alike(bands, size):
    world = BOX.world_for(bands)
    assert Counter(city.genre for city in world) == dict.fromkeys(Genre, size // 6)
    assert {len(city.links) for city in world} <= {3, 4}
    assert find(world, "los-angeles").genre == "punk"
    assert find(world, "reykjavik").lat == 64.15
    over_the_pacific = [
        link for city in world for link in city.links if city.lon - find(world, link).lon > 180
    ]
    assert len(over_the_pacific) >= 2


def test_the_deck_has_every_power_up_and_is_shuffled():
    deck = new_match(2).state.deck
    assert sorted(Counter(deck).values()) == [2, 2, 2, 2, 2, 3, 3, 5, 6]
    assert deck != new_match(2, seed=1).state.deck
