"""Moving seats, settings and keys to a new address, once both addresses have confirmed it.

The new address is typed on a page that only a fresh mail to the old one opens. So neither a
forwarded mail nor a scanner that presses buttons can move the seats.
"""

from dataclasses import fields
from functools import partial

from backline_matches.auth.credentials import Creator
from backline_matches.core import service as core
from backline_matches.core.service import change_match
from backline_matches.host import Host
from backline_matches.invitations import service as invitations
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.rules.timing import gets_no_mail
from backline_matches.notifications.store import notify_address, readdress
from backline_matches.people.service import keys, mail_settings, sign_in
from backline_matches.people.service.mail_settings import (
    REQUESTS,
    Preferences,
    with_mailbox_opt_outs,
)
from backline_matches.play.service import vacations
from backline_matches.ratings import service as ratings
from backline_matches.relay import service as relay
from backline_matches.seasons import store as seasons_store
from backline_matches.seasons.service import organising
from backline_matches.seats.rules import seating
from backline_matches.store import people, revocations
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import carried_over
from backline_schemas.records.people import Person

_SETTINGS = (
    *(field.name for field in fields(Preferences)),
    "unsubscribed",
    "refuses_invitations",
)
"""Bounces and complaints are about the old mailbox, so they stay with it."""


def ask_old_address(host: Host, address: str) -> None:
    host.limits.spend(REQUESTS, address)
    relay.reserve_link(host)
    change = mail_settings.new_address_change(host, address)
    with host.transaction() as tx:
        notify_address(tx, address, "confirm-old-address", step="from", change=change)


def ask_new_address(host: Host, old: str, typed: str, client: str | None) -> None:
    new = typed_text.mail_address(typed, "address")
    if new == old:
        raise Refusal("invalid", "That is the address you have now.", field="address")
    # Like an invitation, this mails an address that anyone could have typed.
    invitations.count_invitations(host, [new], Creator(old, client))
    relay.reserve_link(host)

    def intend(person: Person) -> None:
        person.moving_to = new

    host.people.change(old, intend)
    if gets_no_mail(with_mailbox_opt_outs(host, host.people.get(new))):
        return
    change = mail_settings.new_address_change(host, old, new)
    with host.transaction() as tx:
        notify_address(tx, new, "confirm-new-address", step="to", change=change)


def complete(host: Host, person: Person, new: str) -> int:
    """Move the person to `new`. It is safe to repeat.

    Returns in how many matches and seasons they were not moved, because `new` plays there too.
    """
    old = person.address
    people.refuse_banned(host.redis, old, new)
    # First, so that a restore moves the API keys before it learns that `old` has lost them.
    with host.transaction() as tx:
        revocations.add(tx, "move", person_id(old), person_id(new), address=new)
    _move_settings(host, person, new)
    moved = organising.move_member(host, old, new)
    moved += [
        change_match(host, match.id, partial(move_in, old=old, new=new))
        for match in core.matches_of(host, old)
    ]
    # Quiet hours or a failing mailbox may have held it back.
    readdress(host.redis, old, new, kept_by=seasons_store.ids_of(host.redis, old))
    if host.people.get(new).away_until > host.now():
        vacations.update_seats(host, new)
    ratings.move(host, old, new)
    keys.move_api_keys(host, old, new)
    sign_in.end_all_sessions(host, old)

    def done(record: Person) -> None:
        record.has_moved = True
        record.moving_to, record.name, record.address_links = None, None, ()
        record.former_addresses, record.chat, record.away_until = (), None, 0

    host.people.change(old, done)
    return moved.count(False)


def _move_settings(host: Host, person: Person, new: str) -> None:
    """An address that is in use keeps its own settings, and gains only what it lacks."""
    plays = bool(core.seats_in_play(host, new))
    usual = Person(format=person.format, address=new)

    def adopt(successor: Person) -> None:
        chosen = [name for name in _SETTINGS if getattr(successor, name) != getattr(usual, name)]
        # Refusing invitations takes no account: a stranger's invitation has the link.
        in_use = plays or successor.session_key or set(chosen) - {"refuses_invitations"}
        for name in () if in_use else set(_SETTINGS) - set(chosen):
            setattr(successor, name, getattr(person, name))
        former = {*successor.former_addresses, *person.former_addresses, person.address}
        successor.former_addresses = tuple(sorted(former - {new}))
        successor.has_moved = False
        successor.name = successor.name or person.name
        successor.time_zone = successor.time_zone or person.time_zone
        successor.chat = successor.chat or carried_over(person.chat)
        successor.away_until = max(successor.away_until, person.away_until)

    host.people.change(new, adopt)


def move_in(match: Match, old: str, new: str) -> bool:
    if match.record.organiser == old:
        match.record.organiser = new
    for seat in match.seats:
        if seat.seating.left_by == old:
            seat.seating.left_by = new
        for earlier in seat.seating.predecessors:
            earlier.address = new if earlier.address == old else earlier.address
    held = {seat.address: number for number, seat in enumerate(match.seats)}
    if old not in held:
        return True
    if new in held:
        if match.seats[held[old]].standing == "declined":
            _release_seat(match, held[old], new)
            return True
        if match.seats[held[new]].standing != "declined":
            return False
        _release_seat(match, held[new], new)
    number = held[old]
    seat = match.seats[number]
    # Whoever can still read the old mailbox must not be able to play.
    seat.address = new
    seating.revoke_credentials(match, seat)
    seat.mail.unreachable, seat.mail.failures = False, 0
    if not match.over and seat.in_play:
        outbox.notify(match, number, "new-address")
    elif not match.over:
        outbox.notify(match, number, "invitation")
    return True


def _release_seat(match: Match, number: int, person: str) -> None:
    """Take the address off a declined seat, as its person has another."""
    seat = match.seats[number]
    seat.seating.left_by = person if seat.seating.has_left else None
    seat.address, seat.mail.queued = None, []
    seating.revoke_credentials(match, seat)
