"""What a match's organiser is told of its course, and when it needs them."""

from backline_games.words import listed
from backline_matches.domain.match import Alert, Match
from backline_matches.domain.ranks import ordinal, ranks_of
from backline_matches.domain.seats import unanswered
from backline_schemas.events import REASONS, MatchFinished


def tell_unanswered(match: Match) -> None:
    if text := unanswered.report(match.record, match.now):
        match.alerts.append(Alert(unanswered.SUBJECT, text))


def tell_start(match: Match) -> None:
    text = f"The players are {listed(match.names)}. You will be mailed the result."
    _tell(match, Alert("The match has begun", text))


def tell_end(match: Match) -> None:
    subject = "Final score" if match.record.outcome else "The match has ended without a result"
    _tell(match, Alert(subject, verdict(match), placings(match)))


def verdict(match: Match) -> str:
    """Of a match that is over."""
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


def need(match: Match) -> str | None:
    """Why the match waits for its organiser, if it does."""
    reason = None if match.over else match.record.status_reason
    if reason == "seat-declined":
        return "A seat was declined. Give it to someone else, or to a bot."
    if reason == "paused-by-organiser":
        return "It is paused until you resume it."
    if reason == "everyone-quiet":
        return "Everyone has gone quiet. Find a substitute, or end it."
    if late := unanswered.repeatable(match.record, match.now):
        return f"No answer yet from {listed(each.name for each in late)}."
    return None


def _tell(match: Match, alert: Alert) -> None:
    """One who plays gets a player's mail, and a season's organiser gets the season's."""
    record = match.record
    players = [seat.address for seat in match.seats if seat.in_play]
    if not (record.season or record.organiser in players):
        match.alerts.append(alert)
