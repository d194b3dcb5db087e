"""Resolve closed turns and fire expired timers."""

from backline_matches.domain import ahead, clock, organiser_news, status, turns
from backline_matches.domain.mail import backlog, outbox
from backline_matches.domain.match import Match
from backline_matches.domain.seats import attendance, seating
from backline_schemas.records.match import MatchRecord

MAX_TURNS_PER_CHANGE = 50
"""So that a match of bots can't keep a worker from the others."""
MAX_UNATTENDED_TURNS = 5
"""So few that a person's turn, which goes next, hardly waits."""


def due_at(record: MatchRecord, now: float) -> float | None:
    """When the match next needs `advance`."""
    if record.resolving:
        return now
    return clock.next_timer(record)


def is_unattended(record: MatchRecord) -> bool:
    """Whether bots and plans are playing on with nobody waiting for them."""
    asked = [s.asked_turn for s in record.seats if s.kind != "bot" and s.standing == "playing"]
    return record.closed and (not asked or record.turn - max(asked) >= MAX_TURNS_PER_CHANGE)


def catch_up(match: Match) -> None:
    """Apply what has changed outside the match since it was stored: outages and its rules."""
    clock.allow_for_downtime(match)
    turns.adopt_new_rules(match)


def advance(
    match: Match, *, unread_since: float | None = None, max_turns: int = MAX_TURNS_PER_CHANGE
) -> None:
    """Do all that is due, until a person is needed. When nothing is due, it changes nothing.

    `unread_since` is when the oldest reply that is still unread came in: it may hold a move.
    """
    match.check_state()
    _fire_timers(match, unread_since)
    for _ in range(max_turns):
        if not match.record.resolving:
            return
        turns.resolve(match)


def _fire_timers(match: Match, unread_since: float | None) -> None:
    record, timers = match.record, match.record.clock

    def expired(timer: float | None) -> bool:
        return timer is not None and timer <= match.now

    if expired(timers.invite_plans_at):
        timers.invite_plans_at = None
        ahead.invite(match)
    if match.downtime.holds_deadlines(False, match.now) or backlog.holds_deadline(match):
        return
    # Also while mail is failing: a reminder that gets through shows that the relay works.
    seating.expire_invitations(match, unread_since)
    organiser_news.tell_unanswered(match)
    if expired(timers.remind_at):
        timers.remind_at = None
        for number in match.waiting_for:
            outbox.owe(match, number, "reminder")
    limit = timers.deadline or timers.expires_at
    if limit is None or not expired(limit):
        return
    if match.downtime.holds_deadlines(timers.by_mail, match.now):
        return
    if timers.by_mail and unread_since is not None and unread_since <= limit:
        return
    if timers.deadline:
        for number in match.waiting_for:
            attendance.miss(match, number)
    elif record.status == "paused" and record.status_reason:
        status.abandon(match, record.status_reason)
    else:
        status.abandon(match, "invitations-expired")
