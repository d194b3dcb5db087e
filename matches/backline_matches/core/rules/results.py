"""A match's result: each seat's rank, and the verdict in words.

At a season's table forfeits come last. Only an export has the game's own outcome instead.
"""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from backline_games.game import Game, Score
from backline_matches.model.match import Match, rules_for
from backline_schemas.events import REASONS, MatchFinished
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.season import Finish
from backline_schemas.records.seat import Seat


def ranks_by(merits: Sequence[Any]) -> list[int]:
    """The rank of each merit, where greater is better."""
    worst_first = sorted(merits)
    return [len(merits) - bisect_right(worst_first, merit) + 1 for merit in merits]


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


def places(match: Match) -> tuple[Finish, ...]:
    """In seat order, as every page, mail, post and response shows them. Empty if there are none."""
    outcome = match.record.outcome
    if match.record.places or outcome is None:
        return match.record.places
    ranks = ranks_of(match.game, outcome.scores, outcome.winners)
    return tuple(Finish(rank, seat in outcome.winners, False) for seat, rank in enumerate(ranks))


def season_places(match: Match) -> tuple[Finish, ...]:
    """How a season counts the match as it stands. Forfeits share the last place.

    A match that was not played to its end is ranked by its scores, and nobody wins it.
    """
    outcome, ranks = match.record.outcome, [1] * len(match.seats)
    if match.record.status_reason == "voided":
        return ()
    with suppress(UnreadableError):
        scores = outcome.scores if outcome else match.game.scores(match.state)
        ranks = ranks_of(match.game, scores, outcome.winners if outcome else ())
    forfeits = [seat.seating.substitute or gave_up(seat) for seat in match.seats]
    merits = [(False, 0) if out else (True, -r) for r, out in zip(ranks, forfeits, strict=True)]
    return tuple(
        Finish(rank, won=outcome is not None and rank == 1 and not out, forfeited=out)
        for rank, out in zip(ranks_by(merits), forfeits, strict=True)
    )


def winners(match: Match) -> tuple[int, ...]:
    return tuple(seat for seat, finish in enumerate(places(match)) if finish.won)


def best_first(finishes: Sequence[Finish]) -> list[tuple[int, Finish]]:
    """Each with its seat."""
    return sorted(enumerate(finishes), key=lambda each: each[1].rank)


def placed(name: str, finish: Finish) -> str:
    """`3rd Ada (forfeit)`."""
    return f"{ordinal(finish.rank)} {name}{' (forfeit)' if finish.forfeited else ''}"


def verdict(match: Match) -> str:
    """The result of a match that is over, in words."""
    record = match.record
    if record.outcome:
        return MatchFinished(winners(match)).tell(match.names)
    if record.practice:
        return "The practice has ended."
    reason = f" {REASONS[record.status_reason]}" if record.status_reason else ""
    if not record.places:
        return f"The match ended without a result.{reason}"
    ranked = ", ".join(placed(match.names[seat], each) for seat, each in best_first(record.places))
    return f"The match was stopped.{reason} It counts as it stood, with no win: {ranked}."


def note(match: Match) -> str | None:
    """What explains the places of a finished match."""
    outcome, notes = match.record.outcome, []
    if outcome and outcome.note and set(outcome.winners) == set(winners(match)):
        notes.append(outcome.note)
    if any(finish.forfeited for finish in places(match)):
        notes.append(
            "In a season, a seat that was left to a bot or a substitute is a forfeit, and comes "
            "last whatever its score."
        )
    return " ".join(notes) or None


def placings(match: Match) -> tuple[str, ...]:
    if (outcome := match.record.outcome) is None:
        return ()
    return tuple(
        f"{placed(match.names[seat], finish)}: {outcome.scores[seat].total} {match.game.points}"
        for seat, finish in best_first(places(match))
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
