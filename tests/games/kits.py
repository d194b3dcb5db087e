"""What the conformance and secrecy suites need to know about each built-in game, by its id."""

from dataclasses import replace
from functools import partial

from tests.games.rock_star_legend import kit as rock_star_legend
from tests.games.rock_star_legend.table import BOX
from tests.games.rockband_manager import kit as rockband_manager

KITS = {
    "rockband-manager": rockband_manager.KIT,
    "rock-star-legend": replace(
        rock_star_legend.KIT,
        check_invariants=partial(rock_star_legend.check_invariants, deck=BOX.deck),
    ),
}
