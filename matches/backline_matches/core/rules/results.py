"""A match's result: each seat's rank, and the verdict in words."""

from collections.abc import Sequence
from typing import Any

from backline_games.game import Game, Score
from backline_matches.model.match import Match, rules_for
from backline_schemas.events import REASONS, MatchFinished
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.seat import Seat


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


def verdict(match: Match) -> str:
    """The result of a match that is over, in words."""
    record = match.record
    if record.outcome:
        return MatchFinished(record.outcome.winners).tell(match.names)
    return REASONS[record.status_reason] if record.status_reason else ""


def placings(match: Match) -> tuple[str, ...]:
    if (outcome := match.record.outcome) is None:
        return ()
    ranks = ranks_of(match.game, outcome.scores, outcome.winners)
    ranked = sorted(zip(ranks, outcome.scores, strict=True), key=lambda each: each[0])
    return tuple(
        f"{ordinal(rank)} {match.names[score.seat]}: {score.total} {match.game.points}"
        for rank, score in ranked
    )


def gave_up(seat: Seat) -> bool:
    """Its player resigned, or left the whole match to a bot."""
    return seat.standing == "resigned" or (seat.standing == "minded" and not seat.play.answered)


def rated_ranks(record: MatchRecord, game: Game[Any, Any, Any] | None = None) -> dict[str, int]:
    """Each address's rank among the people in a finished match. Empty if fewer than two count.

    Bots, programs and substitutes are left out. Those who gave up share the last place.
    """
    if record.outcome is None:
        return {}
    ranks = ranks_of(game or rules_for(record), record.outcome.scores, record.outcome.winners)
    merits = {
        seat.address: (False, 0) if gave_up(seat) else (True, -rank)
        for seat, rank in zip(record.seats, ranks, strict=True)
        if seat.address and not seat.seating.substitute
    }
    if len(merits) < 2:
        return {}
    return dict(zip(merits, ranks_by(list(merits.values())), strict=True))
