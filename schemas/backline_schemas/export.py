"""The export of a finished match. Docstrings appear in the API's spec.

Hashes cover these fields as they stand, so any change to a sealed one needs a new version.
"""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from backline_games.game import Outcome
from backline_schemas.records.match import MadeBy, Restore
from backline_schemas.records.seat import SeatKind

FORMAT: Final = "backline-export"
VERSION: Final = 1


class ExportedSeat(Struct, frozen=True):
    """`entropy` is the randomness that the seat's player added. `name` is not sealed."""

    name: str
    kind: SeatKind
    entropy: str


class ExportedAnswer(Struct, frozen=True):
    """`sequence` counts the moves that the seat's players made themselves, and is 0 for others."""

    seat: int
    choice: str
    by: MadeBy
    sequence: int


class ExportedEvent(Struct, frozen=True):
    """`seats` are those who were shown it, or null for everyone."""

    seats: tuple[int, ...] | None
    details: dict[str, Any]


class ExportedTurn(Struct, frozen=True):
    """Turn 0 is the deal. Answers are in order of arrival: each seat's last one was played."""

    turn: int
    answers: tuple[ExportedAnswer, ...]
    events: tuple[ExportedEvent, ...]


class PartHash(Struct, frozen=True):
    """SHA-256 of one part of the export, written as JSON with sorted keys and no spaces."""

    part: str
    hash: str


class Seal(Struct, frozen=True):
    """The server's Ed25519 signature on `log_hash`, which is the hash of `parts`."""

    parts: tuple[PartHash, ...]
    log_hash: str
    public_key: str
    signature: str


class Restores(Struct, frozen=True):
    """Each time that the match went back to a backup. Signed with the seal's key."""

    restores: tuple[Restore, ...]
    signature: str


class Export(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A finished match, secrets and all, for `backline verify`."""

    format: Literal["backline-export"]
    version: int
    id: str
    game: str
    rules_versions: Annotated[
        tuple[int, ...], Meta(description="More than one if the rules changed during the match.")
    ]
    options: dict[str, str | int]
    content: Annotated[str, Meta(description="The card set or map, as TOML.")]
    commitment: Annotated[str, Meta(description="SHA-256 of `secret`, published at creation.")]
    secret: Annotated[str, Meta(description="The server's part of the seed.")]
    seed: Annotated[str, Meta(description="SHA-256 of `secret` and each `entropy`, a line each.")]
    seats: tuple[ExportedSeat, ...]
    turns: tuple[ExportedTurn, ...]
    outcome: Outcome
    seal: Seal
    restored: Restores | None = None
