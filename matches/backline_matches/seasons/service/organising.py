"""Creating a season, and what organisers, members and changes of account do to it."""

from collections.abc import Callable, Sequence
from functools import partial

from backline_matches.auth import purposes
from backline_matches.auth.credentials import Creator
from backline_matches.core.service import returning
from backline_matches.host import Host
from backline_matches.invitations import service as invitations
from backline_matches.model.addresses import person_id
from backline_matches.notifications import store as notifications_store
from backline_matches.repeats.service import RequestKey, create_once, created_by
from backline_matches.seasons import store
from backline_matches.seasons.rules import creation, members, rounds
from backline_matches.seasons.rules.creation import SeasonRequest, new_season
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service.changes import (
    add_season,
    change_season,
    load_season,
    seasons_holding,
)
from backline_matches.seats import service as seats
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal

ORGANISING = Limit("season-organising", "300 per day", "changes to this season")
ANSWERS = Limit("season-answers", "20 per hour", "changes to your place in this season")
SEASONS = Limit("seasons", "10 per day", "new seasons")


def organise(host: Host, season_id: str, control: Callable[[Season], object]) -> Season:
    host.limits.spend(ORGANISING, season_id)
    return change_season(host, season_id, returning(control))


def add_members(
    host: Host, season_id: str, requests: Sequence[SeatRequest], by: Creator, *, vouched: bool
) -> tuple[Season, list[int]]:
    """Returns the season and the members' numbers. Nobody who is listed is invited again."""
    numbers: list[int] = []

    def add(season: Season) -> None:
        numbers[:] = [
            members.add_once(season, each, vouched=vouched or by.has_address(each.email))
            for each in requests
        ]
        if any(each.bot for each in requests):
            creation.check_bots(season, by, "bot")

    draft = load_season(host, season_id)
    listed = len(draft.members)
    add(draft)
    _count_bots(host, draft, by, listed)
    invitations.count_invitations(host, draft.invited_addresses, by, invitations.TO_SEASONS)
    return organise(host, season_id, add), numbers


def _count_bots(host: Host, season: Season, by: Creator, first: int = 0) -> None:
    """Count a seat in every round that is not seated yet, for the members from `first` on."""
    record, bots = season.record, (member.bot for member in season.members[first:])
    to_come = record.round_count + record.final - len(record.rounds)
    seats.count_searching_bots(host, season.game, bots, by, to_come)


def invite_again(host: Host, season_id: str, by: Creator) -> Season:
    invitations.count_repeats(host, load_season(host, season_id).record, by)
    return organise(host, season_id, rounds.invite_again)


def join(host: Host, season_id: str, address: str, name: str, token: str) -> Season:
    """For a proven address. One that isn't on the list needs the join link's token."""
    has_link = host.keyring.open(purposes.JOIN_SEASON, token) == purposes.Id(season_id)

    def take_part(season: Season) -> None:
        if season.member_at(address) is None and not has_link:
            raise Refusal("forbidden", "This takes the season's join link.", field="join_url")
        members.join(season, address, name)

    host.limits.spend(ANSWERS, f"{season_id} {person_id(address)}")
    return change_season(host, season_id, returning(take_part))


def answer(host: Host, season: Season, number: int, *, plays: bool, name: str = "") -> Season:
    """Accept, decline or withdraw, for a member whose link, key or address has been checked."""
    key = season.members[number].key

    def reply(held: Season) -> None:
        if held.members[number].key != key:
            raise Refusal("forbidden", "This member has moved to another address, or left.")
        if plays:
            members.accept(held, number, name)
        else:
            members.leave(held, number)

    host.limits.spend(ANSWERS, f"{season.id} {key}")
    return change_season(host, season.id, returning(reply))


def move_member(host: Host, old: str, new: str) -> list[bool]:
    """Call it before moving the matches, so that no new round seats the old address."""
    move = partial(members.move, old=old, new=new)
    return [change_season(host, season.id, move) for season in seasons_holding(host, old)]


def erase_member(host: Host, address: str, name: str) -> None:
    """Call it before erasing the matches, so that no new round seats the address."""
    for season in seasons_holding(host, address):
        drop_organiser(host, season, address)
        change_season(host, season.id, partial(members.erase, address=address, name=name))
        if (number := season.member_at(address)) is not None:
            notifications_store.rename_in_old_notes(
                host.redis, season.id, season.names[number], name
            )
    with host.transaction() as tx:
        store.forget(tx, address)


def drop_organiser(host: Host, season: Season, address: str) -> None:
    """If the address organises it, the season plays on alone, or is called off before its start."""

    def drop(held: Season) -> None:
        if held.record.status == "inviting":
            rounds.call_off(held)
        held.record.organiser = held.record.chat = None

    def stop_inviting(held: Season, tx: Transaction) -> None:
        notifications_store.drop_invitations(host.redis, tx, held.id)

    if season.record.organiser == address:
        change_season(host, season.id, drop, also=stop_inviting)


def draft_season(host: Host, request: SeasonRequest, creator: Creator) -> Season:
    """Check a request, without counting it against any limit."""
    seats.require_creator(host, creator)
    return new_season(request, creator, host.now(), host.heartbeats.read())


def create_season(
    host: Host, request: SeasonRequest, creator: Creator, key: RequestKey | None = None
) -> Season:
    def prepare() -> Season:
        season = draft_season(host, request, creator)
        if creator.address:
            host.limits.spend(SEASONS, creator.address)
        _count_bots(host, season, creator)
        invitations.count_invitations(
            host, season.invited_addresses, creator, invitations.TO_SEASONS
        )
        return season

    return create_once(
        host, "season", key, creator, prepare=prepare, add=add_season, load=load_season
    )


def create_next(host: Host, season: Season, request: SeasonRequest, creator: Creator) -> Season:
    """Create the next season, or return it if it exists already."""
    season.require("finished", "abandoned")
    return create_season(host, request, creator, _after(season))


def next_season_id(host: Host, season: Season) -> str | None:
    return created_by(host, "season", _after(season)) if season.over else None


def _after(season: Season) -> RequestKey:
    return RequestKey(f"after {season.id}")
