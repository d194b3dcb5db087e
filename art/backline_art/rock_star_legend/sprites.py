"""Cached parts of the PNG: markers and the palette."""

from functools import cache

from PIL import Image, ImageDraw

from backline_art import theme
from backline_art.lettering import SCALE, palette
from backline_art.rock_star_legend import markers
from backline_art.rock_star_legend.geometry import Line, Point
from backline_art.rock_star_legend.markers import Marker
from backline_games.rock_star_legend.content import SEATS

SMOOTHING = 2
"""Pillow doesn't smooth edges, so shapes are drawn this many times too large and then reduced."""
FINE = SMOOTHING * SCALE
_HALF = 18
_SIZE = (2 * _HALF * FINE, 2 * _HALF * FINE)


def fine_pixels(line: Line, origin: Point = (0, 0)) -> list[tuple[int, int]]:
    return [(round((origin[0] + x) * FINE), round((origin[1] + y) * FINE)) for x, y in line]


def paste_marker(image: Image.Image, at: Point, marker: Marker) -> None:
    sprite = _sprite(marker)
    image.paste(sprite, _corner(at), sprite)


def highlight_marker(image: Image.Image, at: Point, marker: Marker | None) -> None:
    """Highlight a marker, on an image that is already `quantized`."""
    sprite, mask = _highlighted(marker)
    image.paste(sprite, _corner(at), mask)


def quantized(image: Image.Image, steps: int = 3) -> Image.Image:
    return image.quantize(palette=_colours(steps), dither=Image.Dither.NONE)


def _corner(at: Point) -> tuple[int, int]:
    return round((at[0] - _HALF) * SCALE), round((at[1] - _HALF) * SCALE)


@cache
def _sprite(marker: Marker) -> Image.Image:
    sprite = Image.new("RGBA", _SIZE)
    pen = ImageDraw.Draw(sprite)
    if marker.contested:
        pen.polygon(fine_pixels(markers.BURST, (_HALF, _HALF)), theme.ACCENT)
    if marker.owner is None:
        radius = (markers.FREE_RADIUS + 0.7) * FINE
        pen.circle((_HALF * FINE, _HALF * FINE), radius, theme.SURFACE, theme.INK, 6)
        return sprite.reduce(SMOOTHING)
    colour = theme.SEATS[marker.owner]
    for dx, dy in marker.counters:
        x, y = _HALF + dx, _HALF + dy
        if marker.band:
            pen.polygon(fine_pixels(markers.PICK, (x, y)), theme.INK)
            pen.line(fine_pixels((*markers.PICK, markers.PICK[0]), (x, y)), colour, 5)
        else:
            radius = (markers.FAN_RADIUS + 0.6) * FINE
            pen.circle((x * FINE, y * FINE), radius, colour, theme.INK, 5)
    baseline, ink = (x * FINE, (y + marker.baseline) * FINE), colour if marker.band else theme.INK
    pen.text(baseline, str(marker.owner + 1), ink, theme.font(13 * FINE), "ms")
    return sprite.reduce(SMOOTHING)


@cache
def _highlighted(marker: Marker | None) -> tuple[Image.Image, Image.Image]:
    """A yellow disc with a broken black rim, the marker on it, and their mask."""
    sprite = Image.new("RGBA", _SIZE)
    pen = ImageDraw.Draw(sprite)
    near, far = (_HALF - markers.REACH_RADIUS) * FINE, (_HALF + markers.REACH_RADIUS) * FINE
    pen.ellipse((near, near, far, far), theme.SPOT)
    for angle in range(0, 360, 36):
        pen.arc((near, near, far, far), angle, angle + 22, theme.INK, 6)
    sprite = sprite.reduce(SMOOTHING)
    mask = sprite.getchannel("A").convert("1", dither=Image.Dither.NONE)
    if marker:
        sprite.alpha_composite(_sprite(marker))
    return quantized(sprite.convert("RGB")), mask


@cache
def _colours(steps: int) -> Image.Image:
    grounds = (theme.SEA, theme.LAND)
    meeting = [
        *(
            (theme.INK, each)
            for each in (*grounds, *theme.SEATS[: SEATS[-1]], theme.SPOT, theme.ACCENT)
        ),
        *((theme.ROUTE, ground) for ground in grounds),
        (theme.MUTED, theme.SURFACE),
    ]
    return palette(meeting, steps)
