"""Routes that create, read and run seasons."""

from collections.abc import Callable
from functools import partial

from flask import Response
from marshmallow import Schema

from backline_matches.auth.credentials import Creator
from backline_matches.ratings import service as ratings
from backline_matches.seasons.rules import members, rounds
from backline_matches.seasons.rules.creation import SeasonRequest, next_request
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import organising, reading
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.api import seasons as schemas
from backline_schemas.api.requests import SubstituteSchema
from backline_schemas.errors import Refusal
from backline_service.api import auth
from backline_service.api.auth import Player, SeasonCaller
from backline_service.api.base import Handler, Routes
from backline_service.api.bodies import (
    Body,
    new_member_body,
    new_season_body,
    season_body,
    season_summary_body,
)
from backline_service.api.matches import IDEMPOTENCY_KEY, check_options, request_key
from backline_service.context import host

_SEASON = "/v1/seasons/<season_id>"
_WATCHERS = ("memberToken", *auth.SEASON_ORGANISERS, None)
_CHANGE_REFUSALS = ("season-not-active", "forbidden", "rate-limited")

routes = Routes("seasons", "Rounds of matches among a club's members, with standings and ratings.")
_organising = partial(
    routes.operation,
    security=auth.SEASON_ORGANISERS,
    refuses=_CHANGE_REFUSALS,
    guard=auth.season_organiser_only,
)
_watching = partial(routes.operation, "GET", security=_WATCHERS, guard=auth.season_watchers_only)
_answering = partial(
    routes.operation,
    "POST",
    security=("apiKey", "memberToken"),
    refuses=_CHANGE_REFUSALS,
    guard=auth.season_players_only,
)
_own = partial(routes.operation, "GET", security=("apiKey",), guard=auth.players_only)


def _control(
    method: str, path: str, operation_id: str, body: type[Schema] | None = None
) -> Callable[[Handler], Handler]:
    answers = (200, schemas.SeasonSchema, "The season.")
    return _organising(method, f"{_SEASON}/{path}", operation_id, body=body, answers=answers)


def _organise(caller: SeasonCaller, control: Callable[[Season], None]) -> Body:
    return season_body(organising.organise(host(), caller.season.id, control), organising=True)


@routes.operation(
    "POST",
    "/v1/seasons",
    "createSeason",
    body=schemas.SeasonRequestSchema,
    answers=(201, schemas.NewSeasonSchema, "The season, with the tokens of its programs."),
    security=("apiKey", "operatorKey"),
    refuses=("forbidden", "invalid-content", "idempotency-conflict", "rate-limited"),
    guard=auth.creators_only,
    parameters=[IDEMPOTENCY_KEY],
)
def create_season(body: Body, creator: Creator) -> Body:
    """Create a season

    Each person gets one invitation. The season starts when all have answered, so one with nobody
    to invite starts at once. An `open` one waits for its organiser.
    """
    check_options(body)
    players = [SeatRequest(**player) for player in body.get("players", ())]
    key = request_key(creator, body)
    settings: Body = body | {"players": players}
    wanted = SeasonRequest(**settings)
    return new_season_body(organising.create_season(host(), wanted, creator, key))


@_watching(_SEASON, "getSeason", answers=(200, schemas.SeasonSchema, "Its rounds and standings."))
def get_season(caller: SeasonCaller) -> Body:
    """Read a season"""
    return season_body(caller.season, organising=caller.organising)


@_watching(f"{_SEASON}/standings.csv", "getStandingsCsv", answers=(200, None, "CSV in UTF-8."))
def get_standings_csv(caller: SeasonCaller) -> Response:
    """Read the standings for a spreadsheet

    A name that a spreadsheet would take for a formula or a number has `'` put before it.
    """
    return Response(reading.standings_csv(host(), caller.season), mimetype="text/csv")


@routes.operation(
    "GET",
    f"{_SEASON}/seats",
    "listSeasonSeats",
    answers=(200, schemas.SeasonSeatsSchema, "Your seat in each round so far."),
    security=("memberToken",),
    guard=auth.season_programs_only,
)
def list_seats(caller: SeasonCaller) -> Body:
    """Fetch a program's credentials for its matches

    Ask again when a match ends, until the next round appears or the season is over.
    """
    return {"seats": reading.seats_of(host(), caller.season, caller.member)}


@_answering(
    f"{_SEASON}/join",
    "joinSeason",
    body=schemas.SeasonJoinSchema,
    answers=(200, schemas.SeasonSchema, "The season."),
)
def join(body: Body, caller: SeasonCaller) -> Body:
    """Accept an invitation, or join by the link

    After the start, you play from the next round.
    """
    name, token = body.get("name", ""), body.get("join_url", "").strip().rpartition("/")[2]
    if caller.member is None:
        season = organising.join(host(), caller.season.id, caller.address or "", name, token)
    else:
        season = organising.answer(host(), caller.season, caller.member, plays=True, name=name)
    return season_body(season, organising=caller.organising)


@_answering(f"{_SEASON}/leave", "leaveSeason", answers=(204, None, "You are in no further round."))
def leave(caller: SeasonCaller) -> None:
    """Decline, or withdraw

    You keep your points. A match that you are playing goes on until you finish or resign it.
    """
    if caller.member is None:
        raise Refusal("forbidden", "You are not a member of this season.")
    organising.answer(host(), caller.season, caller.member, plays=False)


@_control("POST", "start", "startSeason")
def start(caller: SeasonCaller) -> Body:
    """Start with those who have accepted"""
    return _organise(caller, rounds.start)


@_organising(
    "POST",
    f"{_SEASON}/invite-again",
    "inviteMembersAgain",
    answers=(200, schemas.SeasonSchema, "The season."),
    refuses=("wrong-standing", "rate-limited"),
)
def invite_again(caller: SeasonCaller) -> Body:
    """Send again the invitations that have had no answer for two days

    Each is repeated only once, however often this is called.
    """
    season = organising.invite_again(host(), caller.season.id, caller.inviter)
    return season_body(season, organising=True)


@_control("POST", "end-round", "endRound", schemas.RoundEndSchema)
def end_round(body: Body, caller: SeasonCaller) -> Body:
    """Stop a round's unfinished tables, and rank each by its present scores"""
    return _organise(caller, partial(rounds.end_round, number=body["round"]))


@_control("POST", "end", "endSeason")
def end(caller: SeasonCaller) -> Body:
    """Call the season off

    Matches that are being played go on, and no longer count in it.
    """
    return _organise(caller, rounds.call_off)


@_organising(
    "POST",
    f"{_SEASON}/members",
    "addMember",
    body=SubstituteSchema,
    answers=(200, schemas.NewMemberSchema, "The member, with its token if it is a program."),
)
def add_member(body: Body, caller: SeasonCaller) -> Body:
    """Add a member

    An address on the list, or a bot or program of the same name, is not added again.
    """
    vouched = auth.vouches(body)
    season, (number,) = organising.add_members(
        host(), caller.season.id, [SeatRequest(**body)], caller.inviter, vouched=vouched
    )
    return new_member_body(season, number)


@_control("DELETE", "members/<int:member>", "removeMember")
def remove_member(caller: SeasonCaller, member: int) -> Body:
    """Take a member out of the rounds to come

    They keep their results, but rank after all others and can't win.
    """
    return _organise(caller, partial(members.remove, number=member))


@_organising(
    "POST",
    f"{_SEASON}/next",
    "createNextSeason",
    answers=(200, schemas.NewSeasonSchema, "The next season. There is only one."),
    refuses=(*_CHANGE_REFUSALS, "idempotency-conflict", "invalid"),
)
def create_next(caller: SeasonCaller) -> Body:
    """Follow a season that is over with another, for the same members and settings

    People are invited again, and programs get new tokens.
    """
    wanted = next_request(caller.season)
    return new_season_body(organising.create_next(host(), caller.season, wanted, caller.inviter))


@_own("/v1/me/seasons", "listMySeasons", answers=(200, schemas.SeasonListSchema, "Newest first."))
def list_seasons(player: Player) -> Body:
    """List the seasons that you are in, are invited to or organise"""
    return {"seasons": [season_summary_body(s) for s in reading.seasons_of(host(), player.address)]}


@_own("/v1/me/ratings", "listMyRatings", answers=(200, schemas.RatingsSchema, "By game."))
def list_ratings(player: Player) -> Body:
    """List your ratings"""
    return {"ratings": ratings.listed(host(), player.address)}
