"""Routes for a player with an API key: their matches, their seats' keys, and joining."""

from functools import partial

from backline_matches.auth import purposes
from backline_matches.core.rules.clock import cut_short
from backline_matches.core.service import load_match
from backline_matches.model.match import Match, seat_of
from backline_matches.people.service import keys, match_lists
from backline_matches.seats import service as seats
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.seats.service import make_rematch
from backline_schemas.api.people import (
    DecisionListSchema,
    MatchListSchema,
    MatchSummarySchema,
    NewSeatKeySchema,
    SeatKeysSchema,
)
from backline_schemas.api.requests import JoinRequestSchema, KeyRequestSchema, PageQuerySchema
from backline_schemas.errors import Refusal
from backline_service.api import auth
from backline_service.api.auth import Player
from backline_service.api.base import Routes
from backline_service.api.bodies import Body, prompt_body, summary_body
from backline_service.context import host

routes = Routes("players", "What a mail player can do with an API key.")
_operation = partial(routes.operation, security=("apiKey",), guard=auth.players_only)


@_operation(
    "GET",
    "/v1/me/decisions",
    "listMyDecisions",
    query=PageQuerySchema,
    answers=(200, DecisionListSchema, "The questions that you have not answered."),
)
def list_decisions(query: Body, player: Player) -> Body:
    """List the decisions waiting for you, in all your matches"""

    def waits(match: Match) -> bool:
        seat = seat_of(match, player.address)
        return match.record.status == "active" and seat in match.waiting_for

    page = match_lists.page(host(), player.address, wanted=waits, with_ended=False, **query)
    decisions = [_decision_body(match, player) for match in page.matches]
    return {"decisions": decisions, "next_cursor": page.next_cursor}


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
    """Take an open seat

    To accept an invitation instead, mint a key for your seat and sign the `join` action.
    If you declined or left a seat that is still free, this takes that one, with no join link.
    """
    wanted = SeatRequest(name=body["name"], band=body.get("band"), email=player.address)
    token = body.get("join_url", "").strip().rpartition("/")[2]
    has_link = host().keyring.open(purposes.JOIN_MATCH, token) == purposes.Id(match_id)
    entropy = body.get("entropy", "")
    match = seats.take_open_seat(host(), match_id, wanted, entropy, has_link=has_link)
    return summary_body(match, player.address)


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
    """Mint credentials for your seat, so that an app can play it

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


def _decision_body(match: Match, player: Player) -> Body:
    seat = keys.own_seat(match, player.address)
    return {
        "match_id": match.id,
        "title": match.title,
        "game": match.record.game,
        "seat": seat,
        "turn": match.record.turn,
        "deadline": cut_short(match, match.record.clock.deadline),
        "prompt": prompt_body(match, seat),
    }
