"""The addresses that mail comes back to: `play+TOKEN@example.org`.

A local part has at most 64 octets. Fields are packed so that a token needs 43 of them, which leaves
20 to the operator. The MAC can be short, because each guess takes a mail.
"""

import base64
import re
import string
from dataclasses import dataclass
from itertools import islice

from backline_matches.auth.links import INVITATION_TURN, Link, link_generation, short_generation
from backline_matches.auth.tokens import Keyring, Purpose
from backline_matches.model import addresses
from backline_matches.model.match import Match
from backline_matches.model.names import ID_LENGTH
from backline_matches.model.restores import MIN_MARK
from backline_matches.model.times import DAY
from backline_schemas.records.season import SeasonRecord

_TURN = Purpose("r", mac_letters=12)
_RESIGNING = Purpose("m", mac_letters=12)
_MEMBER = Purpose("c", mac_letters=12)
_RETURN = Purpose("mb", mac_letters=12)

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
    """Answers a season's invitation, for as long as the member's key begins so."""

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
        return self.tagged(self._seat_token(_TURN, match, number, turn))

    def to_confirm_resigning(self, match: Match, number: int) -> str | None:
        """It works until the end of tomorrow, UTC."""
        return self.tagged(self._seat_token(_RESIGNING, match, number, int(match.now // DAY) + 2))

    def for_member(self, season: SeasonRecord, number: int) -> str | None:
        packed, key = f"{season.id}{_base36(number):0>2}", season.members[number].key
        return self.tagged(self.keyring.sign(_MEMBER, packed, key[:_KEY_LETTERS]))

    def return_token(self, address: str) -> str:
        packed = base64.b32encode(bytes.fromhex(addresses.person_id(address)))
        return self.keyring.sign(_RETURN, packed.decode().rstrip("=").lower())

    def tagged(self, token: str) -> str | None:
        if self.address is None:
            return None
        local, _, domain = self.address.rpartition("@")
        return f"{local}+{token}@{domain}"

    def destinations(self, text: str) -> list[Destination]:
        """What the genuine tokens in some text stand for, in order and in any letter case."""
        tokens = dict.fromkeys(found[0] for found in _TOKEN.finditer(text.lower()))
        return list(filter(None, (self._open(token) for token in islice(tokens, _MAX_TRIED))))

    def _seat_token(self, purpose: Purpose, match: Match, number: int, count: int) -> str:
        packed = f"{match.id}{_DIGITS[number]}{_base36(count)}"
        short = short_generation(
            link_generation(match, number, count if purpose is _TURN else INVITATION_TURN)
        )
        return self.keyring.sign(purpose, packed, short if short < MIN_MARK else _base36(short))

    def _open(self, token: str) -> Destination | None:
        if fields := self.keyring.verify(_TURN, token):
            return TurnReply(Link(*_unpack(*fields)))
        if fields := self.keyring.verify(_RESIGNING, token):
            match_id, number, generation, day = _unpack(*fields)
            return ResigningReply(Link(match_id, number, generation, turn=0, expires=day * DAY))
        if fields := self.keyring.verify(_MEMBER, token):
            packed, key_start = fields
            return MemberReply(packed[:ID_LENGTH], int(packed[ID_LENGTH:], 36), key_start)
        if fields := self.keyring.verify(_RETURN, token):
            return Returned(base64.b32decode(f"{fields[0]}======", casefold=True).hex())
        return None


def _unpack(packed: str, generation: str) -> tuple[str, int, int, int]:
    match_id, rest = packed[:ID_LENGTH], packed[ID_LENGTH:]
    short = int(generation, 10 if generation.isdigit() else 36)
    return match_id, int(rest[0], 36), short, int(rest[1:], 36)


def _base36(number: int) -> str:
    higher, digit = divmod(number, 36)
    return (_base36(higher) if higher else "") + _DIGITS[digit]
