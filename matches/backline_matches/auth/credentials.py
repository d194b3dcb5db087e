"""Programs' credentials: bearer tokens that read, and keys that sign moves and actions.

Nothing secret is stored. Each is derived from the server's secret, the seat's generation and the
number of the key, so replacing the player or removing that number revokes it. An API key's signing
key is derived from that key's id.
"""

import hmac
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from backline_matches.auth import purposes
from backline_matches.auth.purposes import Organiser, Owned, Purpose, SeatKey
from backline_matches.auth.tokens import Keyring, same
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_schemas.errors import Refusal
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.season import SeasonRecord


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

    def has_address(self, typed: str | None) -> bool:
        return typed is not None and typed.strip().lower() == self.address


OPERATOR = Creator(None)


def seat_credentials(keyring: Keyring, match: Match, number: int, key: int) -> SeatCredentials:
    token = keyring.sign(
        purposes.SEAT, SeatKey(match.id, number, match.seats[number].auth.generation, key)
    )
    return SeatCredentials(token, seat_signing_keys(keyring, match, number, key)[0])


def seat_handout(keyring: Keyring, match: Match, number: int) -> dict[str, str | int]:
    """What the creator of a seat gets back. It includes credentials only for a client seat."""
    seat = match.seats[number]
    body: dict[str, str | int] = {"seat": number, "name": seat.name}
    if seat.kind == "client":
        body |= asdict(seat_credentials(keyring, match, number, seat.auth.keys[0]))
    return body


def key_of_bearer(keyring: Keyring, match: Match, token: str) -> tuple[int, int] | None:
    """The seat, and the number of the live key that a token belongs to."""
    held = keyring.open(purposes.SEAT, token)
    if held is None or held.match_id != match.id:
        return None
    auth = match.seats[held.seat].auth
    is_live = held.generation == auth.generation and held.key in auth.keys
    return (held.seat, held.key) if is_live else None


def organiser_token(keyring: Keyring, record: MatchRecord | SeasonRecord) -> str:
    """It stops working when the organiser moves to another address or deletes their account."""
    return keyring.sign(*_organiser(record))


def is_organiser(keyring: Keyring, record: MatchRecord | SeasonRecord, token: str) -> bool:
    purpose, organiser = _organiser(record)
    return keyring.open(purpose, token) == organiser


def member_token(keyring: Keyring, season: SeasonRecord, number: int) -> str:
    return keyring.sign(purposes.MEMBER, Owned(season.id, season.members[number].key))


def member_of(keyring: Keyring, season: SeasonRecord, token: str) -> int | None:
    held = keyring.open(purposes.MEMBER, token)
    found = (n for n, member in enumerate(season.members) if held == Owned(season.id, member.key))
    return next(found, None)


def sign(signing_key: str, *lines: str | int) -> str:
    message = "\n".join(map(str, lines)).encode()
    return hmac.new(signing_key.encode(), message, "sha256").hexdigest()


def is_signed(signing_keys: Iterable[str], signature: str, *lines: str | int) -> bool:
    return any(same(signature.lower(), sign(key, *lines)) for key in signing_keys)


def seat_signing_keys(keyring: Keyring, match: Match, number: int, key: int) -> list[str]:
    """One from each of the server's secrets, the current one first."""
    label = f"signing/{match.id}/{number}/{match.seats[number].auth.generation}/{key}"
    return [derived.hex() for derived in keyring.derive(label)]


def api_signing_keys(keyring: Keyring, key_id: str) -> list[str]:
    """Like `seat_signing_keys`. These sign for any seat that the API key's owner holds."""
    return [derived.hex() for derived in keyring.derive(f"signing/api-key/{key_id}")]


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


def _organiser(record: MatchRecord | SeasonRecord) -> tuple[Purpose[Organiser], Organiser]:
    is_match = isinstance(record, MatchRecord)
    organiser = Organiser(record.id, person_id(record.organiser)[:12] if record.organiser else "")
    return purposes.MATCH_ORGANISER if is_match else purposes.SEASON_ORGANISER, organiser
