"""Points and boxes on the map. One unit is one pixel of a phone's screen; y runs down."""

from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Line: TypeAlias = tuple[Point, ...]

WIDTH = 360
CITY_RADIUS = 12
"""The room kept for a city's marker, whoever comes to own it."""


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


def around(point: Point, radius: float) -> Box:
    return Box(*point, *point).grown(radius)
