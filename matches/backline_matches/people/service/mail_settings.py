"""What a person can do about their own mail, and the links in mail that let them."""

from dataclasses import dataclass, fields

from msgspec.structs import replace

from backline_matches import upgrade
from backline_matches.auth.purposes import (
    MAIL_SETTINGS,
    NEW_ADDRESS,
    OLD_ADDRESS,
    AddressChange,
    Id,
    Purpose,
)
from backline_matches.auth.tokens import has_expired
from backline_matches.core import service as core
from backline_matches.host import Host
from backline_matches.model import addresses
from backline_matches.model.match import Match
from backline_matches.model.names import new_id
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.rules.timing import gets_no_mail
from backline_matches.notifications.store import notify_address
from backline_matches.relay import service as relay
from backline_matches.seats.rules.attendance import MISSES_BEFORE_BOT
from backline_matches.store.lanes import MAIL, digest_item
from backline_matches.store.rate_limits import Limit
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person

CHANGES = Limit("mail-settings", "60 per hour", "changes to these settings")
REQUESTS = Limit("mail-requests", "5 per hour", "requests for mail")

WHILE_UNSUBSCRIBED = (
    "Unsubscribing is not resigning: your deadlines still run. A default is played for each turn "
    f"that you miss, and after {MISSES_BEFORE_BOT} in a row a bot minds your seat."
)

QUIET_HOURS_RULE = "Quiet hours need a start and a different end, or neither."

_MAX_ADDRESS_LINKS = 10


@dataclass(frozen=True, kw_only=True)
class Preferences:
    summaries: bool
    digest_hour: int | None
    quiet_hours: tuple[int, int] | None
    time_zone: str | None
    preselect: bool
    plain_receipts: bool = True


def preselects(host: Host, address: str) -> bool:
    """Whether a link in their mail may tick a choice."""
    return host.people.get(address).preselect


def with_mailbox_opt_outs(host: Host, person: Person) -> Person:
    """Add the opt-outs of the mailbox's other tags and spellings, which a stranger could type.

    An address that has signed in or is playing goes by its own settings alone.
    """
    upgrade.run(host, "opt-outs")
    others = host.people.opted_out_at(person.address)
    if not others or person.session_key or core.seats_in_play(host, person.address):
        return person
    return replace(
        person,
        unsubscribed=any(each.unsubscribed for each in (person, *others)),
        refuses_invitations=any(each.refuses_invitations for each in (person, *others)),
        complained=any(each.complained for each in (person, *others)),
    )


def preferences_of(person: Person) -> Preferences:
    return Preferences(**{each.name: getattr(person, each.name) for each in fields(Preferences)})


def is_retired(host: Host, person: Person) -> bool:
    """Whether the address has moved, and has no match left for its settings to apply to."""
    return person.has_moved and not host.people.match_ids(person.address)


def save(host: Host, address: str, wanted: Preferences) -> None:
    if wanted.quiet_hours and wanted.quiet_hours[0] == wanted.quiet_hours[1]:
        raise Refusal("invalid", QUIET_HOURS_RULE, field="quiet_until")
    if not wanted.time_zone and (wanted.quiet_hours or wanted.digest_hour is not None):
        detail = "Give your time zone, so that we know when those hours are."
        raise Refusal("invalid", detail, field="time_zone")

    def apply(person: Person) -> None:
        person.summaries, person.preselect = wanted.summaries, wanted.preselect
        person.digest_hour, person.quiet_hours = wanted.digest_hour, wanted.quiet_hours
        person.time_zone, person.plain_receipts = wanted.time_zone, wanted.plain_receipts

    host.limits.spend(CHANGES, address)
    host.people.change(address, apply)
    host.lanes.finish(MAIL, digest_item(address))
    core.change_seats(host, address, lambda match, number: outbox.cancel_wait(match.seats[number]))


def unsubscribe(host: Host, address: str) -> None:
    """A mail program may do this with no page shown, so a player gets a last warning mail."""

    def stop(person: Person) -> bool:
        was_mailed, person.unsubscribed = not gets_no_mail(person), True
        return was_mailed

    if host.people.change(address, stop) and (playing := len(core.seats_in_play(host, address))):
        with host.transaction() as tx:
            notify_address(tx, address, "unsubscribed", count=playing)


def opt_out_unknown(host: Host, person_id: str, *, unsubscribed: bool) -> None:
    """Stop all mail, or else only invitations, for a person who is no longer stored."""

    def apply(person: Person) -> None:
        person.unsubscribed |= unsubscribed
        person.refuses_invitations |= not unsubscribed

    host.people.change_by_id(person_id, apply)


def resubscribe(host: Host, address: str) -> None:
    host.limits.spend(REQUESTS, address)
    turn_on(host, address)


def turn_on(host: Host, address: str) -> int:
    """Returns the number of waiting turns that are sent again."""

    def start(person: Person) -> None:
        person.unsubscribed, person.complained, person.bounces = False, False, ()

    host.people.change(address, start)
    return queue_waiting_turns(host, address)


def refuse_invitations(host: Host, address: str, refuses: bool) -> None:
    def apply(person: Person) -> None:
        person.refuses_invitations = refuses

    host.people.change(address, apply)


def resend_waiting_turns(host: Host, address: str) -> int:
    """Returns the number of mails."""
    host.limits.spend(REQUESTS, address)
    if any(_waits_for(*seat) for seat in core.seats_in_play(host, address)):
        relay.reserve_link(host)
    return queue_waiting_turns(host, address)


def answer_with_waiting_turns(
    host: Host, address: str, lines: tuple[str, ...], in_reply_to: str | None
) -> None:
    """Answer a player's mail with each turn or invitation that waits, or say that none does."""

    def queue(match: Match, number: int) -> bool:
        if waits := _waits_for(match, number) or match.seats[number].standing == "invited":
            outbox.notify(match, number, "fresh-link", in_reply_to=in_reply_to, lines=lines)
        return waits

    if not any(core.change_seats(host, address, queue)):
        with host.transaction() as tx:
            notify_address(tx, address, "nothing-waiting", in_reply_to=in_reply_to, lines=lines)


def queue_waiting_turns(host: Host, address: str) -> int:
    def queue(match: Match, number: int) -> bool:
        if waits := _waits_for(match, number):
            outbox.notify(match, number, "fresh-link")
        return waits

    return core.change_seats(host, address, queue).count(True)


def _waits_for(match: Match, number: int) -> bool:
    standing = match.seats[number].standing
    return standing == "minded" or (standing == "playing" and number in match.waiting_for)


def settings_url(host: Host, address: str) -> str:
    return url_for_person(host, host.people.remember(address))


def url_for_person(host: Host, person: Person) -> str:
    """For a person who is known to have a record."""
    token = host.keyring.sign(MAIL_SETTINGS, Id(addresses.person_id(person.address)))
    return f"{host.urls.base}/mail/{token}"


def new_address_change(host: Host, old: str, new: str | None = None) -> AddressChange:
    """What the link for the old address holds, or with `new` the link for that one."""
    proof = addresses.person_id(new) if new else host.people.change(old, _add_address_link)
    expires = (NEW_ADDRESS if new else OLD_ADDRESS).expiry(host.now())
    return AddressChange(addresses.person_id(old), proof, expires)


def person_of_settings_link(host: Host, token: str) -> Person:
    link = host.keyring.open(MAIL_SETTINGS, token)
    if not (person := host.people.find(link.id) if link else None):
        raise _unknown_link()
    return person


def person_changing_address(host: Host, purpose: Purpose[AddressChange], token: str) -> Person:
    """The person at the old address, for either link of a change of address."""
    link = host.keyring.open(purpose, token)
    if not (link and (person := host.people.find(link.person_id))):
        raise _unknown_link()
    revoked = purpose is OLD_ADDRESS and link.proof not in ("", *person.address_links)
    if revoked or has_expired(link, host.now()):
        raise Refusal("bad-link", "This link has expired. Start again from your mail settings.")
    if purpose is NEW_ADDRESS and addresses.person_id(person.moving_to or "") != link.proof:
        raise Refusal("bad-link", "This change of address is done, or another has replaced it.")
    return person


def unknown_holder(host: Host, token: str) -> str | None:
    """The id in a settings link whose person has lapsed or been erased."""
    link = host.keyring.open(MAIL_SETTINGS, token)
    return link.id if link and host.people.find(link.id) is None else None


def _unknown_link() -> Refusal:
    return Refusal("bad-link", "This link is damaged or very old. Use one from a newer mail.")


def _add_address_link(person: Person) -> str:
    person.address_links = (*person.address_links, new_id())[-_MAX_ADDRESS_LINKS:]
    return person.address_links[-1]
