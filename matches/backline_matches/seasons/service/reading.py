"""Seasons as pages, the API and a spreadsheet show them."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.rules.results import best_first, placed
from backline_matches.core.service import load_matches, readable_matches
from backline_matches.host import Host
from backline_matches.model.match import Match, seat_of
from backline_matches.play.service.briefing import situation
from backline_matches.ratings import service as ratings
from backline_matches.ratings.rules import shown
from backline_matches.seasons import store
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.rules.standings import (
    champions,
    rounded,
    split_by_opponents,
    standings,
)
from backline_matches.seasons.service.changes import seasons_holding
from backline_schemas.records.season import MemberStatus, Table
from backline_schemas.records.seat import SeatKind

MAX_SEASONS = 50
_COLUMNS = (
    *("rank", "name", "points", "wins", "played", "opponents_points"),
    *("final_rank", "rating", "kind", "status"),
)
# Where a spreadsheet would see a formula, a number or a date. Some split cells at semicolons.
_NOT_TEXT = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])|^(?=[\d\W]+$)""")


@dataclass(frozen=True, kw_only=True)
class Row:
    """A line of the standings."""

    member: int
    rank: int
    name: str
    kind: SeatKind
    status: MemberStatus
    points: float
    wins: int
    played: int
    opponents_points: float
    final_rank: int | None
    rating: int | None
    round_points: list[float | None]
    champion: bool
    barred: bool
    split_by_opponents: bool


@dataclass(frozen=True, kw_only=True)
class ShownTable:
    """A table as one reader of the season's page sees it."""

    table: Table
    label: str
    entries: list[str]
    """Its players: with their places and best first, once it has a result."""
    is_mine: bool
    may_open: bool
    situation: str | None
    """While it is played, and only for a reader who may open it."""
    since: float | None
    away_until: float | None
    """When the vacations of those awaited end."""


@dataclass(frozen=True, slots=True)
class ProgramSeat:
    round: int
    match_id: str
    seat: int
    token: str
    signing_key: str


def seats_of(host: Host, season: Season, program: int | None) -> list[ProgramSeat]:
    """A seat that has gone to a substitute is left out."""
    places = {
        table.match: (number, table.members.index(program))
        for number, each in enumerate(season.record.rounds, 1)
        for table in each.tables
        if program is not None and program in table.members
    }
    found = []
    for match in readable_matches(host, places):
        number, at = places[match.id]
        if not match.seats[at].seating.substitute:
            held = seat_credentials(host.keyring, match, at, match.seats[at].auth.keys[0])
            found.append(ProgramSeat(number, match.id, at, held.token, held.signing_key))
    return found


def shown_tables(host: Host, season: Season, address: str | None) -> list[list[ShownTable]]:
    """By round, the reader's own first. Only their matches and the latest round's are read."""
    record = season.record
    ids = [table.match for each in record.rounds for table in each.tables]
    wanted = {table.match for each in record.rounds[-1:] for table in each.tables}
    wanted.update(host.people.match_ids(address) if address else ())
    loaded = {match.id: match for match in load_matches(host, [i for i in ids if i in wanted])}
    kept = store.kept_matches(host.redis, [each for each in ids if each not in loaded])
    opens_all = not record.private or (address is not None and address == record.organiser)

    def show(table: Table, label: str) -> ShownTable:
        match, names = loaded.get(table.match), season.names_at(table, loaded.get(table.match))
        is_mine = bool(match and address and seat_of(match, address) is not None)
        may_open = is_mine or (opens_all and (match is not None or table.match in kept))
        # A result is the members': a substitute has no place in the season.
        ranked = best_first(table.result or ())
        entries = [placed(season.name_of(table.members[seat]), each) for seat, each in ranked]
        playing = match if may_open and table.result is None else None
        return ShownTable(
            table=table,
            label=label,
            entries=entries or names,
            is_mine=is_mine,
            may_open=may_open,
            situation=situation(playing) if playing else None,
            since=(playing.record.clock.started_at or None) if playing else None,
            away_until=_away_until(playing) if playing else None,
        )

    return [
        sorted(
            (
                show(table, "The final" if each.final else f"Table {number}")
                for number, table in enumerate(each.tables, 1)
            ),
            key=lambda shown: not shown.is_mine,
        )
        for each in record.rounds
    ]


def _away_until(match: Match) -> float | None:
    ends = (match.seats[number].attendance.away_until for number in match.waiting_for)
    return max((end for end in ends if end > match.now), default=None)


def rows(host: Host, season: Season) -> list[Row]:
    table, members = standings(season.record), season.members
    addresses = [address for row in table if (address := members[row.member].address)]
    rated = ratings.in_game(host, season.record.game, addresses)
    numbers = [n for n, each in enumerate(season.record.rounds, 1) if not each.final]
    won, split = champions(season.record), split_by_opponents(table)
    return [
        Row(
            member=row.member,
            rank=row.rank,
            name=member.name,
            kind=member.kind,
            status=member.status,
            points=rounded(row.points),
            wins=row.wins,
            played=row.played,
            opponents_points=rounded(row.opponents),
            final_rank=row.final_rank,
            rating=shown(rated[member.address]) if member.address in rated else None,
            round_points=[rounded(row.by_round[n]) if n in row.by_round else None for n in numbers],
            champion=row.member in won,
            barred=row.barred,
            split_by_opponents=row.member in split,
        )
        for row, member in ((row, members[row.member]) for row in table)
    ]


def standings_csv(host: Host, season: Season) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text, table = io.StringIO(), rows(host, season)
    writer = csv.writer(text)
    played = len(table[0].round_points) if table else 0
    writer.writerow([*_COLUMNS, *(f"round_{number + 1}" for number in range(played)), "champion"])
    for row in table:
        cells = vars(row) | {"name": _NOT_TEXT.sub("'", row.name)}
        champion = "yes" if row.champion else ""
        writer.writerow([*(cells[column] for column in _COLUMNS), *row.round_points, champion])
    return text.getvalue().encode("utf-8-sig")


def seasons_of(host: Host, address: str) -> list[Season]:
    """The newest that the person organises, is in or is invited to."""
    refuses = host.people.get(address).refuses_invitations
    listed = ("playing", "withdrawn") if refuses else ("playing", "withdrawn", "invited")

    def is_mine(season: Season) -> bool:
        status = season.status_of(address)
        lapsed = status == "invited" and not season.takes_members
        return season.record.organiser == address or (status in listed and not lapsed)

    held = seasons_holding(host, address)
    return list(islice(filter(is_mine, held), MAX_SEASONS))


def download(host: Host, address: str) -> list[dict[str, object]]:
    """The person's own part in each season that holds their address."""
    parts: list[dict[str, object]] = []
    for season in seasons_holding(host, address):
        record, number = season.record, season.member_at(address)
        part: dict[str, object] = {"id": season.id, "game": record.game, "status": record.status}
        part["organiser"] = record.organiser == address
        if number is not None:
            member = season.members[number]
            part |= {"name": member.name, "band": member.band, "time_zone": member.time_zone}
            part["member_status"] = member.status
            part["standing"] = next((r for r in rows(host, season) if r.member == number), None)
        parts.append(part)
    return parts
