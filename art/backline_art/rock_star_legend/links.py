"""Routes for the links: round other cities, and off one side of the map and in at the other."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from backline_art.rock_star_legend.geometry import CITY_RADIUS, WIDTH, Line, Point

GATE_RADIUS = 6
_GATE_SPACING = 2 * GATE_RADIUS + 2
_CLEARANCE = CITY_RADIUS + 5
_BOWS = (0, 12, -12, 22, -22, 34, -34)
_PIECES = 8


@dataclass(frozen=True, slots=True)
class Link:
    """One line between two cities, or two if the shorter way crosses the map's edge."""

    ends: tuple[str, str]
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Gate:
    """Where a link leaves the map. It comes back in at the other gate with this letter."""

    letter: str
    at: Point


def route_links(
    pairs: Sequence[tuple[str, str]], points: Mapping[str, Point], globe_width: float, height: int
) -> tuple[tuple[Link, ...], tuple[Gate, ...]]:
    """`globe_width` is how wide the whole globe would be at this scale."""
    links, crossings = [], []
    for pair in pairs:
        west, east = sorted(pair, key=lambda city: points[city])
        (west_x, west_y), (east_x, east_y) = points[west], points[east]
        if east_x - west_x <= globe_width / 2:
            links.append(Link(pair, (_curve(points[west], points[east], points),)))
        else:
            share = west_x / (west_x + WIDTH - east_x)
            crossings.append((west_y + (east_y - west_y) * share, west, east))
    crossings.sort()
    # With more crossings than there is room to letter, a line's height alone must match it up.
    lettered = len(crossings) <= min(height // _GATE_SPACING - 1, len(ascii_lowercase))
    gates, last_y = [], -float(GATE_RADIUS)
    for index, (y, west, east) in enumerate(crossings):
        if lettered:
            lowest = height - (len(crossings) - index) * _GATE_SPACING
            last_y = y = min(max(y, last_y + _GATE_SPACING), lowest)
        inset = GATE_RADIUS if lettered else 0
        left, right = (inset, y), (WIDTH - inset, y)
        lines = (_curve(points[west], left, points), _curve(points[east], right, points))
        links.append(Link((west, east), lines))
        if lettered:
            gates += [Gate(ascii_lowercase[index], left), Gate(ascii_lowercase[index], right)]
    return tuple(links), tuple(gates)


def _curve(start: Point, end: Point, cities: Mapping[str, Point]) -> Line:
    """The straightest arc that stays clear of other cities."""
    (x, y), length = start, math.dist(start, end)
    dx, dy = (end[0] - x) / length, (end[1] - y) / length
    # Each city beside the way: how far along it is as a share, and how far to one side.
    beside = [
        (share, (city_y - y) * dx - (city_x - x) * dy)
        for city_x, city_y in cities.values()
        if 0.01 < (share := ((city_x - x) * dx + (city_y - y) * dy) / length) < 0.99
    ]

    def clearance(bow: float) -> float:
        return min([_CLEARANCE, *(abs(side - _arc(share, bow)) for share, side in beside)])

    if clearance(0) == _CLEARANCE:
        return start, end
    bow = max(_BOWS, key=clearance)
    arc = [(piece / _PIECES * length, _arc(piece / _PIECES, bow)) for piece in range(_PIECES + 1)]
    return tuple((x + on * dx - side * dy, y + on * dy + side * dx) for on, side in arc)


def _arc(share: float, bow: float) -> float:
    return 4 * bow * share * (1 - share)
