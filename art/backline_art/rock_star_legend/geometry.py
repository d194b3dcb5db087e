"""Points and boxes on the map, and where on it a place on the globe falls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Line: TypeAlias = tuple[Point, ...]

WIDTH = 360
CITY_RADIUS = 12
"""The room kept for a city's marker, whoever comes to own it."""

_WORLDWIDE = 200
"""Cities spread over more degrees than this get the familiar map, cut down the Pacific."""
_MAX_ZOOM = 45
"""Units to a degree. Any closer, and the coasts are too coarse to recognise."""
_SIDE_MARGIN = 27
_END_MARGIN = 40
_MAX_HEIGHT = 440


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


@dataclass(frozen=True, slots=True)
class Projection:
    """Miller's projection. `across` and `down` are its scales, in map units to a degree."""

    meridian: float
    northing: float
    across: float
    down: float
    height: int

    def point(self, lon: float, lat: float) -> Point:
        return (
            WIDTH / 2 + (lon - self.meridian) * self.across,
            self.height / 2 - (_northing(lat) - self.northing) * self.down,
        )

    def nearest(self, lon: float) -> float:
        """The same longitude, within half a turn of the centre."""
        return lon + 360 * round((self.meridian - lon) / 360)


def box_around(point: Point, radius: float) -> Box:
    return Box(*point, *point).grown(radius)


def fit_projection(places: Sequence[Point], height: int) -> Projection:
    """Zoom to some (lon, lat) places, on a map of at least this height."""
    west, span = _longitudes([lon for lon, _ in places])
    northings = [_northing(lat) for _, lat in places]
    rise = max(max(northings) - min(northings), 0.01)
    margin = _SIDE_MARGIN if span > _WORLDWIDE else _END_MARGIN
    across = min(
        (WIDTH - 2 * margin) / max(span, 0.01),
        (max(height, _MAX_HEIGHT) - 2 * _END_MARGIN) / rise,
        _MAX_ZOOM,
    )
    height = max(height, round(rise * across) + 2 * _END_MARGIN)
    # A phone's screen is narrow and tall, so the map is stretched vertically.
    max_stretch = 2.2 if span > _WORLDWIDE else 1.15
    down = min((height - 2 * _END_MARGIN) / rise, across * max_stretch)
    return Projection(west + span / 2, (max(northings) + min(northings)) / 2, across, down, height)


def _longitudes(lons: list[float]) -> tuple[float, float]:
    """The western end and the span of the arc to show."""
    lons = sorted(set(lons))
    span, west = min(((lons[index - 1] - lon) % 360, lon) for index, lon in enumerate(lons))
    return (west, span) if span <= _WORLDWIDE else (lons[0], lons[-1] - lons[0])


def _northing(lat: float) -> float:
    return math.degrees(1.25 * math.asinh(math.tan(math.radians(0.8 * lat))))
