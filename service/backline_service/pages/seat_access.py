"""Finding the seat that a request is for, from its link or its session."""

from flask import request

from backline_matches.auth import links, purposes
from backline_matches.auth.links import SeatAccess
from backline_matches.auth.purposes import Link
from backline_matches.core.service import load_match
from backline_matches.model.match import Match, seat_of
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_schemas.typed_text import whole_number
from backline_service.context import host
from backline_service.pages import cookies


def path_of(access: SeatAccess, match: Match) -> str:
    """The seat's page, under which its forms are sent."""
    if access.signed_in:
        return f"/matches/{match.id}"
    token = links.link_token(host().keyring, purposes.PLAY, match, access.seat, access.link.turn)
    return f"/play/{token}"


def invitation_path(match: Match, number: int) -> str:
    """A seat that was declined can be reached only here, even by someone who is signed in."""
    token = links.link_token(host().keyring, purposes.PLAY, match, number, links.INVITATION_TURN)
    return f"/play/{token}"


def by_link(token: str) -> SeatAccess:
    return SeatAccess(host().keyring.open_link(purposes.PLAY, token))


def for_player(match: Match, number: int, turn: int | None = None) -> SeatAccess:
    seat = match.seats[number]
    if turn is None:
        turn = links.INVITATION_TURN if seat.standing == "invited" else match.record.turn
    link = Link(match.id, number, links.link_generation(match, number, turn), turn)
    return SeatAccess(link, signed_in=True)


def by_form(match_id: str) -> SeatAccess:
    person = cookies.sender()
    return by_session(person, match_id, whole_number(request.form.get("turn", ""), "turn"))


def by_session(person: Person, match_id: str, turn: int | None = None) -> SeatAccess:
    match = load_match(host(), match_id)
    number = seat_of(match, person.address)
    if number is None:
        raise Refusal("forbidden", "You have no seat in this match.")
    return for_player(match, number, turn)
