"""Routes for a player with an API key: their matches, their seats' keys, and joining."""

from functools import partial

from flask import Response

from backline_matches.auth import purposes
from backline_matches.core.rules.clock import cut_short
from backline_matches.core.service import load_match
from backline_matches.invitations.rules import inviter
from backline_matches.model.match import Match, seat_of
from backline_matches.model.names import ID_LENGTH
from backline_matches.people.service import decisions, keys, match_lists
from backline_matches.people.service.decisions import Decision
from backline_matches.play.service import actions, vacations
from backline_matches.play.service.acting import Actor, ByApi, act
from backline_matches.seats import service as seats
from backline_matches.seats.rules.seating import Acceptance, SeatRequest
from backline_matches.seats.service import make_rematch
from backline_schemas import typed_text
from backline_schemas.api.fields import moment
from backline_schemas.api.people import (
    DecisionListSchema,
    MatchListSchema,
    MatchSummarySchema,
    NewSeatKeySchema,
    SeatKeysSchema,
    VacationRequestSchema,
    VacationSchema,
)
from backline_schemas.api.requests import JoinRequestSchema, KeyRequestSchema, PageQuerySchema
from backline_schemas.errors import Refusal
from backline_service import waiting
from backline_service.api import auth
from backline_service.api.auth import Player
from backline_service.api.base import Routes, json_response
from backline_service.api.bodies import Body, ahead_body, prompt_body, summary_body
from backline_service.api.matches import PREFER
from backline_service.context import host

_LISTS = {"move": "decisions", "invitation": "invitations", "minded": "minded", "ahead": "ahead"}

routes = Routes("players", "What a mail player can do with an API key.")
_operation = partial(routes.operation, security=("apiKey",), guard=auth.players_only)


@_operation(
    "GET",
    "/v1/me/decisions",
    "listMyDecisions",
    query=PageQuerySchema,
    answers=(200, DecisionListSchema, "The questions that you have not answered."),
    parameters=[PREFER],
)
def list_decisions(query: Body, player: Player) -> Response:
    """List all that waits for you: moves, invitations, minded seats and questions asked ahead

    `limit` counts all the lists together. The most urgent come first, and questions asked ahead
    last.
    """
    waiting.follow_person(player.address)
    found = decisions.of_person(host(), player.address)
    if cursor := query.get("cursor"):
        last = int(cursor[:-ID_LENGTH]), cursor[-ID_LENGTH:]
        found = [each for each in found if each.sort_key > last]
    page, body = found[: query["limit"]], Body()
    for kind, name in _LISTS.items():
        body[name] = [_decision_body(each) for each in page if each.kind == kind]
    body["next_cursor"] = "".join(map(str, page[-1].sort_key)) if len(found) > len(page) else None
    # A dump through the schema would cost more than all the rest.
    return json_response(body)


@_operation(
    "GET",
    "/v1/me/matches",
    "listMyMatches",
    query=PageQuerySchema,
    answers=(200, MatchListSchema, "The matches that you play in, are invited to or organise."),
)
def list_matches(query: Body, player: Player) -> Body:
    """List your matches"""
    mine = match_lists.listed_for(host(), player.address)
    return _list_body(match_lists.page(host(), player.address, wanted=mine, **query), player)


@_operation(
    "POST",
    "/v1/me/vacation",
    "takeVacation",
    body=VacationRequestSchema,
    answers=(200, VacationSchema, "Your vacation."),
    refuses=("rate-limited",),
)
def take_vacation(body: Body, player: Player) -> Body:
    """Go on vacation

    Your turns and invitations wait, also in matches that begin meanwhile. Each match waits for up
    to 14 days in all, and not beyond a season's limit for its round.
    """
    vacations.take(host(), player.address, body["days"])
    short = vacations.running_out(host(), player.address)
    return {
        "away_until": vacations.away_until(host(), player.address),
        "running_out": [{"match_id": match.id, "waits_until": ends} for match, _, ends, _ in short],
    }


@_operation(
    "DELETE",
    "/v1/me/vacation",
    "endVacation",
    answers=(204, None, "You are back, or were not away."),
    refuses=("rate-limited",),
)
def end_vacation(player: Player) -> None:
    """Come back early

    Each match gives back the days that have not begun.
    """
    vacations.take(host(), player.address, 0)


@_operation(
    "GET",
    "/v1/lobby",
    "listLobby",
    query=PageQuerySchema,
    answers=(200, MatchListSchema, "The listed matches that have an open seat."),
    refuses=("forbidden",),
)
def list_lobby(query: Body, player: Player) -> Body:
    """List the matches that anyone may join"""
    if not host().settings.lobby:
        raise Refusal("forbidden", "This server has no lobby.")
    return _list_body(match_lists.page(host(), None, **query), player)


@_operation(
    "POST",
    "/v1/matches/<match_id>/join",
    "takeOpenSeat",
    body=JoinRequestSchema,
    answers=(200, MatchSummarySchema, "The match, with your seat."),
    refuses=("forbidden", "match-not-active", "wrong-standing", "rate-limited"),
)
def take_open_seat(body: Body, match_id: str, player: Player) -> Body:
    """Accept an invitation, or take an open seat

    If you declined or left a seat that is still free, this takes that one, with no join link.
    """
    name, band, entropy = body.get("name", ""), body.get("band"), body.get("entropy", "")
    match = load_match(host(), match_id)
    seat = seat_of(match, player.address)

    def accept(actor: Actor) -> Match:
        if actions.accept(actor, Acceptance(name=name, entropy=entropy)) and band:
            actions.name_band(actor, band)
        return actor.match

    if seat is not None and match.seats[seat].standing != "resigned":
        match = act(host(), ByApi(match_id, seat, bearer=player.address), accept)
        return summary_body(match, player.address)
    if "name" not in body:
        usual = actions.account_name(host(), player.address)
        name = usual or typed_text.name_and_address(player.address)[0]
    wanted = SeatRequest(name=name, band=band, email=player.address)
    token = body.get("join_url", "").strip().rpartition("/")[2]
    has_link = host().keyring.open(purposes.JOIN_MATCH, token) == purposes.Id(match_id)
    match = seats.take_open_seat(host(), match_id, wanted, entropy, has_link=has_link)
    return summary_body(match, player.address)


@_operation(
    "POST",
    "/v1/matches/<match_id>/leave",
    "leaveMatch",
    answers=(204, None, "You have no seat in the match."),
    refuses=("match-not-active", "wrong-standing", "rate-limited"),
)
def leave(match_id: str, player: Player) -> None:
    """Decline an invitation, or leave a match that has not started"""

    def decline_or_leave(actor: Actor) -> None:
        is_invited = actor.match.seats[actor.seat].standing == "invited"
        (actions.decline if is_invited else actions.leave)(actor)

    if (seat := seat_of(load_match(host(), match_id), player.address)) is not None:
        act(host(), ByApi(match_id, seat, bearer=player.address), decline_or_leave)


@_operation(
    "POST",
    "/v1/matches/<match_id>/rematch",
    "askForRematch",
    answers=(200, MatchSummarySchema, "The rematch, whoever asked for it first."),
    refuses=("forbidden", "match-not-finished", "invalid", "rate-limited"),
)
def ask_for_rematch(match_id: str, player: Player) -> Body:
    """Play again with the same people and settings

    The others are invited as usual. Bots take the seats of programs and of those who left.
    Once that rematch is over too, this makes another.
    """
    again = make_rematch(host(), load_match(host(), match_id), player.creator)
    return summary_body(again, player.address)


@_operation(
    "GET",
    "/v1/matches/<match_id>/keys",
    "listSeatKeys",
    answers=(200, SeatKeysSchema, "The keys, without their secrets."),
    refuses=("forbidden",),
)
def list_keys(match_id: str, player: Player) -> Body:
    """List the keys of your seat"""
    match = load_match(host(), match_id)
    return {
        "seat": keys.own_seat(match, player.address),
        "keys": [
            {"key": key, "label": minted.label, "created_at": minted.created_at}
            for key, minted in keys.seat_keys_of(match, player.address).items()
        ],
    }


@_operation(
    "POST",
    "/v1/matches/<match_id>/keys",
    "mintSeatKey",
    body=KeyRequestSchema,
    answers=(201, NewSeatKeySchema, "Credentials like those of a client seat."),
    refuses=("forbidden", "wrong-standing", "rate-limited"),
)
def mint_key(body: Body, match_id: str, player: Player) -> Body:
    """Mint credentials that can play one seat of yours, and nothing else

    A seat can have five keys, and its mail goes on as before. Revoking this API key revokes every
    key that it has minted.
    """
    seat, key, made = keys.mint_seat_key(
        host(), match_id, player.address, body["label"], api_key=player.api_key
    )
    return {"seat": seat, "key": key, "token": made.token, "signing_key": made.signing_key}


@_operation(
    "DELETE",
    "/v1/matches/<match_id>/keys/<int:key>",
    "revokeSeatKey",
    answers=(204, None, "The key is dead, or was already."),
    refuses=("forbidden",),
)
def revoke_key(match_id: str, key: int, player: Player) -> None:
    """Revoke a key of your seat

    Its webhook goes with it. Moves and plans that it has signed still stand.
    """
    keys.revoke_seat_key(host(), match_id, player.address, key)


def _list_body(page: match_lists.Page, player: Player) -> Body:
    summaries = [summary_body(match, player.address) for match in page.matches]
    return {"matches": summaries, "next_cursor": page.next_cursor}


def _decision_body(decision: Decision) -> Body:
    place = decision.place
    seat = decision.number if isinstance(place, Match) else None
    body = {"match_id": place.id, "title": place.title, "game": place.record.game, "seat": seat}
    if decision.question:
        return body | {"question": ahead_body(decision.question)}
    if decision.kind == "minded":
        return body | {"deadline": moment(decision.due)}
    if isinstance(place, Match) and decision.kind == "move":
        return body | {
            "turn": place.record.turn,
            "deadline": moment(cut_short(place, place.record.clock.deadline)),
            "prompt": prompt_body(place, decision.number),
        }
    invitation = {"invited_by": inviter(place.record), "deadline": moment(decision.due)}
    return body | decision.ids | invitation
