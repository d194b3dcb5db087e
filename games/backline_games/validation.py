"""Checks of a `Game` that need no match. `backline_games.testing` has those that do."""

import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import msgspec

from backline_games.game import Game

ID = re.compile(r"[a-z0-9-]{1,64}")
MAX_SEATS = 20
# The kinds of the host's own events, which share a match's journal with the game's facts.
HOST_KINDS = frozenset(
    {"band-named", "deadline-extended", "match-abandoned", "match-finished", "match-paused"}
    | {"match-resumed", "played-for-you", "resigned", "said", "seat-declined", "seat-minded"}
    | {"name-reset", "seat-taken", "seat-taken-back", "substituted", "vacation-taken"}
    | {"order-lapsed"}
)


def validate(game: object) -> None:
    """Raise if the host could not run this game, or describe it in the API's spec."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}")
    versions = (game, *game.earlier_rules)
    if len({each.rules_version for each in versions if each.id == game.id}) < len(versions):
        raise ValueError("each of earlier_rules needs the game's id and its own rules_version")
    if faults := [fault for each in versions for fault in _faults(each)]:
        raise ValueError("; ".join(faults))


def _faults(game: Game[Any, Any, Any]) -> Iterator[str]:
    occasions = game.orders.kinds if game.orders else ()
    for what, names in (
        ("id", [game.id]),
        ("option", [option.name.replace("_", "-") for option in game.options]),
        ("fact kind", [each.kind for each in game.fact_types]),
        ("details kind", [each.kind for each in game.details_types]),
        ("order kind", [each.kind for each in occasions]),
    ):
        for name in dict.fromkeys(names):
            if not ID.fullmatch(name) or names.count(name) > 1:
                yield f"the {what} {name!r} must be unique and match {ID.pattern}"
    for kind in sorted(HOST_KINDS.intersection(each.kind for each in game.fact_types)):
        yield f"the fact kind {kind!r} is reserved for the host"
    if not (
        game.seats and game.seats.step == 1 and 1 <= game.seats[0] <= game.seats[-1] <= MAX_SEATS
    ):
        yield f"seats must be an unbroken range within 1 to {MAX_SEATS}"
    for option in game.options:
        if option.default not in option.allowed:
            yield f"the option {option.name!r} doesn't allow its own default"
    if not game.content_seats(game.read_content(game.content_text)):
        yield "the built-in content is enough for no number of seats"
    # The API adds a tag to each of these types.
    tags: dict[Any, str] = {game.view_type: "game"} | dict.fromkeys(
        game.fact_types + game.details_types, "kind"
    )
    for tagged, tag in tags.items():
        if tag in (each.name for each in fields(tagged)):
            yield f"{tagged.__name__} can't have a field named {tag!r}"
    # Raises for a field that JSON can't hold.
    msgspec.json.schema_components([game.state_type, *tags, *occasions])
