"""The map as a PNG, in three layers: one for a map, one for a position, one for a reader."""

import io
from functools import cache, lru_cache
from typing import TypeAlias

from PIL import Image, ImageColor, ImageDraw

from backline_art import lettering, palette
from backline_art.rock_star_legend import markers
from backline_art.rock_star_legend.geometry import WIDTH, Line, Point
from backline_art.rock_star_legend.layout import Layout, lay_out
from backline_art.rock_star_legend.links import GATE_RADIUS
from backline_art.rock_star_legend.markers import Marker
from backline_games.game import Names
from backline_games.rock_star_legend.view import View

Players: TypeAlias = tuple[tuple[int, str, str], ...]
"""For the key: each seat, its name and its score."""

SCALE = 2
"""Pixels to a unit, so that the picture is sharp on a phone."""
_FINE = 2 * SCALE
"""Pillow doesn't smooth edges, so shapes are drawn this large and then reduced."""
_SPRITE = 18
_KEY_ROW = 22
_KEY_COLUMNS = 3
_SYMBOLS = (
    (Marker(), "free", 10),
    (Marker(0, 1), "1 fan base", 50),
    (Marker(0, 2), "2 fan bases", 122),
    (Marker(0, 1, band=True), "band here", 200),
)
_REACH_IN_KEY = 277


def draw(view: View, names: Names) -> tuple[bytes, tuple[int, int]]:
    """The PNG and its size. Not for two threads at once: they would share fonts."""
    layout, reach = lay_out(view.cities), markers.in_reach(view)
    players = tuple(
        (band.seat, names[band.seat], "out" if band.out else str(band.fans)) for band in view.bands
    )
    rings = tuple(
        site.at for city, site in zip(view.cities, layout.sites, strict=True) if city.id in reach
    )
    return _for_reader(layout, markers.markers(view), players, rings)


@lru_cache(maxsize=64)
def _for_reader(
    layout: Layout, position: tuple[Marker, ...], players: Players, rings: Line
) -> tuple[bytes, tuple[int, int]]:
    image = _shared(layout, position, players).copy()
    for point in rings:
        _stamp_ring(image, point)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=4)
    return png.getvalue(), image.size


@lru_cache(maxsize=16)
def _shared(layout: Layout, position: tuple[Marker, ...], players: Players) -> Image.Image:
    rows = -(-len(players) // _KEY_COLUMNS)
    height = layout.height + 36 + rows * _KEY_ROW
    image = Image.new("RGB", (WIDTH * SCALE, height * SCALE), palette.SURFACE)
    image.paste(_empty_map(layout))
    for site, marker in zip(layout.sites, position, strict=True):
        _stamp(image, site.at, marker)
    column = WIDTH / _KEY_COLUMNS
    for index, (seat, name, score) in enumerate(players):
        x, y = index % _KEY_COLUMNS * column, layout.height + 45 + index // _KEY_COLUMNS * _KEY_ROW
        _stamp(image, (x + 12, y), Marker(seat, 1))
        name = lettering.shortened(lettering.drawable(name) or f"Seat {seat + 1}", 13, column - 48)
        _write(image, (x + 24, y + 4.5), f"{name}: {score}", 13, palette.INK)
    shared = _in_our_colours(image)
    _stamp_ring(shared, (_REACH_IN_KEY, layout.height + 17))
    return shared


@lru_cache(maxsize=6)
def _empty_map(layout: Layout) -> Image.Image:
    """Land, links and labels, with the key to the symbols underneath."""
    image = Image.new("RGB", (WIDTH * SCALE, (layout.height + 34) * SCALE), palette.SURFACE)
    image.paste(_land_and_links(layout))
    for site in layout.sites:
        for words, colour in ((site.label.name, palette.INK), (site.label.genre, palette.MUTED)):
            _write(image, words.at, words.text, words.size, colour)
    for gate in layout.gates:
        x, y = gate.at
        _write(image, (x, y + 3.2), gate.letter, 11, palette.SURFACE, "ms")
    y = layout.height + 17
    for marker, meaning, x in _SYMBOLS:
        _stamp(image, (x, y), marker)
        _write(image, (x + (12 if marker.fans else 8), y + 4), meaning, 12, palette.MUTED)
    _write(image, (_REACH_IN_KEY + 18, y + 4), "you can go", 12, palette.MUTED)
    return image


def _land_and_links(layout: Layout) -> Image.Image:
    image = Image.new("RGB", (WIDTH * _FINE, layout.height * _FINE), palette.SEA)
    pen = ImageDraw.Draw(image)
    for coast in layout.coasts:
        pen.polygon(_fine(coast), palette.LAND)
        pen.line(_fine((*coast, coast[0])), palette.COAST, 3)
    for link in layout.links:
        for line in link.lines:
            pen.line(_fine(line), palette.ROUTE, 6)
    # A link fades where it passes under words.
    for site in layout.sites:
        for words in (site.label.name, site.label.genre):
            x, y = words.at
            corners = _fine(((x - 1, y - words.size * 0.8), (x + words.width + 1, y + 1.5)))
            area = (*corners[0], *corners[1])
            image.paste(image.crop(area).point(_FADED), area)
    for gate in layout.gates:
        pen.circle(_fine((gate.at,))[0], GATE_RADIUS * _FINE, palette.ROUTE)
    return image.reduce(_FINE // SCALE)


_FADED = [max(level, floor) for floor in ImageColor.getrgb(palette.COAST) for level in range(256)]


def _fine(line: Line) -> list[tuple[int, int]]:
    return [(round(x * _FINE), round(y * _FINE)) for x, y in line]


def _write(
    image: Image.Image, at: Point, text: str, size: float, colour: str, anchor: str = "ls"
) -> None:
    """Letter by letter: setting each one once is several times faster than setting each word."""
    x = at[0] - (lettering.width(text, size) / 2 if anchor == "ms" else 0)
    for letter in text:
        mask, left, top = _glyph(letter, size * SCALE)
        image.paste(colour, (round(x * SCALE) + left, round(at[1] * SCALE) + top), mask)
        x += lettering.width(letter, size)


@cache
def _glyph(letter: str, size: float) -> tuple[Image.Image, int, int]:
    font = lettering.font(size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, "ls")
    return mask, left, top


def _corner(at: Point) -> tuple[int, int]:
    return round((at[0] - _SPRITE) * SCALE), round((at[1] - _SPRITE) * SCALE)


def _stamp(image: Image.Image, at: Point, marker: Marker) -> None:
    sprite = _sprite(marker)
    image.paste(sprite, _corner(at), sprite)


@cache
def _sprite(marker: Marker) -> Image.Image:
    sprite = Image.new("RGBA", (2 * _SPRITE * _FINE,) * 2)
    pen = ImageDraw.Draw(sprite)

    def moved(shape: Line, by: Point = (0, 0)) -> list[tuple[int, int]]:
        return _fine(tuple((_SPRITE + x + by[0], _SPRITE + y + by[1]) for x, y in shape))

    if marker.contested:
        pen.polygon(moved(markers.BURST), palette.ACCENT)
    if marker.owner is None:
        radius = (markers.FREE_RADIUS + 0.7) * _FINE
        pen.circle(moved(((0, 0),))[0], radius, palette.SURFACE, palette.INK, 6)
        return sprite.reduce(_FINE // SCALE)
    colour = palette.SEATS[marker.owner]
    for offset in marker.counters:
        centre = moved((offset,))[0]
        if marker.band:
            pen.polygon(moved(markers.PICK, offset), palette.INK)
            pen.line(moved((*markers.PICK, markers.PICK[0]), offset), colour, 4)
        else:
            pen.circle(centre, (markers.FAN_RADIUS + 0.6) * _FINE, colour, palette.INK, 5)
    baseline = (centre[0], centre[1] + (3.4 if marker.band else 4.5) * _FINE)
    number = str(marker.owner + 1)
    pen.text(
        baseline, number, colour if marker.band else palette.INK, lettering.font(13 * _FINE), "ms"
    )
    return sprite.reduce(_FINE // SCALE)


def _stamp_ring(image: Image.Image, at: Point) -> None:
    ring, mask = _ring()
    image.paste(ring, _corner(at), mask)


@cache
def _ring() -> tuple[Image.Image, Image.Image]:
    """A yellow ring with a broken black rim, and its mask."""
    size, centre = (2 * _SPRITE * _FINE,) * 2, _SPRITE * _FINE
    radius = (markers.REACH_RADIUS - 0.5) * _FINE
    ring, mask = Image.new("RGB", size, palette.SPOT), Image.new("L", size)
    rim = (centre - radius, centre - radius, centre + radius, centre + radius)
    for angle in range(0, 360, 36):
        ImageDraw.Draw(ring).arc(rim, angle, angle + 22, palette.INK, 7)
    ImageDraw.Draw(mask).ellipse(rim, outline=255, width=14)
    solid = mask.reduce(_FINE // SCALE).convert("1", dither=Image.Dither.NONE)
    return _in_our_colours(ring.reduce(_FINE // SCALE)), solid


def _in_our_colours(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_colours(), dither=Image.Dither.NONE)


@cache
def _colours() -> Image.Image:
    """Few colours make a small file: our own, and a few steps between those that meet."""
    grounds = (palette.SEA, palette.LAND, palette.SURFACE)
    meeting = [
        *((palette.INK, other) for other in (*grounds, *palette.SEATS, palette.SPOT)),
        *((line, ground) for line in (palette.ROUTE, palette.ACCENT) for ground in grounds[:2]),
        (palette.MUTED, palette.LAND),
        (palette.COAST, palette.COAST),
    ]
    blends = {
        tuple(a + (b - a) * step // 3 for a, b in zip(*map(ImageColor.getrgb, pair), strict=True))
        for pair in meeting
        for step in range(4)
    }
    colours = Image.new("P", (1, 1))
    colours.putpalette([level for blend in sorted(blends) for level in blend])
    return colours
