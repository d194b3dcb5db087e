"""The stored form of a seat's orders."""

from typing import Any

from msgspec import Struct


class StoredOrder(Struct, kw_only=True, omit_defaults=True):
    """`kind` and `occasion` are the game's own: what the order answers, and its premise."""

    id: str
    kind: str
    occasion: dict[str, Any]
    choice: str
    label: str
    """The choice as its player saw it, naming no player. It is only ever shown."""
    title: str
    """Names the occasion and nothing secret. It is only ever shown."""
    at: float
    turn: int
    plays_from: int
    """The first turn that it may answer."""
    key: str = ""
    """Of the sitting that gave it."""
    secret: bool = False
    """Its question shows another answer, so only those who may read the order are shown it."""


class Sitting(Struct, omit_defaults=True):
    """A player's latest visit. Only a caller who knows `key` may build on its move."""

    key: str = ""
    at: float = 0
    """When the player last acted in it; 0 once the table has moved on without them."""
    first: bool = False
    by_reply: bool = False
    count: int = 0
    """How many questions asked ahead it has answered or put off."""
    move: tuple[int, str] | None = None
    """The turn and choice of its last move."""


class OldPlan(Struct, omit_defaults=True):
    """What an earlier release stored. It takes the game's state to turn it into orders."""

    entries: dict[str, tuple[str, ...]] = {}
    answered: tuple[str, ...] = ()
    """The ids of the questions asked ahead that were answered or put off."""


class SeatOrders(Struct, omit_defaults=True):
    given: list[StoredOrder] = []
    """The last word on each occasion, oldest first."""
    asks_ahead: bool = True
    declined: tuple[str, ...] = ()
    """The kinds of occasion that the player doesn't want to be asked ahead."""
    sitting: Sitting | None = None
    old_plan: OldPlan | None = None
