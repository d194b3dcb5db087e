"""Checking a request for a season, and setting it up."""

from collections.abc import Sequence
from dataclasses import dataclass

from backline_games.words import listed
from backline_matches.auth.credentials import Creator
from backline_matches.model.downtime import Downtime
from backline_matches.model.names import new_id_for, read_title, sequel_title
from backline_matches.model.times import DAY
from backline_matches.seasons.rules import members
from backline_matches.seasons.rules.season import Season
from backline_matches.seats.rules import creation
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import Chat, carried_over
from backline_schemas.records.season import SEASON, SeasonRecord

DEFAULT_ROUNDS = 3
DEFAULT_TABLE_SIZE = 4
MAX_ROUNDS = 20
MAX_ROUND_DAYS = 365
MAX_BOTS = 30
"""For anyone but the operator, since tables of bots keep a worker busy."""
GATHERING_SECONDS = 30 * DAY


@dataclass(frozen=True, kw_only=True)
class SeasonRequest(creation.Request):
    players: Sequence[SeatRequest] = ()
    rounds: int = DEFAULT_ROUNDS
    table_size: int | None = None
    final: bool = False
    round_days: int | None = None
    open: bool = False
    chat: Chat | None = None
    """Kept from the season before."""


def new_season(request: SeasonRequest, creator: Creator, now: float, downtime: Downtime) -> Season:
    game = creation.find_game(request.game)
    organiser = creation.organiser_of(request, creator)
    terms = creation.check_terms(request, creator)
    content = creation.check_content(game, request.content)
    size = request.table_size
    if size is None:
        legal = content.seat_counts or game.seats
        size = min(legal, key=lambda each: abs(each - DEFAULT_TABLE_SIZE))
    if size not in game.seats:
        detail = f"A table of {game.title} seats {listed(map(str, game.seats), 'or')}, not {size}."
        raise Refusal("invalid", detail, field="table_size")
    # That is enough whoever comes or goes: a round takes only sizes that the content allows.
    creation.check_seat_count(game, size, content)
    if not 1 <= request.rounds <= MAX_ROUNDS:
        raise Refusal("invalid", f"A season has 1 to {MAX_ROUNDS} rounds.", field="rounds")
    if request.round_days is not None and not 1 <= request.round_days <= MAX_ROUND_DAYS:
        detail = f"A round can be limited to between 1 and {MAX_ROUND_DAYS} days."
        raise Refusal("invalid", detail, field="round_days")
    record = SeasonRecord(
        format=SEASON.version,
        id=new_id_for(game),
        secret=creation.new_secret(),
        title=read_title(request.title),
        **terms,
        round_count=request.rounds,
        table_size=size,
        final=request.final,
        round_days=request.round_days,
        open=request.open or any(player.open for player in request.players),
        organiser=organiser,
        organiser_invites=not creator.is_operator,
        chat=request.chat,
        created_at=now,
        expires_at=now - downtime.mail.total(now) + GATHERING_SECONDS,
        status="inviting",
    )
    season = Season(
        record=record,
        now=now,
        packed_content=content.packed,
        custom_content=content.custom,
        downtime=downtime,
    )
    _list_members(season, request, creator)
    return season


def next_request(season: Season) -> SeasonRequest:
    """The same settings, with the members who were still playing at the end."""
    record = season.record
    return SeasonRequest(
        **creation.terms_of(record),
        players=[members.as_request(season.members[number]) for number in season.playing],
        title=record.title and sequel_title(record.title),
        content=season.content_text if season.custom_content else None,
        rounds=record.round_count,
        table_size=record.table_size,
        final=record.final,
        round_days=record.round_days,
        open=record.open,
        organiser=record.organiser,
        chat=carried_over(record.chat),
    )


def check_bots(season: Season, creator: Creator, field: str) -> None:
    bots = sum(season.members[number].kind == "bot" for number in season.playing)
    if bots > MAX_BOTS and not creator.is_operator:
        raise Refusal("invalid", f"A season can have up to {MAX_BOTS} bots.", field=field)


def _list_members(season: Season, request: SeasonRequest, creator: Creator) -> None:
    for at, player in enumerate(request.players):
        if player.open:
            continue
        vouched = creator.has_address(player.email) or not request.invite
        before = len(season.members)
        members.add(season, player, f"players.{at}.", vouched=vouched)
        if len(season.members) == before:
            detail = "This address is repeated: it is on the list already."
            raise Refusal("invalid", detail, field=f"players.{at}.email")
    check_bots(season, creator, "players")
    if len(season.members) < 2 and not season.record.open:
        detail = "A season needs two members or more, or a link by which they can join."
        raise Refusal("invalid", detail, field="players")
