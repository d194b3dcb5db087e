"""Proving that someone reads an address's mail, by a link that works once; and sessions."""

from backline_matches.auth import purposes
from backline_matches.auth.purposes import Session
from backline_matches.auth.tokens import has_expired, same
from backline_matches.host import Host
from backline_matches.model import addresses
from backline_matches.model.names import new_id
from backline_matches.notifications.store import notify_address
from backline_matches.people import store
from backline_matches.relay import service as relay
from backline_matches.store import people
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.people import CONFIRMATION, Confirmation, ConfirmedAction, Person

MAX_SESSIONS = 50
CONFIRMATION_SECONDS = purposes.CONFIRMATION.seconds
BY_CLIENT = Limit("confirm-client", "30 per hour", "requests for mail from your network")
BY_ADDRESS = Limit("confirm-address", "6 per hour", "requests for mail to this address")
BY_ADDRESS_DAILY = Limit("confirm-address-day", "20 per day", "requests for mail to this address")
BY_SITE = Limit("confirm-site", "1000 per hour", "requests for mail on this server")


def begin_session(host: Host, address: str, time_zone: str | None = None) -> str:
    """A token for a proven address. `time_zone` is a guess, kept if the person has set none."""
    people.refuse_banned(host.redis, address)
    session_id = new_id()

    def key_of(person: Person) -> str:
        person.session_key = person.session_key or new_id()
        person.sessions = (*person.sessions, session_id)[-MAX_SESSIONS:]
        person.has_moved = False
        person.time_zone = person.time_zone or time_zone
        return person.session_key

    key = host.people.change(address, key_of)
    session = Session(
        addresses.person_id(address), key, purposes.SESSION.expiry(host.now()), session_id
    )
    return host.keyring.sign(purposes.SESSION, session)


def person_of_session(host: Host, token: str) -> Person | None:
    session = host.keyring.open(purposes.SESSION, token)
    if session is None or has_expired(session, host.now()):
        return None
    person = host.people.find(session.person_id)
    if person is None or not same(session.key, person.session_key):
        return None
    if session.id:
        return person if session.id in person.sessions else None
    return None if session.expires in person.ended_sessions else person


def end_session(host: Host, address: str, token: str) -> None:
    """End one sign-in, and with it every copy of its token."""
    session = host.keyring.open(purposes.SESSION, token)

    def forget(person: Person) -> None:
        if session and session.id:
            person.sessions = tuple(each for each in person.sessions if each != session.id)
        elif session:
            person.ended_sessions += (session.expires,)

    host.people.change(address, forget)


def end_all_sessions(host: Host, address: str) -> None:
    def change_key(person: Person) -> None:
        person.session_key, person.sessions, person.ended_sessions = new_id(), (), ()

    host.people.change(address, change_key)


def mail_confirmation(
    host: Host,
    address: str,
    deed: ConfirmedAction,
    about: str,
    match: str,
    *,
    browser: str,
    client: str,
) -> None:
    """Mail a confirmation link, in the same way whether or not the address is known here."""
    host.limits.spend(BY_CLIENT, client)
    host.limits.spend(BY_ADDRESS, address)
    host.limits.spend(BY_ADDRESS_DAILY, address)
    host.limits.spend(BY_SITE, "")
    relay.reserve_link(host)
    tx, confirmation_id = Transaction(host.now()), new_id()
    waiting = Confirmation(
        format=CONFIRMATION.version,
        address=address,
        deed=deed,
        about=about,
        match=match,
        browser=browser,
        expires_at=tx.now + CONFIRMATION_SECONDS,
    )
    store.add_confirmation(tx, confirmation_id, waiting, CONFIRMATION_SECONDS)
    first = relay.may_go_first(host)
    notify_address(tx, address, deed, goes_first=first, confirmation=confirmation_id)
    host.writer.commit(tx)


def find_confirmation(host: Host, token: str) -> Confirmation:
    """What a link would confirm. The link stays valid."""
    found = store.find_confirmation(host.redis, _id_of(host, token))
    if found is None or found.expires_at < host.now():
        raise _used_or_expired()
    return found


def consume_confirmation(host: Host, token: str) -> None:
    """Only one of several concurrent callers succeeds."""
    find_confirmation(host, token)
    write = store.use_up(Transaction(host.now()), _id_of(host, token), CONFIRMATION_SECONDS)
    if not host.writer.commit_each([write])[0]:
        raise _used_or_expired()


def _id_of(host: Host, token: str) -> str:
    return host.keyring.open_link(purposes.CONFIRMATION, token).id


def _used_or_expired() -> Refusal:
    return Refusal("bad-link", "This link has been used or has expired. Ask for a new one.")
