"""What stands on each city, as shapes and in words. Colour never says anything by itself."""

import math
from dataclasses import dataclass

from backline_art.rock_star_legend.geometry import Line
from backline_games.game import Names
from backline_games.rock_star_legend.view import View
from backline_games.words import counted, listed

FREE_RADIUS = 4.5
FAN_RADIUS = 7.5
REACH_RADIUS = 13
STACKED = ((2.2, 1.8), (-1.2, -1.0))
"""Two fan bases are two counters, the second partly covering the first."""

_HALF_PICK = ((0, 11), (2.6, 9.4), (6.6, 3.8), (9.2, -2.4), (9.2, -5.8), (7, -8.2), (3, -9.4))
PICK: Line = (*_HALF_PICK, *((-x, y) for x, y in reversed(_HALF_PICK[1:])))
BURST: Line = tuple(
    (radius * math.sin(point * math.pi / 10), radius * math.cos(point * math.pi / 10))
    for point, radius in enumerate((17, 10.5) * 10)
)


@dataclass(frozen=True, slots=True)
class Marker:
    """A band only ever stands in a city of its own, so its pick takes the place of the counter."""

    owner: int | None = None
    fans: int = 0
    band: bool = False
    contested: bool = False

    @property
    def counters(self) -> Line:
        """Each counter's offset from the city, the lowest first."""
        return STACKED if self.fans > 1 else ((0, 0),)

    @property
    def baseline(self) -> float:
        """How far below the top counter's centre its number stands."""
        return 3.4 if self.band else 4.5


def markers(view: View) -> tuple[Marker, ...]:
    """In the order of the cities. They are the same for every reader."""
    stood_in = {band.city for band in view.bands}
    contested = view.contest.city if view.contest else None
    return tuple(
        Marker(city.owner, city.fans, city.id in stood_in, city.id == contested)
        for city in view.cities
    )


def in_reach(view: View) -> tuple[str, ...]:
    """Empty for a band with no genre, which could start anywhere, or one that has just moved."""
    moved = view.contest and view.contest.mover == view.seat
    return view.reachable if view.band and view.band.genre and not moved else ()


def describe_map(view: View, names: Names) -> str:
    free = sum(city.owner is None for city in view.cities)
    sentences = [f"Map of {len(view.cities)} cities, {free} of them free."]
    sentences += [
        f"{names[band.seat]} is in {view.city(band.city).name}, "
        f"with {counted(band.fans, 'fan base')} in {counted(band.cities, 'city', 'cities')}."
        for band in view.bands
        if band.city
    ]
    if contest := view.contest:
        sentences.append(f"A red burst marks {view.city(contest.city).name}, which is at stake.")
    if reach := in_reach(view):
        sentences.append(f"You can go to {listed((view.city(c).name for c in reach), 'or')}.")
    return " ".join(sentences)
