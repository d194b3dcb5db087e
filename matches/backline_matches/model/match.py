"""A loaded match. It is read for one change, then written back whole or not at all."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from backline_games.catalog import GAMES
from backline_games.dice import Dice
from backline_games.game import Game, Practice, Prompt
from backline_matches.model.downtime import Downtime
from backline_matches.model.names import memorable_name
from backline_matches.model.references import to_player
from backline_schemas.records.format import NewerFormatError, UnreadableError
from backline_schemas.records.match import MatchRecord, UsedNonce
from backline_schemas.records.notifications import Notification
from backline_schemas.records.seat import Seat


class MissingGameError(UnreadableError):
    """The match's game is not installed."""

    def __init__(self, record: MatchRecord) -> None:
        super().__init__(f"The game {record.game} is not installed on this server")
        self.match_over = record.over


@dataclass(slots=True, kw_only=True)
class Match:
    """The record, game state and open journal page, with the time of this change.

    Functions that take a `Match` do no I/O, so the simulator runs the same turn logic as the
    server. One that raises a `Refusal` may leave it half changed: it is then simply not stored.
    """

    record: MatchRecord
    game: Game[Any, Any, Any]
    """Under this match's rules version."""
    now: float
    packed_content: bytes
    custom_content: bool = False
    """It is the organiser's own, and not this or an earlier release's."""
    saved_state: bytes = b""
    page: bytes = b""
    """The journal's open page."""
    downtime: Downtime = field(default_factory=Downtime)
    used_nonce: UsedNonce | None = None
    """What this move's nonce was spent on before, if anything."""

    # What this change adds, for the store to write with the record.
    state_changed: bool = False
    filled_pages: dict[int, bytes] = field(default_factory=dict)
    spent_nonce: UsedNonce | None = None
    organiser_mail: list[Notification] = field(default_factory=list)

    _by_reference: bool = False
    _state: Any = None
    _views: dict[int | None, Any] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def title(self) -> str:
        """It may be typed text, which an invited stranger must not get: see `acquaintance`."""
        return self.record.title or memorable_name(self.id)

    @property
    def full_title(self) -> str:
        """The game comes first, so that typed text never opens a mail's subject."""
        return f"{self.game.title} “{self.title}”"

    @property
    def practice(self) -> Practice[Any] | None:
        return self.game.practice if self.record.practice else None

    @property
    def seats(self) -> list[Seat]:
        return self.record.seats

    @property
    def names(self) -> list[str]:
        return self.references if self._by_reference else [seat.name for seat in self.seats]

    @property
    def references(self) -> list[str]:
        """To give a game in place of `names`, when what it words will be stored."""
        return [to_player(number) for number in range(len(self.seats))]

    @contextmanager
    def naming_by_reference(self) -> Iterator[None]:
        """Meanwhile `names` gives references, for rules whose wording is to be stored."""
        self._by_reference = True
        try:
            yield
        finally:
            self._by_reference = False

    @property
    def started(self) -> bool:
        return self.record.turn > 0

    @property
    def over(self) -> bool:
        return self.record.over

    @property
    def content_text(self) -> str:
        return zlib.decompress(self.packed_content).decode()

    @property
    def state(self) -> Any:
        """The game's state, decoded on first use: taking a move doesn't need it."""
        if self._state is None:
            try:
                self._state = msgspec.json.decode(self.saved_state, type=self.game.state_type)
            except msgspec.DecodeError as error:
                raise UnreadableError(f"The stored game state is damaged: {error}") from error
        return self._state

    @state.setter
    def state(self, state: Any) -> None:
        self._state, self._views = state, {}
        self.state_changed = True

    @property
    def commitment(self) -> str:
        """Published from the start, so that the server can't change its secret later."""
        return commitment_to(self.record.secret)

    @property
    def waiting_for(self) -> list[int]:
        return self.record.waiting_for

    def check_state(self) -> None:
        """Raises `UnreadableError` if the match is being played and its state is damaged."""
        if self.record.status == "active":
            self.state  # noqa: B018

    def dice(self, stream: str) -> Dice:
        return Dice(seed_of(self.record.secret, [seat.entropy for seat in self.seats]), stream)

    def view(self, seat: int | None) -> Any:
        """Kept until the state changes, as a page or a mail asks for it several times."""
        if self.started and seat not in self._views:
            self._views[seat] = self.game.view(self.state, seat)
        return self._views.get(seat)

    def prompt(self, seat: int | None) -> Prompt | None:
        """A seat's question in this turn, answered or not, while the turn is open."""
        if seat is None or seat not in self.record.questions or self.record.closed:
            return None
        return self.game.prompts(self.state, self.names).get(seat)


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    turn: int
    choice: str


def rules_for(record: MatchRecord) -> Game[Any, Any, Any]:
    """The game under the match's own rules version or, if the game has dropped that, its latest."""
    game, version = GAMES.get(record.game), record.rules_versions[-1]
    if game is None:
        raise MissingGameError(record)
    if version > game.rules_version and not record.over:
        raise NewerFormatError(
            f"This match is played under rules version {version}, but this release of Backline "
            f"has version {game.rules_version}. Upgrade Backline."
        )
    return game.under_rules(version) or game


def commitment_to(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def seed_of(secret: str, entropies: list[str]) -> bytes:
    """The server's secret and each seat's own randomness, a line each, hashed."""
    return hashlib.sha256("\n".join([secret, *entropies]).encode()).digest()


def turn_stream(turn: int) -> str:
    """The stream of dice that resolves a turn; turn 0 is the deal."""
    return f"turn/{turn}"


def seat_of(match: Match, address: str) -> int | None:
    """The seat that it holds, is invited to or has resigned. One that it declined isn't its own."""
    seats = enumerate(match.seats)
    return next((n for n, s in seats if s.address == address and s.standing != "declined"), None)


def declined_seat(match: Match, address: str) -> int | None:
    """The seat that it could still take after all."""
    seats = enumerate(() if match.over else match.seats)
    return next((n for n, s in seats if s.address == address and s.standing == "declined"), None)


def belongs(match: Match, address: str) -> bool:
    return address == match.record.organiser or seat_of(match, address) is not None


def may_watch(match: Match, address: str | None) -> bool:
    """None stands for a stranger."""
    return not match.record.private or (address is not None and belongs(match, address))
