"""The stored form of a match: all that the host keeps beside the game's own state.

Times are seconds since the epoch. The record's format also covers the state and the journal.
"""

from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct

from backline_games.game import Outcome
from backline_schemas.records.format import Format, Stored
from backline_schemas.records.hooks import Chat
from backline_schemas.records.notifications import from_mail_reason
from backline_schemas.records.season import Finish
from backline_schemas.records.seat import NameKind, Seat

Status: TypeAlias = Literal["inviting", "active", "paused", "finished", "abandoned"]
StatusReason: TypeAlias = Literal[
    "seat-declined",
    "invitations-expired",
    "everyone-quiet",
    "paused-by-organiser",
    "ended-by-organiser",
    "set-aside",
    "out-of-time",
    "round-ended",
    "voided",
]
MadeBy: TypeAlias = Literal["player", "plan", "deadline", "bot"]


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
    order: str | None = None
    """The id of the order that answered."""
    spent: tuple[str, ...] = ()
    """The ids of the orders that end with this turn."""
    to_search: bool = False
    """The answer is `sensible`'s. Once the turn has closed, the seat's own bot may better it."""


class Report(Struct, frozen=True):
    """`text` is kept, since an organiser could hide a line of their own that is reported."""

    line: int
    text: str
    by: int
    at: float
    predecessors: int = 0
    """How many players the seat `by` had had before the one who reported."""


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
    practice: bool = False
    bots_wait: bool = False
    """In a practice match, until its player has been asked ahead."""
    is_rematch: bool = False
    rematch: str | None = None
    request_id: str | None = None
    """Derived from the idempotency key that the match was created with."""
    restores: tuple[Restore, ...] = ()
    title: str | None = None
    season: str | None = None
    """The id of the season in which this is a table."""
    stops_at: float | None = None
    """When its season's round runs out, in uptime: the time less all outages until then."""
    seats: list[Seat]

    status: Status
    status_reason: StatusReason | None = None
    turn: int = 0
    closed: bool = False
    rounds_began: tuple[int, int] = (1, 1)
    """The first turns of the game's last round and of this one."""
    questions: dict[int, Question] = {}
    answers: list[Answer] = []
    """Every answer of the open turn, replaced ones too."""
    clock: Clock
    kept_extension: float = 0
    """Seconds that the turn's clock gets beyond a whole turn when it starts after a pause."""
    search_load: int = 0
    """How many decisions its organiser's bots had lately searched for, at its own last one."""
    outcome: Outcome | None = None
    places: tuple[Finish, ...] = ()
    """Of a season's table, in seat order, fixed as it ends. A void one has none."""
    ended_at: float | None = None

    reports: tuple[Report, ...] = ()
    """Those that the operator has yet to deal with."""
    leavers_locks: dict[str, tuple[NameKind, ...]] = {}
    """Until the start, what was `locked` for those who left an open seat, by a hash of each."""
    edits: int = 0
    """Rises whenever text that readers have seen is taken out."""
    turns_with_names: int = 0
    """Before this turn, an earlier release stored labels with names in place of references."""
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
    def searching(self) -> list[int]:
        """The seats whose bots must search before the turn is resolved."""
        asked = self.questions.items() if self.resolving else ()
        return [seat for seat, question in asked if question.to_search]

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
    """The move that a nonce was spent on. `gets_onward_link` marks the first move through a link.

    A reply that made no move has an empty `choice`.
    """

    turn: int
    choice: str
    sequence: int
    gets_onward_link: bool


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


def _complete_version_1(record: dict[str, Any]) -> None:
    """Fill in what version 1 left out. A record may have reached version 2 without it."""
    if not record.get("season"):
        record.setdefault("request_id", record["id"])
    clock = record["clock"]
    for seat in record["seats"]:
        if seat.get("inherited_sequence"):
            seat["substitute"] = True
        if seat.get("standing") == "invited" and record.get("turn"):
            times = (record["created_at"], clock.get("deadline", 0), seat["mail"].get("sent_at", 0))
            seat.setdefault("invited_until", max(times) + 7 * 24 * 3600)


def _group_seat_fields(record: dict[str, Any]) -> None:
    """Version 2 kept them all on the seat itself."""
    groups = {
        "seating": "substitute predecessors has_left invitation was_open invited_until",
        "attendance": "misses away_until vacation_days",
        "auth": "generation keys keys_minted revision last_signature minted webhooks",
        "play": (
            "sequence inherited_sequence link_turn moved_at answered seconds_taken "
            "asked_turn asked_events previous_asked_turn previous_asked_events"
        ),
        "orders": "plan asks_ahead asked_ahead sitting",
        "talk": "locked muted said mentions_at",
    }
    for seat in record["seats"]:
        for group, names in groups.items():
            seat[group] = {name: seat.pop(name) for name in names.split() if name in seat}


def _set_plans_aside(record: dict[str, Any]) -> None:
    for orders in (seat["orders"] for seat in record["seats"]):
        plan = {"entries": orders.pop("plan", {}), "answered": orders.pop("asked_ahead", [])}
        if plan["entries"]:
            orders["old_plan"] = plan


def _to_version_3(record: dict[str, Any]) -> None:
    _complete_version_1(record)
    _group_seat_fields(record)
    _set_plans_aside(record)
    record["turns_with_names"] = record.get("turn", 0)
    for mail in (seat["mail"] for seat in record["seats"]):
        mail["queued"] = [from_mail_reason(each, record["seats"]) for each in mail.pop("owed", ())]


MATCH = Format("match", MatchRecord, [_add_receipt_codes, _to_version_3])
