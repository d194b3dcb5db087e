"""The coasts that fall on a map, from the files that scripts/land_outlines.py writes."""

import math
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate

from backline_art.rock_star_legend.geometry import WIDTH, Box, Line, Point, Projection

_REGIONAL = 3.5
"""Units to a degree beyond which the world's outlines look crude."""
_MAX_POINTS = 1800
"""Limits the page's size where coasts are intricate."""


def coasts(projection: Projection) -> tuple[Line, ...]:
    frame = Box(0, 0, WIDTH, projection.height).grown(3)
    shown = [_clipped(coast, frame) for coast in _visible(projection, frame)]
    step = 1.5
    while True:
        thinned = [line for coast in shown if len(line := _thinned(coast, step)) > 2]
        if sum(map(len, thinned)) <= _MAX_POINTS:
            return tuple(thinned)
        step *= 1.5


def _visible(projection: Projection, frame: Box) -> Iterator[list[Point]]:
    for coast, extent in _read("regions.txt" if projection.across > _REGIONAL else "world.txt"):
        for turn in (-360, 0, 360):
            north_west = projection.point(extent.left + turn, extent.top)
            south_east = projection.point(extent.right + turn, extent.bottom)
            if frame.overlaps(Box(*north_west, *south_east)):
                yield [projection.point(lon + turn, lat) for lon, lat in coast]


@cache
def _read(name: str) -> list[tuple[Line, Box]]:
    """Each coast in degrees, with its western, northern, eastern and southern ends."""
    outlines = []
    for line in (files("backline_art") / "data" / name).read_text().splitlines()[1:]:
        steps = [int(word) / 100 for word in line.split()]
        lons, lats = list(accumulate(steps[::2])), list(accumulate(steps[1::2]))
        extent = Box(min(lons), max(lats), max(lons), min(lats))
        outlines.append((tuple(zip(lons, lats, strict=True)), extent))
    return outlines


def _clipped(coast: list[Point], frame: Box) -> list[Point]:
    """Sutherland-Hodgman: cut the polygon by each side of the frame in turn."""
    sides = ((0, frame.left, 1), (0, frame.right, -1), (1, frame.top, 1), (1, frame.bottom, -1))
    for axis, limit, inward in sides:
        depths = [(point[axis] - limit) * inward for point in coast]
        if not depths or min(depths) >= 0:
            continue
        kept = []
        for index, (x, y) in enumerate(coast):
            depth, depth_before = depths[index], depths[index - 1]
            if (depth < 0) != (depth_before < 0):
                share, (x_before, y_before) = depth / (depth - depth_before), coast[index - 1]
                kept.append((x + (x_before - x) * share, y + (y_before - y) * share))
            if depth >= 0:
                kept.append((x, y))
        coast = kept
    return coast


def _thinned(coast: list[Point], step: float) -> Line:
    kept = coast[:1]
    for point in coast:
        if math.dist(point, kept[-1]) >= step:
            kept.append(point)
    return tuple(kept)
