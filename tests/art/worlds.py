"""Maps as a person might type them, from a plausible one to the worst that the check allows."""

import json
import random

from backline_art.rock_star_legend.layout import lay_out
from backline_games.rock_star_legend import GAME
from backline_games.rock_star_legend.cards import Genre
from backline_games.rock_star_legend.content import MAX_CITIES, MAX_LINKS
from backline_games.testing.matches import play

EUROPE = {
    "London": (51.5, -0.1), "Dublin": (53.3, -6.3), "Glasgow": (55.9, -4.3), "Tromsø": (69.6, 19),
    "Malmö": (55.6, 13), "Łódź": (51.8, 19.5), "București": (44.4, 26.1), "İstanbul": (41, 29),
    "Napoli": (40.9, 14.3), "Zürich": (47.4, 8.5), "A Coruña": (43.4, -8.4), "Paris": (48.9, 2.4),
}  # fmt: skip
PACIFIC = {
    "Auckland": (-36.8, 174.8), "Nukuʻalofa": (-21.1, -175.2), "Papeete": (-17.5, -149.6),
    "Honolulu": (21.3, -157.9), "東京 Tokyo": (35.7, 139.7), "Brisbane": (-27.5, 153),
}  # fmt: skip


def typed(places, strides=(1,)):
    """Content in which each city is linked to those some strides on from it."""
    names, genres = list(places), list(Genre)
    cities = ",\n".join(
        f"{{name={json.dumps(name, ensure_ascii=False)},genre='{genres[index % 6]}',"
        f"lat={lat},lon={lon},links="
        f"{json.dumps([names[(index + by) % len(names)] for by in strides], ensure_ascii=False)}}}"
        for index, (name, (lat, lon)) in enumerate(places.items())
    )
    head = GAME.content_text.partition("\n[tour]")[0]
    return GAME.read_content(f"{head}\n[[map]]\ncities = [\n{cities}\n]\n")


def scattered(seed, count, lats=(-55, 70), lons=(-180, 180), name="Town {}"):
    """Places from west to east, so that those in a row are near each other."""
    rng = random.Random(seed)
    points = sorted((rng.uniform(*lons), rng.uniform(*lats)) for _ in range(count))
    return {name.format(i): (round(lat, 2), round(lon, 2)) for i, (lon, lat) in enumerate(points)}


def custom():
    most_links = range(1, MAX_LINKS * 3, 6)
    return {
        "europe": typed(EUROPE),
        "pacific": typed(PACIFIC),
        "most-cities": typed(scattered(1, MAX_CITIES)),
        "most-of-everything": typed(scattered(2, MAX_CITIES, name="{:02}" + "W" * 26), most_links),
        "one-town": typed({f"Pub {i}": (51 + i / 100, 0) for i in range(MAX_CITIES)}),
        "fjords": typed(scattered(3, 12, lats=(62, 80), lons=(-125, -50))),
        "ends-of-the-earth": typed({f"End {i}": (lat, lon) for i, (lat, lon) in enumerate(_ENDS)}),
    }


_ENDS = ((90, 180), (90, -180), (-90, 180), (-90, 0), (0, 180), (0, -180), (0, 0))


def mid_match(seats, content=None, seed=1):
    """The state when a band is asked to move, with the map well fought over."""
    for turn in play(GAME, seats, seed, content=content):
        asked = [prompt.kind for prompt in turn.prompts.values()]
        if turn.state.round >= 8 and asked == ["move"]:
            return turn.state
    raise AssertionError("the match ended early")


def sites(cities):
    """Where each city is drawn, by id."""
    return {city.id: site for city, site in zip(cities, lay_out(cities).sites, strict=True)}
