"""A person's account: its name, and deleting it."""

from functools import partial

from backline_matches.domain import organising
from backline_matches.domain.addresses import person_id
from backline_matches.domain.match import Match
from backline_matches.domain.seats import attendance, leaving, seating
from backline_matches.domain.seats.names import FORMER_PLAYER
from backline_matches.domain.table_talk import moderation
from backline_matches.host import Host
from backline_matches.services import ratings
from backline_matches.services.mail import relay_health
from backline_matches.services.people import own_matches
from backline_matches.services.seasons import membership as season_membership
from backline_matches.services.unit_of_work import change_match
from backline_matches.store import erasure, moved_keys, notes, revocations, seasons
from backline_matches.store.rate_limits import Limit
from backline_schemas import typed_text
from backline_schemas.records.person import PERSON, Person

CHANGES = Limit("account", "60 per hour", "changes to your account")


def count_change(host: Host, address: str) -> None:
    host.limits.spend(CHANGES, address)


def saved_name(host: Host, address: str | None) -> str:
    return (address and host.people.get(address).name) or ""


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
    takes_part = host.people.match_ids(address) or seasons.ids_of(host.redis, address)
    return bool(takes_part or person.sessions or person.api_keys)


def forget(host: Host, address: str) -> None:
    season_membership.erase(host, address, FORMER_PLAYER)
    renamers = {}
    for match in own_matches.matches_of(host, address):
        for holder in (each for seat in match.seats for each in seat.holders):
            if holder.address == address:
                renamers[match.id] = moderation.renamer(match.names, holder.name, FORMER_PLAYER)
        change_match(host, match.id, partial(erase_from, host, address=address))
    notes.reword(host.redis, renamers)
    notes.erase_address(host.redis, address)
    ratings.erase(host, address)
    for other in host.people.who_name(address):
        host.people.change(other, partial(_drop_mentions, address))
    # After the matches, as leaving one can queue a note to its organiser.
    with host.transaction() as tx:
        erasure.forget(host.redis, tx, address)
        for key in host.people.get(address).api_keys:
            moved_keys.remove(tx, key.id)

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

    relay_health.forget(host, address)
    host.people.delete(address, keep_record=host.people.change(address, keep_only_refusals))
    # Last, so that a backup taken halfway through doesn't count it as done.
    with host.transaction() as tx:
        revocations.add(tx, "erase", person_id(address))


def _drop_mentions(address: str, person: Person) -> None:
    person.former_addresses = tuple(each for each in person.former_addresses if each != address)
    person.other_senders = tuple(each for each in person.other_senders if each != address)
    person.moving_to = None if person.moving_to == address else person.moving_to


def erase_from(host: Host, match: Match, address: str) -> None:
    moderation.erase(match, host.history.pages, address, FORMER_PLAYER)
    if organises := match.record.organiser == address:
        match.record.organiser = match.record.chat = None
    for number, seat in enumerate(match.seats):
        if seat.address != address:
            continue
        # Erase the name first, because resigning mails it to the organiser.
        seat.name, seat.address, seat.band, seat.time_zone = FORMER_PLAYER, None, None, None
        seat.mail.owed = []
        seating.revoke_credentials(match, seat)
        if match.over or seat.standing in ("resigned", "declined"):
            continue
        if match.started and seat.standing != "invited":
            attendance.resign(match, number)
        elif seat.standing == "invited":
            seating.decline(match, number)
        else:
            leaving.leave(match, host.history.pages, number)
    if organises:
        organising.leave_unorganised(match)
