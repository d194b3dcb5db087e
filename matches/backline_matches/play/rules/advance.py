"""Resolve closed turns and fire expired timers."""

from backline_matches.core.rules import clock, status, turns
from backline_matches.core.rules.turns import MAX_TURNS_PER_CHANGE
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead
from backline_matches.play.rules import practice
from backline_matches.seats.rules import attendance, organising, seating

MAX_UNATTENDED_TURNS = 5
"""So few that a person's turn, which goes next, hardly waits."""


def advance(
    match: Match, *, unread_since: float | None = None, max_turns: int = MAX_TURNS_PER_CHANGE
) -> None:
    """Do all that is due, until a person or a search is needed.

    When nothing is due, it changes nothing.
    `unread_since` is when the oldest reply that is still unread came in: it may hold a move.
    """
    match.check_state()
    _fire_timers(match, unread_since)
    for _ in range(max_turns):
        if not match.record.resolving or match.record.searching:
            return
        turns.resolve(match)
        practice.ask_ahead(match)


def _fire_timers(match: Match, unread_since: float | None) -> None:
    timers = match.record.clock

    def expired(timer: float | None) -> bool:
        return timer is not None and timer <= match.now

    if expired(timers.invite_plans_at):
        timers.invite_plans_at = None
        ahead.invite(match)
    if match.downtime.holds_deadlines(False, match.now) or clock.waits_for_unsent_mail(match):
        return
    # Also while mail is failing: a reminder that gets through shows that the relay works.
    seating.expire_invitations(match, unread_since)
    organising.tell_unanswered(match)
    if expired(timers.remind_at):
        timers.remind_at = None
        for number in match.waiting_for:
            outbox.notify(match, number, "reminder")
    limit = timers.deadline or timers.expires_at
    if limit is None or not expired(limit):
        return
    if match.downtime.holds_deadlines(timers.by_mail, match.now):
        return
    if timers.by_mail and unread_since is not None and unread_since <= limit:
        return
    _run_out(match)


def _run_out(match: Match) -> None:
    record = match.record
    if record.practice:
        status.end_practice(match)
    elif record.clock.deadline:
        for number in match.waiting_for:
            attendance.miss(match, number)
    elif record.status == "paused" and record.status_reason:
        status.abandon(match, record.status_reason)
    else:
        status.abandon(match, "invitations-expired")
