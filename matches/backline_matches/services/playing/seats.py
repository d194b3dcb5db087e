"""What a player does with their seat from a page. Each works by link and when signed in."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from backline_matches.auth import links
from backline_matches.auth.seat_access import SeatAccess
from backline_matches.domain import ahead, status
from backline_matches.domain.calendar import HOUR
from backline_matches.domain.mail import outbox
from backline_matches.domain.match import Match
from backline_matches.domain.seats import attendance, leaving, seating
from backline_matches.domain.seats.seating import Acceptance
from backline_matches.domain.table_talk import talk
from backline_matches.host import Host
from backline_matches.services.mail import shares
from backline_matches.services.people import accounts
from backline_matches.services.unit_of_work import change_match, load_match, returning
from backline_matches.store import notes
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.note import Action

T = TypeVar("T")

RESENDS = Limit("resends", "5 per hour", "requests for mail")
TALK = Limit("talk", "30 per hour", "lines of table talk")
SEAT_CHANGES = Limit("seat-changes", "120 per hour", "changes to this seat")
WITHDRAWALS = Limit("withdrawals", "10 per hour", "changes of mind about this seat")
"""Each mails the organiser."""

_CONFIRMATION_SECONDS = 24 * HOUR


def load(host: Host, access: SeatAccess) -> Match:
    match = load_match(host, access.link.match_id)
    links.check_holder(match, access.link)
    return match


def accept(host: Host, access: SeatAccess, acceptance: Acceptance) -> bool:
    """False if the seat had already been taken up."""
    named = replace(
        acceptance, name=acceptance.name or saved_name(host, load(host, access), access.seat)
    )
    return change_as_holder(
        host, access, lambda match: seating.accept_as(match, access.seat, named)
    )


def saved_name(host: Host, match: Match, number: int) -> str:
    """An invited seat takes it only on acceptance, or an inviter could look up anyone's name."""
    seat = match.seats[number]
    return accounts.saved_name(host, seat.address if seat.standing == "invited" else None)


def decline(host: Host, access: SeatAccess) -> None:
    limit_seat(host, WITHDRAWALS, access.link.match_id, access.seat)
    change_as_holder(host, access, lambda match: seating.decline(match, access.seat))


def leave(host: Host, access: SeatAccess) -> Match:
    def go(match: Match) -> None:
        leaving.leave(match, host.history.pages, access.seat)

    limit_seat(host, WITHDRAWALS, access.link.match_id, access.seat)
    return change_as_holder(host, access, returning(go))


def take_back(host: Host, access: SeatAccess) -> None:
    """Any link of the seat will do, since this shows and plays nothing."""
    change_as_holder(host, access, lambda match: attendance.take_back(match, access.seat))


def resign(host: Host, access: SeatAccess) -> None:
    change_as_holder(host, access, lambda match: attendance.resign(match, access.seat))


def name_band(host: Host, access: SeatAccess, band: str) -> None:
    _change_if_live(host, access, lambda match: talk.name_band(match, access.seat, band))


def take_vacation(host: Host, access: SeatAccess, days: int) -> None:
    _change_if_live(host, access, lambda match: attendance.take_vacation(match, access.seat, days))


def switch_ahead(host: Host, access: SeatAccess, *, on: bool) -> None:
    _change_if_live(host, access, lambda match: ahead.switch(match, access.seat, on=on))


def limit_seat(host: Host, limit: Limit, match_id: str, number: int) -> None:
    host.limits.spend(limit, f"{match_id}/{number}")


def resend(host: Host, match_id: str, number: int) -> None:
    """Mail a seat where things stand, with a fresh link."""
    limit_seat(host, RESENDS, match_id, number)
    shares.reserve_link(host)

    def owe(match: Match) -> None:
        attendance.require_player(match, number)
        outbox.owe_fresh_link(match, number)

    change_match(host, match_id, owe)


def ask_to_confirm_resigning(
    host: Host, match: Match, number: int, in_reply_to: str | None = None
) -> None:
    """A turn link may have been forwarded, so resigning takes a fresh mail to the player."""
    status.require(match, "active", "paused")
    address = attendance.require_player(match, number).address
    if address is None:
        raise Refusal("wrong-standing", "This seat has no mail address.")
    limit_seat(host, RESENDS, match.id, number)
    if by_link := in_reply_to is None:
        shares.reserve_link(host)
    tx = Transaction(match.now)
    notes.add_note(
        tx,
        address,
        f"{match.full_title}: confirm that you resign",
        "You asked to resign. A bot would play your seat, and you could not take it back.",
        "If you didn't ask, or have changed your mind, do nothing.",
        actions=(Action("Confirm", host.urls.resign(match, number, _CONFIRMATION_SECONDS)),),
        match=match.id,
        in_reply_to=in_reply_to,
        asked_for=True,
        rationed=by_link,
        link_seconds=_CONFIRMATION_SECONDS,
        reply_to=host.reply_addresses.to_confirm_resigning(match, number),
    )
    host.writer.commit(tx)


def change_as_holder(host: Host, access: SeatAccess, action: Callable[[Match], T]) -> T:
    def as_holder(match: Match) -> T:
        links.check_holder(match, access.link)
        return action(match)

    return change_match(host, access.link.match_id, as_holder)


def _change_if_live(host: Host, access: SeatAccess, action: Callable[[Match], None]) -> None:
    def if_live(match: Match) -> None:
        if not access.signed_in:
            access.require_live(match)
        action(match)

    limit_seat(host, TALK, access.link.match_id, access.seat)
    change_as_holder(host, access, if_live)
