"""Checking a request for a match, and setting it up."""

import secrets
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypedDict, cast

from backline_games.catalog import GAMES
from backline_games.content import ContentError, read_once
from backline_games.game import Game, Option
from backline_games.words import listed, slug
from backline_matches.auth.credentials import Creator
from backline_matches.model import names
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Match
from backline_matches.model.names import new_id_for, read_title
from backline_matches.model.times import DAY, MINUTE
from backline_matches.seats.rules import seating
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.events import span
from backline_schemas.records.match import MATCH, Clock, MatchRecord
from backline_schemas.records.season import SeasonRecord

DEFAULT_TURN_SECONDS = 2 * DAY
MIN_TURN_SECONDS = 5 * MINUTE
MAX_TURN_SECONDS = 30 * DAY


class Terms(TypedDict):
    """The settings that a rematch, a season's tables and the next season all take over."""

    game: str
    options: dict[str, str | int]
    turn_seconds: int
    time_zone: str
    skip_weekends: bool
    private: bool


@dataclass(frozen=True, kw_only=True)
class Request:
    """What someone asked for, not yet checked, as far as a match and a season share it."""

    game: str
    title: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    content: str | None = None
    turn_seconds: int = DEFAULT_TURN_SECONDS
    time_zone: str = "UTC"
    skip_weekends: bool = False
    invite: bool = True
    private: bool = False
    organiser: str | None = None


@dataclass(frozen=True, kw_only=True)
class MatchRequest(Request):
    seats: Sequence[SeatRequest]
    listed: bool = False
    practice: bool = False


@dataclass(frozen=True, slots=True)
class CheckedContent:
    packed: bytes
    custom: bool
    seat_counts: tuple[int, ...]
    """The numbers of players that it is enough for."""


def check_terms(request: Request, creator: Creator) -> Terms:
    least = 1 if creator.is_operator else MIN_TURN_SECONDS
    if not least <= request.turn_seconds <= MAX_TURN_SECONDS:
        detail = f"A turn lasts from {span(least)} to {span(MAX_TURN_SECONDS)}."
        raise Refusal("invalid", detail, field="turn_seconds")
    game = find_game(request.game)
    return Terms(
        game=game.id,
        options=read_options(game, request.options),
        turn_seconds=request.turn_seconds,
        time_zone=typed_text.time_zone(request.time_zone, "time_zone"),
        skip_weekends=request.skip_weekends,
        private=request.private,
    )


def terms_of(record: MatchRecord | SeasonRecord) -> Terms:
    return cast(Terms, {name: getattr(record, name) for name in Terms.__annotations__})


def new_secret() -> str:
    return secrets.token_hex(32)


def new_match(
    request: MatchRequest,
    creator: Creator,
    now: float,
    downtime: Downtime,
    *,
    secret: str | None = None,
    season: str | None = None,
) -> Match:
    game = find_game(request.game)
    organiser = organiser_of(request, creator)
    terms = check_terms(request, creator)
    content = check_content(game, request.content)
    check_seat_count(game, len(request.seats), content)
    record = MatchRecord(
        format=MATCH.version,
        id=new_id_for(game),
        **terms,
        title=read_title(request.title),
        rules_versions=[game.rules_version],
        secret=secret or new_secret(),
        created_at=now,
        listed=request.listed,
        practice=request.practice,
        bots_wait=request.practice,
        organiser=organiser,
        organiser_invites=not creator.is_operator,
        season=season,
        seats=[],
        status="inviting",
        clock=Clock(),
        event_counts=[0] * (len(request.seats) + 1),
    )
    for number, wanted in enumerate(request.seats):
        place = f"seats.{number}."
        seat = seating.new_seat(wanted, list(game.bots), place, vouched=not request.invite)
        if seat.address and seat.address == creator.address:
            seat.standing = "playing"
        seating.refuse_repeated_address(record.seats, seat, f"{place}email")
        record.seats.append(seat)
    # Backwards, so that the first of a name keeps it.
    for seat in reversed(record.seats):
        names.make_name_distinct(seat, record.seats)
    match = Match(
        record=record,
        game=game,
        now=now,
        packed_content=content.packed,
        custom_content=content.custom,
        downtime=downtime,
    )
    seating.invite_or_start(match)
    return match


def find_game(name: str) -> Game[Any, Any, Any]:
    if game := GAMES.get(slug(name[:100])):
        return game
    detail = f"{name[:60]!r} is not a game here. The games are {listed(GAMES)}."
    raise Refusal("invalid", detail, field="game")


def read_options(game: Game[Any, Any, Any], given: Mapping[str, object]) -> dict[str, str | int]:
    """Every option of the game, at its default unless given."""
    known = {option.name: option for option in game.options}
    values = {option.name: option.default for option in game.options}
    for name, value in given.items():
        option = known.get(name.strip().lower())
        if option is None:
            detail = f"{name[:60]!r} is not an option of {game.title}. It has {listed(known)}."
            raise Refusal("invalid", detail, field="options")
        values[option.name] = _option_value(option, value)
    return values


def _option_value(option: Option, value: object) -> str | int:
    text = str(value).strip().lower()
    if isinstance(option.allowed, range):
        if text.isascii() and text.isdigit() and len(text) < 10 and int(text) in option.allowed:
            return int(text)
        wanted = f"a whole number from {option.allowed[0]} to {option.allowed[-1]}"
    elif text in option.allowed:
        return text
    else:
        wanted = listed(option.allowed, "or")
    raise Refusal("invalid", f"{option.name} must be {wanted}.", field=f"options.{option.name}")


def organiser_of(request: Request, creator: Creator) -> str | None:
    """Only the operator may name someone else, or skip the invitations."""
    named = request.organiser
    if creator.is_operator:
        return None if named is None else typed_text.mail_address(named, "organiser")
    if not request.invite:
        raise Refusal("forbidden", "Only the operator may skip invitations.", field="invite")
    if named and not creator.has_address(named):
        detail = "Only the operator may name someone else as organiser."
        raise Refusal("forbidden", detail, field="organiser")
    return creator.address


def check_seat_count(game: Game[Any, Any, Any], count: int, content: CheckedContent) -> None:
    if count not in game.seats:
        detail = f"{game.title} takes {game.seats[0]} to {game.seats[-1]} seats, not {count}."
        raise Refusal("invalid", detail, field="seats")
    if count not in content.seat_counts:
        supported = listed(map(str, content.seat_counts), "or") or "no"
        detail = f"This content is enough for {supported} seats, not {count}."
        raise Refusal("invalid-content", detail, field="content")


def check_content(game: Game[Any, Any, Any], text: str | None) -> CheckedContent:
    """None stands for the built-in content."""
    text = game.content_text if text is None else text
    packed, supported = _read_content(game.id, text)
    counts = tuple(count for count in supported if count in game.seats)
    return CheckedContent(packed, text != game.content_text, counts)


@lru_cache(maxsize=8)
def _read_content(game_id: str, text: str) -> tuple[bytes, tuple[int, ...]]:
    game = GAMES[game_id]
    try:
        supported = game.content_seats(read_once(game.read_content, text))
    except ContentError as error:
        detail = f"This content can't be used: {'; '.join(error.faults)}."
        raise Refusal("invalid-content", detail, field="content") from None
    return zlib.compress(text.encode(), 9), supported
