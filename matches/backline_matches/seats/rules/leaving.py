"""Leaving a match before it starts, and being shut out of one by a ban."""

from backline_games.game import Fact
from backline_matches.core.rules import status, turns
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.names import FORMER_PLAYER
from backline_matches.notifications.rules import outbox
from backline_matches.seats.rules import organising, seating
from backline_matches.talk.rules import moderation
from backline_matches.talk.rules.moderation import Pages
from backline_schemas.errors import Refusal
from backline_schemas.events import SeatDeclined, SeatMinded, SeatTaken


def leave(match: Match, pages: Pages, number: int) -> None:
    """An open seat opens again. Any other counts as declined. Leaving twice is harmless."""
    if match.seats[number].standing == "declined":
        return
    if match.started and not match.over:
        raise Refusal("match-not-active", "The match has started. You can resign instead.")
    status.require(match, "inviting")
    seat = status.require_player(match, number)
    journal.announce(match, SeatDeclined(number, left=True))
    if not seat.seating.was_open:
        seat.seating.has_left = True
        seating.vacate(match, number, "left")
        return

    def unname(fact: Fact) -> Fact:
        return SeatTaken(number, gone=True) if fact == SeatTaken(number) else fact

    # Events name seats, so what this player did and said would be put down to the next.
    journal.rewrite(match, pages(match), {SeatTaken.kind}, unname)
    if seat.address:
        moderation.erase(match, pages, seat.address, FORMER_PLAYER)
    seating.reopen(match, number)


def remove_banned_person(match: Match, pages: Pages, address: str) -> None:
    """Take a banned person out of a match. Safe to repeat.

    A bot minds their seat if it is in play, so that lifting the ban can give it back.
    """
    if match.record.organiser == address:
        match.record.organiser = match.record.chat = None
        organising.leave_unorganised(match)
    for number, seat in enumerate(match.seats):
        if seat.address == address:
            _unseat(match, pages, number)


def _unseat(match: Match, pages: Pages, number: int) -> None:
    seat = match.seats[number]
    seating.revoke_credentials(match, seat)
    outbox.clear_through(seat, seat.mail.serial)
    if match.over or seat.standing not in ("invited", "playing"):
        return
    if seat.seating.was_open and not match.started:
        leave(match, pages, number)
        return
    if seat.standing == "invited" or not match.started:
        seat.standing = "invited"
        seating.decline(match, number)
        return
    seat.standing, seat.attendance.away_until = "minded", 0
    journal.announce(match, SeatMinded(number, banned=True))
    outbox.notify_organiser(match, "banned", number)
    turns.answer_or_wait(match)
