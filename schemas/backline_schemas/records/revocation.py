"""The stored form of something done that a restore must not undo."""

from typing import Literal, TypeAlias

from backline_schemas.records.format import Format, Stored

Kind: TypeAlias = Literal[
    "person",
    "match",
    "season",
    "erase",
    "ban",
    "unban",
    "move",
    "delete-match",
    "hide",
    "reset",
    "reset-season",
]
"""The first three list, as `details`, the grants that such a record has lost."""


class Revocation(Stored, kw_only=True):
    id: str
    at: float
    kind: Kind
    subject: str
    """The id of a person, a match or a season."""
    details: tuple[str, ...] = ()
    address: str | None = None
    """The one that a person has moved to, until that is erased."""


REVOCATION = Format("revocation", Revocation)
