"""Who a bearer token stands for, in a match or a season."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import request

from backline_matches.auth import credentials, purposes
from backline_matches.auth.credentials import OPERATOR, Creator
from backline_matches.auth.tokens import same
from backline_matches.core.service import load_match
from backline_matches.host import Host
from backline_matches.model import match as model_match
from backline_matches.model.match import Match
from backline_matches.people.service import keys
from backline_matches.play.service.acting import Actor, ByApi, act
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service.changes import load_season
from backline_schemas.errors import Refusal
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.season import SeasonRecord
from backline_service.api.base import Handler
from backline_service.context import client, host

Guard = Callable[[Handler], Handler]

WATCHERS = ("seatToken", "apiKey", "organiserToken", "operatorKey", None)
"""The security schemes that `reader` takes."""
ORGANISERS = ("organiserToken", "apiKey", "operatorKey")
SEASON_ORGANISERS = ("seasonOrganiserToken", "apiKey", "operatorKey")
HOLDERS = ("seatToken", "apiKey")
SIGNED_REFUSALS = (
    "bad-signature",
    "stale-revision",
    "match-not-active",
    "wrong-standing",
    "rate-limited",
)


@dataclass(frozen=True, slots=True)
class Player:
    """The owner of an API key, and that key's id."""

    address: str
    api_key: str

    @property
    def creator(self) -> Creator:
        return Creator(self.address, client=client())


@dataclass(frozen=True, slots=True)
class SeasonCaller:
    """`address` is that of an API key's owner."""

    season: Season
    organising: bool = False
    member: int | None = None
    address: str | None = None

    @property
    def inviter(self) -> Creator:
        """Whose limits an organiser's invitations count against."""
        return Creator(None if is_operator() else self.season.record.organiser, client())

    @property
    def is_program(self) -> bool:
        return self.member is not None and self.season.members[self.member].kind == "client"


def bearer() -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal("bad-credentials", "Send the header `Authorization: Bearer TOKEN`.")
    return token.strip()


def is_operator() -> bool:
    return _is_operator_key(host(), bearer() or "")


def _is_operator_key(host: Host, token: str) -> bool:
    return same(token, host.settings.operator_key)


def vouches(body: dict[str, Any]) -> bool:
    """Takes `invite` out of the body."""
    vouched = not body.pop("invite", True)
    if vouched and not is_operator():
        raise Refusal("forbidden", "Only the operator may skip an invitation.", field="invite")
    return vouched


def current_player() -> Player | None:
    token = bearer() or ""
    person = keys.api_key_owner(host(), token)
    return Player(person.address, keys.key_id(host(), token)) if person else None


def act_signed(
    match_id: str,
    body: dict[str, Any],
    kind: str,
    content: list[str],
    step: Callable[[Actor], object],
) -> Actor:
    """Take a signed change other than a move. A repeat of the seat's last does nothing."""
    seat, revision, signature = body["seat"], body["revision"], body["signature"]

    def unless_repeated(actor: Actor) -> Actor:
        if actor.spend_revision(revision, signature):
            step(actor)
        return actor

    origin = ByApi(match_id, seat, signature, (kind, match_id, seat, revision, *content))
    return act(host(), origin, unless_repeated)


def reader(match: Match) -> int | None:
    """The seat whose secrets this request may read, or None for a spectator."""
    return _reader(host(), bearer(), match)


def seat_check(number: int) -> Callable[[Match], bool]:
    """Tells whether this request's bearer reads the seat. It still works after the request."""
    own_host, token = host(), None
    with suppress(Refusal):
        token = bearer()

    def reads_seat(match: Match) -> bool:
        try:
            return _reader(own_host, token, match) == number
        except Refusal:
            return False

    return reads_seat


def _reader(host: Host, token: str | None, match: Match) -> int | None:
    number = _seat(host, token, match)
    if number is None:
        return None
    # As with links, a mail player sees the seat's hand only while it is theirs to play.
    seat = match.seats[number]
    away = seat.kind == "mail" and not seat.in_play
    return None if away and match.started else number


def seated_reader(match: Match) -> int:
    number = reader(match)
    if number is None:
        detail = "This takes the token or the API key of a seat's present player as the bearer."
        raise Refusal("bad-credentials", detail)
    return number


def seat_key(match: Match) -> tuple[int, int]:
    """The seat and the key whose token this request bears."""
    held = credentials.key_of_bearer(host().keyring, match, bearer() or "")
    if held is None:
        raise Refusal("bad-credentials", "This takes a seat's token as the bearer.")
    return held


def _seat(host: Host, token: str | None, match: Match) -> int | None:
    if token is None:
        if match.record.private:
            raise Refusal("bad-credentials", "This match is private: send a seat's token.")
        return None
    if held := credentials.key_of_bearer(host.keyring, match, token):
        if not (match.record.private and match.seats[held[0]].standing == "declined"):
            return held[0]
    elif _is_organiser_token(host, token, match.record):
        return None
    elif (found := keys.api_key_owner(host, token)) and model_match.may_watch(match, found.address):
        return model_match.seat_of(match, found.address)
    raise Refusal("bad-credentials", "This token is not valid for this match.")


def _is_organiser_token(host: Host, token: str, record: MatchRecord | SeasonRecord) -> bool:
    """The operator's key counts as one."""
    return _is_operator_key(host, token) or credentials.is_organiser(host.keyring, record, token)


def organises(match_id: str) -> bool:
    if found := current_player():
        return found.address == load_match(host(), match_id).record.organiser
    token = host().keyring.open(purposes.MATCH_ORGANISER, bearer() or "")
    if token and token.id == match_id:
        return _is_organiser_token(host(), bearer() or "", load_match(host(), match_id).record)
    return is_operator()


def _creator() -> Creator | None:
    if is_operator():
        return OPERATOR
    return player.creator if (player := current_player()) else None


def _season_caller(season: Season) -> SeasonCaller:
    token, keyring = bearer(), host().keyring
    if token is None:
        return SeasonCaller(season)
    if _is_organiser_token(host(), token, season.record):
        return SeasonCaller(season, organising=True)
    if player := current_player():
        address = player.address
        return SeasonCaller(
            season, address == season.record.organiser, season.member_at(address), address
        )
    # A person's member token is a link in their mail, which may have been forwarded.
    holder = SeasonCaller(season, member=credentials.member_of(keyring, season.record, token))
    if holder.is_program:
        return holder
    raise Refusal("bad-credentials", "This token is not valid for this season.")


def guard_by(check: Callable[..., object], detail: str, pass_as: str = "") -> Guard:
    """Refuse the request unless `check`, given the path's variables, returns something true.

    The handler gets that result as its argument `pass_as`.
    """

    def guard(handler: Handler) -> Handler:
        @wraps(handler)
        def guarded(**path: Any) -> Any:
            if not (found := check(**path)):
                raise Refusal("bad-credentials", detail)
            if isinstance(found, SeasonCaller):
                del path["season_id"]
            return handler(**path, **({pass_as: found} if pass_as else {}))

        return guarded

    return guard


def _season_guard(allowed: Callable[[SeasonCaller], object], detail: str) -> Guard:
    def check(season_id: str, **_: Any) -> SeasonCaller | None:
        caller = _season_caller(load_season(host(), season_id))
        return caller if allowed(caller) else None

    return guard_by(check, detail, "caller")


operator_only = guard_by(lambda **_: is_operator(), "This takes the operator's key as the bearer.")
players_only = guard_by(
    lambda **_: current_player(), "This takes a player's API key as the bearer.", "player"
)
creators_only = guard_by(
    lambda **_: _creator(),
    "Creating a match takes an API key, or the operator's key, as the bearer.",
    "creator",
)
organiser_only = guard_by(
    lambda match_id, **_: organises(match_id),
    "This takes the match's organiser token, or its organiser's API key.",
)
season_watchers_only = _season_guard(
    lambda caller: caller.organising or caller.season.may_watch(None, caller.member),
    "This season is private: send a member's API key or token.",
)
season_organiser_only = _season_guard(
    lambda caller: caller.organising,
    "This takes the season's organiser token, or its organiser's API key.",
)
season_players_only = _season_guard(
    lambda caller: caller.address or caller.is_program,
    "This takes a player's API key, or a program's member token.",
)
season_programs_only = _season_guard(
    lambda caller: caller.is_program, "This takes a program's member token."
)
