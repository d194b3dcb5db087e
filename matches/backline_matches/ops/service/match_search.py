"""The operator's list of matches. Beside addresses, it shows only what a spectator may know."""

import re
from dataclasses import dataclass
from itertools import islice

from backline_games.catalog import GAMES
from backline_games.words import listed, slug
from backline_matches import upgrade
from backline_matches.core.store import directory, matches
from backline_matches.host import Host
from backline_matches.model.names import is_id, memorable_name
from backline_matches.ops.service import players
from backline_matches.store import people
from backline_schemas.errors import Refusal
from backline_schemas.records.match import MatchRecord, Status, StatusReason
from backline_schemas.records.seat import SeatKind, SeatStatus

_CURSOR = re.compile(r"[0-9]{1,18}[a-z2-7]{20}")


@dataclass(frozen=True, slots=True)
class ListedSeat:
    seat: int
    name: str
    kind: SeatKind
    standing: SeatStatus
    email: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedMatch:
    id: str
    title: str
    game: str
    season: str | None
    status: Status
    status_reason: StatusReason | None
    organiser: str | None
    seats: list[ListedSeat]
    turn: int
    waiting_for: list[int]
    waiting_since: float | None
    created_at: float
    ended_at: float | None


@dataclass(frozen=True, slots=True)
class Page:
    matches: list[ListedMatch]
    next_cursor: str | None


def known(host: Host, typed: str) -> str:
    """The id of a stored match, from the id or any page's address that holds it."""
    for each in re.findall(r"[a-z2-7]+", typed.lower()):
        if is_id(each) and matches.revision(host.redis, each) is not None:
            return str(each)
    raise Refusal("unknown-match", "No match has this id. It may have been removed.")


def page(
    host: Host,
    *,
    limit: int,
    cursor: str | None = None,
    player: str | None = None,
    status: str | None = None,
    game: str | None = None,
) -> Page:
    """Newest first. The filters are as typed."""
    player = None if player is None else players.known(host, player)
    game = game and slug(game)
    if cursor and not _CURSOR.fullmatch(cursor):
        raise Refusal("invalid", "This is not a cursor as it was given.", field="cursor")
    upgrade.run(host, "directory")
    ranges = directory.ranges(host.redis)
    games = sorted({*GAMES, *(each for _, each in ranges)})
    if game is not None and game not in games:
        raise Refusal("invalid", f"The games are {listed(games)}.", field="game")
    within = [each for each in ranges if status in (None, each[0]) and game in (None, each[1])]
    batches = (
        directory.ids_in_list(host.redis, people.match_list_key(player), cursor, limit + 1)
        if player
        else directory.ids_within(host.redis, within, cursor, limit + 1)
    )
    records = (
        record
        for match_ids in batches
        for record in directory.records(host.redis, match_ids)
        if (record.status, record.game) in within
    )
    found = list(islice(records, limit + 1))
    last = found[limit - 1] if len(found) > limit else None
    next_cursor = directory.place_of(last.created_at, last.id) if last else None
    return Page([describe(record) for record in found[:limit]], next_cursor)


def describe(record: MatchRecord) -> ListedMatch:
    awaited = _awaited(record)
    return ListedMatch(
        id=record.id,
        title=record.title or memorable_name(record.id),
        game=record.game,
        season=record.season,
        status=record.status,
        status_reason=record.status_reason,
        organiser=record.organiser,
        seats=[
            ListedSeat(number, seat.name, seat.kind, seat.standing, seat.address)
            for number, seat in enumerate(record.seats)
        ],
        turn=record.turn,
        waiting_for=awaited,
        waiting_since=(record.clock.started_at or record.created_at) if awaited else None,
        created_at=record.created_at,
        ended_at=record.ended_at,
    )


def _awaited(record: MatchRecord) -> list[int]:
    if record.status == "inviting":
        return [number for number, seat in enumerate(record.seats) if seat.standing != "playing"]
    return record.waiting_for if record.status == "active" else []
