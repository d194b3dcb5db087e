"""Who a bearer token stands for."""

from functools import wraps
from typing import Any

from flask import request

from backline_matches import credentials
from backline_matches.creating import OPERATOR, Creator
from backline_matches.match import Match
from backline_matches.tokens import same
from backline_schemas.refusals import Refusal
from backline_service.api.base import Handler
from backline_service.context import host


def bearer() -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal("bad-credentials", "Send the header `Authorization: Bearer TOKEN`.")
    return token.strip()


def is_operator() -> bool:
    return same(bearer() or "", host().settings.operator_key)


def creator() -> Creator:
    if is_operator():
        return OPERATOR
    raise Refusal("bad-credentials", "Creating a match takes the operator's key as the bearer.")


def manages(match_id: str) -> bool:
    organised = credentials.match_of_organiser(host().keyring, bearer() or "")
    return organised == match_id or is_operator()


def reader(match: Match) -> int | None:
    """The seat whose secrets this request may read, or None for a spectator."""
    token = bearer()
    if token is None:
        if match.record.private:
            raise Refusal("bad-credentials", "This match is private: send a seat's token.")
        return None
    seat = credentials.seat_of_bearer(host().keyring, match, token)
    if seat is None and not manages(match.id):
        raise Refusal("bad-credentials", "This token is not valid for this match.")
    return seat


def seated_reader(match: Match) -> int:
    seat = reader(match)
    if seat is None:
        raise Refusal("bad-credentials", "This takes a seat's token as the bearer.")
    return seat


def creators_only(handler: Handler) -> Handler:
    @wraps(handler)
    def guarded(**path: Any) -> Any:
        return handler(creator=creator(), **path)

    return guarded


def organiser_only(handler: Handler) -> Handler:
    @wraps(handler)
    def guarded(match_id: str, **path: Any) -> Any:
        if not manages(match_id):
            raise Refusal(
                "bad-credentials", "This takes the match's organiser token as the bearer."
            )
        return handler(match_id=match_id, **path)

    return guarded
