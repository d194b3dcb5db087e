"""The theme's colours and the poster font, for mail and pictures."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Final

from PIL import ImageFont

PAPER: Final = "#f6ecd9"
SURFACE: Final = "#fffaf0"
INK: Final = "#1d1517"
MUTED: Final = "#65554f"
RULE: Final = "#d9c8ab"

STAGE: Final = "#1d1517"
"""The masthead's ground. Text on it is `ON_STAGE` or `SPOT`."""
ON_STAGE: Final = "#fff3dc"
ACCENT: Final = "#c8280f"
"""The main button, with `ON_ACCENT` text."""
ON_ACCENT: Final = "#ffffff"
SPOT: Final = "#ffc933"
"""A highlight, with `INK` text."""
LINK: Final = "#ad1f09"

DARK: Final = {
    PAPER: "#191315",
    SURFACE: "#271e20",
    INK: "#f9eedb",
    MUTED: "#c2b0a3",
    RULE: "#483a3b",
    LINK: "#ffab8f",
}
"""What stands for each of these in the dark theme."""

SEA: Final = "#c6dedb"
LAND: Final = "#fbf3df"
ROUTE: Final = "#2c66a8"

SEATS: Final = (
    *("#ff8a70", "#6cb8ff", "#6fd08c", "#d7a2ff", "#c9ced6", "#ff9ecb"),
    *("#ffb340", "#4fd8e0", "#c4e04f", "#9a9cff", "#c9a27e", "#f26be0", "#a6f5d5"),
    *("#ff6482", "#fff08a", "#5fae9f", "#cfe6ff", "#a3a85a", "#ffd6c2", "#b58aa8"),
)
"""Grounds for `INK` text, in either theme. A seat's number always goes with its colour."""

BODY_FONT: Final = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
POSTER_FONT: Final = "'Barlow Condensed', 'Avenir Next Condensed', 'Arial Narrow', sans-serif"

_FILE = Path(__file__).with_name("data") / "poster.ttf"
_MEASURED_AT = 1000
# The few Latin letters that the font lacks, and a substitute for each.
_SUBSTITUTES = str.maketrans(
    dict(zip("ʻʼĔĕĬĲĸĿŉŎſ", [*"‘’EeI", "IJ", *"kL", "’n", *"Os"], strict=True))
)
_BEYOND_LATIN = re.compile(r"[^ -~¡-ſƠơƯưȘ-țẠ-ỹ–—‘’“”•…€]+")


@cache
def font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def width(text: str, size: float) -> float:
    return sum(map(_advance, text)) * size / _MEASURED_AT


def drawable(text: str) -> str:
    """Text without the scripts that the font lacks, which would be drawn as boxes."""
    text = unicodedata.normalize("NFC", text).translate(_SUBSTITUTES)
    return " ".join(_BEYOND_LATIN.sub(" ", text).split())


def shortened(text: str, size: float, room: float) -> str:
    if width(text, size) <= room:
        return text
    while text and width(f"{text}…", size) > room:
        text = text[:-1].rstrip()
    return f"{text}…"


@cache
def _advance(letter: str) -> float:
    return font(_MEASURED_AT).getlength(letter)
