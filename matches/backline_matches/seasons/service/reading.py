"""Seasons as pages, the API and a spreadsheet show them."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.service import load_matches, readable_matches
from backline_matches.host import Host
from backline_matches.play.service.briefing import situation
from backline_matches.ratings import service as ratings
from backline_matches.ratings.rules import shown
from backline_matches.seasons.rules.rounds import unfinished
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.rules.standings import rounded, standings
from backline_matches.seasons.service.changes import seasons_holding
from backline_schemas.records.season import MemberStatus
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


def situations(host: Host, season: Season) -> dict[str, str]:
    """By match, whom each unfinished table waits for."""
    playing = load_matches(host, [table.match for table in unfinished(season)])
    return {match.id: situation(match) for match in playing}


def rows(host: Host, season: Season) -> list[Row]:
    table, members = standings(season.record), season.members
    addresses = [address for row in table if (address := members[row.member].address)]
    rated = ratings.in_game(host, season.record.game, addresses)
    numbers = [n for n, each in enumerate(season.record.rounds, 1) if not each.final]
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
        )
        for row, member in ((row, members[row.member]) for row in table)
    ]


def standings_csv(host: Host, season: Season) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text, table = io.StringIO(), rows(host, season)
    writer = csv.writer(text)
    played = len(table[0].round_points) if table else 0
    writer.writerow([*_COLUMNS, *(f"round_{number + 1}" for number in range(played))])
    for row in table:
        cells = vars(row) | {"name": _NOT_TEXT.sub("'", row.name)}
        writer.writerow([*(cells[column] for column in _COLUMNS), *row.round_points])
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
