"""Routes that create and read matches."""

import re

from flask import Response, request

from backline_art.registry import draw_picture
from backline_matches import upgrade
from backline_matches.audit.rules.exporting import hash_of
from backline_matches.auth.credentials import Creator
from backline_matches.core.service import load_match
from backline_matches.model import journal
from backline_matches.play.service.briefing import count_picture
from backline_matches.repeats.service import RequestKey
from backline_matches.seats import service as seats
from backline_matches.seats.rules.creation import MatchRequest
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.talk import service as talk
from backline_schemas.api.requests import EventsQuerySchema, MatchRequestSchema
from backline_schemas.api.responses import EventsSchema, MatchSchema, NewMatchSchema, PanelsSchema
from backline_schemas.errors import Refusal
from backline_service import waiting
from backline_service.api import auth
from backline_service.api.base import Routes, json_response
from backline_service.api.bodies import Body, event_body, match_body, new_match_body
from backline_service.context import client, host

EVENTS_A_PAGE = 200
_IDEMPOTENCY_PATTERN = r"^[!-~]{1,255}$"
IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": (
        "A value of your own, new for each request, such as a UUID. For a day, the same key and "
        "body give the same id and credentials again, so a lost answer is safe to retry."
    ),
    "schema": {"type": "string", "pattern": _IDEMPOTENCY_PATTERN},
}
PREFER = {
    "in": "header",
    "name": "Prefer",
    "description": (
        "`wait=N`, with `If-None-Match`, holds the request for up to N seconds, and at most "
        f"{waiting.MAX_SECONDS}: 200 as soon as your body changes, else 304. The answer has "
        "`Preference-Applied` if the server does so."
    ),
    "schema": {"type": "string"},
}

routes = Routes("matches", "Creating and following matches.")


def check_options(body: Body) -> None:
    options = body.get("options", {})
    if not isinstance(options, dict) or any(isinstance(v, dict | list) for v in options.values()):
        raise Refusal("invalid", "Must be an object of words and numbers.", field="options")


def request_key(creator: Creator, body: Body) -> RequestKey | None:
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not re.fullmatch(_IDEMPOTENCY_PATTERN, key):
        detail = "Must be 1 to 255 visible ASCII characters."
        raise Refusal("invalid", detail, field="Idempotency-Key")
    return RequestKey.sent_by(creator, key, hash_of(body))


@routes.operation(
    "POST",
    "/v1/matches",
    "createMatch",
    body=MatchRequestSchema,
    answers=(201, NewMatchSchema, "The match, with the credentials of its client seats."),
    security=("apiKey", "operatorKey"),
    refuses=("forbidden", "invalid-content", "idempotency-conflict", "rate-limited"),
    guard=auth.creators_only,
    parameters=[IDEMPOTENCY_KEY],
)
def create_match(body: Body, creator: Creator) -> Body:
    """Create a match

    Each mail seat gets one invitation, and the match starts when all have accepted.
    """
    check_options(body)
    settings = {name: value for name, value in body.items() if name != "seats"}
    wanted = MatchRequest(seats=[SeatRequest(**seat) for seat in body["seats"]], **settings)
    if key := request_key(creator, body):
        upgrade.run(host(), "requests")
    return new_match_body(seats.create_match(host(), wanted, creator, key))


@routes.operation(
    "GET",
    "/v1/matches/<match_id>",
    "getMatch",
    answers=(200, MatchSchema, "The match as this reader may know it."),
    security=auth.WATCHERS,
    parameters=[PREFER],
)
def get_match(match_id: str) -> Response:
    """Read a match

    A seat's token, or its player's API key, gives that seat's view and prompt. Anyone else gets the
    spectator's view.
    """
    match = waiting.load(match_id)
    reader = auth.reader(match)
    waiting.follow(match, reader)
    return json_response(match_body(match, reader))


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/events",
    "listEvents",
    query=EventsQuerySchema,
    answers=(200, EventsSchema, "The next events that this reader may see."),
    security=auth.WATCHERS,
    parameters=[PREFER],
)
def list_events(query: Body, match_id: str) -> Body:
    """Read what has happened"""
    match = waiting.load(match_id)
    reader = auth.reader(match)
    waiting.follow(match, reader)
    events = talk.heard_events(host(), match, reader, query["after"], EVENTS_A_PAGE)
    return {
        "events": [
            event_body(event, journal.tell(match, event.fact, reader, event.number))
            for event in events
        ],
        "more": query["after"] + len(events) < journal.event_count(match, reader),
    }


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/panels",
    "getPanels",
    answers=(200, PanelsSchema, "The view that this reader may know, in words."),
    security=auth.WATCHERS,
)
def get_panels(match_id: str) -> Body:
    """Read the table in words

    With these and the prompt, a client can show any game without knowing it.
    """
    match = load_match(host(), match_id)
    view = match.view(auth.reader(match))
    if not match.started:
        return {"stage": None, "panels": []}
    return {"stage": match.game.stage(view), "panels": match.game.panels(view, match.names)}


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/picture.png",
    "getPicture",
    answers=(200, None, "The table as this reader may see it."),
    security=auth.WATCHERS,
    refuses=("match-not-active", "rate-limited"),
)
def get_picture(match_id: str) -> Response:
    """See the table

    It reads well at half its size or more. It shows players by number, from 1, so put their names
    beside it. A game with no picture answers `not-found`; `/panels` has the same in words.
    """
    match = load_match(host(), match_id)
    view = match.view(auth.reader(match))
    if not match.started:
        raise Refusal("match-not-active", "There is no table until the match starts.")
    count_picture(host(), client())
    if (picture := draw_picture(match.record.game, view, match.names)) is None:
        raise Refusal("not-found", f"{match.game.title} has no picture. Read /panels instead.")
    return Response(picture.png, mimetype="image/png")
