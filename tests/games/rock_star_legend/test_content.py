"""Typing in a map and a deck of your own."""

import random
import re

import pytest

from backline_games.content import ContentError
from backline_games.orders import Given
from backline_games.rock_star_legend import GAME
from backline_games.rock_star_legend.cards import Genre, PowerUp
from backline_games.rock_star_legend.world import Safety, find
from backline_games.testing.matches import NAMES, dice, occasions, play
from tests.games.rock_star_legend.kit import check_invariants
from tests.games.rock_star_legend.table import new_match

TYPED = """\
game = "rock-star-legend"

[power-ups]
encore = 2
heckler = 1

[[map]]
cities = [
  { name = "Reykjavík", genre = "Folk", lat = 64.1, lon = -21.9, links = ["Oslo", "São Paulo"] },
  { name = "Oslo", genre = "Metal", lat = 59.9, lon = 10.8, links = ["Łódź"] },
  { name = "Łódź", genre = "Punk", lat = 51.8, lon = 19.5, links = ["Pune"] },
  { name = "Pune", genre = "Rock", lat = 18.5, lon = 73.9, links = ["Suva"] },
  { name = "Suva", genre = "Rock", lat = -18.1, lon = 178.4 },
  { name = "São Paulo", genre = "Rock", lat = -23.6, lon = -46.6 },
]
"""
MAP = TYPED[TYPED.index("[[map]]") :]


def edited(old, new):
    assert old in TYPED
    return TYPED.replace(old, new, 1)


def test_one_map_serves_every_number_of_bands_and_its_links_run_both_ways():
    box = GAME.read_content(TYPED)
    assert GAME.content_seats(box) == (2, 3, 4, 5, 6)
    assert box.deck == ("encore", "encore", "heckler")
    assert find(box.world_for(2), "oslo").links == ("lodz", "reykjavik")


@pytest.mark.parametrize(
    ("tour", "safety"),
    [
        ("", Safety(1, 3)),
        ("[tour]\nsafe-cities = 2", Safety(2, 60)),
        ("[Tour]\nSafe_Cities = '1'\nsafe-rounds = 5", Safety(1, 5)),
    ],
)
def test_a_file_says_which_bands_are_safe_or_keeps_the_first_rule(tour, safety):
    box = GAME.read_content(edited("[[map]]", f"{tour}\n[[map]]\nmax-bands = 2"))
    assert new_match(2, box=box).view(None).safety == safety


def test_a_map_may_be_for_some_numbers_of_bands_only():
    box = GAME.read_content(edited("[[map]]", "[[map]]\nmin-bands = 3\nmax-bands = 4"))
    assert GAME.content_seats(box) == (3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        edited('"Metal"', '" METAL "'),
        edited('["Oslo", "São Paulo"]', '["  oslo", "SAO   PAULO "]'),
        edited('["Łódź"]', '["Lodz", "reykjavik"]'),
        edited('name = "Reykjavík"', 'Name = " Reykjavi\u0301k"'),
        edited("[power-ups]\nencore = 2", '[Power_Ups]\n"Tour Bus" = 0\nENCORE = "2"'),
    ],
)
def test_case_accents_spaces_and_line_ends_make_no_difference(text):
    assert GAME.read_content(text) == GAME.read_content(TYPED)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            edited('["Pune"]', '["Puna"]'),
            "map 1, cities 3 ('Łódź'): links names 'Puna', which is not a city on this map; "
            "did you mean 'Pune'?",
        ),
        (edited('["Pune"]', "[]"), "map 1: the map is disconnected: no links join Pune and Suva"),
        (edited('["Pune"]', '["Pune", "pune"]'), "('Łódź'): links names 'pune' twice"),
        (edited('["Pune"]', '["Pune", "Lodz"]'), "('Łódź'): links names the city itself"),
        (edited("lat = 59.9", "lat = 95"), "('Oslo'): lat is 95, but must be a number from -90"),
        (edited("lon = 10.8", "lon = nan"), "('Oslo'): lon is nan"),
        (edited('"Metal"', '"Jazz"'), "('Oslo'): genre is 'Jazz', but must be alternative"),
        (edited('genre = "Metal", ', ""), "('Oslo'): genre is missing"),
        (edited("10.8, links", "10.8, link"), "('Oslo'): unknown key 'link'"),
        (TYPED.replace("Suva", "OSLO"), "cities 5 ('OSLO'): name is a duplicate of city 2"),
        (edited("59.9, lon = 10.8", "64.1, lon = -21.9"), "lat and lon are a duplicate of city 1"),
        (TYPED.replace("Suva", "Help"), "('Help'): name 'Help' is also a mail command"),
        (TYPED.replace("Suva", "Stay"), "('Stay'): name 'Stay' would be taken for another answer"),
        (TYPED.replace("Suva", "2"), "('2'): name '2' would be taken for another answer"),
        (TYPED.replace("Suva", "東京"), "name needs a Latin letter"),
        (
            edited("encore = 2", "encore = 10"),
            "power-ups: encore is 10, but must be a whole number",
        ),
        (edited("encore = 2", "roadie = 2"), "power-ups: unknown key 'roadie'"),
        (edited("[[map]]", "[[map]]\nmin-bands = 5\nmax-bands = 4"), "map 1: min-bands is more"),
        (edited("[[map]]", "[[map]]\nmax-bands = 7"), "map 1: max-bands is 7"),
        (edited("[[map]]", "[[map]]\ntour-min-bands = 3"), "map 1: tour-min-bands is 3"),
        (TYPED + "[tour]\nsafe-rounds = 4", "tour: safe-cities is missing"),
        (TYPED + "[tour]\nsafe-cities = 2", "tour: 3 bands need a map of more than 6 cities"),
        (TYPED + MAP, "map 2: map 1 already serves 2, 3, 4, 5 and 6 bands"),
        (edited(MAP, ""), "there is no map"),
        (re.sub(".*lat = -23.6.*", "", TYPED), "map 1: a map needs 6 to 48 cities, not 5"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_named_with_its_place(text, fault):
    with pytest.raises(ContentError) as raised:
        GAME.read_content(text)
    assert fault in raised.value.faults[0]


def written(links, genres=("rock",), copies=()):
    """Content for cities 0, 1, 2... where `links` gives the earlier cities that each joins."""
    lines = ['game = "rock-star-legend"', "[power-ups]"]
    lines += [f"{card} = {count}" for card, count in copies]
    for number, joined in enumerate(links):
        lines += [
            "[[map]]\n[[map.cities]]" if number == 0 else "[[map.cities]]",
            f'name = "Town {number}"\ngenre = "{genres[number % len(genres)]}"',
            f"lat = {number}\nlon = {number}\nlinks = {[f'Town {other}' for other in joined]}",
        ]
    return "\n".join(lines)


def test_a_map_holds_up_to_48_cities():
    chain = [[], *([number] for number in range(48))]
    assert len(GAME.read_content(written(chain[:48])).world_for(2)) == 48
    with pytest.raises(ContentError, match="6 to 48 cities, not 49"):
        GAME.read_content(written(chain))


def test_a_city_has_up_to_eight_links():
    assert len(find(GAME.read_content(written([[], *[[0]] * 8])).world_for(2), "town-0").links) == 8
    with pytest.raises(ContentError, match=r"\('Town 0'\): it has 9 links"):
        GAME.read_content(written([[], *[[0]] * 9]))


@pytest.mark.parametrize("seed", range(40))
def test_any_content_that_passes_can_be_played_to_the_end(seed):
    rng = random.Random(seed)
    size = rng.choice([6, 6, 7, 12, 48])
    links = [[]] + [
        rng.sample(range(max(0, n - 4), n), rng.randint(1, min(n, 2))) for n in range(1, size)
    ]
    copies = [
        (card, rng.choice([0, 1, 9])) for card in rng.sample(list(PowerUp), rng.randint(0, 9))
    ]
    box = GAME.read_content(written(links, rng.sample(list(Genre), rng.randint(1, 6)), copies))
    seats = rng.choice(GAME.content_seats(box))
    options = {"pace": rng.choice(["classic", "express"]), "rounds": rng.choice([1, 3, 10])}
    bots = rng.choices(["random", "sensible"], k=seats)
    for turn in play(GAME, seats, seed, options, bots, box):
        check_invariants(turn.state, box.deck)
        view = GAME.view(turn.state, rng.randrange(seats))
        assert all(
            each.ask(view, NAMES) for each in occasions(GAME, turn.state, view.seat, Given())
        )
        assert GAME.panels(view, NAMES)
        imagined = GAME.imagine(view, box, dice(turn.number))
        check_invariants(imagined, box.deck)
        assert GAME.view(imagined, view.seat) == view
    assert GAME.outcome(turn.state).winners
