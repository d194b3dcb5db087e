"""Doing again, after a restore, the erasures, bans and revocations that came after the backup."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from backline_matches.core.service import change_match, readable_matches
from backline_matches.core.store import history, indexes, matches
from backline_matches.host import Host
from backline_matches.logs import store as logs_store
from backline_matches.model import grants
from backline_matches.model.addresses import mailbox_id, person_id
from backline_matches.model.match import Match
from backline_matches.notifications import store as notifications_store
from backline_matches.ops.service import players, removal
from backline_matches.people.service import accounts, address_change, keys, sign_in
from backline_matches.seasons.rules import members
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import names
from backline_matches.seasons.service.changes import change_season, readable_seasons
from backline_matches.seats.rules import attendance, leaving, seating
from backline_matches.seats.rules.leaving import remove_banned_person
from backline_matches.store import people
from backline_matches.talk import service as talk
from backline_matches.talk.rules import moderation, transcript
from backline_schemas.errors import Refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.people import Person
from backline_schemas.records.revocation import Revocation
from backline_schemas.records.seat import NameKind

_ABOUT_A_PERSON = ("person", "erase", "ban", "unban", "move")
_ERASED = "@erased.invalid"
"""Added to a person's id, this stands in for a new address of theirs that has been erased."""


def to_server(host: Host, entries: Sequence[Revocation]) -> list[str]:
    """Returns a sentence for each that could not be applied."""
    known, missed = _addresses(host, entries), []
    for entry in entries:
        try:
            if entry.kind in _ABOUT_A_PERSON:
                _to_person(host, entry, known)
            else:
                _to_record(host, entry)
        except (Refusal, UnreadableError) as error:
            if isinstance(error, Refusal) and error.code == "unavailable":
                raise
            # What the backup doesn't hold needs nothing taken from it.
            if not (isinstance(error, Refusal) and error.code in ("unknown-match", "not-found")):
                cause = error.detail if isinstance(error, Refusal) else error
                missed.append(f"{entry.kind} {entry.subject}: {cause}")
    return missed


def to_match(host: Host, entries: Sequence[Revocation], match_id: str) -> None:
    """Apply them to one match that was restored alone. The rest of the server already has them."""
    moved_to = {person_id(each.address): each.address for each in entries if each.address}
    for entry in entries:
        if entry.kind in _ABOUT_A_PERSON:
            change_match(host, match_id, partial(_to_people_in, host, entry, moved_to))
        elif entry.subject == match_id:
            _to_record(host, entry)


def _to_people_in(host: Host, entry: Revocation, known: dict[str, str], match: Match) -> None:
    for address in indexes.people_of(match.record):
        if entry.kind == "ban" and mailbox_id(address) in entry.details:
            remove_banned_person(match, history.page_reader(host.redis), address)
        elif entry.subject not in (person_id(address), address.removesuffix(_ERASED)):
            continue
        elif entry.kind == "erase":
            accounts.erase_from(host, match, address)
        elif entry.kind == "move":
            new = known.get(entry.details[0], entry.details[0] + _ERASED)
            address_change.move_in(match, address, new)
        elif entry.kind == "person":
            for key_id in _named("api-key", entry):
                keys.revoke_minted_in(key_id, match)


def _addresses(host: Host, entries: Sequence[Revocation]) -> dict[str, str]:
    """By id, the address of each person whom the entries name, wherever the backup has it."""
    named = {each.subject for each in entries if each.kind in _ABOUT_A_PERSON}
    successors = {each.details[0] for each in entries if each.kind == "move"}

    def mentioned() -> Iterator[str | None]:
        yield from (each.address for each in entries)
        yield from (note.to.lower() for note in notifications_store.queued(host.redis))
        yield from (line.address for log in logs_store.LOGS for line, _ in log.read(host.redis))
        for each in host.people.everyone():
            yield from (each.address, each.moving_to, *each.former_addresses, *each.other_senders)
        for person in named:
            match_ids, season_ids = indexes.held_by(host.redis, person)
            for match in readable_matches(host, match_ids if not host.people.find(person) else ()):
                yield from indexes.people_of(match.record)
            for season in readable_seasons(host, season_ids):
                yield from (season.record.organiser, *(each.address for each in season.members))

    known = {person: person + _ERASED for person in successors}
    found = filter(None, mentioned() if named else ())
    return known | {person_id(address): address for address in found}


def _to_person(host: Host, entry: Revocation, known: dict[str, str]) -> None:
    address = known.get(entry.subject)
    if entry.kind in ("ban", "unban"):
        _to_mailbox(host, entry, known)
    elif address is None:
        # The backup knows nothing of them, so only their choices about mail need keeping.
        if entry.kind == "person" and grants.MAIL_CHOICES.intersection(entry.details):
            host.people.change_by_id(entry.subject, partial(_take_from_person, entry))
    elif entry.kind == "erase":
        accounts.forget(host, address)
    elif entry.kind == "move":
        address_change.complete(host, host.people.get(address), known[entry.details[0]])
    else:
        for key_id in _named("api-key", entry):
            keys.revoke_api_key(host, address, key_id)
        if grants.hashed("session-key", host.people.get(address).session_key) in entry.details:
            sign_in.end_all_sessions(host, address)
        host.people.change(address, partial(_take_from_person, entry))


def _to_mailbox(host: Host, entry: Revocation, known: dict[str, str]) -> None:
    (mailbox,) = entry.details
    spellings = [each for each in known.values() if mailbox_id(each) == mailbox]
    if spellings:
        address = known[entry.subject] if known.get(entry.subject) in spellings else spellings[0]
        (players.ban if entry.kind == "ban" else players.unban)(host, address)
        return
    with host.transaction() as tx:
        people.set_ban_by_id(tx, mailbox, banned=entry.kind == "ban")


def _take_from_person(entry: Revocation, person: Person) -> None:
    for switch in grants.MAIL_SWITCHES:
        for before in _named(switch, entry):
            setattr(person, switch, before != "True")
    for field in grants.HELD_BY_PERSON:
        held = getattr(person, field)
        setattr(
            person, field, tuple(e for e in held if grants.hashed(field, e) not in entry.details)
        )
    person.api_keys = tuple(
        replace(key, webhook=None) if grants.of_key_webhook(key) in entry.details else key
        for key in person.api_keys
    )
    if set(entry.details).intersection(grants.of_chat(person.chat)):
        person.chat = None
    person.ended_sessions = tuple({*person.ended_sessions, *map(int, _named("ended", entry))})


def _to_record(host: Host, entry: Revocation) -> None:
    if entry.kind == "match":
        change_match(host, entry.subject, partial(_take_from_match, host, entry))
    elif entry.kind == "season":
        change_season(host, entry.subject, partial(_take_from_season, entry))
    elif entry.kind == "hide":
        change_match(host, entry.subject, partial(_hide, host, entry))
    elif entry.kind == "delete-match":
        if matches.revision(host.redis, entry.subject) is not None:
            removal.delete_match(host, entry.subject)
    else:
        what, *number = entry.details
        reset = talk.reset_in_match if entry.kind == "reset" else names.reset_throughout
        reset(host, entry.subject, cast(NameKind, what), next(map(int, number), None))


def _take_from_match(host: Host, entry: Revocation, match: Match) -> None:
    lost = set(entry.details)
    if lost.intersection(grants.of_chat(match.record.chat)):
        match.record.chat = None
    for number, seat in enumerate(match.seats):
        for key in seat.auth.keys:
            if grants.of_key(number, seat, key) in lost:
                keys.revoke_in(seat, key)
        for key in list(seat.auth.webhooks):
            if grants.of_webhook(number, seat, key) in lost:
                del seat.auth.webhooks[key]
        if grants.of_holder(number, seat) in lost and seat.kind != "bot" and not match.over:
            _take_seat(host, match, number)


def _take_seat(host: Host, match: Match, number: int) -> None:
    """Take a seat from a player who was replaced. The organiser must name the substitute again."""
    seat = match.seats[number]
    if seat.standing == "open":
        return
    seating.revoke_credentials(match, seat)
    seat.private_notes = ""
    if seat.standing == "invited":
        seating.decline(match, number)
    elif seat.in_play and match.started:
        attendance.resign(match, number)
    elif seat.in_play:
        leaving.leave(match, history.page_reader(host.redis), number)
    if seat.standing == "declined":
        # Or they could sign in and accept after all.
        if seat.address:
            moderation.erase(match, history.page_reader(host.redis), seat.address, seat.name)
        seat.address = None


def _take_from_season(entry: Revocation, season: Season) -> None:
    if set(entry.details).intersection(grants.of_chat(season.record.chat)):
        season.record.chat = None
    season.record.open &= "open" not in entry.details
    for number in map(int, _named("member", entry)):
        if number < len(season.members) and not season.over:
            members.remove(season, number)


def _hide(host: Host, entry: Revocation, match: Match) -> None:
    lines = transcript.read(match, history.pages(host.redis, match))
    if numbers := [line.number for line in lines if line.mark in entry.details]:
        moderation.hide(match, history.page_reader(host.redis), numbers)
        if "by-operator" in entry.details:
            transcript.close_reports(match, numbers)


def _named(kind: str, entry: Revocation) -> list[str]:
    parts = (each.partition(":") for each in entry.details)
    return [rest for first, _, rest in parts if first == kind]
