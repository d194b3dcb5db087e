"""The stored form of a seat, with its fields grouped by the feature that owns them."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from backline_schemas.records.hooks import MintedKey, Webhook
from backline_schemas.records.invitations import Invitation
from backline_schemas.records.notifications import Notification
from backline_schemas.records.orders import SeatOrders

SeatKind: TypeAlias = Literal["mail", "client", "bot"]
SeatStatus: TypeAlias = Literal["open", "invited", "declined", "playing", "minded", "resigned"]
NameKind: TypeAlias = Literal["name", "band", "title"]
ReceiptCode: TypeAlias = Literal["help", "rules", "status", "refused"]


class Suggestion(Struct, frozen=True, omit_defaults=True):
    """The choices that a receipt asked about, after a reply that was unclear."""

    turn: int
    choices: tuple[str, ...]
    serial: int
    """Of the receipt's notification."""
    in_reply_to: str | None = None
    is_contested: bool = False
    """A "yes" might be meant for something else, such as an earlier receipt's suggestion."""


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What the answer to a seat's last reply confirmed or asked, which a reply to it may mean."""

    serial: int
    in_reply_to: str | None = None
    moved: bool = False
    confirmed: tuple[str, ...] = ()
    """The ids of orders."""
    proposed: tuple[tuple[str, str, str], ...] = ()
    """What it asked about: an order's question, choice and label, or "", a setting's action and
    its arguments in JSON."""


class Mailing(Struct, omit_defaults=True):
    """A seat's outbox. All that is queued at the time of sending goes as one mail."""

    queued: list[Notification] = []
    serial: int = 0
    not_before: float = 0
    failures: int = 0
    sent_at: float = 0
    sent_events: int = 0
    explained: tuple[str, ...] = ()
    """The help that mail has given, and does not repeat."""
    plan_invited_at: float = 0
    unreachable: bool = False
    first_lost: tuple[int, float] | None = None
    """The last turn whose question had to be queued again, and when that first happened."""
    suggestion: Suggestion | None = None
    receipt: Receipt | None = None


class Predecessor(Struct):
    """Who had a seat before a substitute. The address lets their talk be erased with them."""

    name: str
    address: str | None
    event_counts: tuple[int, ...] = ()
    """The match's, as the seat changed hands."""
    muted_by: tuple[int, ...] = ()
    """The seats whose present players had muted them."""


class Seating(Struct, omit_defaults=True):
    """How the seat came to its player."""

    invitation: Invitation | None = None
    invited_until: float | None = None
    """For a substitute in a match that has begun. Before that, the match's own clock runs."""
    was_open: bool = False
    """Its player took it as an open seat, so it opens again if they leave before the start."""
    has_left: bool = False
    """It counts as declined, but its player had joined."""
    left_by: str | None = None
    """That player's address, if it now has another seat. It lets their talk be erased with them."""
    substitute: bool = False
    """The seat changed hands after the start."""
    predecessors: tuple[Predecessor, ...] = ()
    """Latest first."""


class Attendance(Struct, omit_defaults=True):
    misses: int = 0
    away_until: float = 0
    vacation_days: int = 0


class SeatAuth(Struct, omit_defaults=True):
    generation: int = 1
    """Raising it revokes every token, link and key of the seat."""
    keys: tuple[int, ...] = ()
    keys_minted: int = 0
    minted: dict[int, MintedKey] = {}
    webhooks: dict[int, Webhook] = {}
    revision: int = 0
    last_signature: str = ""


class SeatPlay(Struct, omit_defaults=True):
    """The moves that the seat's players have made, and when it was asked for them."""

    sequence: int = 0
    inherited_sequence: int = 0
    link_turn: int = 0
    moved_at: float = 0
    answered: int = 0
    seconds_taken: float = 0
    searches: int = 0

    # The last two turns in which the table waited for this seat, and its events up to each.
    asked_turn: int = 0
    asked_events: int = 0
    previous_asked_turn: int = 0
    previous_asked_events: int = 0


class SeatTalk(Struct, omit_defaults=True):
    locked: tuple[NameKind, ...] = ()
    """The names that were reset, and that this player can't give again."""
    muted: tuple[int, ...] = ()
    """The seats whose talk this one is spared."""
    band_handovers: int = 0
    """How often the seat has changed hands since its band was named."""
    said: tuple[str, ...] = ()
    """Digests of the last lines sent from pages, so that a form sent twice speaks once."""
    mentions_at: tuple[float, ...] = ()
    """When this seat's latest mentions of others were mailed."""
    mentions_note: str = ""
    """What came of the mentions in this seat's last line, for its own player."""
    spoke_at: float = 0


class Seat(Struct, kw_only=True, omit_defaults=True):
    name: str
    kind: SeatKind
    standing: SeatStatus = "playing"
    address: str | None = None
    bot: str | None = None
    band: str | None = None
    time_zone: str | None = None
    entropy: str = ""
    private_notes: str = ""
    """Only its player reads them, and only when signed in."""

    seating: Seating = field(default_factory=Seating)
    attendance: Attendance = field(default_factory=Attendance)
    auth: SeatAuth = field(default_factory=SeatAuth)
    play: SeatPlay = field(default_factory=SeatPlay)
    orders: SeatOrders = field(default_factory=SeatOrders)
    talk: SeatTalk = field(default_factory=SeatTalk)
    mail: Mailing = field(default_factory=Mailing)

    @property
    def in_play(self) -> bool:
        """Its player has joined and has not left, though a bot may be minding it."""
        return self.standing in ("playing", "minded")

    @property
    def speaker(self) -> str | None:
        """The address of whoever has talked in this seat since it last changed hands."""
        return self.address or self.seating.left_by

    @property
    def holders(self) -> "list[Seat | Predecessor]":
        """Its present player first."""
        return [self, *self.seating.predecessors]
