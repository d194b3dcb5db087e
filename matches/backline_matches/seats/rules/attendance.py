"""Players' presence: missed deadlines, taking a seat back, vacations and resigning."""

import math

from backline_games.words import counted
from backline_matches.core.rules import clock, status, turns
from backline_matches.core.rules.status import require_player
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_schemas.errors import Refusal
from backline_schemas.events import Resigned, SeatMinded, SeatTakenBack, VacationTaken

MISSES_BEFORE_BOT = 2
VACATION_DAYS = 14


def miss(match: Match, number: int) -> None:
    """Play the default for a seat that let the deadline pass."""
    seat, default = match.seats[number], match.record.questions[number].default
    prompt = match.game.prompts(match.state, match.references)[number]
    # The events say this too, but a digest lists none and a long list is cut short.
    played = turns.played_for(number, prompt, default, "deadline")
    turns.give_answer(match, number, default, "deadline")
    seat.attendance.misses += 1
    if seat.attendance.misses < MISSES_BEFORE_BOT:
        outbox.notify(match, number, "deadline-missed", label=played.label, topic=played.topic)
        return
    seat.standing = "minded"
    journal.announce(match, SeatMinded(number))
    outbox.notify(match, number, "minded", label=played.label, topic=played.topic)
    outbox.notify_organiser(match, "gone-quiet", number)


def mark_present(match: Match, number: int) -> None:
    """Reset the count of misses, and take the seat back if a bot is minding it."""
    seat = match.seats[number]
    seat.attendance.misses = 0
    if seat.standing == "minded":
        seat.standing = "playing"
        journal.announce(match, SeatTakenBack(number))
        turns.answer_or_wait(match)


def take_back(match: Match, number: int) -> None:
    status.require(match, "active", "paused")
    require_player(match, number)
    mark_present(match, number)


def resign(match: Match, number: int) -> None:
    status.require(match, "active", "paused")
    seat = require_player(match, number)
    seat.standing = "resigned"
    seat.orders.given, seat.mail.queued, seat.attendance.away_until = [], [], 0
    journal.announce(match, Resigned(number))
    outbox.notify_organiser(match, "resigned", number)
    turns.answer_or_wait(match)


def vacation_days_left(match: Match, number: int) -> int:
    """Days that are neither used nor booked."""
    return VACATION_DAYS - match.seats[number].attendance.vacation_days


def longest_vacation(match: Match, number: int) -> int:
    """Days that could be taken from now, counting those of a vacation that are still to begin.

    A day that has begun counts as used. Otherwise short vacations could restart a clock for ever.
    """
    seat = match.seats[number]
    still_to_begin = max(0, math.ceil((seat.attendance.away_until - match.now) / DAY) - 1)
    return vacation_days_left(match, number) + still_to_begin


def check_vacation(match: Match, number: int, days: int, where: str = "this match") -> None:
    left, longest = vacation_days_left(match, number), longest_vacation(match, number)
    if not 0 <= days <= longest:
        detail = f"You have {counted(left, 'day')} of vacation left in {where}."
        if longest > left:
            detail += f" With the days already booked, you can ask for up to {longest} from now."
        raise Refusal("invalid", detail, field="days")


def take_vacation(match: Match, number: int, days: int) -> None:
    """Stop the clock for this seat's turns for some days from now. 0 ends a vacation early."""
    status.require(match, "active", "paused")
    seat = require_player(match, number)
    check_vacation(match, number, days)
    if match.now + days * DAY == max(seat.attendance.away_until, match.now):
        return
    seat.attendance.vacation_days = VACATION_DAYS - longest_vacation(match, number) + days
    seat.attendance.away_until = match.now + days * DAY
    journal.announce(match, VacationTaken(number, days))
    clock.follow_vacations(match)
    mark_present(match, number)
