"""A seat's vacation: its allowance, and the turns and invitations that wait for it."""

import math

from backline_matches.core.rules import clock
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.times import DAY
from backline_schemas.events import VacationTaken
from backline_schemas.records.invitations import ANSWER_WAIT_SECONDS
from backline_schemas.records.seat import Seat

ALLOWANCE_DAYS = 14


def days_left(seat: Seat) -> int:
    """Days that are neither used nor booked."""
    return ALLOWANCE_DAYS - seat.attendance.vacation_days


def days_to_begin(seat: Seat, now: float) -> int:
    """A day that has begun is used. Otherwise short vacations could restart a clock for ever."""
    return max(0, math.ceil((seat.attendance.away_until - now) / DAY) - 1)


def can_be_away(match: Match, number: int) -> bool:
    seat = match.seats[number]
    return not match.over and (seat.in_play or seat.standing == "invited")


def set_return(match: Match, number: int, until: float) -> None:
    """Have the match wait for this seat until then, or for as long as its allowance lasts."""
    seat, now = match.seats[number], match.now
    before = max(seat.attendance.away_until, now)
    until = min(max(until, now), before + days_left(seat) * DAY)
    if until == before:
        return
    more = math.ceil(round((until - before) / DAY, 6))
    seat.attendance.vacation_days += max(more, -days_to_begin(seat, now))
    seat.attendance.away_until = until
    journal.announce(match, VacationTaken(number, math.ceil(round((until - now) / DAY, 6))))
    clock.follow_vacations(match)
    _hold_invitation(match, seat, before)


def extend_to(match: Match, number: int, until: float) -> None:
    """Like `set_return`, but it never shortens a vacation."""
    seat = match.seats[number]
    if until > max(seat.attendance.away_until, match.now):
        set_return(match, number, until)
    elif seat.standing == "invited" and not seat.attendance.away_until:
        # They are only just back, and still get their time to answer.
        seat.attendance.away_until = until
        _hold_invitation(match, seat, until)


def out_of_time(match: Match) -> list[int]:
    """The seats that are about to miss a turn or lose an invitation."""
    timers = match.record.clock
    found = match.waiting_for if timers.deadline and timers.deadline <= match.now else []
    for number, seat in enumerate(match.seats):
        lapses_at = seat.seating.invited_until if match.started else timers.expires_at
        if seat.standing == "invited" and lapses_at and lapses_at <= match.now:
            found.append(number)
    return found


def _hold_invitation(match: Match, seat: Seat, earlier_return: float) -> None:
    timers, seating = match.record.clock, seat.seating
    limit = seating.invited_until if match.started else timers.expires_at
    if seat.standing != "invited" or limit is None:
        return
    if limit == earlier_return + ANSWER_WAIT_SECONDS and not timers.extended:
        # The vacation alone held it, so an early return brings it back.
        sent_at = seating.invitation.at if seating.invitation else match.now
        limit = max(sent_at, 0 if match.started else timers.started_at) + clock.INVITATION_SECONDS
    invited = [seat] if match.started else [s for s in match.seats if s.standing == "invited"]
    limit = max(limit, *(each.attendance.away_until + ANSWER_WAIT_SECONDS for each in invited))
    if match.started:
        seating.invited_until = limit
    else:
        timers.expires_at = limit
