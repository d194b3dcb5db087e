"""Creating a match or a rematch, taking an open seat, and the organiser's controls."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from backline_games.game import Game
from backline_matches.auth.credentials import Creator
from backline_matches.core.rules.turns import STAND_IN_BOT
from backline_matches.core.service import (
    Also,
    add_match,
    change_match,
    load_match,
    load_matches,
    returning,
    stage_match,
)
from backline_matches.host import Host
from backline_matches.invitations import service as invitations
from backline_matches.model.match import Match, belongs, declined_seat, may_watch, seat_of
from backline_matches.model.names import bot_names, distinct_name, sequel_title
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.store import notify_address
from backline_matches.repeats.service import RequestKey, create_once
from backline_matches.seats.rules import organising, seating
from backline_matches.seats.rules.creation import (
    MIN_TURN_SECONDS,
    MatchRequest,
    new_match,
    terms_of,
)
from backline_matches.seats.rules.seating import Acceptance, SeatRequest
from backline_matches.store import people
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import carried_over
from backline_schemas.records.seat import Seat

MATCHES = Limit("matches", "20 per day", "new matches")
JOINS = Limit("joins", "20 per day", "matches joined")
ORGANISING = Limit("organising", "40 per day", "changes to this match")
TOUGH_SEATS = Limit(
    "tough-seats", "60 per day", "seats for tough bots, counting each round of a season"
)
ALL_TOUGH_SEATS = Limit("all-tough-seats", "600 per day", "seats for tough bots on this server")


def create_match(
    host: Host, request: MatchRequest, creator: Creator, key: RequestKey | None = None
) -> Match:
    prepare = partial(prepare_match, host, request, creator)
    return create_once(host, "match", key, creator, prepare=prepare, add=add_match, load=load_match)


def prepare_match(host: Host, request: MatchRequest, creator: Creator) -> Match:
    """A match that has passed every check and limit, and is ready to store."""
    match = draft_match(host, request, creator)
    if creator.address:
        host.limits.spend(MATCHES, creator.address)
    count_searching_bots(host, match.game, (seat.bot for seat in match.seats), creator)
    invited = [seat.address for seat in match.seats if seat.address and seat.standing == "invited"]
    invitations.count_invitations(host, invited, creator)
    return match


def count_searching_bots(
    host: Host,
    game: Game[Any, Any, Any],
    bots: Iterable[str | None],
    creator: Creator,
    matches: int = 1,
) -> None:
    """Count the seats that these bots will take, or refuse them all. The operator has no limit."""
    seats = matches * sum(game.searches(bot) for bot in bots if bot)
    if seats and creator.address:
        host.limits.spend(TOUGH_SEATS, creator.address, seats)
        host.limits.spend(ALL_TOUGH_SEATS, "", seats)


def draft_match(host: Host, request: MatchRequest, creator: Creator) -> Match:
    """Check a request, without counting it against any limit."""
    require_creator(host, creator)
    if request.listed and not host.settings.lobby:
        raise Refusal("forbidden", "This server has no lobby.", field="listed")
    return new_match(request, creator, host.now(), host.heartbeats.read())


def require_creator(host: Host, creator: Creator) -> None:
    if creator.address and not may_create(host, creator.address):
        raise Refusal("forbidden", "The operator of this server chooses who may create matches.")


def may_create(host: Host, address: str) -> bool:
    allowed = host.settings.creators
    return allowed is None or address in allowed or "@" + address.rpartition("@")[2] in allowed


def take_open_seat(
    host: Host, match_id: str, request: SeatRequest, entropy: str, *, has_link: bool
) -> Match:
    """For a signed-in address. It is harmless if that address already has a seat.

    Someone who declined a seat gets that one, and needs no link.
    """
    address = request.email or ""

    def take(match: Match) -> Match:
        if (declined := declined_seat(match, address)) is not None:
            typed = Acceptance(name=request.name, band=request.band or "", entropy=entropy)
            seating.accept_as(match, declined, typed)
        elif not (has_link or (match.record.listed and host.settings.lobby)):
            raise Refusal("forbidden", "This takes the match's join link.", field="join_url")
        if seat_of(match, address) is None:
            seating.take_open_seat(match, request, entropy)
        return match

    host.limits.spend(JOINS, address)
    return change_match(host, match_id, take)


def make_rematch(host: Host, match: Match, creator: Creator) -> Match:
    """The one rematch of a match that is over, made by whichever of its people asks first.

    The others are invited as usual. Bots replace programs and those who left or are banned. Once
    that rematch is over too, asking makes another.
    """
    record = match.record
    if not (creator.address and belongs(match, creator.address)):
        raise Refusal("forbidden", "Only a player or the organiser can ask for a rematch.")
    if record.practice:
        raise Refusal("forbidden", "A practice match has no rematch. Sign in to start another.")
    if not match.over:
        raise Refusal("match-not-finished", "A rematch can be had once this match is over.")
    last = latest_rematch(host, match)
    if not last.over:
        return _if_visible(last, creator)
    terms, title = terms_of(record), None if last.record.season else last.record.title
    terms["turn_seconds"] = max(record.turn_seconds, MIN_TURN_SECONDS)
    request = MatchRequest(
        **terms,
        title=title and sequel_title(title),
        seats=_seats_again(host, match, creator),
        content=match.content_text if match.custom_content else None,
    )
    new = prepare_match(host, request, creator)
    new.record.is_rematch = True
    # Whoever asks organises the rematch, and another player was not trusted with the chat.
    if creator.address == last.record.organiser:
        new.record.chat = carried_over(last.record.chat)

    def claim(old: Match) -> str:
        if old.record.rematch == last.record.rematch:
            old.record.rematch = new.id
        return old.record.rematch or new.id

    def store_if_claimed(old: Match, tx: Transaction) -> None:
        if old.record.rematch == new.id:
            stage_match(host, tx, new)

    made = change_match(host, last.id, claim, also=store_if_claimed)
    return new if made == new.id else _if_visible(load_match(host, made), creator)


def latest_rematch(host: Host, match: Match) -> Match:
    """The last in the line of its rematches, or the match itself. A removed one ends the line."""
    while following := load_matches(host, [match.record.rematch] if match.record.rematch else []):
        (match,) = following
    return match


def _if_visible(rematch: Match, creator: Creator) -> Match:
    if not may_watch(rematch, creator.address):
        raise Refusal("forbidden", "The others have a private rematch, in which you have no seat.")
    return rematch


def _seats_again(host: Host, match: Match, creator: Creator) -> list[SeatRequest]:
    spare_names = bot_names(match.game, match.names)
    seats = [_again(host, seat, creator, spare_names) for seat in match.seats]
    taken = [seat.name for seat in seats if not seat.bot]
    for number, seat in enumerate(seats):
        if seat.bot:
            taken.append(distinct_name(seat.name, taken))
            seats[number] = replace(seat, name=taken[-1])
    return seats


def _again(host: Host, seat: Seat, creator: Creator, spare_names: Iterator[str]) -> SeatRequest:
    stays = seat.standing in ("playing", "minded", "invited") or seat.address == creator.address
    if seat.address and stays and not people.is_banned(host.redis, seat.address):
        return SeatRequest(
            name=seat.name, email=seat.address, band=seat.band, time_zone=seat.time_zone
        )
    if seat.standing == "open":
        return SeatRequest(open=True)
    return SeatRequest(
        name=seat.name if seat.bot else next(spare_names), bot=seat.bot or STAND_IN_BOT
    )


def organise(
    host: Host,
    match_id: str,
    control: Callable[[Match], object],
    also: Also | None = None,
) -> Match:
    """Use one of the organiser's controls. Each mails every player, so they are rate-limited."""
    host.limits.spend(ORGANISING, match_id)
    return change_match(host, match_id, returning(control), also=also)


def invite_again(host: Host, match_id: str, client: str | None) -> Match:
    draft = load_match(host, match_id).record
    invitations.count_repeats(host, draft, Creator(draft.organiser, client))
    return organise(host, match_id, organising.invite_again)


def substitute(
    host: Host,
    match_id: str,
    number: int,
    request: SeatRequest,
    *,
    vouched: bool = False,
    handovers: int | None = None,
) -> Match:
    """`handovers` is how often the seat had changed hands when the organiser was shown it."""
    if request.email is not None and not vouched:
        invitations.count_substitute(host, match_id, request.email)
    if request.bot:
        draft = load_match(host, match_id)
        seating.substitute(draft, number, request, vouched=vouched)
        bot = draft.seats[number].bot
        count_searching_bots(host, draft.game, [bot], Creator(draft.record.organiser))

    old: Seat | None = None

    def hand_over(match: Match) -> None:
        nonlocal old
        old = seating.substitute(match, number, request, vouched=vouched)
        seating.require_same_player(old, handovers)

    def tell_old_player(match: Match, tx: Transaction) -> None:
        if not (old and old.address):
            return
        # Their last mail said that they could take the seat.
        if old.standing == "minded":
            notify_address(tx, old.address, "seat-given-away", match=match.id)
        elif old.standing == "invited" and not outbox.find_unsent(old, "invitation"):
            notify_address(tx, old.address, "invitation-withdrawn", match=match.id)

    return organise(host, match_id, hand_over, tell_old_player)
