"""The conformance and secrecy suites, for any game's own tests. Checks raise `AssertionError`."""

from typing import Any

from backline_games.game import Game
from backline_games.testing.conformance import CONFORMANCE
from backline_games.testing.matches import Kit, final_state, play, recorded, set_ups
from backline_games.testing.secrecy import SECRECY
from backline_games.validation import validate

__all__ = [
    "CONFORMANCE",
    "SECRECY",
    "Kit",
    "check_game",
    "final_state",
    "play",
    "recorded",
    "set_ups",
]


def check_game(game: Game[Any, Any, Any], kit: Kit) -> None:
    """Play a match of every set-up and check it. The secrecy suite runs if `kit` can redraw."""
    validate(game)
    for seed, (seats, options) in enumerate(set_ups(game)):
        try:
            match = recorded(game, seats, options, seed, kit)
            for check in CONFORMANCE + (SECRECY if kit.redraw else ()):
                try:
                    check(match)
                except Exception as error:
                    error.add_note(f"This check failed: {check.__name__.replace('_', ' ')}.")
                    raise
        except Exception as error:
            error.add_note(f"{game.id}, {seats} seats, options {options}, seed {seed}")
            raise
