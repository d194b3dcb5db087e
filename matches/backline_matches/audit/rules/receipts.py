"""Receipts: the server's signed statement that it accepted a move, and the key that signs.

A receipt holds a salted hash of the choice, so showing it reveals no bid. The salt
comes from the match's seed: nothing is stored, and any receipt can be checked against the export.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from backline_matches.auth.tokens import Keyring, keyed_hash
from backline_matches.model import restores
from backline_matches.model.match import Match, Move, seed_of
from backline_schemas.records.match import Entry

HEADER = "X-Backline-Receipt"
PREFIX = "receipt-v1"
_TEXT = re.compile(
    PREFIX + r"(?:-r([1-9][0-9]{0,8}))?\.([a-z2-7]{20})\.([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})"
    r"\.([0-9a-f]{64})\.([0-9a-f]{64})\.([0-9a-f]{128})"
)

_LABEL = "notary/1"


@dataclass(frozen=True, slots=True)
class Receipt:
    match_id: str
    seat: int
    turn: int
    sequence: int
    move_hash: str
    public_key: str
    signature: str
    mark: int = 0
    """Of the last restore before the move."""

    @property
    def text(self) -> str:
        return ".".join(map(str, (*self._signed, self.public_key, self.signature)))

    @property
    def is_genuine(self) -> bool:
        return is_genuine(self.public_key, self.signature, *self._signed)

    @property
    def _signed(self) -> tuple[str | int, ...]:
        return _head(self.mark), self.match_id, self.seat, self.turn, self.sequence, self.move_hash


@dataclass(frozen=True, slots=True)
class Issued:
    """A receipt and its hash's inputs. Together, `choice` and `salt` are as secret as the move."""

    receipt: Receipt
    choice: str
    salt: str


def issue(keyring: Keyring, match: Match, move: Move, sequence: int) -> Issued:
    """The same move always gets the same receipt."""
    seed = seed_of(match.record.secret, [seat.entropy for seat in match.seats])
    salt = salt_of(seed, move.seat, sequence)
    fields = (match.id, move.seat, move.turn, sequence, move_hash(move.choice, salt))
    restore = restores.before_move(match.record.restores, move.seat, sequence)
    mark = restore.mark if restore else 0
    signed = sign(keyring, _head(mark), *fields)
    return Issued(Receipt(*fields, *signed, mark), move.choice, salt)


def moves_of(match: Match, entries: Iterable[Entry], number: int) -> Iterator[tuple[Move, int]]:
    """The moves of a seat's present holder, replaced ones too, each with its sequence."""
    resolved = ((entry.turn, entry.answers) for entry in entries)
    for turn, answers in chain(resolved, [(match.record.turn, match.record.answers)]):
        for answer in answers:
            if (
                answer.seat == number
                and answer.sequence > match.seats[number].play.inherited_sequence
            ):
                yield Move(number, turn, answer.choice), answer.sequence


def salt_of(seed: bytes, seat: int, sequence: int) -> str:
    # No stream of dice has a name like this, so a salt says nothing of any shuffle.
    return keyed_hash(seed, f"salt:{seat}:{sequence}")[:16].hex()


def move_hash(choice: str, salt: str) -> str:
    return hashlib.sha256(f"{choice}\n{salt}".encode()).hexdigest()


def find_receipts(text: str) -> list[Receipt]:
    """Every whole receipt in some text, even if a mail program has wrapped or quoted it."""
    joined = re.sub(r"=\r?\n|[\s>]", "", text)
    found = dict.fromkeys(_TEXT.findall(joined))
    return [
        Receipt(match_id, int(seat), int(turn), int(sequence), hashed, key, mac, int(mark or 0))
        for mark, match_id, seat, turn, sequence, hashed, key, mac in found
    ]


def _head(mark: int) -> str:
    return f"{PREFIX}-r{mark}" if mark else PREFIX


# The server's Ed25519 key, with which it signs receipts and finished matches. The key is derived
# from the server's secret. Each signature travels with its public key, so what was signed before
# the secret was rotated can still be checked afterwards.


def public_keys(keyring: Keyring) -> list[str]:
    """In hex: the one in use first, then those of earlier secrets."""
    return [_key_pair(seed)[1] for seed in keyring.derive(_LABEL)]


def sign(keyring: Keyring, *lines: str | int) -> tuple[str, str]:
    """The public key and the signature of these lines, in hex."""
    private, public = _key_pair(keyring.derive(_LABEL)[0])
    return public, private.sign(_message(lines)).hex()


def is_genuine(public_key: str, signature: str, *lines: str | int) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), _message(lines))
    except (InvalidSignature, ValueError):
        return False
    return True


def _message(lines: tuple[str | int, ...]) -> bytes:
    return "\n".join(map(str, lines)).encode()


@lru_cache(maxsize=16)
def _key_pair(seed: bytes) -> tuple[Ed25519PrivateKey, str]:
    private = Ed25519PrivateKey.from_private_bytes(seed)
    return private, private.public_key().public_bytes_raw().hex()
