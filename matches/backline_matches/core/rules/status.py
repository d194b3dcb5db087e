"""Stopping a match: pausing, abandoning and finishing it. Everyone is told each time."""

from backline_games.game import Outcome
from backline_matches.core.rules import clock, results
from backline_matches.model import journal
from backline_matches.model.match import Match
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
    outbox.notify_all(match, "paused")
    if reason != "paused-by-organiser":
        outbox.notify_organiser(match, "organiser-paused", reason=reason)


def abandon(match: Match, reason: StatusReason) -> None:
    _end(match, "abandoned", reason)
    journal.announce(match, MatchAbandoned(reason))
    outbox.notify_all(match, "abandoned")
    if reason != "ended-by-organiser":
        tell_absent_organiser(match, "organiser-abandoned", reason=reason)


def end_practice(match: Match) -> None:
    """Its player has left or gone quiet, and gets no mail about it."""
    abandon(match, "everyone-quiet")
    match.seats[0].mail.queued = []


def finish(match: Match, outcome: Outcome) -> None:
    match.record.outcome = outcome
    _end(match, "finished", None)
    journal.announce(match, MatchFinished(results.winners(match)))
    outbox.notify_all(match, "finished")
    tell_absent_organiser(match, "organiser-finished")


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
        outbox.drop_topics(seat, *outbox.ASKING, "plan")


def _end(match: Match, status: Status, reason: StatusReason | None) -> None:
    _stop(match, status, reason)
    record = match.record
    record.ended_at = match.now
    if record.season:
        record.places = results.season_places(match)
    record.questions, record.answers, record.closed = {}, [], False
    for seat in match.seats:
        seat.orders.given = []
        outbox.drop_topics(seat, "invitation")


def require_player(match: Match, number: int) -> Seat:
    """The seat, if its player has joined and has not left."""
    seat = match.seats[number]
    if seat.standing == "resigned":
        raise Refusal("wrong-standing", "You have resigned from this match.")
    if not seat.in_play:
        raise Refusal("wrong-standing", "You have not joined this match.")
    return seat


def tell_absent_organiser(match: Match, kind: str, *about: int, **params: object) -> None:
    """Notify the organiser, unless they hear of it as a player or through a season."""
    record = match.record
    players = [seat.address for seat in match.seats if seat.in_play]
    if not (record.season or record.organiser in players):
        outbox.notify_organiser(match, kind, *about, **params)
