"""A person's vacation, which all their seats follow."""

from functools import partial

from backline_matches.core.rules import clock, vacations
from backline_matches.core.service import change_match, load_matches, shows_vacation
from backline_matches.core.store import indexes
from backline_matches.host import Host
from backline_matches.model.match import Match, seat_of
from backline_matches.model.times import DAY, HOUR
from backline_matches.seats.rules import attendance
from backline_matches.store.rate_limits import Limit
from backline_schemas.errors import Refusal, suppress_refusal
from backline_schemas.records.format import suppress_damage
from backline_schemas.records.people import MAX_VACATION_DAYS, Person

CHANGES = Limit("vacations", "30 per hour", "changes to your vacation")


def take(host: Host, address: str, days: int) -> None:
    """Be away for some days from now. 0 ends a vacation. It is safe to repeat."""
    host.limits.spend(CHANGES, address)
    store_return(host, address, days)
    update_seats(host, address)


def store_return(host: Host, address: str, days: int) -> None:
    if not 0 <= days <= MAX_VACATION_DAYS:
        detail = f"A vacation can last up to {MAX_VACATION_DAYS} days."
        raise Refusal("invalid", detail, field="days")
    until = host.now() + days * DAY

    def change(person: Person) -> None:
        if not days:
            person.away_until = min(person.away_until, until)
        # The same request again would begin another day of each allowance.
        elif not 0 <= until - person.away_until < HOUR:
            person.away_until = until

    host.people.change(address, change)


def update_seats(host: Host, address: str) -> None:
    for match, _ in _seats(host, address):
        with suppress_damage(), suppress_refusal("unknown-match"):
            change_match(host, match.id, partial(update_seat, host, address))


def update_seat(host: Host, address: str, match: Match) -> None:
    number = seat_of(match, address)
    if number is None or not vacations.can_be_away(match, number):
        return
    # Read after the match, so that of two changes at once the later one stands everywhere.
    until = host.people.get(address).away_until
    if shows_vacation(host, match, number):
        vacations.set_return(match, number, until)
    if match.seats[number].attendance.away_until > match.now:
        attendance.mark_present(match, number)


def away_until(host: Host, address: str) -> float | None:
    """None unless they are away. A key to one seat can set a vacation for that seat alone."""
    seats = (match.seats[number] for match, number in _seats(host, address))
    until = max([host.people.get(address).away_until, *(s.attendance.away_until for s in seats)])
    return until if until > host.now() else None


def running_out(host: Host, address: str) -> list[tuple[Match, int, float, bool]]:
    """The matches that stop waiting first: the seat, when, and whether a round's limit does it."""
    until, found = host.people.get(address).away_until, []
    for match, number in _seats(host, address):
        seat = match.seats[number]
        ends = max(seat.attendance.away_until, match.now) + vacations.days_left(seat) * DAY
        stop = clock.stop_time(match) or ends
        if min(ends, stop) < until:
            found.append((match, number, min(ends, stop), stop < ends))
    return sorted(found, key=lambda each: each[2])


def _seats(host: Host, address: str) -> list[tuple[Match, int]]:
    ids = [each.match_id for each in indexes.entries(host.redis, address) if each.ended_at is None]
    seats = ((match, seat_of(match, address)) for match in load_matches(host, ids))
    return [(m, n) for m, n in seats if n is not None and vacations.can_be_away(m, n)]
