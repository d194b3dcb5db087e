"""Each game's art by the game's id, built in or installed, and its picture for mail."""

import threading

from backline_art import rock_star_legend, rockband_manager
from backline_art.art import Art, Picture
from backline_games.game import Names
from backline_games.plugins import load_plugins

# Pillow's fonts are cached, and are not safe to share between threads.
_DRAWING = threading.Lock()


def _identify(game_id: str, art: object) -> str:
    if not isinstance(art, Art):
        raise TypeError(f"expected an Art, not {type(art).__name__}")
    return game_id


ART = {"rockband-manager": rockband_manager.ART, "rock-star-legend": rock_star_legend.ART}
_PLUGINS, PLUGIN_FAULTS = load_plugins("backline.art", _identify, ART)
ART.update(_PLUGINS)


def draw_picture(game_id: str, view: object, names: Names) -> Picture | None:
    """None for a game with no picture. Safe to call from several threads."""
    art = ART.get(game_id)
    with _DRAWING:
        return art.picture(view, names) if art and art.picture else None
