"""A place beside each city for its name and genre, clear of every other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from backline_art import theme
from backline_art.rock_star_legend.geometry import CITY_RADIUS, WIDTH, Box, Line, Point, box_around

_MAX_PASSES = 12
_OVERLAP_COST = 30
"""What an overlap costs at first, beside 1 for each stretch of link that a label covers."""
_STRETCH = 5
_AMBIGUOUS_WITHIN = 2 * CITY_RADIUS


@dataclass(frozen=True, slots=True)
class Style:
    """Type sizes, and the widest that a name may be."""

    name: float
    genre: float
    room: float


@dataclass(frozen=True, slots=True)
class TextLine:
    """One line of a label, from the left end of its baseline."""

    text: str
    size: float
    at: Point
    width: float


@dataclass(frozen=True, slots=True)
class Label:
    box: Box
    name: TextLine
    genre: TextLine


@dataclass(frozen=True, slots=True)
class LabelRequest:
    """A label that has yet to be placed."""

    city: Point
    name: str
    genre: str


def place_labels(
    requests: Sequence[LabelRequest],
    style: Style,
    lines: Sequence[Line],
    taken: Sequence[Box],
    height: int,
) -> list[Label] | None:
    """Labels in the order requested, or None if they don't all fit in this style."""
    on_links = [point for line in lines for point in _along(line)]
    cities = [each.city for each in requests]
    options = [_options(each, style, cities, on_links, taken, height) for each in requests]
    if not all(options):
        return None
    areas = [box_around(each.city, CITY_RADIUS + _size(each, style)[0]) for each in requests]
    neighbours = [
        [other for other, theirs in enumerate(areas) if other != one and area.overlaps(theirs)]
        for one, area in enumerate(areas)
    ]
    boxes = _resolve_overlaps(options, neighbours)
    if boxes is None:
        return None
    return [_label(each, style, box) for each, box in zip(requests, boxes, strict=True)]


def below(request: LabelRequest, style: Style) -> Label:
    return _label(request, style, next(_positions(request.city, *_size(request, style))))


def _resolve_overlaps(
    options: list[list[tuple[float, Box]]], neighbours: list[list[int]]
) -> list[Box] | None:
    """Move each label to its cheapest box until none overlap.

    A box that still overlaps costs more in the next pass, so that the search leaves local minima.
    """
    costs = [[cost for cost, _ in each] for each in options]
    boxes = [min(each)[1] for each in options]
    for _ in range(_MAX_PASSES):
        clashed = False
        for one, each in enumerate(options):
            others = [boxes[other].grown(1) for other in neighbours[one]]
            clashes = [sum(map(box.overlaps, others)) for _, box in each]
            _, best = min(
                (costs[one][i] + _OVERLAP_COST * count, i) for i, count in enumerate(clashes)
            )
            boxes[one] = each[best][1]
            if clashes[best]:
                costs[one][best] += _OVERLAP_COST
                clashed = True
        if not clashed:
            return boxes
    return None


def _options(
    request: LabelRequest,
    style: Style,
    cities: Sequence[Point],
    on_links: Sequence[Point],
    taken: Sequence[Box],
    height: int,
) -> list[tuple[float, Box]]:
    """Each box that the label could have, with its cost."""
    size = _size(request, style)
    near = box_around(request.city, CITY_RADIUS + max(size) + 5)
    on_links = _within(near, on_links)
    markers = [box_around(city, CITY_RADIUS - 1) for city in cities if city != request.city]
    blocked = [box for box in (*markers, *taken) if near.overlaps(box)]
    others = [
        city for city in _within(near.grown(_AMBIGUOUS_WITHIN), cities) if city != request.city
    ]
    return [
        (rank / 4 + len(_within(box, on_links)) + _ambiguity_cost(box, others), box)
        for rank, box in enumerate(_positions(request.city, *size))
        if box.left >= 1 and box.right < WIDTH and box.top >= 1 and box.bottom < height
        if not any(map(box.overlaps, blocked))
    ]


def _ambiguity_cost(box: Box, others: Sequence[Point]) -> float:
    """A label close to another city could be read as that city's."""
    gaps = (
        math.hypot(max(box.left - x, x - box.right, 0), max(box.top - y, y - box.bottom, 0))
        for x, y in _within(box.grown(_AMBIGUOUS_WITHIN), others)
    )
    return 2 * sum(max(_AMBIGUOUS_WITHIN - gap, 0) for gap in gaps)


def _positions(city: Point, width: float, height: float) -> Iterator[Box]:
    """In order of preference."""
    (x, y), gap = city, CITY_RADIUS
    under, over, after, before = y + gap, y - gap - height, x + gap, x - gap - width
    centre, middle, corner = x - width / 2, y - height / 2, gap * 0.3
    for left, top in (
        *((centre, under), (centre, over), (after, middle), (before, middle)),
        *((left, top) for left in (after, before) for top in (y - 4, y + 4 - height)),
        *((left, top) for left in (x - gap, x + gap - width) for top in (under, over)),
        *(
            (left, top)
            for left in (after - corner, before + corner)
            for top in (under - corner, over + corner)
        ),
    ):
        yield Box(left, top, left + width, top + height)


def _size(request: LabelRequest, style: Style) -> tuple[float, float]:
    name = theme.shortened(request.name, style.name, style.room)
    widest = max(theme.width(name, style.name), theme.width(request.genre, style.genre))
    accents = any(letter.isupper() and not letter.isascii() for letter in name)
    return widest + 2, (1.08 if accents else 0.92) * style.name + style.genre


def _label(request: LabelRequest, style: Style, box: Box) -> Label:
    def words(text: str, size: float, baseline: float) -> TextLine:
        # Each line is aligned as close to its city as the box allows.
        width = theme.width(text, size)
        left = min(max(request.city[0] - width / 2, box.left + 1), box.right - 1 - width)
        return TextLine(text, size, (left, baseline), width)

    name = theme.shortened(request.name, style.name, style.room)
    return Label(
        box,
        words(name, style.name, box.bottom - style.genre - 0.12 * style.name),
        words(request.genre, style.genre, box.bottom - 0.18 * style.genre),
    )


def _within(box: Box, points: Sequence[Point]) -> list[Point]:
    left, top, right, bottom = box
    return [(x, y) for x, y in points if left < x < right and top < y < bottom]


def _along(line: Line) -> Iterator[Point]:
    for (x, y), end in pairwise(line):
        steps = math.ceil(math.dist((x, y), end) / _STRETCH)
        for step in range(steps):
            yield x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps
