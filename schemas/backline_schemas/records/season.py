"""The stored form of a season. It holds each table's result, so it outlives its matches."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from backline_schemas.records.format import Format, Stored
from backline_schemas.records.hooks import Chat
from backline_schemas.records.invitations import Invitation
from backline_schemas.records.seat import SeatKind

SeasonStatus: TypeAlias = Literal["inviting", "active", "finished", "abandoned"]
MemberStatus: TypeAlias = Literal["invited", "declined", "playing", "withdrawn", "removed"]

MAX_MEMBERS = 200


class Member(Struct, kw_only=True, omit_defaults=True):
    """Members are never taken off the list, so a member's number is their place in it."""

    name: str
    kind: SeatKind
    status: MemberStatus
    address: str | None = None
    bot: str | None = None
    band: str | None = None
    time_zone: str | None = None
    name_locked: bool = False
    """The name was reset, and the member can't give another."""
    barred: bool = False
    """They were taken out before the end, and so can't win."""
    same_as: int | None = None
    """Their other membership, which kept the address. This one's name is erased with it."""
    invitation: Invitation | None = None
    replied: tuple[int, str] | None = None
    """When their newest reply by mail was written, and its fingerprint."""
    key: str
    """Random, and part of the member's token. A new one revokes that."""


class Finish(Struct, frozen=True, array_like=True):
    """How one seat ended. A seat is `forfeited` if its player left it to someone else."""

    rank: int
    won: bool
    forfeited: bool


class Table(Struct, omit_defaults=True):
    """`members` and `result` are in seat order. None is a bot that only makes up the number."""

    match: str
    members: tuple[int | None, ...]
    result: tuple[Finish, ...] | None = None
    """Empty if the match was voided."""
    released: bool = False
    """The season was called off, and the match has been told that it no longer counts."""
    stopped: bool = False
    """The match was not played to its end."""
    turn: int = 0
    turn_seen_at: float = 0
    """When the match was first seen at `turn`, in uptime."""


class Round(Struct, omit_defaults=True):
    tables: list[Table]
    final: bool = False
    ends_at: float | None = None
    """When unfinished tables are stopped, in uptime: the time less all outages until then."""
    closed: bool = False
    """All results are in, and have been announced."""
    ended_early: bool = False
    """The organiser ended it."""
    drawn: tuple[int, ...] = ()
    """The members among whom a final's last seats were drawn by lot."""


class SeasonRecord(Stored, kw_only=True):
    id: str
    secret: str
    """Seeds the seating."""
    request_id: str | None = None
    title: str | None = None
    game: str
    options: dict[str, str | int]
    round_count: int
    """Without the final."""
    table_size: int
    final: bool = False
    round_days: int | None = None
    turn_seconds: int
    time_zone: str = "UTC"
    skip_weekends: bool = False
    private: bool = False
    open: bool = False
    """Anyone with the join link can become a member."""
    organiser: str | None = None
    organiser_invites: bool = False
    """The organiser proved their address and made this, so invitations name them."""
    chat: Chat | None = None
    created_at: float
    expires_at: float
    """When it is called off if it has not started, in uptime."""

    status: SeasonStatus
    members: list[Member] = []
    rounds: list[Round] = []
    ended_at: float | None = None


def _to_version_2(record: dict[str, Any]) -> None:
    """Version 1 let a removed member win, and stored a final's forfeits at their bots' places.

    A title that has been announced stays, as do all points.
    """
    if record["status"] == "active":
        for member in record["members"]:
            member["barred"] = member["status"] == "removed"
    for each in record.get("rounds", ()):
        result = each["tables"][0].get("result") if each.get("final") else None
        stayed = [rank for rank, _, forfeited in result or () if not forfeited]
        for finish in result or ():
            finish[0] = 1 + sum(finish[2] or rank < finish[0] for rank in stayed)


SEASON = Format("season", SeasonRecord, [_to_version_2])
