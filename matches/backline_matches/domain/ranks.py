"""Ranks, which count from 1. Equals share one, and the next is skipped: 1, 2, 2, 4."""

from collections.abc import Sequence
from typing import Any

from backline_games.game import Game, Score


def ranks_by(merits: Sequence[Any]) -> list[int]:
    """The rank of each merit, where greater is better."""
    best_first = sorted(merits, reverse=True)
    return [best_first.index(merit) + 1 for merit in merits]


def ranks_of(
    game: Game[Any, Any, Any], scores: Sequence[Score], winners: Sequence[int] = ()
) -> list[int]:
    """In seat order. The winners come first, even if a tie-break decided it; the rest by score."""
    return ranks_by(
        [(True,) if s.seat in winners else (False, s.total, game.tie_break(s)) for s in scores]
    )


def ordinal(rank: int) -> str:
    """`1st`, `12th`, `23rd`."""
    endings = {} if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{rank}{endings.get(rank % 10, 'th')}"
