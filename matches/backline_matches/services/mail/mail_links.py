"""The links that stand for a person's address. None of them shows or plays a seat."""

from backline_matches.auth.tokens import Purpose
from backline_matches.domain import addresses
from backline_matches.domain.calendar import DAY
from backline_matches.domain.ids import new_id
from backline_matches.host import Host
from backline_schemas.errors import Refusal
from backline_schemas.records.person import Person

SETTINGS = Purpose("ms")
"""In every mail, and so in forwarded ones. It never expires, as unsubscribing must always work."""
OLD_ADDRESS = Purpose("mo")
"""Freshly mailed to an address, which may then name its successor."""
NEW_ADDRESS = Purpose("mn")
"""Mailed to the successor, which then takes over."""

CONFIRMATION_SECONDS = DAY
_MAX_ADDRESS_LINKS = 10


def settings_url(host: Host, address: str) -> str:
    return url_for_person(host, host.people.remember(address))


def url_for_person(host: Host, person: Person) -> str:
    """For a person who is known to have a record."""
    return (
        f"{host.urls.base}/mail/{host.keyring.sign(SETTINGS, addresses.person_id(person.address))}"
    )


def confirmation_url(host: Host, purpose: Purpose, *people: str) -> str:
    expires = int(host.now()) + CONFIRMATION_SECONDS
    link_id = [host.people.change(people[0], _add_address_link)] if purpose is OLD_ADDRESS else []
    token = host.keyring.sign(purpose, *map(addresses.person_id, people), *link_id, expires)
    return f"{host.urls.base}/mail/{'from' if purpose is OLD_ADDRESS else 'to'}/{token}"


def holder(host: Host, purpose: Purpose, token: str) -> Person:
    """The person whom a link is about. For a change of address, that is the old one."""
    fields = host.keyring.verify(purpose, token)
    person = host.people.find(fields[0]) if fields else None
    if not fields or not person:
        raise Refusal("bad-link", "This link is damaged or very old. Use one from a newer mail.")
    # The first release's links have no id.
    forgotten = purpose is OLD_ADDRESS and not set(fields[1:-1]) <= set(person.address_links)
    if forgotten or (purpose is not SETTINGS and int(fields[-1]) < host.now()):
        raise Refusal("bad-link", "This link has expired. Start again from your mail settings.")
    if purpose is NEW_ADDRESS and addresses.person_id(person.moving_to or "") != fields[1]:
        raise Refusal("bad-link", "This change of address is done, or another has replaced it.")
    return person


def unknown_holder(host: Host, token: str) -> str | None:
    """The id in a settings link whose person has lapsed or been erased."""
    fields = host.keyring.verify(SETTINGS, token)
    return fields[0] if fields and host.people.find(fields[0]) is None else None


def _add_address_link(person: Person) -> str:
    person.address_links = (*person.address_links, new_id())[-_MAX_ADDRESS_LINKS:]
    return person.address_links[-1]
