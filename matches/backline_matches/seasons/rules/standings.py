"""The standings, worked out from the stored results each time, so none can count twice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from backline_matches.core.rules.results import ranks_by
from backline_schemas.records.season import SeasonRecord, Table

FIRST_POINTS = 10
LAST_POINTS = 2
FINAL_TIE = "A tie in the final goes to whoever stood higher before it."


@dataclass(slots=True)
class Ranking:
    """Points are exact, so that equal results tie whatever their order."""

    member: int
    rank: int = 0
    points: Fraction = Fraction(0)
    wins: int = 0
    played: int = 0
    opponents: Fraction = Fraction(0)
    """The mean points of the members met."""
    final_rank: int | None = None
    forfeited_final: bool = False
    barred: bool = False
    by_round: dict[int, Fraction] = field(default_factory=dict)


def points_for(ranks: Sequence[int], seat: int) -> Fraction:
    """Places are evenly spaced from first to last, and equals share theirs.

    So a seat's mean is the same at a table of any size.
    """
    others = [rank for number, rank in enumerate(ranks) if number != seat]
    halves = sum(2 * (ranks[seat] < rank) + (ranks[seat] == rank) for rank in others)
    beaten = Fraction(halves, 2 * len(others)) if others else Fraction(1)
    return LAST_POINTS + (FIRST_POINTS - LAST_POINTS) * beaten


def standings(record: SeasonRecord) -> list[Ranking]:
    """Best first: by place in the final, then points, wins and opponents' points.

    Members who were taken out come after all others.
    """
    tables = [
        (number, each.final, table)
        for number, each in enumerate(record.rounds, 1)
        for table in each.tables
    ]
    seated = {member for _, _, table in tables for member in table.members}
    rows = {
        number: Ranking(number, barred=member.barred)
        for number, member in enumerate(record.members)
        if member.status == "playing" or number in seated
    }
    met: dict[int, list[int]] = {number: [] for number in rows}
    for number, final, table in tables:
        _count(table, None if final else number, rows, met)
    for member, others in met.items():
        if others:
            rows[member].opponents = sum((rows[o].points for o in others), Fraction()) / len(others)
    for row, rank in zip(rows.values(), ranks_by(list(map(_merit, rows.values()))), strict=True):
        row.rank = rank
    return sorted(rows.values(), key=lambda row: (row.rank, row.member))


def champions(record: SeasonRecord) -> list[int]:
    """Who has won. Nobody has if the final was void, or if the leaders have earned nothing."""
    if record.status != "finished":
        return []
    leaders = [row for row in standings(record) if row.rank == 1 and not row.barred]
    if record.rounds and record.rounds[-1].final:
        counts = bool(record.rounds[-1].tables[0].result)
        return [row.member for row in leaders if counts and not row.forfeited_final]
    return [row.member for row in leaders if row.points]


def split_by_opponents(table: Sequence[Ranking]) -> set[int]:
    """The members whom only their opponents' points tell apart from another."""
    groups = (list(level) for _, level in groupby(table, key=lambda row: _merit(row)[:-1]))
    return {row.member for rows in groups if rows[0].rank != rows[-1].rank for row in rows}


def was_final_tied(table: Sequence[Ranking]) -> bool:
    """Whether members who shared a place in the final are told apart by the earlier rounds."""
    finalists = [row for row in table if row.final_rank and not row.barred]
    return len({row.final_rank for row in finalists}) < len({row.rank for row in finalists})


def rounded(points: Fraction) -> float:
    return round(float(points), 2)


def _count(
    table: Table, round_number: int | None, rows: dict[int, Ranking], met: dict[int, list[int]]
) -> None:
    """The final has no number. It gives places, and no points."""
    result = table.result or ()
    for seat, (member, finish) in enumerate(zip(table.members, result, strict=False)):
        if member is None:
            continue
        row = rows[member]
        row.played += 1
        row.wins += finish.won and not finish.forfeited
        if round_number is None:
            row.final_rank, row.forfeited_final = finish.rank, finish.forfeited
            continue
        earned = Fraction() if finish.forfeited else points_for([f.rank for f in result], seat)
        row.by_round[round_number] = earned
        row.points += earned
        met[member] += [other for other in table.members if other not in (None, member)]


def _merit(row: Ranking) -> tuple[bool, bool, int, Fraction, int, Fraction]:
    in_final = row.final_rank is not None, -(row.final_rank or 0)
    return not row.barred, *in_final, row.points, row.wins, row.opponents
