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
