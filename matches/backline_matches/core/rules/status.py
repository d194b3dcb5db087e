"""Stopping a match: pausing, abandoning and finishing it. Everyone is told each time."""

from backline_games.game import Outcome
from backline_games.words import listed
from backline_matches.core.rules import clock
from backline_matches.core.rules.results import placings, verdict
from backline_matches.model import journal
from backline_matches.model.match import Alert, Match
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_schemas.errors import Refusal
from backline_schemas.events import REASONS, MatchAbandoned, MatchFinished, MatchPaused
from backline_schemas.records.match import Status, StatusReason
from backline_schemas.records.seat import Seat

PAUSE_LIMITS: dict[StatusReason, int] = {
    "everyone-quiet": 14 * DAY,
    "paused-by-organiser": 90 * DAY,
}
"""How long a pause may last before the match is abandoned. Being set aside has no limit."""


def pause(match: Match, reason: StatusReason) -> None:
    clock.keep_extension(match)
    _stop(match, "paused", reason)
    if reason in PAUSE_LIMITS:
        clock.start_expiry(match, PAUSE_LIMITS[reason])
    journal.announce(match, MatchPaused(reason))
    outbox.queue_mail_for_all(match, "news", "The match is paused")
    if reason != "paused-by-organiser":
        match.alerts.append(Alert("The match is paused", REASONS[reason]))


def abandon(match: Match, reason: StatusReason) -> None:
    _end(match, "abandoned", reason)
    journal.announce(match, MatchAbandoned(reason))
    outbox.queue_mail_for_all(match, "end", "The match has ended without a result")
    if reason != "ended-by-organiser":
        tell_end(match)


def finish(match: Match, outcome: Outcome) -> None:
    _end(match, "finished", None)
    match.record.outcome = outcome
    journal.announce(match, MatchFinished(outcome.winners))
    outbox.queue_mail_for_all(match, "end", "Final score")
    tell_end(match)


def require(match: Match, *statuses: Status) -> None:
    record = match.record
    if record.status not in statuses:
        state = {
            "inviting": "has not started yet",
            "active": "is being played",
            "paused": "is paused",
            "finished": "has finished",
            "abandoned": "has ended",
        }[record.status]
        reason = f" {REASONS[record.status_reason]}" if record.status_reason else ""
        raise Refusal("match-not-active", f"The match {state}.{reason}")


def _stop(match: Match, status: Status, reason: StatusReason | None) -> None:
    match.record.status, match.record.status_reason = status, reason
    clock.stop(match)
    for seat in match.seats:
        outbox.drop_reasons(seat, *outbox.ASKING, "plan")


def _end(match: Match, status: Status, reason: StatusReason | None) -> None:
    _stop(match, status, reason)
    record = match.record
    record.ended_at = match.now
    record.questions, record.answers, record.closed = {}, [], False
    for seat in match.seats:
        seat.orders.plan = {}
        outbox.drop_reasons(seat, "invitation")


def require_player(match: Match, number: int) -> Seat:
    """The seat, if its player has joined and has not left."""
    seat = match.seats[number]
    if seat.standing == "resigned":
        raise Refusal("wrong-standing", "You have resigned from this match.")
    if not seat.in_play:
        raise Refusal("wrong-standing", "You have not joined this match.")
    return seat


def tell_start(match: Match) -> None:
    text = f"The players are {listed(match.names)}. You will be mailed the result."
    _tell_organiser(match, Alert("The match has begun", text))


def tell_end(match: Match) -> None:
    subject = "Final score" if match.record.outcome else "The match has ended without a result"
    _tell_organiser(match, Alert(subject, verdict(match), placings(match)))


def _tell_organiser(match: Match, alert: Alert) -> None:
    """One who plays gets a player's mail, and a season's organiser gets the season's."""
    record = match.record
    players = [seat.address for seat in match.seats if seat.in_play]
    if not (record.season or record.organiser in players):
        match.alerts.append(alert)
