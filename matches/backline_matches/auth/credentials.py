"""Programs' credentials: bearer tokens that read, and keys that sign moves and actions.

Nothing secret is stored. Each is derived from the server's secret, the seat's generation and the
number of the key, so replacing the player or removing that number revokes it.
"""

import hmac
from dataclasses import asdict, dataclass

from backline_matches.auth.tokens import Keyring, Purpose, same
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_schemas.errors import Refusal

_SEAT = Purpose("s")
_ORGANISER = Purpose("o")


@dataclass(frozen=True, slots=True)
class SeatCredentials:
    token: str
    signing_key: str


@dataclass(frozen=True)
class Creator:
    """The operator, or a player whose address is proven."""

    address: str | None
    client: str | None = None
    """The network address that the request came from, for limits."""

    @property
    def is_operator(self) -> bool:
        return self.address is None


OPERATOR = Creator(None)


def seat_credentials(keyring: Keyring, match: Match, number: int, key: int) -> SeatCredentials:
    token = keyring.sign(_SEAT, match.id, number, match.seats[number].auth.generation, key)
    return SeatCredentials(token, _signing_keys(keyring, match, number, key)[0])


def seat_handout(keyring: Keyring, match: Match, number: int) -> dict[str, str | int]:
    """What the creator of a seat gets back. It includes credentials only for a client seat."""
    seat = match.seats[number]
    told: dict[str, str | int] = {"seat": number, "name": seat.name}
    if seat.kind == "client":
        told |= asdict(seat_credentials(keyring, match, number, seat.auth.keys[0]))
    return told


def key_of_bearer(keyring: Keyring, match: Match, token: str) -> tuple[int, int] | None:
    """The seat, and the number of the live key that a token belongs to."""
    fields = keyring.verify(_SEAT, token)
    if fields is None or fields[0] != match.id:
        return None
    number, generation, key = map(int, fields[1:])
    seat = match.seats[number]
    return (number, key) if generation == seat.auth.generation and key in seat.auth.keys else None


def organiser_token(keyring: Keyring, match: Match) -> str:
    """It stops working when the organiser moves to another address or deletes their account."""
    return keyring.sign(_ORGANISER, *_organiser_fields(match))


def match_of_organiser(keyring: Keyring, token: str) -> str | None:
    """The match that a token was made for. `is_organiser` says whether it still counts."""
    fields = keyring.verify(_ORGANISER, token)
    return fields[0] if fields else None


def is_organiser(keyring: Keyring, match: Match, token: str) -> bool:
    return keyring.verify(_ORGANISER, token) == _organiser_fields(match)


def sign(signing_key: str, *lines: str | int) -> str:
    message = "\n".join(map(str, lines)).encode()
    return hmac.new(signing_key.encode(), message, "sha256").hexdigest()


def check_signature(
    keyring: Keyring, match: Match, number: int, signature: str, *lines: str | int
) -> int:
    """The number of the seat's live key that signed these lines, or a refusal."""
    live = match.seats[number].auth.keys if 0 <= number < len(match.seats) else ()
    for key in live:
        for signing_key in _signing_keys(keyring, match, number, key):
            if same(signature.lower(), sign(signing_key, *lines)):
                return key
    raise Refusal("bad-signature", f"The signature was not made with a key of seat {number}.")


def spend_revision(match: Match, number: int, revision: int, signature: str) -> bool:
    """Take the revision of a signed action. False means that it repeats the last action."""
    seat = match.seats[number]
    fingerprint = signature.lower()[:16]
    if (revision, fingerprint) == (seat.auth.revision, seat.auth.last_signature):
        return False
    if revision <= seat.auth.revision:
        detail = f"This seat's last revision was {seat.auth.revision}. Send a higher one."
        raise Refusal("stale-revision", detail, field="revision")
    seat.auth.revision, seat.auth.last_signature = revision, fingerprint
    return True


def _organiser_fields(match: Match) -> list[str]:
    address = match.record.organiser
    return [match.id, person_id(address)[:12]] if address else [match.id]


def _signing_keys(keyring: Keyring, match: Match, number: int, key: int) -> list[str]:
    label = f"signing/{match.id}/{number}/{match.seats[number].auth.generation}/{key}"
    return [derived.hex() for derived in keyring.derive(label)]
