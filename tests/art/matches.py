"""Seeded matches that between them put every kind of question."""

from functools import cache
from importlib.resources import files

from backline_art.registry import ART
from backline_games import rock_star_legend, rockband_manager
from backline_games.testing.matches import recorded

STATIC = files("backline_art") / "static"
MANAGER, LEGEND = rockband_manager.GAME, rock_star_legend.GAME
SET_UPS = {
    "manager-3": (MANAGER, 3, {"pace": "classic"}, 1),
    "manager-6": (MANAGER, 6, {"pace": "classic"}, 2),
    "manager-express": (MANAGER, 4, {"pace": "express"}, 3),
    "legend-2": (LEGEND, 2, {"pace": "classic"}, 7),
    "legend-6": (LEGEND, 6, {"pace": "classic"}, 2),
    "legend-express": (LEGEND, 4, {"pace": "express"}, 3),
}


def asset(path):
    """What the server gives at a path under /art/."""
    if path.startswith("/art/games/"):
        return ART[path.removeprefix("/art/games/").removesuffix(".css")].stylesheet.encode()
    return (STATIC / path.removeprefix("/art/")).read_bytes()


@cache
def match(set_up):
    return recorded(*SET_UPS[set_up])
