import re
from importlib.resources import files

import pytest
from PIL import ImageColor

from backline_art import theme as art_theme

CSS = (files("backline_art") / "static" / "theme.css").read_text()
LIGHT, DARK = (
    dict(re.findall(r"--([a-z-]+): (#\w{6})", block))
    for block in re.findall(r":root \{(.*?)\}", CSS, re.DOTALL)
)
TEXT_ON_GROUND = [
    *(
        (text, on)
        for text in ("ink", "muted", "link", "good", "bad")
        for on in ("paper", "surface")
    ),
    *((text, on) for text in ("ink", "muted") for on in ("sea", "land")),
    *[("on-stage", "stage"), ("spot", "stage"), ("on-accent", "accent"), ("black", "spot")],
    ("surface", "route"),
]


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        levels = (level / 255 for level in ImageColor.getrgb(colour))
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_mail_and_pages_share_one_palette():
    for name, colour in vars(art_theme).items():
        if name.isupper() and str(colour).startswith("#"):
            assert LIGHT[name.lower().replace("_", "-")] == colour
    assert tuple(re.findall(r"--seat: (#\w{6})", CSS)) == art_theme.SEATS
    assert art_theme.DARK.items() <= {(LIGHT[name], dark) for name, dark in DARK.items()}


@pytest.mark.parametrize("theme", [LIGHT, LIGHT | DARK], ids=["light", "dark"])
def test_text_has_enough_contrast(theme):
    assert [pair for pair in TEXT_ON_GROUND if contrast(*map(theme.get, pair)) < 4.5] == []
    assert min(contrast(theme["black"], seat) for seat in art_theme.SEATS) >= 4.5
