"""The table as a PNG: rows of cached cards, with the reader's band and envelopes below."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from backline_art import theme
from backline_art.art import Picture
from backline_art.lettering import SCALE, palette, write_text
from backline_games.game import Names
from backline_games.rockband_manager.cards import (
    CHARACTERISTICS,
    INSTRUMENTS,
    CardType,
    Instrument,
    dollars,
)
from backline_games.rockband_manager.content import SEATS
from backline_games.rockband_manager.panels import figures
from backline_games.rockband_manager.view import EnvelopeView, RockstarView, SpotView, View
from backline_games.words import listed

WIDTH = 360
_MARGIN, _GAP, _HEADING = 4, 3, 19
_CARD, _ENVELOPE = (68, 76), (36, 34)
_STRIP = 17
_HUES: dict[str, str] = {
    CardType.CONCERT: "#ff9b7d",
    CardType.ALBUM: "#7fd3dc",
    CardType.OPPORTUNITY: "#ffd55c",
    Instrument.VOCALS: "#ff9ecb",
    Instrument.GUITAR: "#ffab5e",
    Instrument.BASS: "#93c4ff",
    Instrument.DRUMS: "#a5dd7f",
    Instrument.KEYBOARD: "#d3b0ff",
}


@dataclass(frozen=True, slots=True)
class _Row:
    heading: str
    tiles: list[Image.Image]
    alt: str


def draw(view: View, names: Names) -> Picture:
    rows = [row for row in _rows(view, names) if row.tiles]
    heights = [(_HEADING * bool(row.heading) + _GAP) * SCALE + row.tiles[0].height for row in rows]
    size = (WIDTH * SCALE, sum(heights) + _MARGIN * SCALE)
    image = _quantized(_blank((1, 1))).resize(size, Image.Resampling.NEAREST)
    bottom = 0
    for row, height in zip(rows, heights, strict=True):
        if row.heading:
            image.paste(_heading(row.heading), (0, bottom))
        bottom += height
        for place, tile in enumerate(row.tiles):
            left = _MARGIN * SCALE + place * (tile.width + _GAP * SCALE)
            image.paste(tile, (left, bottom - tile.height))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=2)
    key = tuple(names) if any(spot.guitars for spot in view.spots()) else ()
    return Picture(png.getvalue(), " ".join(row.alt for row in rows), *image.size, key)


def _rows(view: View, names: Names) -> Iterator[_Row]:
    offered = view.auction.rockstar if view.auction else None
    tiles = [_rockstar(each, "auction" if each == offered else "") for each in view.face_up]
    yield _Row("Face up", tiles, f"Face up: {'; '.join(map(_described, view.face_up))}.")
    for row in view.rows:
        cards = "; ".join(_described_spot(spot, names) for spot in row.spots)
        heading = "Career cards" if row is view.rows[0] else ""
        yield _Row(heading, list(map(_career_card, row.spots)), f"{cards}.")
    if own := view.own:
        band = {each.instrument: each for each in view.bands[own.seat].rockstars}
        tiles = [
            _rockstar(band[each], _status(band[each])) if each in band else _vacancy(each)
            for each in INSTRUMENTS
        ]
        line_up = "; ".join(f"{_described(r)} {_status(r)}".strip() for r in band.values())
        figures_mean = "/".join(CHARACTERISTICS.values())
        yield _Row("Your band", tiles, f"Your band ({figures_mean}): {line_up or 'nobody yet'}.")
        worths = listed(dollars(each.worth) for each in own.envelopes)
        heading = "Your envelopes, and their Decibels if kept"
        yield _Row(heading, list(map(_envelope, own.envelopes)), f"Your envelopes: {worths}.")


def _status(rockstar: RockstarView) -> str:
    return "playing" if rockstar.active else "used" if rockstar.used else ""


def _described(rockstar: RockstarView) -> str:
    return f"{rockstar.name}, {rockstar.instrument} {figures(rockstar)}"


def _described_spot(spot: SpotView, names: Names) -> str:
    picked = f", picked by {listed(names[seat] for seat in spot.guitars)}" if spot.guitars else ""
    return f"{spot.id.upper()} {spot.card.label}{picked}"


@lru_cache(maxsize=256)
def _career_card(spot: SpotView) -> Image.Image:
    card, (width, height) = spot.card, _CARD
    image = _card(_HUES[card.type], card.type.title(), spot.id.upper())
    _write_name(image, card.name, theme.INK)
    if card.value:
        _write_right(image, (width - 5, height - 6), str(card.value), 26, theme.INK)
    pen, room = ImageDraw.Draw(image), width - (44 if card.value else 22)
    for place, seat in enumerate(spot.guitars):
        x = 4 + place * min(15, room / max(1, len(spot.guitars) - 1))
        box = [SCALE * each for each in (x, height - 21, x + 14, height - 5)]
        pen.rectangle(box, theme.SEATS[seat], theme.INK, SCALE)
        write_text(image, (x + 4.5, height - 8), str(seat + 1), 13, theme.INK)
    return _quantized(image)


@lru_cache(maxsize=256)
def _rockstar(rockstar: RockstarView, status: str) -> Image.Image:
    (width, height), resting = _CARD, status == "used"
    ink = theme.MUTED if resting else theme.INK
    hue = theme.RULE if resting else _HUES[rockstar.instrument]
    ground = theme.PAPER if resting else theme.SPOT if status else theme.SURFACE
    image = _card(hue, rockstar.instrument.title(), status, ground)
    _write_name(image, rockstar.name, ink)
    pen, step = ImageDraw.Draw(image), (width - 4) / len(CardType)
    for place, card_type in enumerate(CardType):
        x = 2 + place * step
        box = [SCALE * each for each in (x + 1, height - 22, x + step - 1, height - 4)]
        pen.rectangle(box, theme.RULE if resting else _HUES[card_type])
        write_text(image, (x + 3, height - 8), CHARACTERISTICS[card_type][0], 11, ink)
        _write_right(image, (x + step - 3, height - 7), str(rockstar.reach(card_type)), 17, ink)
    return _quantized(image)


@cache
def _vacancy(instrument: Instrument) -> Image.Image:
    image = _outlined(_CARD, theme.PAPER, theme.RULE)
    write_text(image, (5, _CARD[1] / 2 + 4), f"No {instrument}", 13, theme.MUTED)
    return _quantized(image)


@cache
def _envelope(envelope: EnvelopeView) -> Image.Image:
    image, worth = _outlined(_ENVELOPE, theme.SURFACE, theme.INK), dollars(envelope.worth)
    size = min(13, 13 * (_ENVELOPE[0] - 4) / theme.width(worth, 13))
    for text, height, baseline in ((worth, size, 15), (f"{envelope.decibels} dB", 11, 28)):
        left = (_ENVELOPE[0] - theme.width(text, height)) / 2
        write_text(image, (left, baseline), text, height, theme.INK)
    return _quantized(image)


@cache
def _heading(text: str) -> Image.Image:
    image = _blank((WIDTH, _HEADING))
    write_text(image, (_MARGIN, _HEADING - 2), text, 14, theme.INK)
    return _quantized(image)


def _card(hue: str, kind: str, corner: str, ground: str = theme.SURFACE) -> Image.Image:
    image = _outlined(_CARD, ground, theme.INK)
    box = (0, 0, image.width - 1, _STRIP * SCALE)
    ImageDraw.Draw(image).rounded_rectangle(
        box, 4 * SCALE, hue, theme.INK, SCALE, corners=(True, True, False, False)
    )
    size = min(12, 12 * (_CARD[0] - 12) / theme.width(kind + corner, 12))
    write_text(image, (3.5, _STRIP - 4), kind, round(size * 2) / 2, theme.INK)
    _write_right(image, (_CARD[0] - 3.5, _STRIP - 4), corner, round(size * 2) / 2, theme.INK)
    return image


def _write_name(image: Image.Image, name: str, ink: str) -> None:
    """On two lines at most."""
    room, words = _CARD[0] - 7, theme.drawable(name).split()
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(len(words), 0, -1)]
    fitting = (
        (size, lines)
        for size in (14, 12)
        for lines in splits
        if all(theme.width(line, size) <= room for line in lines)
    )
    size, lines = next(fitting, (12, splits[-1] if splits else ("", "")))
    for number, line in enumerate(lines):
        text = theme.shortened(line, size, room)
        write_text(image, (4, _STRIP + 15 + 14 * number), text, size, ink)


def _write_right(
    image: Image.Image, end: tuple[float, float], text: str, size: float, ink: str
) -> None:
    write_text(image, (end[0] - theme.width(text, size), end[1]), text, size, ink)


def _outlined(size: tuple[int, int], ground: str, line: str) -> Image.Image:
    image = _blank(size)
    box = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, 4 * SCALE, ground, line, SCALE)
    return image


def _blank(size: tuple[int, int]) -> Image.Image:
    return Image.new("RGB", (size[0] * SCALE, size[1] * SCALE), theme.PAPER)


def _quantized(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_colours(), dither=Image.Dither.NONE)


@cache
def _colours() -> Image.Image:
    seats = theme.SEATS[: SEATS[-1]]
    grounds = (theme.PAPER, theme.SURFACE, theme.SPOT, theme.RULE, *_HUES.values(), *seats)
    faint = [(theme.MUTED, theme.PAPER), (theme.MUTED, theme.RULE)]
    return palette([*((theme.INK, ground) for ground in grounds), *faint], 3)
