"""The games that this server hosts, and loading the games and art that other packages add."""

from collections import defaultdict
from collections.abc import Callable, Collection
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from backline_games import rock_star_legend, rockband_manager
from backline_games.game import Game
from backline_games.validation import validate


def load_plugins(
    group: str, identify: Callable[[str, Any], str], built_in: Collection[str]
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The usable plug-ins by game id, and one line for each that is left out.

    `identify` takes an entry point's name and object. It returns the game's id, or raises.
    """
    claims: dict[str, list[tuple[EntryPoint, Any]]] = defaultdict(list)
    faults = []
    for entry in sorted(entry_points(group=group), key=_label):
        try:
            plugin = entry.load()
            claims[identify(entry.name, plugin)].append((entry, plugin))
        except (Exception, SystemExit) as error:
            faults.append((entry, " ".join(f"{type(error).__name__}: {error}".split())))
    loaded = {}
    for game_id, claimants in claims.items():
        if game_id in built_in:
            faults += [(e, f"it duplicates the built-in game {game_id!r}") for e, _ in claimants]
        elif len(claimants) > 1:
            # Picking one could continue a match under another package's rules.
            faults += [(e, f"{game_id!r} is a duplicate game id") for e, _ in claimants]
        else:
            loaded[game_id] = claimants[0][1]
    return loaded, tuple(f"The {group} plug-in {_label(e)} is left out: {why}" for e, why in faults)


def _label(entry: EntryPoint) -> str:
    package = entry.dist.name if entry.dist else "an unknown package"
    return f"'{entry.name} = {entry.value}' of {package}"


def _identify(name: str, game: Game[Any, Any, Any]) -> str:
    validate(game)
    return game.id


BUILT_IN: dict[str, Game[Any, Any, Any]] = {
    game.id: game for game in (rockband_manager.GAME, rock_star_legend.GAME)
}
# Set before plug-ins load, in case one imports it.
GAMES = dict(BUILT_IN)
_PLUGINS, PLUGIN_FAULTS = load_plugins("backline.games", _identify, BUILT_IN)
GAMES.update(_PLUGINS)
