"""A person's API keys, and the keys that they mint for a seat so that an app can play it.

Mail goes on as before. A key and its webhook stop working when the key is revoked, when the API
key that minted it is, or when the seat changes hands.
"""

from backline_matches.auth import credentials
from backline_matches.auth.credentials import SeatCredentials
from backline_matches.auth.purposes import API_KEY, Owned
from backline_matches.core import service as core
from backline_matches.core.service import change_match, load_match
from backline_matches.host import Host
from backline_matches.model import addresses
from backline_matches.model import match as model_match
from backline_matches.model.match import Match
from backline_matches.model.names import new_id
from backline_matches.people import store
from backline_matches.play.service import actions
from backline_matches.play.service.acting import limit_seat
from backline_matches.store.lanes import WEBHOOKS, decisions_item
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import MintedKey
from backline_schemas.records.people import ApiKey, Person
from backline_schemas.records.seat import Seat

MAX_SEAT_KEYS = 5
MAX_API_KEYS = 10


def own_seat(match: Match, address: str) -> int:
    number = model_match.seat_of(match, address)
    if number is None:
        raise Refusal("forbidden", "You have no seat in this match.")
    return number


def seat_keys_of(match: Match, address: str) -> dict[int, MintedKey]:
    """A player's live keys, by number."""
    return match.seats[own_seat(match, address)].auth.minted


def mint_seat_key(
    host: Host, match_id: str, address: str, label: str, *, api_key: str | None = None
) -> tuple[int, int, SeatCredentials]:
    """The seat, the key's number and its credentials, which are shown this once.

    The caller has had a fresh confirmation by mail, or gives the id of an API key that had one.
    """
    label = typed_text.one_line(label, typed_text.MAX_NAME, "label")
    number = own_seat(load_match(host, match_id), address)
    limit_seat(host, actions.SEAT_CHANGES, match_id, number)

    def add(match: Match) -> tuple[int, int, SeatCredentials]:
        number = own_seat(match, address)
        seat = match.seats[number]
        if seat.standing == "resigned":
            raise Refusal("wrong-standing", "You have resigned from this match.")
        if len(seat.auth.keys) >= MAX_SEAT_KEYS:
            raise Refusal(
                "wrong-standing", f"A seat can have {MAX_SEAT_KEYS} keys. Revoke one first."
            )
        key = seat.auth.keys_minted = seat.auth.keys_minted + 1
        seat.auth.keys += (key,)
        seat.auth.minted[key] = MintedKey(label, match.now, api_key)
        return number, key, credentials.seat_credentials(host.keyring, match, number, key)

    return change_match(host, match_id, add)


def revoke_seat_key(host: Host, match_id: str, address: str, key: int) -> None:
    """Harmless to repeat. Moves and plans that the key has signed still stand."""
    change_match(
        host, match_id, lambda match: revoke_in(match.seats[own_seat(match, address)], key)
    )


def revoke_minted_by(host: Host, address: str, api_key: str) -> None:
    """Revoke every key that an API key has minted, in all of that person's matches."""

    def revoke(match: Match) -> None:
        revoke_minted_in(api_key, match)
        for seat in match.seats:
            if seat.address == address:
                _restart_revisions(seat)

    core.change_matches_of(host, address, revoke)


def revoke_minted_in(api_key: str, match: Match) -> None:
    for seat in match.seats:
        for key in [key for key, minted in seat.auth.minted.items() if minted.api_key == api_key]:
            revoke_in(seat, key)


def revoke_in(seat: Seat, key: int) -> None:
    seat.auth.keys = tuple(live for live in seat.auth.keys if live != key)
    seat.auth.minted.pop(key, None)
    seat.auth.webhooks.pop(key, None)
    _restart_revisions(seat)


def _restart_revisions(seat: Seat) -> None:
    # Otherwise an app that spent the highest revision would lock out every later one.
    if not seat.auth.keys:
        seat.auth.revision, seat.auth.last_signature = 0, ""


def checked_label(person: Person, label: str) -> str:
    """Refuse a key that could not be minted, before its confirmation is mailed."""
    if len(person.api_keys) >= MAX_API_KEYS:
        raise Refusal(
            "invalid", f"You can have {MAX_API_KEYS} keys. Revoke one first.", field="label"
        )
    return typed_text.one_line(label, typed_text.MAX_NAME, "label")


def mint_api_key(host: Host, address: str, label: str) -> str:
    """The key's text, which is shown this once. The caller has had a fresh confirmation by mail."""
    new = new_id()

    def add(person: Person) -> None:
        person.api_keys += (
            ApiKey(new, checked_label(person, label), host.now(), manages_mail=True),
        )

    host.people.change(address, add)
    return host.keyring.sign(API_KEY, Owned(addresses.person_id(address), new))


def revoke_api_key(host: Host, address: str, key_id: str) -> None:
    if _remove(host, address, {key_id}):
        with host.transaction() as tx:
            store.remove_moved_key(tx, key_id)
    revoke_minted_by(host, address, key_id)


def move_api_keys(host: Host, old: str, new: str) -> None:
    """The same keys go on working, for the new address. If interrupted, it can be run again."""
    moving = host.people.get(old).api_keys

    def add(person: Person) -> None:
        held = {key.id for key in person.api_keys}
        person.api_keys += tuple(key for key in moving if key.id not in held)

    if moving:
        with host.transaction() as tx:
            for key in moving:
                store.add_moved_key(tx, key.id, addresses.person_id(new))
        host.people.change(new, add)
        if any(key.webhook for key in moving):
            with host.transaction() as tx:
                tx.schedule(WEBHOOKS, decisions_item(new), tx.now)
        _remove(host, old, {key.id for key in moving})


def api_key_owner(host: Host, token: str) -> Person | None:
    key = host.keyring.open(API_KEY, token)
    if key is None:
        return None
    if person := _if_holding(host, key.owner_id, key.id):
        return person
    moved_to = store.holder_of_moved_key(host.redis, key.id)
    return _if_holding(host, moved_to, key.id) if moved_to else None


def key_id(host: Host, token: str) -> str:
    """The id of a key that `api_key_owner` has accepted."""
    return host.keyring.open_link(API_KEY, token).id


def _if_holding(host: Host, person_id: str, key_id: str) -> Person | None:
    person = host.people.find(person_id)
    return person if person and any(key.id == key_id for key in person.api_keys) else None


def _remove(host: Host, address: str, key_ids: set[str]) -> bool:
    """Whether the person had any of them."""

    def remove(person: Person) -> bool:
        before = person.api_keys
        person.api_keys = tuple(key for key in before if key.id not in key_ids)
        return person.api_keys != before

    return host.people.change(address, remove)
