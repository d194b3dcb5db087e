"""A game's board as a picture, for mail."""

import threading
from dataclasses import dataclass

from backline_art.rock_star_legend import picture, words
from backline_games.game import Names
from backline_games.rock_star_legend.view import View

_DRAWING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Picture:
    """`width` and `height` are the PNG's own. It reads well shown at half that size or more."""

    png: bytes
    alt: str
    width: int
    height: int


def draw_picture(game_id: str, view: object, names: Names) -> Picture | None:
    """None for a game with no picture. Safe to call from several threads.

    What all readers of a position share is drawn once in a process, and their own marks added.
    """
    if game_id != "rock-star-legend" or not isinstance(view, View):
        return None
    with _DRAWING:
        png, size = picture.draw(view, names)
    return Picture(png, words.describe(view, names), *size)
