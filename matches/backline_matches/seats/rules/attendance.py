"""Players' presence: missed deadlines, taking a seat back, vacations and resigning."""

from backline_games.words import counted
from backline_matches.core.rules import status, turns, vacations
from backline_matches.core.rules.status import require_player
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_schemas.errors import Refusal
from backline_schemas.events import Resigned, SeatMinded, SeatTakenBack

MISSES_BEFORE_BOT = 2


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
    if match.record.practice:
        status.end_practice(match)
    turns.answer_or_wait(match)


def take_vacation(match: Match, number: int, days: int) -> None:
    """For this seat alone, as a program asks. 0 ends a vacation early."""
    status.require(match, "active", "paused")
    seat = require_player(match, number)
    left = vacations.days_left(seat)
    longest = left + vacations.days_to_begin(seat, match.now)
    if not 0 <= days <= longest:
        detail = f"You have {counted(left, 'day')} of vacation left in this match."
        if longest > left:
            detail += f" With the days already booked, you can ask for up to {longest} from now."
        raise Refusal("invalid", detail, field="days")
    vacations.set_return(match, number, match.now + days * DAY)
    mark_present(match, number)
