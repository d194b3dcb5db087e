"""Keeping what a match issues after a restore apart from what its undone play issued.

Links, keys and receipts are derived from counters, which a restore winds back. So each restore
leaves a random mark in the match, and the counters skip ahead by it.
"""

from collections.abc import Sequence

from backline_schemas.records.match import MatchRecord, Restore
from backline_schemas.records.seat import Seat

MIN_MARK = 10_000
"""More than any counter reaches by itself."""


def next_generation(record: MatchRecord, seat: Seat) -> int:
    return seat.auth.generation + 1 + (record.restores[-1].mark if record.restores else 0)


def mark_of_turn(restores: Sequence[Restore], turn: int) -> int:
    """Of the last restore before the turn began, or 0."""
    return next((each.mark for each in reversed(restores) if each.turn < turn), 0)


def before_move(restores: Sequence[Restore], seat: int, sequence: int) -> Restore | None:
    """The last restore before a seat made its move of this number."""
    earlier = (r for r in restores if seat < len(r.sequences) and r.sequences[seat] < sequence)
    return next(reversed([*earlier]), None)


def was_undone(restores: Sequence[Restore], moment: float) -> bool:
    return any(each.backup_at < moment < each.at for each in restores)
