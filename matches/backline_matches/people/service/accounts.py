"""A person's account: its name, the download of its data, and deleting it."""

from datetime import UTC, datetime
from functools import partial

import msgspec

from backline_matches.core import service as core
from backline_matches.core.service import change_match
from backline_matches.core.store import history
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.model.names import FORMER_PLAYER
from backline_matches.notifications import store as notifications_store
from backline_matches.people import store
from backline_matches.people.service import match_lists
from backline_matches.people.service.match_lists import MyMatch
from backline_matches.ratings import service as ratings
from backline_matches.relay import service as relay
from backline_matches.seasons import store as seasons_store
from backline_matches.seasons.service import organising, reading
from backline_matches.seats.rules import attendance, leaving, seating
from backline_matches.seats.rules import organising as seats_organising
from backline_matches.store import revocations
from backline_matches.store.rate_limits import Limit
from backline_matches.talk import service as talk
from backline_matches.talk.rules import moderation
from backline_schemas import typed_text
from backline_schemas.records.people import PERSON, Person

CHANGES = Limit("account", "60 per hour", "changes to your account")
DOWNLOADS = Limit("downloads", "5 per hour", "downloads of your data")
DOWNLOAD_FORMAT = 1


def count_change(host: Host, address: str) -> None:
    host.limits.spend(CHANGES, address)


def rename(host: Host, address: str, text: str) -> None:
    """Set the name offered for new seats. Seats already taken keep theirs."""
    name = typed_text.one_line(text, typed_text.MAX_NAME, "name")

    def set_name(person: Person) -> None:
        person.name = name

    host.people.change(address, set_name)


def delete(host: Host, address: str) -> None:
    """Leave every match, and forget the person. If it is interrupted, it can be run again."""
    for former in host.people.get(address).former_addresses:
        if not _is_in_use(host, former):
            forget(host, former)
    forget(host, address)


def _is_in_use(host: Host, address: str) -> bool:
    person = host.people.get(address)
    takes_part = host.people.match_ids(address) or seasons_store.ids_of(host.redis, address)
    return bool(takes_part or person.sessions or person.api_keys)


def forget(host: Host, address: str) -> None:
    organising.erase_member(host, address, FORMER_PLAYER)
    for match in core.matches_of(host, address):
        for holder in (each for seat in match.seats for each in seat.holders):
            if holder.address == address:
                notifications_store.rename_in_old_notes(
                    host.redis, match.id, holder.name, FORMER_PLAYER
                )
        change_match(host, match.id, partial(erase_from, host, address=address))
    notifications_store.erase_address(host.redis, address)
    ratings.erase(host, address)
    for other in host.people.who_name(address):
        host.people.change(other, partial(_drop_mentions, address))
    # After the matches, as leaving one can queue a note to its organiser.
    with host.transaction() as tx:
        store.forget_person(host.redis, tx, address)
        for key in host.people.get(address).api_keys:
            store.remove_moved_key(tx, key.id)

    def keep_only_refusals(person: Person) -> bool:
        blank = Person(
            format=PERSON.version,
            address=address,
            refuses_invitations=person.refuses_invitations,
            complained=person.complained,
        )
        for field in Person.__struct_fields__:
            setattr(person, field, getattr(blank, field))
        return person.refuses_invitations or person.complained

    relay.forget_address(host, address)
    host.people.delete(address, keep_record=host.people.change(address, keep_only_refusals))
    # Last, so that a backup taken halfway through doesn't count it as done.
    with host.transaction() as tx:
        revocations.add(tx, "erase", person_id(address))


def _drop_mentions(address: str, person: Person) -> None:
    person.former_addresses = tuple(each for each in person.former_addresses if each != address)
    person.other_senders = tuple(each for each in person.other_senders if each != address)
    person.moving_to = None if person.moving_to == address else person.moving_to


def erase_from(host: Host, match: Match, address: str) -> None:
    moderation.erase(match, history.page_reader(host.redis), address, FORMER_PLAYER)
    if organises := match.record.organiser == address:
        match.record.organiser = match.record.chat = None
    for number, seat in enumerate(match.seats):
        if seat.address != address:
            continue
        seat.name, seat.address, seat.band, seat.time_zone = FORMER_PLAYER, None, None, None
        seat.mail.queued, seat.private_notes = [], ""
        seating.revoke_credentials(match, seat)
        if match.over or seat.standing in ("resigned", "declined"):
            continue
        if match.started and seat.standing != "invited":
            attendance.resign(match, number)
        elif seat.standing == "invited":
            seating.decline(match, number)
        else:
            leaving.leave(match, history.page_reader(host.redis), number)
    if organises:
        seats_organising.leave_unorganised(match)


def download(host: Host, person: Person) -> bytes:
    """What is kept about a person, as JSON. It holds no credential and nobody else's secrets."""
    host.limits.spend(DOWNLOADS, person.address)
    settings = msgspec.structs.asdict(person)
    for internal in ("format", "session_key", "sessions", "ended_sessions", "address_links"):
        del settings[internal]
    chat = settings.pop("chat")
    settings["pings"] = chat and chat.service
    matches = match_lists.load_each(host, person.address, host.people.match_ids(person.address))
    document = {
        "format": DOWNLOAD_FORMAT,
        "account": settings,
        "matches": [_my_part(host, person, mine) for mine in matches],
        "seasons": reading.download(host, person.address),
        "ratings": ratings.of_person(host, person.address),
    }
    return msgspec.json.format(msgspec.json.encode(document))


def _my_part(host: Host, person: Person, mine: MyMatch) -> dict[str, object]:
    match, record = mine.match, mine.match.record
    part: dict[str, object] = {
        "id": match.id,
        "game": record.game,
        "created_at": datetime.fromtimestamp(record.created_at, UTC),
        "status": record.status,
        "organiser": record.organiser == person.address,
    }
    if mine.seat is None:
        return part
    seat = match.seats[mine.seat]
    own = (line for line in talk.read_lines(host, match) if line.address == person.address)
    return part | {
        "seat": mine.seat,
        "name": seat.name,
        "band": seat.band,
        "time_zone": seat.time_zone,
        "standing": seat.standing,
        "moves": seat.play.answered,
        "seconds_taken": round(seat.play.seconds_taken),
        "won": mine.won,
        "notes": seat.private_notes,
        "table_talk": [line.fact.text for line in own if line.fact.text and not line.names_band],
    }


def read_person(host: Host, address: str) -> Person:
    return host.people.get(address)
