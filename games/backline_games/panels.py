"""A view in plain words, which mail, pages and terminals lay out without knowing the game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """One thing on the table: its name, a short figure to set beside it, and a line about it."""

    name: str
    value: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Panel:
    """A titled list, narrow enough for a phone."""

    title: str
    rows: tuple[Row, ...]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """Half of a choice. `id` is what to type for it; `choice` is a whole one that it is part of."""

    id: str
    label: str
    choice: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class TwoLists:
    """A prompt's choices as two lists. A reply names one from each, as `example` does.

    A choice that has no second half is in `first` alone. `note` says which pairs go together.
    """

    first: tuple[Part, ...]
    second_title: str
    second: tuple[Part, ...]
    note: str
    example: str


@dataclass(frozen=True, slots=True)
class Glance:
    """What a mail shows of the table: how everyone stands, and what one question turns on.

    It must be enough to decide on without the prompt's help, which a player is shown only once.
    `pictured` is what the game's picture shows too, and is left out beside that.
    """

    panels: tuple[Panel, ...]
    pictured: tuple[Panel, ...] = ()
    lists: TwoLists | None = None
