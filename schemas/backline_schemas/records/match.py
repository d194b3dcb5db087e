"""The stored form of a match: all that the host keeps beside the game's own state.

Times are seconds since the epoch. The record's format also covers the state and the journal.
"""

from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct

from backline_games.game import Outcome
from backline_schemas.records.format import Format, Stored
from backline_schemas.records.hooks import Chat, MintedKey, Webhook
from backline_schemas.records.invitations import Invitation

Status: TypeAlias = Literal["inviting", "active", "paused", "finished", "abandoned"]
StatusReason: TypeAlias = Literal[
    "seat-declined",
    "invitations-expired",
    "everyone-quiet",
    "paused-by-organiser",
    "ended-by-organiser",
    "set-aside",
    "out-of-time",
]
SeatKind: TypeAlias = Literal["mail", "client", "bot"]
SeatStatus: TypeAlias = Literal["open", "invited", "declined", "playing", "minded", "resigned"]
MadeBy: TypeAlias = Literal["player", "plan", "deadline", "bot"]
MailKind: TypeAlias = Literal[
    "invitation",
    "question",
    "reminder",
    "result",
    "summary",
    "news",
    "receipt",
    "plan",
    "end",
    "mention",
]
NameKind: TypeAlias = Literal["name", "band", "title"]
ReceiptCode: TypeAlias = Literal["help", "rules", "status", "refused"]


class Answer(Struct, frozen=True, array_like=True):
    """`sequence` counts the moves that this seat's players made themselves; it is 0 for others."""

    seat: int
    choice: str
    by: MadeBy
    sequence: int = 0


class Question(Struct, omit_defaults=True):
    """What is needed to take a seat's answer without opening the game's state."""

    choices: tuple[str, ...]
    default: str
    sealed: bool = False
    answer: Answer | None = None
    changes: int = 0
    plan_fault: str | None = None
    replied: tuple[int, int] | None = None
    """When the reply that last answered was written, and the sequence of its move."""
    withheld: tuple[str, ...] = ()
    """Slots of the plan that were filled in for later questions, and so don't answer this one."""


class MailReason(Struct, frozen=True, omit_defaults=True):
    """Why a seat is owed mail. A held one waits a little, as its player is still on the page."""

    kind: MailKind
    serial: int
    at: float
    headline: str = ""
    held: bool = False
    lines: tuple[str, ...] = ()
    in_reply_to: str | None = None
    code: ReceiptCode | None = None
    """For a receipt that changes what the mail holds. `headline` is only ever shown."""
    rationed: bool = False
    """As for a note."""


class Suggestion(Struct, frozen=True, omit_defaults=True):
    """The choices that a receipt asked about, after a reply that was unclear."""

    turn: int
    choices: tuple[str, ...]
    serial: int
    """Of the receipt's reason."""
    in_reply_to: str | None = None
    is_contested: bool = False
    """A "yes" might be meant for something else, such as an earlier receipt's suggestion."""


class Mailing(Struct, omit_defaults=True):
    """A seat's outbox. All reasons owed at the time of sending go out as one mail."""

    owed: list[MailReason] = []
    serial: int = 0
    not_before: float = 0
    failures: int = 0
    sent_at: float = 0
    sent_events: int = 0
    plan_invited_at: float = 0
    unreachable: bool = False
    first_lost: tuple[int, float] | None = None
    """The last turn whose question had to be queued again, and when that first happened."""
    suggestion: Suggestion | None = None


class Sitting(Struct, omit_defaults=True):
    """A player's latest visit. Only a caller who knows `key` may build on what was said in it."""

    key: str = ""
    at: float = 0
    """When the player last acted in it; 0 once the table has moved on without them."""
    first: bool = False
    by_reply: bool = False
    count: int = 0
    """How many questions asked ahead it has answered or put off."""
    move: tuple[int, str] | None = None
    """The turn and choice of its last move."""
    answers: dict[str, str] = {}
    slots: tuple[str, ...] = ()
    """The slots whose entries it wrote."""


class Predecessor(Struct):
    """Who had a seat before a substitute. The address lets their talk be erased with them."""

    name: str
    address: str | None
    event_counts: tuple[int, ...] = ()
    """The match's, as the seat changed hands."""


class Report(Struct, frozen=True):
    """`text` is kept, since an organiser could hide a line of their own that is reported."""

    line: int
    text: str
    by: int
    at: float


class Seat(Struct, kw_only=True, omit_defaults=True):
    name: str
    kind: SeatKind
    standing: SeatStatus = "playing"
    address: str | None = None
    bot: str | None = None
    band: str | None = None
    time_zone: str | None = None
    entropy: str = ""
    substitute: bool = False
    """The seat changed hands after the start."""
    predecessors: tuple[Predecessor, ...] = ()
    """Latest first."""
    locked: tuple[NameKind, ...] = ()
    """The names that were reset, and that this player can't give again."""
    has_left: bool = False
    """It counts as declined, but its player had joined."""
    muted: tuple[int, ...] = ()
    """The seats whose talk this one is spared."""
    invitation: Invitation | None = None
    was_open: bool = False
    """Its player took it as an open seat, so it opens again if they leave before the start."""
    invited_until: float | None = None
    """For a substitute in a match that has begun. Before that, the match's own clock runs."""

    # Credentials. Raising the generation revokes every token, link and key of the seat.
    generation: int = 1
    keys: tuple[int, ...] = ()
    keys_minted: int = 0
    revision: int = 0
    last_signature: str = ""
    sequence: int = 0
    inherited_sequence: int = 0
    minted: dict[int, MintedKey] = {}
    webhooks: dict[int, Webhook] = {}

    plan: dict[str, tuple[str, ...]] = {}
    asks_ahead: bool = True
    asked_ahead: tuple[str, ...] = ()
    """The questions asked ahead that were answered or put off, oldest first."""
    sitting: Sitting | None = None
    misses: int = 0
    away_until: float = 0
    vacation_days: int = 0

    # The last two turns in which the table waited for this seat, and its events up to each.
    asked_turn: int = 0
    asked_events: int = 0
    previous_asked_turn: int = 0
    previous_asked_events: int = 0
    link_turn: int = 0
    said: tuple[str, ...] = ()
    """Digests of the last lines sent from pages, so that a form sent twice speaks once."""
    mentions_at: tuple[float, ...] = ()
    """When this seat's latest mentions of others were mailed."""
    moved_at: float = 0
    answered: int = 0
    seconds_taken: float = 0

    mail: Mailing

    @property
    def in_play(self) -> bool:
        """Its player has joined and has not left, though a bot may be minding it."""
        return self.standing in ("playing", "minded")

    @property
    def holders(self) -> "list[Seat | Predecessor]":
        """Its present player first."""
        return [self, *self.predecessors]


class Clock(Struct, omit_defaults=True):
    """The running timers. `lost_seen` is the downtime that they already allow for."""

    started_at: float = 0
    deadline: float | None = None
    remind_at: float | None = None
    invite_plans_at: float | None = None
    expires_at: float | None = None
    by_mail: bool = False
    lost_seen: float = 0
    runs_from: float = 0
    """When the turn's time begins to count, which a vacation puts off."""
    extended: bool = False
    """The organiser has moved the deadline out, so nothing brings it nearer."""


class Restore(Struct, frozen=True):
    """The match was taken back to a backup, in which it stood at `turn`.

    `mark` is random, and tells what is issued from then on from what the undone play issued.
    `sequences` are each seat's in the backup. They are empty if the match was already over.
    """

    mark: int
    backup_at: float
    at: float
    turn: int
    sequences: tuple[int, ...]


class MatchRecord(Stored, kw_only=True):
    id: str
    game: str
    rules_versions: list[int]
    options: dict[str, str | int]
    secret: str
    created_at: float
    turn_seconds: int
    time_zone: str = "UTC"
    skip_weekends: bool = False
    private: bool = False
    listed: bool = False
    organiser: str | None = None
    organiser_invites: bool = False
    """The organiser proved their address and made this, so invitations name them."""
    chat: Chat | None = None
    is_rematch: bool = False
    rematch: str | None = None
    request_id: str | None = None
    """Derived from the idempotency key that the match was created with."""
    restores: tuple[Restore, ...] = ()
    title: str | None = None
    season: str | None = None
    """The id of the season in which this is a table."""
    seats: list[Seat]

    status: Status
    status_reason: StatusReason | None = None
    turn: int = 0
    closed: bool = False
    questions: dict[int, Question] = {}
    answers: list[Answer] = []
    """Every answer of the open turn, replaced ones too."""
    clock: Clock
    kept_extension: float = 0
    """Seconds that the turn's clock gets beyond a whole turn when it starts after a pause."""
    outcome: Outcome | None = None
    ended_at: float | None = None

    reports: tuple[Report, ...] = ()
    """Those that the operator has yet to deal with."""
    leavers_locks: dict[str, tuple[NameKind, ...]] = {}
    """Until the start, what was `locked` for those who left an open seat, by a hash of each."""
    edits: int = 0
    """Rises whenever text that readers have seen is taken out."""
    pages: int = 0
    event_counts: list[int]
    """How many events each seat has been shown, and last a spectator."""

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def resolving(self) -> bool:
        """Every answer is in, and the turn waits for a worker."""
        return self.closed and self.status == "active"

    @property
    def waiting_for(self) -> list[int]:
        if self.closed:
            return []
        return sorted(seat for seat, asked in self.questions.items() if not asked.answer)


class StoredEvent(Struct, frozen=True, array_like=True):
    """`seats` is None for a public event."""

    kind: str
    details: Raw
    seats: tuple[int, ...] | None
    reveal: bool


class Entry(Struct, frozen=True, array_like=True):
    """A line of the journal. One with answers resolved its turn; turn 0 is the deal."""

    turn: int
    at: int
    answers: tuple[Answer, ...]
    events: tuple[StoredEvent, ...]


class UsedNonce(Struct, frozen=True, array_like=True):
    """The move that a nonce was spent on. `leads_on` marks the first move through a link.

    A reply that made no move has an empty `choice`.
    """

    turn: int
    choice: str
    sequence: int
    leads_on: bool


def _add_receipt_codes(record: dict[str, Any]) -> None:
    """Version 1 told these receipts apart by their headlines."""
    codes = {
        "How to play by reply": "help",
        "The rules": "rules",
        "Where things stand": "status",
        "Nothing was done": "refused",
    }
    for seat in record["seats"]:
        for reason in seat["mail"].get("owed", ()):
            reason["code"] = codes.get(reason.get("headline"))


MATCH = Format("match", MatchRecord, [_add_receipt_codes])
