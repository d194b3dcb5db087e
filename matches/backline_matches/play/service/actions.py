"""What a player does with their seat from a page. Each works by link and when signed in."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TypeVar

from backline_matches.auth import links
from backline_matches.auth.links import SeatAccess
from backline_matches.core.rules import status
from backline_matches.core.service import change_match, load_match, returning
from backline_matches.core.store import history
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR
from backline_matches.notifications import store as notifications_store
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead
from backline_matches.relay import service as relay
from backline_matches.seats.rules import attendance, leaving, seating
from backline_matches.seats.rules.seating import Acceptance
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_matches.talk.rules import lines, transcript
from backline_schemas.errors import Refusal
from backline_schemas.records.notifications import Action

T = TypeVar("T")

RESENDS = Limit("resends", "5 per hour", "requests for mail")
TALK = Limit("talk", "30 per hour", "lines of table talk")
SEAT_CHANGES = Limit("seat-changes", "120 per hour", "changes to this seat")
WITHDRAWALS = Limit("withdrawals", "10 per hour", "changes of mind about this seat")
"""Each mails the organiser."""

_CONFIRMATION_SECONDS = 24 * HOUR

MUTES = Limit("mutes", "30 per hour", "changes to whom you mute")
REPORTS = Limit("reports", "10 per day", "reports")
_OPERATOR_MAILS = Limit("report-mails", "1 per hour", "mails about reports")


def load(host: Host, access: SeatAccess) -> Match:
    match = load_match(host, access.link.match_id)
    links.require_current_player(match, access.link)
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
    return account_name(host, seat.address if seat.standing == "invited" else None)


def decline(host: Host, access: SeatAccess) -> None:
    limit_seat(host, WITHDRAWALS, access.link.match_id, access.seat)
    change_as_holder(host, access, lambda match: seating.decline(match, access.seat))


def leave(host: Host, access: SeatAccess) -> Match:
    def go(match: Match) -> None:
        leaving.leave(match, history.page_reader(host.redis), access.seat)

    limit_seat(host, WITHDRAWALS, access.link.match_id, access.seat)
    return change_as_holder(host, access, returning(go))


def take_back(host: Host, access: SeatAccess) -> None:
    """Any link of the seat will do, since this shows and plays nothing."""
    change_as_holder(host, access, lambda match: attendance.take_back(match, access.seat))


def resign(host: Host, access: SeatAccess) -> None:
    change_as_holder(host, access, lambda match: attendance.resign(match, access.seat))


def name_band(host: Host, access: SeatAccess, band: str) -> None:
    _change_if_live(host, access, lambda match: lines.name_band(match, access.seat, band))


def take_vacation(host: Host, access: SeatAccess, days: int) -> None:
    _change_if_live(host, access, lambda match: attendance.take_vacation(match, access.seat, days))


def switch_ahead(host: Host, access: SeatAccess, *, on: bool) -> None:
    _change_if_live(host, access, lambda match: ahead.switch(match, access.seat, on=on))


def limit_seat(host: Host, limit: Limit, match_id: str, number: int) -> None:
    host.limits.spend(limit, f"{match_id}/{number}")


def resend(host: Host, match_id: str, number: int) -> None:
    """Mail a seat where things stand, with a fresh link."""
    limit_seat(host, RESENDS, match_id, number)
    relay.reserve_link(host)

    def owe(match: Match) -> None:
        status.require_player(match, number)
        outbox.owe_fresh_link(match, number)

    change_match(host, match_id, owe)


def ask_to_confirm_resigning(
    host: Host, match: Match, number: int, in_reply_to: str | None = None
) -> None:
    """A turn link may have been forwarded, so resigning takes a fresh mail to the player."""
    status.require(match, "active", "paused")
    address = status.require_player(match, number).address
    if address is None:
        raise Refusal("wrong-standing", "This seat has no mail address.")
    limit_seat(host, RESENDS, match.id, number)
    if by_link := in_reply_to is None:
        relay.reserve_link(host)
    tx = Transaction(match.now)
    notifications_store.add_note(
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
        links.require_current_player(match, access.link)
        return action(match)

    return change_match(host, access.link.match_id, as_holder)


def _change_if_live(host: Host, access: SeatAccess, action: Callable[[Match], None]) -> None:
    def if_live(match: Match) -> None:
        if not access.signed_in:
            access.require_live(match)
        action(match)

    limit_seat(host, TALK, access.link.match_id, access.seat)
    change_as_holder(host, access, if_live)


def require_reader(match: Match, number: int) -> None:
    """Lines said after the end are for the table alone, so only those who joined it may read."""
    if match.seats[number].standing not in ("playing", "minded", "resigned"):
        raise Refusal("wrong-standing", "You have not joined this match.")


def require_access(match: Match, access: SeatAccess) -> None:
    """An old link will do, as nothing here is played. It never opens a private match."""
    require_reader(match, access.seat)
    if match.record.private and match.started and not access.is_current(match):
        raise Refusal("wrong-turn", "This link is from an earlier turn. Use your newest mail.")


def mute(host: Host, access: SeatAccess, speaker: int, *, muted: bool) -> None:
    def change(match: Match) -> None:
        require_access(match, access)
        lines.set_muted(match, access.seat, speaker, muted=muted)

    limit_seat(host, MUTES, access.link.match_id, access.seat)
    change_as_holder(host, access, change)


def tell_operator(host: Host) -> None:
    """That reports are waiting. It holds none of their text, so nothing in it needs erasing."""
    address = host.settings.operator_mail
    if address and host.limits.allows(_OPERATOR_MAILS, address):
        subject = "Table talk was reported"
        text = "A player has reported table talk. `backline talk reports` lists what is waiting."
        with host.transaction() as tx:
            notifications_store.add_note(tx, address, subject, text, asked_for=True)


def report(host: Host, access: SeatAccess, numbers: Collection[int]) -> None:
    def change(match: Match) -> None:
        require_access(match, access)
        transcript.report_lines(match, history.pages(host.redis, match), access.seat, numbers)

    if numbers:
        limit_seat(host, REPORTS, access.link.match_id, access.seat)
    change_as_holder(host, access, change)
    tell_operator(host)


def account_name(host: Host, address: str | None) -> str:
    return (address and host.people.get(address).name) or ""
