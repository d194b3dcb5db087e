"""Routes for the operator. Each does what the command of the same name does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Response, request

from backline_matches.logs import service as logs
from backline_matches.ops.service import match_search, players, quarantine, removal
from backline_matches.ops.service.health import failing_seats, read_health
from backline_matches.ops.service.match_search import Page
from backline_matches.ops.service.players import Profile
from backline_matches.talk.service import count_open_reports
from backline_schemas.api import ops
from backline_service.api import auth
from backline_service.api.base import Handler, Routes
from backline_service.api.bodies import Body
from backline_service.context import host

routes = Routes("operating", "Looking after the server. No answer holds a seat's secret.")
_operation = partial(
    routes.operation, security=("operatorKey",), guard=auth.operator_only, refuses=("not-found",)
)
_CONTROLS = ("organising", "seasons", "chats")


def log_controls(response: Response) -> Response:
    """The operator's key also works every organiser's controls."""
    is_control = request.blueprint in _CONTROLS and request.method in ("POST", "DELETE")
    if is_control and response.status_code < 300 and auth.is_operator():
        path = request.view_args or {}
        action = str(request.endpoint).replace("_", "-")
        logs.record_action(
            host(),
            action,
            match=path.get("match_id"),
            season=path.get("season_id"),
            seat=path.get("seat"),
        )
    return response


def _on_player(name: str, operation_id: str, **more: Any) -> Callable[[Handler], Handler]:
    """The address is in the body, which no proxy logs."""
    usual: dict[str, Any] = {
        "body": ops.PlayerRequestSchema,
        "answers": (200, ops.ProfileSchema, "The person, as things now stand."),
        "refuses": ("not-found", "forbidden", "rate-limited"),
    }
    return _operation("POST", f"/v1/operator/player/{name}", operation_id, **usual | more)


@_operation(
    "GET",
    "/v1/operator/status",
    "readStatus",
    answers=(200, ops.ServerStatusSchema, "All that is failing."),
    refuses=(),
)
def read_status() -> Body:
    """See what is failing

    `/metrics` has the figures.
    """
    return {
        "troubles": read_health(host()).troubles,
        "set_aside": quarantine.listed(host()),
        "failing_seats": failing_seats(host()),
        "open_reports": count_open_reports(host()),
    }


@_operation(
    "GET",
    "/v1/operator/matches",
    "searchMatches",
    query=ops.MatchSearchSchema,
    answers=(200, ops.ListedMatchesSchema, "A page of the matches that meet every filter."),
)
def search_matches(query: Body) -> Page:
    """List matches, with who is awaited and since when"""
    return match_search.page(host(), **query)


@_operation(
    "DELETE",
    "/v1/operator/matches/<match_id>",
    "deleteMatch",
    answers=(204, None, "It is gone."),
)
def delete_match(match_id: str) -> None:
    """Delete a match, with everything that belongs to it

    If it was not over, its players are told. Ratings and a season keep its result.
    """
    removal.delete_match(host(), match_id)


@_operation(
    "GET",
    "/v1/operator/player",
    "showPlayer",
    query=ops.PlayerRequestSchema,
    answers=(200, ops.ProfileSchema, "The person."),
)
def show_player(query: Body) -> Profile:
    """Show what is known of an address"""
    return players.profile(host(), _known(query))


@_on_player("set-address", "setPlayerAddress", body=ops.NewAddressRequestSchema)
def set_address(body: Body) -> Profile:
    """Move a person's seats to a new address

    Old links and keys die, waiting turns are sent again, and both addresses and each table are
    told. A seat stays behind in a match where the new address has one already.
    """
    new, _ = players.set_address(host(), _known(body), body["new_email"], "new_email")
    return players.profile(host(), new)


@_on_player("mail-on", "turnPlayerMailOn")
def mail_on(body: Body) -> Profile:
    """Turn a person's mail back on, and send their waiting turns again"""
    players.turn_mail_on(host(), address := _known(body))
    return players.profile(host(), address)


@_on_player("ban", "banPlayer")
def ban(body: Body) -> Profile:
    """Ban a mailbox, under all its spellings

    It gets no more mail. Its sign-ins, links and keys die, and bots mind its seats.
    """
    players.ban(host(), address := _known(body))
    return players.profile(host(), address)


@_on_player("unban", "unbanPlayer")
def unban(body: Body) -> Profile:
    """Lift a ban"""
    players.unban(host(), address := _known(body))
    return players.profile(host(), address)


@_on_player("erase", "erasePlayer", answers=(204, None, "They are erased."))
def erase(body: Body) -> None:
    """Erase a person, as if they had deleted their account"""
    players.erase(host(), _known(body))


@_operation(
    "GET",
    "/v1/operator/mail-log",
    "readMailLog",
    query=ops.MailLogQuerySchema,
    answers=(200, ops.MailLogSchema, "The latest lines that meet every filter."),
    refuses=("not-found", "unknown-match"),
)
def read_mail_log(query: Body) -> Body:
    """Read what became of recent mail, in and out"""
    address = players.known(host(), query["to"], "to") if "to" in query else None
    match_id = match_search.known(host(), query["match"]) if "match" in query else None
    return {
        "lines": logs.recent_mail(host(), address=address, match=match_id, limit=query["limit"])
    }


@_operation(
    "GET",
    "/v1/operator/action-log",
    "readActionLog",
    query=ops.LogQuerySchema,
    answers=(200, ops.ActionLogSchema, "The latest lines."),
    refuses=(),
)
def read_action_log(query: Body) -> Body:
    """Read what the operator has done"""
    return {"lines": logs.recent_actions(host())[: query["limit"]]}


def _known(given: Body) -> str:
    return players.known(host(), given["email"], "email")
