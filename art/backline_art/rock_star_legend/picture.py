"""The map as a PNG, in three cached layers: one for a map, one for a position, one for a reader."""

import io
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from backline_art import theme
from backline_art.art import Picture
from backline_art.lettering import SCALE, write_text
from backline_art.rock_star_legend import markers, sprites
from backline_art.rock_star_legend.geometry import WIDTH
from backline_art.rock_star_legend.layout import Layout, lay_out
from backline_art.rock_star_legend.links import GATE_RADIUS
from backline_art.rock_star_legend.markers import Marker, describe_map
from backline_art.rock_star_legend.sprites import FINE, SMOOTHING, fine_pixels
from backline_games.game import Names
from backline_games.rock_star_legend.view import View

MAX_BYTES = 60_000
_SYMBOLS_HEIGHT = 34
_SYMBOLS = (
    (Marker(), "free", 10),
    (Marker(0, 1), "1 fan base", 50),
    (Marker(0, 2), "2 fan bases", 122),
    (Marker(0, 1, band=True), "band here", 202),
)
_REACH_SYMBOL = 280
_FADED = [level // 3 for level in range(256)]


def draw(view: View, names: Names) -> Picture:
    key = tuple(f"{names[band.seat]}: {'out' if band.out else band.fans}" for band in view.bands)
    reach = markers.in_reach(view)
    reachable = tuple(index for index, city in enumerate(view.cities) if city.id in reach)
    png, size = _for_reader(lay_out(view.cities), markers.markers(view), reachable)
    return Picture(png, describe_map(view, names), *size, key)


@lru_cache(maxsize=64)
def _for_reader(
    layout: Layout, position: tuple[Marker, ...], reachable: tuple[int, ...]
) -> tuple[bytes, tuple[int, int]]:
    marked = _shared(layout, position).copy()
    for index in reachable:
        sprites.highlight_marker(marked, layout.sites[index].at, position[index])
    for image in _smaller_versions(marked):
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=2)
        if png.tell() < MAX_BYTES:
            break
    return png.getvalue(), image.size


def _smaller_versions(image: Image.Image) -> Iterator[Image.Image]:
    """A crowded custom map gives up smooth edges, and then sharpness, to stay small."""
    yield image
    full = image.convert("RGB")
    yield sprites.quantized(full, steps=1)
    for share in (0.75, 0.6, 0.5):
        size = (round(full.width * share), round(full.height * share))
        yield sprites.quantized(full.resize(size, Image.Resampling.BOX), steps=1)


@lru_cache(maxsize=16)
def _shared(layout: Layout, position: tuple[Marker, ...]) -> Image.Image:
    image = _empty_map(layout).copy()
    for site, marker in zip(layout.sites, position, strict=True):
        sprites.paste_marker(image, site.at, marker)
    shared = sprites.quantized(image)
    sprites.highlight_marker(shared, (_REACH_SYMBOL, layout.height + _SYMBOLS_HEIGHT / 2), None)
    return shared


@lru_cache(maxsize=6)
def _empty_map(layout: Layout) -> Image.Image:
    """Land, links and labels, with the key to the symbols underneath."""
    size = (WIDTH * SCALE, (layout.height + _SYMBOLS_HEIGHT) * SCALE)
    image = Image.new("RGB", size, theme.SURFACE)
    image.paste(_land_and_links(layout))
    for site in layout.sites:
        for words, colour in ((site.label.name, theme.INK), (site.label.genre, theme.MUTED)):
            write_text(image, words.at, words.text, words.size, colour)
    for gate in layout.gates:
        left = gate.at[0] - theme.width(gate.letter, 11) / 2
        write_text(image, (left, gate.at[1] + 3.2), gate.letter, 11, theme.SURFACE)
    y = layout.height + _SYMBOLS_HEIGHT / 2
    for marker, meaning, x in _SYMBOLS:
        sprites.paste_marker(image, (x, y), marker)
        write_text(image, (x + (13 if marker.fans else 8), y + 4), meaning, 12, theme.MUTED)
    write_text(image, (_REACH_SYMBOL + 17, y + 4), "you can go", 12, theme.MUTED)
    return image


def _land_and_links(layout: Layout) -> Image.Image:
    image = Image.new("RGB", (WIDTH * SCALE, layout.height * SCALE), theme.SEA)
    pen = ImageDraw.Draw(image)
    for coast in layout.coasts:
        pen.polygon([(x * SCALE, y * SCALE) for x, y in coast], theme.LAND)
    image.paste(theme.ROUTE, mask=_links(layout))
    for site in layout.sites:
        pen.line([(x * SCALE, y * SCALE) for x, y in site.stem], theme.INK, 2)
    return image


def _links(layout: Layout) -> Image.Image:
    mask = Image.new("L", (WIDTH * FINE, layout.height * FINE))
    pen = ImageDraw.Draw(mask)
    for link in layout.links:
        for line in link.lines:
            pen.line(fine_pixels(line), 255, 6)
    # A link fades where it passes under words.
    for site in layout.sites:
        for words in (site.label.name, site.label.genre):
            start, end = fine_pixels(((-1, -0.8 * words.size), (words.width + 1, 1.5)), words.at)
            mask.paste(mask.crop((*start, *end)).point(_FADED), start)
    for gate in layout.gates:
        pen.circle(fine_pixels((gate.at,))[0], GATE_RADIUS * FINE, 255)
    return mask.reduce(SMOOTHING)
