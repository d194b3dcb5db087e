"""The games that this server hosts."""

from typing import Any

from backline_games import rock_star_legend, rockband_manager
from backline_games.game import Game

GAMES: dict[str, Game[Any, Any, Any]] = {
    game.id: game for game in (rockband_manager.GAME, rock_star_legend.GAME)
}
