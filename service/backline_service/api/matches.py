"""Routes that create and read matches."""

from backline_matches import hosting, journal
from backline_matches.creating import Creator, MatchRequest
from backline_matches.seating import SeatRequest
from backline_schemas.api.requests import EventsQuerySchema, MatchRequestSchema
from backline_schemas.api.responses import EventsSchema, MatchSchema, NewMatchSchema
from backline_schemas.refusals import Refusal
from backline_service.api import auth
from backline_service.api.base import Routes
from backline_service.api.bodies import Body, event_body, match_body, new_match_body
from backline_service.context import host

EVENTS_A_PAGE = 200
READERS = ("seatToken", "organiserToken", None)

routes = Routes("matches", "Creating and following matches.")


@routes.operation(
    "POST",
    "/v1/matches",
    "createMatch",
    body=MatchRequestSchema,
    answers=(201, NewMatchSchema, "The match, with the credentials of its client seats."),
    security=("operatorKey",),
    refuses=("forbidden", "invalid-content", "rate-limited"),
    guard=auth.creators_only,
)
def create_match(body: Body, creator: Creator) -> Body:
    """Create a match

    Each mail seat gets one invitation, and the match starts when all have accepted.
    """
    if not isinstance(body.get("options", {}), dict):
        raise Refusal("invalid", "Must be an object.", field="options")
    seats = [SeatRequest(**seat) for seat in body.pop("seats")]
    return new_match_body(hosting.create_match(host(), MatchRequest(seats=seats, **body), creator))


@routes.operation(
    "GET",
    "/v1/matches/<match_id>",
    "getMatch",
    answers=(200, MatchSchema, "The match as this reader may know it."),
    security=READERS,
)
def get_match(match_id: str) -> Body:
    """Read a match

    A seat's token gives that seat's view and prompt. Anyone else gets the spectator's view.
    """
    match = host().store.load(match_id)
    return match_body(match, auth.reader(match))


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/events",
    "listEvents",
    query=EventsQuerySchema,
    answers=(200, EventsSchema, "The next events that this reader may see."),
    security=READERS,
)
def list_events(query: Body, match_id: str) -> Body:
    """Read what has happened"""
    match = host().store.load(match_id)
    reader, names = auth.reader(match), match.names
    events = host().history.events(match, reader, query["after"], EVENTS_A_PAGE)
    return {
        "events": [event_body(event, names) for event in events],
        "more": query["after"] + len(events) < journal.event_count(match, reader),
    }
