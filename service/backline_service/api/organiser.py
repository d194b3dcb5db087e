"""Routes by which an organiser keeps a match going."""

from collections.abc import Callable

from backline_matches.auth import credentials
from backline_matches.model.match import Match
from backline_matches.seats import service as seats
from backline_matches.seats.rules import organising
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.api.requests import ExtensionSchema, SubstituteSchema
from backline_schemas.api.responses import MatchSchema, NewSeatSchema
from backline_service.api import auth
from backline_service.api.base import Handler, Routes
from backline_service.api.bodies import Body, match_body
from backline_service.context import client, host

routes = Routes("organising", "The organiser's controls. Every player is told of each use.")


def _control(
    name: str, operation_id: str, body: type[ExtensionSchema] | None = None
) -> Callable[[Handler], Handler]:
    return routes.operation(
        "POST",
        f"/v1/matches/<match_id>/{name}",
        operation_id,
        body=body,
        answers=(200, MatchSchema, "The match, as a spectator sees it."),
        security=auth.ORGANISERS,
        refuses=("match-not-active", "turn-closed", "rate-limited"),
        guard=auth.organiser_only,
    )


@_control("pause", "pauseMatch")
def pause(match_id: str) -> Body:
    """Pause a match

    One that stays paused for 90 days is abandoned.
    """
    return match_body(seats.organise(host(), match_id, organising.pause), None)


@_control("resume", "resumeMatch")
def resume(match_id: str) -> Body:
    """Resume a paused match, with a whole turn's time for those awaited"""
    return match_body(seats.organise(host(), match_id, organising.resume), None)


@_control("extend", "extendDeadline", ExtensionSchema)
def extend(body: Body, match_id: str) -> Body:
    """Move the present deadline out"""

    def move_out(match: Match) -> None:
        organising.extend(match, body["seconds"])

    return match_body(seats.organise(host(), match_id, move_out), None)


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/invite-again",
    "inviteAgain",
    answers=(200, MatchSchema, "The match, as a spectator sees it."),
    security=auth.ORGANISERS,
    refuses=("wrong-standing", "rate-limited"),
    guard=auth.organiser_only,
)
def invite_again(match_id: str) -> Body:
    """Send again the invitations that have had no answer for two days

    Each is repeated only once, however often this is called.
    """
    return match_body(seats.invite_again(host(), match_id, client()), None)


@_control("end", "endMatch")
def end(match_id: str) -> Body:
    """End a match early

    It has no outcome. A season ranks its table by the scores at that moment.
    """
    return match_body(seats.organise(host(), match_id, organising.end), None)


@_control("void", "voidMatch")
def void(match_id: str) -> Body:
    """End a match so that it counts for nothing, even in a season

    Nobody gets points for it. A season whose final is void has no champion.
    """
    return match_body(seats.organise(host(), match_id, organising.void), None)


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/seats/<int:seat>/substitute",
    "substituteSeat",
    body=SubstituteSchema,
    answers=(200, NewSeatSchema, "The seat, with its credentials if it is a client seat."),
    security=auth.ORGANISERS,
    refuses=("forbidden", "match-not-active", "wrong-standing", "rate-limited"),
    guard=auth.organiser_only,
)
def substitute(body: Body, match_id: str, seat: int) -> Body:
    """Give a seat to someone else

    Only a seat that is resigned, minded by a bot or not yet taken can be given away. Its old
    credentials stop working, and its pending answer and plan are erased.
    """
    vouched = auth.vouches(body)
    match = seats.substitute(host(), match_id, seat, SeatRequest(**body), vouched=vouched)
    return credentials.seat_handout(host().keyring, match, seat)
