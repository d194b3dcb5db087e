"""Words in the poster font, and few colours, for the pictures in mail."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw

from backline_art import theme

# Otherwise Pillow imports its file formats while the first mail waits.
Image.preinit()

SCALE = 2
"""Pixels to a unit, so that a picture is sharp on a phone."""


def write_text(
    image: Image.Image, at: tuple[float, float], text: str, size: float, colour: str
) -> None:
    """From the left end of the baseline. Pasting cached letters is faster than drawing text."""
    x, ink = at[0], ImageColor.getrgb(colour)
    for letter in text:
        mask, left, top = _glyph(letter, size * SCALE)
        image.paste(ink, (round(x * SCALE) + left, round(at[1] * SCALE) + top), mask)
        x += theme.width(letter, size)


def palette(meeting: Iterable[tuple[str, str]], steps: int) -> Image.Image:
    """Few colours make a small file: our own, with some steps between each pair that meet."""
    blends = {
        tuple(a + (b - a) * i // steps for a, b in zip(*map(ImageColor.getrgb, pair), strict=True))
        for pair in meeting
        for i in range(steps + 1)
    }
    colours = Image.new("P", (1, 1))
    colours.putpalette([level for blend in sorted(blends) for level in blend])
    return colours


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: float) -> tuple[Image.Image, int, int]:
    font = theme.font(size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, "ls")
    return mask, left, top
