"""Routes that read table talk, take it out, and deal with reports of it."""

from functools import partial

from backline_matches.core.service import load_match
from backline_matches.play.service.acting import require_reader
from backline_matches.seasons.service import names
from backline_matches.talk import service as talk
from backline_matches.talk.rules import lines as talk_lines
from backline_schemas.api import talk as schemas
from backline_service.api import auth
from backline_service.api.auth import SeasonCaller
from backline_service.api.base import Routes
from backline_service.api.bodies import Body
from backline_service.context import host

_MATCH = "/v1/matches/<match_id>"

routes = Routes("talk", "Table talk and names: reading them, and taking them out.")
_removal = partial(
    routes.operation,
    "POST",
    answers=(204, None, "It is gone, or was already."),
    security=auth.ORGANISERS,
    refuses=("rate-limited",),
    guard=auth.organiser_only,
)
_operators = partial(routes.operation, security=("operatorKey",), guard=auth.operator_only)


@routes.operation(
    "GET",
    f"{_MATCH}/talk",
    "listTalk",
    query=schemas.TalkQuerySchema,
    answers=(200, schemas.TalkSchema, "The next lines."),
    security=("seatToken", "apiKey", "organiserToken", "operatorKey"),
    refuses=("wrong-standing",),
)
def list_talk(query: Body, match_id: str) -> Body:
    """Read the table talk, with line numbers

    For the players, the organiser and the operator. A player mutes a seat or reports a line with
    an action. The organiser is shown even what they have muted as a player.
    """
    match = load_match(host(), match_id)
    organises = auth.organises(match_id)
    reader = auth.reader(match) if organises else auth.seated_reader(match)
    if reader is not None and not organises:
        require_reader(match, reader)
    rest = talk.read_lines(host(), match)[query["after"] :]
    spared = talk_lines.muted_lines(match, None if organises else reader, rest)
    lines = [
        {
            "line": line.number,
            "at": line.at,
            "kind": line.fact.kind,
            "seat": line.fact.seat,
            "name": line.name,
            "text": "" if line.number in spared else line.fact.text,
        }
        for line in rest[: schemas.MAX_LINES]
    ]
    muted = () if reader is None else match.seats[reader].talk.muted
    return {"lines": lines, "more": len(rest) > len(lines), "muted": muted}


@_removal(f"{_MATCH}/talk/hide", "hideTalk", body=schemas.HideSchema)
def hide(body: Body, match_id: str) -> None:
    """Hide lines of table talk, for good

    Their events keep their numbers and lose their text. With the operator's key, this also closes
    their reports.
    """
    talk.hide_lines(host(), match_id, body["lines"], by_operator=auth.is_operator())


@_removal(f"{_MATCH}/reset-name", "resetName", body=schemas.NameResetRequestSchema)
def reset_name(body: Body, match_id: str) -> None:
    """Reset a player's name, a band's name or the title

    The player can't set it again. At a season's table, it is reset throughout the season.
    """
    what, seat = body["what"], body.get("seat")
    names.reset(host(), match_id, what, seat, by_operator=auth.is_operator())


@_removal(
    "/v1/seasons/<season_id>/reset-name",
    "resetSeasonName",
    body=schemas.SeasonNameResetSchema,
    security=auth.SEASON_ORGANISERS,
    guard=auth.season_organiser_only,
)
def reset_season_name(body: Body, caller: SeasonCaller) -> None:
    """Reset a member's name, their band's or the title, in a season and at all its tables"""
    season_id, what, member = caller.season.id, body["what"], body.get("member")
    names.reset_in_season(host(), season_id, what, member, by_operator=auth.is_operator())


@_operators(
    "GET",
    "/v1/operator/reports",
    "listReports",
    answers=(200, schemas.ReportsSchema, "The open reports."),
)
def list_reports() -> Body:
    """List the lines that players have reported"""
    return {"reports": talk.open_reports(host())}


@_operators(
    "POST",
    "/v1/operator/matches/<match_id>/dismiss-reports",
    "dismissReports",
    body=schemas.DismissalSchema,
    answers=(204, None, "They are closed, or were already."),
)
def dismiss(body: Body, match_id: str) -> None:
    """Close reports, and leave the lines as they are"""
    talk.dismiss_reports(host(), match_id, body.get("lines"))
