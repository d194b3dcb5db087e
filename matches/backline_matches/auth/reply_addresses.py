"""The addresses that mail comes back to: `play+TOKEN@example.org`.

A local part has at most 64 octets. Fields are packed so that a token needs 43 of them, which leaves
20 to the operator.
"""

import base64
import re
import string
from dataclasses import dataclass
from itertools import islice

from backline_matches.auth.links import INVITATION_TURN, link_generation, short_generation
from backline_matches.auth.purposes import (
    BOUNCE,
    MEMBER_REPLY,
    RESIGN_REPLY,
    TURN_REPLY,
    Id,
    Link,
    Owned,
    Packed,
    Purpose,
)
from backline_matches.auth.tokens import Keyring
from backline_matches.model import addresses
from backline_matches.model.match import Match
from backline_matches.model.names import ID_LENGTH
from backline_matches.model.restores import MIN_MARK
from backline_matches.model.times import DAY
from backline_schemas.records.season import SeasonRecord

_DIGITS = string.digits + string.ascii_lowercase
_TOKEN = re.compile(r"(?:r|m|c|mb)1-[a-z0-9]{22,26}(?:-[a-z0-9]{1,4})?-[a-z2-7]{12}")
_MAX_TRIED = 50
_KEY_LETTERS = 4


@dataclass(frozen=True, slots=True)
class TurnReply:
    """Commands for one seat. A move among them is for the link's turn and no other."""

    link: Link


@dataclass(frozen=True, slots=True)
class ResigningReply:
    """Confirms a resignation, until the link expires."""

    link: Link


@dataclass(frozen=True, slots=True)
class MemberReply:
    """Answers a season's invitation, while the member's key starts with `key_start`."""

    season_id: str
    number: int
    key_start: str

    def address_in(self, season: SeasonRecord) -> str | None:
        """None once the member has moved or been erased, or a restore has undone the listing."""
        listed = season.members[self.number : self.number + 1]
        return next((each.address for each in listed if each.key.startswith(self.key_start)), None)


@dataclass(frozen=True, slots=True)
class Returned:
    """A bounce or complaint about mail to one person."""

    person_id: str


SeatReply = TurnReply | ResigningReply
Destination = SeatReply | MemberReply | Returned


@dataclass(frozen=True, slots=True)
class ReplyAddresses:
    keyring: Keyring
    address: str | None

    def for_turn(self, match: Match, number: int, turn: int) -> str | None:
        """None if this server takes no replies."""
        return self.tagged(self._seat_token(TURN_REPLY, match, number, turn))

    def to_confirm_resigning(self, match: Match, number: int) -> str | None:
        return self.tagged(self._seat_token(RESIGN_REPLY, match, number, int(match.now // DAY) + 2))

    def for_member(self, season: SeasonRecord, number: int) -> str | None:
        packed, key = f"{season.id}{_base36(number):0>2}", season.members[number].key
        return self.tagged(self.keyring.sign(MEMBER_REPLY, Owned(packed, key[:_KEY_LETTERS])))

    def return_token(self, address: str) -> str:
        packed = base64.b32encode(bytes.fromhex(addresses.person_id(address)))
        return self.keyring.sign(BOUNCE, Id(packed.decode().rstrip("=").lower()))

    def tagged(self, token: str) -> str | None:
        if self.address is None:
            return None
        local, _, domain = self.address.rpartition("@")
        return f"{local}+{token}@{domain}"

    def destinations(self, text: str) -> list[Destination]:
        """What the genuine tokens in some text stand for, in order and in any letter case."""
        tokens = dict.fromkeys(found[0] for found in _TOKEN.finditer(text.lower()))
        return list(filter(None, (self._open(token) for token in islice(tokens, _MAX_TRIED))))

    def _seat_token(self, purpose: Purpose[Packed], match: Match, number: int, count: int) -> str:
        packed = f"{match.id}{_DIGITS[number]}{_base36(count)}"
        short = short_generation(
            link_generation(match, number, count if purpose is TURN_REPLY else INVITATION_TURN)
        )
        return self.keyring.sign(
            purpose, Packed(packed, str(short) if short < MIN_MARK else _base36(short))
        )

    def _open(self, token: str) -> Destination | None:
        if seat := self.keyring.open(TURN_REPLY, token):
            return TurnReply(_unpack(*seat))
        if seat := self.keyring.open(RESIGN_REPLY, token):
            link = _unpack(*seat)
            # A day's number stands in the turn's place.
            return ResigningReply(link._replace(turn=0, expires=link.turn * DAY))
        if member := self.keyring.open(MEMBER_REPLY, token):
            packed, key_start = member
            return MemberReply(packed[:ID_LENGTH], int(packed[ID_LENGTH:], 36), key_start)
        if person := self.keyring.open(BOUNCE, token):
            return Returned(base64.b32decode(f"{person.id}======", casefold=True).hex())
        return None


def _unpack(place: str, generation: str) -> Link:
    match_id, rest = place[:ID_LENGTH], place[ID_LENGTH:]
    short = int(generation, 10 if generation.isdigit() else 36)
    return Link(match_id, int(rest[0], 36), short, int(rest[1:], 36))


def _base36(number: int) -> str:
    higher, digit = divmod(number, 36)
    return (_base36(higher) if higher else "") + _DIGITS[digit]
