"""What the organiser can do to a match as a whole. None of it reads a secret."""

from backline_games.words import listed
from backline_matches.core.rules import clock, status, turns
from backline_matches.invitations import rules as invitations_rules
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_schemas.errors import Refusal
from backline_schemas.events import DeadlineExtended, span

MAX_EXTENSION_SECONDS = 30 * DAY


def pause(match: Match) -> None:
    status.require(match, "active")
    status.pause(match, "paused-by-organiser")


def resume(match: Match) -> None:
    """Resume the match. The awaited players get a whole turn, plus any extension."""
    status.require(match, "paused")
    if match.record.status_reason == "everyone-quiet":
        detail = "Nobody is at the table. It goes on when a player is back or a substitute joins."
        raise Refusal("match-not-active", detail)
    if match.record.status_reason == "set-aside":
        raise Refusal("match-not-active", "Only the operator can retry a match that was set aside.")
    turns.resume(match)


def extend(match: Match, seconds: int) -> None:
    """Move out the turn's deadline, or the time left for invitations or a pause.

    During the organiser's own pause, the time is also added to the turn that goes on after it.
    """
    status.require(match, "inviting", "active", "paused")
    if not 1 <= seconds <= MAX_EXTENSION_SECONDS:
        detail = f"An extension is from 1 second to {span(MAX_EXTENSION_SECONDS)}."
        raise Refusal("invalid", detail, field="seconds")
    record = match.record
    limit = record.clock.deadline or record.clock.expires_at
    if limit is None:
        raise Refusal("turn-closed", "No clock is running just now.")
    latest = match.now + clock.MAX_DEADLINE_SECONDS
    if record.status_reason == "paused-by-organiser":
        _require_room(record.turn_seconds + record.kept_extension + seconds)
        record.kept_extension += seconds
        record.clock.expires_at = max(limit, min(limit + seconds, latest))
    else:
        _require_room(limit + seconds - match.now)
        clock.extend(record, seconds)
    record.clock.extended = True
    journal.announce(match, DeadlineExtended(seconds))
    outbox.notify_all(match, "deadline-extended")


def invite_again(match: Match) -> None:
    for each in invitations_rules.repeat_invitations(match.record, match.now):
        outbox.notify(match, each.number, "invitation")


def end(match: Match) -> None:
    status.require(match, "inviting", "active", "paused")
    status.abandon(match, "ended-by-organiser")


def void(match: Match) -> None:
    """At a season's table, `end` gives places by the scores so far, and this gives none."""
    status.require(match, "inviting", "active", "paused")
    status.abandon(match, "voided" if match.record.season else "ended-by-organiser")


def leave_unorganised(match: Match) -> None:
    """Once the organiser is gone, nobody could fill a declined seat or end a pause."""
    if match.record.status == "inviting":
        end(match)
    elif match.record.status_reason == "paused-by-organiser":
        resume(match)


def _require_room(seconds: float) -> None:
    if seconds > clock.MAX_DEADLINE_SECONDS:
        detail = f"A deadline can be at most {span(clock.MAX_DEADLINE_SECONDS)} away."
        raise Refusal("invalid", detail, field="seconds")


def tell_unanswered(match: Match) -> None:
    if late := invitations_rules.report_unanswered(match.record, match.now):
        outbox.notify_organiser(match, "unanswered", *late)


def organiser_need(match: Match) -> str | None:
    """Why the match waits for its organiser, if it does."""
    reason = None if match.over else match.record.status_reason
    if reason == "seat-declined":
        return "A seat was declined. Give it to someone else, or to a bot."
    if reason == "paused-by-organiser":
        return "It is paused until you resume it."
    if reason == "everyone-quiet":
        return "Everyone has gone quiet. Find a substitute, or end it."
    if late := invitations_rules.repeatable(match.record, match.now):
        return f"No answer yet from {listed(each.name for each in late)}."
    return None
