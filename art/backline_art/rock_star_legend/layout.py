"""Where everything goes on the map. Pages and mail both draw from this.

A layout depends on the cities alone, never on who owns them, so nothing shifts during a match.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from backline_art import theme
from backline_art.rock_star_legend import geometry, labels, land, links
from backline_art.rock_star_legend.geometry import WIDTH, Line, Point, box_around
from backline_art.rock_star_legend.labels import Label, LabelRequest, Style
from backline_art.rock_star_legend.links import GATE_RADIUS, Gate, Link
from backline_art.rock_star_legend.markers import REACH_RADIUS
from backline_games.rock_star_legend.cards import title
from backline_games.rock_star_legend.world import World

_ROOMY = Style(name=13, genre=10, room=84)
_TIGHT = Style(name=11.5, genre=9, room=54)
# For each attempt: type sizes, how far apart cities are pushed, the map's height as a multiple,
# and the most cities for which it is worth trying.
_ATTEMPTS = (
    (_ROOMY, 35, 1.0, 26),
    (_ROOMY, 46, 1.1, 30),
    (_TIGHT, 52, 1.1, math.inf),
    (_TIGHT, 60, 1.4, math.inf),
)
_EDGE = 25
_GRID_COLUMNS = 6
_GRID_ROW = 52


@dataclass(frozen=True, slots=True)
class Site:
    """Where a city is drawn. Close neighbours are moved a little apart."""

    at: Point
    label: Label

    @property
    def stem(self) -> Line:
        """A short line from the city to its label."""
        (x, y), box = self.at, self.label.box
        return self.at, (min(max(x, box.left), box.right), min(max(y, box.top), box.bottom))


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """`sites` is in the order of the cities. Compared by identity, to be a cheap cache key."""

    height: int
    coasts: tuple[Line, ...]
    links: tuple[Link, ...]
    gates: tuple[Gate, ...]
    sites: tuple[Site, ...]


def lay_out(cities: World) -> Layout:
    """No label overlaps another, or a city. A crowded map gives up accuracy to keep that so."""
    return _lay_out(tuple(replace(city, owner=None, fans=0) for city in cities))


@lru_cache(maxsize=32)
def _lay_out(cities: World) -> Layout:
    places = [(city.lon, city.lat) for city in cities]
    pairs = [(city.id, other) for city in cities for other in city.links if city.id < other]
    ids = [city.id for city in cities]
    for style, spacing, growth, most in _ATTEMPTS:
        if len(cities) > most:
            continue
        view = geometry.fit_projection(places, round((190 + 6 * len(cities)) * growth))
        true_points = [view.point(view.nearest(lon), lat) for lon, lat in places]
        points = _spread(true_points, spacing, view.height)
        if any(math.dist(*pair) < 2 * REACH_RADIUS for pair in combinations(points, 2)):
            continue
        by_id = dict(zip(ids, points, strict=True))
        routes, gates = links.route_links(pairs, by_id, 360 * view.across, view.height)
        lines = [line for link in routes for line in link.lines]
        taken = [box_around(gate.at, GATE_RADIUS) for gate in gates]
        if placed := labels.place_labels(
            _requests(cities, points), style, lines, taken, view.height
        ):
            sites = tuple(map(Site, points, placed))
            return Layout(view.height, land.coasts(view), routes, gates, sites)
    # Nothing fitted, so fall back to a grid. Coasts under it would mislead.
    points = _on_a_grid(true_points)
    height = round(max(y for _, y in points)) + _GRID_ROW - 10
    routes, _ = links.route_links(pairs, dict(zip(ids, points, strict=True)), math.inf, height)
    placed = [labels.below(each, _TIGHT) for each in _requests(cities, points)]
    return Layout(height, (), routes, (), tuple(map(Site, points, placed)))


def _requests(cities: World, points: Sequence[Point]) -> list[LabelRequest]:
    return [
        LabelRequest(point, theme.drawable(city.name) or city.id, title(city.genre))
        for city, point in zip(cities, points, strict=True)
    ]


def _spread(points: Sequence[Point], spacing: float, height: int) -> list[Point]:
    """Push cities apart until each can be tapped."""
    # The small offset separates cities that fall on one point or in one line.
    at = [complex(x, y) + 0.01 * 1j ** (index * 1.53) for index, (x, y) in enumerate(points)]
    for _ in range(40):
        worst = 0.0
        for one, other in combinations(range(len(at)), 2):
            between = at[other] - at[one]
            if (short := spacing - abs(between)) > 0:
                push = (between / abs(between) if between else 1j) * short / 2
                at[one], at[other], worst = at[one] - push, at[other] + push, max(worst, short)
        at = [complex(_inside(each.real, WIDTH), _inside(each.imag, height)) for each in at]
        if worst < 1:
            break
    return [(each.real, each.imag) for each in at]


def _inside(position: float, size: int) -> float:
    return min(max(position, _EDGE), size - _EDGE)


def _on_a_grid(points: Sequence[Point]) -> list[Point]:
    """Rows from north to south, each from west to east."""
    southward = sorted(range(len(points)), key=lambda index: points[index][1])
    cells = {}
    for row, first in enumerate(range(0, len(points), _GRID_COLUMNS)):
        eastward = sorted(southward[first : first + _GRID_COLUMNS], key=lambda i: points[i][0])
        for column, index in enumerate(eastward):
            cells[index] = ((column + 0.5) * WIDTH / _GRID_COLUMNS, _EDGE + row * _GRID_ROW)
    return [cells[index] for index in range(len(points))]
