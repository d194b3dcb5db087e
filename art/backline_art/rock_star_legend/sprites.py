"""Cached parts of the PNG: letters, markers and the palette."""

from functools import cache, lru_cache

from PIL import Image, ImageColor, ImageDraw

from backline_art import theme
from backline_art.rock_star_legend import markers
from backline_art.rock_star_legend.geometry import Line, Point
from backline_art.rock_star_legend.markers import Marker

SCALE = 2
"""Pixels to a unit, so that the picture is sharp on a phone."""
SMOOTHING = 2
"""Pillow doesn't smooth edges, so shapes are drawn this many times too large and then reduced."""
FINE = SMOOTHING * SCALE
_HALF = 18
_SIZE = (2 * _HALF * FINE, 2 * _HALF * FINE)


def fine_pixels(line: Line, origin: Point = (0, 0)) -> list[tuple[int, int]]:
    return [(round((origin[0] + x) * FINE), round((origin[1] + y) * FINE)) for x, y in line]


def write_text(image: Image.Image, at: Point, text: str, size: float, colour: str) -> None:
    """From the left end of the baseline. Pasting cached letters is faster than drawing text."""
    x, ink = at[0], ImageColor.getrgb(colour)
    for letter in text:
        mask, left, top = _glyph(letter, size * SCALE)
        image.paste(ink, (round(x * SCALE) + left, round(at[1] * SCALE) + top), mask)
        x += theme.width(letter, size)


def paste_marker(image: Image.Image, at: Point, marker: Marker) -> None:
    sprite = _sprite(marker)
    image.paste(sprite, _corner(at), sprite)


def highlight_marker(image: Image.Image, at: Point, marker: Marker | None) -> None:
    """Highlight a marker, on an image that is already `quantized`."""
    sprite, mask = _highlighted(marker)
    image.paste(sprite, _corner(at), mask)


def quantized(image: Image.Image, steps: int = 3) -> Image.Image:
    """Few colours make a small file: our own, with some steps between those that meet."""
    return image.quantize(palette=_colours(steps), dither=Image.Dither.NONE)


def _corner(at: Point) -> tuple[int, int]:
    return round((at[0] - _HALF) * SCALE), round((at[1] - _HALF) * SCALE)


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: float) -> tuple[Image.Image, int, int]:
    font = theme.font(size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, "ls")
    return mask, left, top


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
        *((theme.INK, each) for each in (*grounds, *theme.SEATS, theme.SPOT, theme.ACCENT)),
        *((theme.ROUTE, ground) for ground in grounds),
        (theme.MUTED, theme.SURFACE),
    ]
    blends = {
        tuple(a + (b - a) * i // steps for a, b in zip(*map(ImageColor.getrgb, pair), strict=True))
        for pair in meeting
        for i in range(steps + 1)
    }
    colours = Image.new("P", (1, 1))
    colours.putpalette([level for blend in sorted(blends) for level in blend])
    return colours
