"""Keys that a mail player mints for their own seat, so that an app can play it.

Mail goes on as before. A key and its webhook stop working when the key is revoked, when the API
key that minted it is, or when the seat changes hands.
"""

from functools import partial

from backline_matches.auth import credentials
from backline_matches.auth.credentials import SeatCredentials
from backline_matches.domain.match import Match
from backline_matches.domain.seats import membership
from backline_matches.host import Host
from backline_matches.services.people import own_matches
from backline_matches.services.playing import seats
from backline_matches.services.unit_of_work import change_match, load_match
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.match import Seat
from backline_schemas.records.seat_keys import MintedKey

MAX_KEYS = 5


def own_seat(match: Match, address: str) -> int:
    number = membership.seat_of(match, address)
    if number is None:
        raise Refusal("forbidden", "You have no seat in this match.")
    return number


def keys_of(match: Match, address: str) -> dict[int, MintedKey]:
    """A player's live keys, by number."""
    return match.seats[own_seat(match, address)].minted


def mint(
    host: Host, match_id: str, address: str, label: str, *, api_key: str | None = None
) -> tuple[int, int, SeatCredentials]:
    """The seat, the key's number and its credentials, which are shown this once.

    The caller has had a fresh confirmation by mail, or gives the id of an API key that had one.
    """
    label = typed_text.one_line(label, typed_text.MAX_NAME, "label")
    number = own_seat(load_match(host, match_id), address)
    seats.limit_seat(host, seats.SEAT_CHANGES, match_id, number)

    def add(match: Match) -> tuple[int, int, SeatCredentials]:
        number = own_seat(match, address)
        seat = match.seats[number]
        if seat.standing == "resigned":
            raise Refusal("wrong-standing", "You have resigned from this match.")
        if len(seat.keys) >= MAX_KEYS:
            raise Refusal("wrong-standing", f"A seat can have {MAX_KEYS} keys. Revoke one first.")
        key = seat.keys_minted = seat.keys_minted + 1
        seat.keys += (key,)
        seat.minted[key] = MintedKey(label, match.now, api_key)
        return number, key, credentials.seat_credentials(host.keyring, match, number, key)

    return change_match(host, match_id, add)


def revoke(host: Host, match_id: str, address: str, key: int) -> None:
    """Harmless to repeat. Moves and plans that the key has signed still stand."""
    change_match(
        host, match_id, lambda match: revoke_in(match.seats[own_seat(match, address)], key)
    )


def revoke_minted_by(host: Host, address: str, api_key: str) -> None:
    """Revoke every key that an API key has minted, in all of that person's matches."""
    own_matches.change_all(host, address, partial(revoke_minted_in, api_key))


def revoke_minted_in(api_key: str, match: Match) -> None:
    for seat in match.seats:
        for key in [key for key, minted in seat.minted.items() if minted.api_key == api_key]:
            revoke_in(seat, key)


def revoke_in(seat: Seat, key: int) -> None:
    seat.keys = tuple(live for live in seat.keys if live != key)
    seat.minted.pop(key, None)
    seat.webhooks.pop(key, None)
    # Otherwise an app that spent the highest revision would lock out every later one.
    if not seat.keys:
        seat.revision, seat.last_signature = 0, ""
