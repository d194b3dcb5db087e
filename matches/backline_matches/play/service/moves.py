"""Submitting a move. The API, the pages and replies all call `submit_move`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from backline_matches.auth import credentials, links
from backline_matches.auth.links import Link, SeatAccess
from backline_matches.core.service import change_match
from backline_matches.host import Host
from backline_matches.model.match import Match, Move
from backline_matches.play.rules import moves
from backline_matches.play.rules.moves import Accepted
from backline_schemas.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ByApi:
    match_id: str
    nonce: str
    signature: str


@dataclass(frozen=True, slots=True)
class ByForm:
    access: SeatAccess
    form_nonce: str = ""
    sitting: str = ""

    @property
    def match_id(self) -> str:
        return self.access.link.match_id

    @property
    def nonce(self) -> str:
        # Form nonces have their own namespace, so a link can't probe API nonces.
        return self.form_nonce and f"form/{self.form_nonce}"


@dataclass(frozen=True, slots=True)
class ByReply:
    """The caller has checked that the mail is from the seat's player."""

    link: Link
    fingerprint: str
    written_at: float | None
    received_at: float

    @property
    def match_id(self) -> str:
        return self.link.match_id

    @property
    def nonce(self) -> str:
        return f"mail {self.fingerprint}"


Origin = ByApi | ByForm | ByReply


def submit_move(host: Host, move: Move, origin: Origin, then: Callable[[Match, Accepted], T]) -> T:
    """Authorise and store a move, with its nonce. The last answer of a turn enqueues the turn.

    `then` runs in the same transaction, for whatever was sent with the move.
    """

    def apply(match: Match) -> T:
        return then(match, _make_move(host, match, move, origin))

    nonce = (move.seat, origin.nonce) if origin.nonce else None
    return change_match(host, origin.match_id, apply, nonce=nonce)


def _make_move(host: Host, match: Match, move: Move, origin: Origin) -> Accepted:
    if isinstance(origin, ByApi):
        signed = ("v1", match.id, move.seat, move.turn, move.choice, origin.nonce)
        credentials.check_signature(host.keyring, match, move.seat, origin.signature, *signed)
        return moves.make_move(match, move)
    if isinstance(origin, ByForm):
        links.require_current_player(match, origin.access.link)
        return moves.make_form_move(
            match, move, by_link=not origin.access.signed_in, sitting=origin.sitting
        )
    links.require_current_player(match, origin.link)
    if match.used_nonce:
        raise Refusal("nonce-reused", "This mail has been read before.")
    return moves.make_mailed_move(
        match, move, origin.written_at, origin.received_at, sitting=origin.fingerprint
    )
