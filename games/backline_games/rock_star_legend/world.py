"""The map: cities, the links between them, and who owns each. All of it is public."""

from dataclasses import dataclass
from typing import TypeAlias

from backline_games.rock_star_legend.cards import Genre

STAY = "stay"
MAX_FANS = 2


@dataclass(frozen=True, slots=True)
class City:
    """A city on the map.

    `lat` and `lon` are degrees north and east. `links` holds the ids of its neighbours, and each
    of them lists it too. `owner` is a seat, with 1 or 2 fan bases in `fans`; a free city has none.
    """

    id: str
    name: str
    lat: float
    lon: float
    genre: Genre
    links: tuple[str, ...]
    owner: int | None = None
    fans: int = 0


World: TypeAlias = tuple[City, ...]
"""In alphabetical order."""


@dataclass(frozen=True, slots=True)
class Safety:
    """On tour, a band with at most this many `cities` can't be attacked in the first `rounds`."""

    cities: int
    rounds: int


EARLY_SAFETY = Safety(cities=1, rounds=3)
"""For content that names none. Stored matches and exports count on these numbers."""


def find(world: World, city_id: str | None) -> City:
    for city in world:
        if city.id == city_id:
            return city
    raise KeyError(city_id)


def held_by(world: World, seat: int | None) -> World:
    """A band's cities; for None, the free ones."""
    return tuple(city for city in world if city.owner == seat)


def standing(world: World, seat: int) -> tuple[int, int]:
    """Fan bases, then cities: the greater pair is ahead."""
    fans = [city.fans for city in world if city.owner == seat]
    return sum(fans), len(fans)


def fans_for(city: City, genre: Genre | None) -> int:
    """The fan bases that a band of this genre gets for claiming the city."""
    return MAX_FANS if city.genre == genre else 1


def steps_from(world: World, city_id: str) -> dict[str, int]:
    """The fewest links to each city that can be reached."""
    links = {city.id: city.links for city in world}
    steps = {city_id: 0}
    queue = [city_id]
    for here in queue:
        for there in links[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps
