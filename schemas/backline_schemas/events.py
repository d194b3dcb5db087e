"""Facts that the host adds to a match's events, whatever the game."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from backline_games.game import Fact, Names
from backline_games.orders import LAPSE_WORDS, Lapse
from backline_games.words import counted, listed
from backline_schemas.records.match import StatusReason
from backline_schemas.records.seat import NameKind, SeatKind

REASONS: dict[StatusReason, str] = {
    "seat-declined": "An invitation was declined, and the organiser can fill that seat.",
    "invitations-expired": "Not every seat was taken in time.",
    "everyone-quiet": "Every player has gone quiet or left.",
    "paused-by-organiser": "The organiser paused it.",
    "ended-by-organiser": "The organiser ended it.",
    "out-of-time": "Its season could wait for it no longer.",
    "round-ended": "The organiser ended its round.",
    "voided": "The organiser voided it, so it counts for nothing.",
    "set-aside": "The server met a fault in it, and the operator has been told.",
}


def span(seconds: float) -> str:
    """`2 days`, `36 hours`, `5 minutes`."""
    if seconds >= 86400 and round(seconds) % 86400 == 0:
        return counted(round(seconds / 86400), "day")
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length or round(seconds) == length:
            return counted(round(seconds / length), unit)
    return counted(round(seconds), "second")


@dataclass(frozen=True, slots=True)
class SeatTaken:
    """A player accepted an invitation, or took an open seat. `gone` if it opened again."""

    kind: ClassVar[str] = "seat-taken"
    seat: int
    gone: bool = False

    def tell(self, names: Names) -> str:
        return f"{'Someone' if self.gone else names[self.seat]} joined."


@dataclass(frozen=True, slots=True)
class SeatDeclined:
    """A player declined an invitation, let it expire, or joined and left before the start."""

    kind: ClassVar[str] = "seat-declined"
    seat: int
    expired: bool = False
    left: bool = False

    def tell(self, names: Names) -> str:
        if self.left:
            return f"The player in seat {self.seat + 1} left before the start."
        fate = "has expired" if self.expired else "was declined"
        return f"The invitation to seat {self.seat + 1} {fate}."


@dataclass(frozen=True, slots=True)
class PlayedForYou:
    """An answer was given for the reader. Only that seat learns of it.

    `topic` says what the question was; it is empty in older matches. `order` is the id of the
    order that gave the answer, and `standing` says that it goes on being played.
    """

    kind: ClassVar[str] = "played-for-you"
    seat: int
    choice: str
    label: str
    by: Literal["plan", "deadline", "bot"]
    topic: str = ""
    order: str | None = None
    standing: bool = False

    def tell(self, names: Names) -> str:
        who = {
            "plan": f"Your {'standing ' * self.standing}order played",
            "deadline": "The deadline passed, so this was played for you",
            "bot": "The bot minding your seat played",
        }[self.by]
        about = f" ({self.topic})" if self.topic else ""
        return f"{who}: {self.label.rstrip('.')}{about}."


@dataclass(frozen=True, slots=True)
class OrderLapsed:
    """One of the reader's orders ended unplayed. It never says what the order's answer was."""

    kind: ClassVar[str] = "order-lapsed"
    seat: int
    order: str
    title: str
    reason: Lapse

    def tell(self, names: Names) -> str:
        return f"Your order “{self.title}” lapsed: {LAPSE_WORDS[self.reason]}."


@dataclass(frozen=True, slots=True)
class SeatMinded:
    """A bot took over a seat whose player missed deadlines, or is banned for now."""

    kind: ClassVar[str] = "seat-minded"
    seat: int
    banned: bool = False

    def befalls(self, seat: int) -> bool:
        return seat == self.seat

    def tell(self, names: Names) -> str:
        cause = "was banned by the operator" if self.banned else "missed two deadlines in a row"
        return f"{names[self.seat]} {cause}, so a bot minds that seat."


@dataclass(frozen=True, slots=True)
class SeatTakenBack:
    """A player took their seat back from the bot."""

    kind: ClassVar[str] = "seat-taken-back"
    seat: int

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} is back."


@dataclass(frozen=True, slots=True)
class Resigned:
    """A player left for good. A bot plays the seat until the organiser gives it away."""

    kind: ClassVar[str] = "resigned"
    seat: int

    def tell(self, names: Names) -> str:
        return f"The player in seat {self.seat + 1} resigned, and a bot took over."


@dataclass(frozen=True, slots=True)
class Substituted:
    """The organiser gave a seat to someone else, and for a client seat held its credentials."""

    kind: ClassVar[str] = "substituted"
    seat: int
    seat_kind: SeatKind

    def tell(self, names: Names) -> str:
        how = {
            "mail": "",
            "client": ", a program whose keys the organiser received",
            "bot": ", a bot",
        }[self.seat_kind]
        return f"The organiser gave seat {self.seat + 1} to {names[self.seat]}{how}."


@dataclass(frozen=True, slots=True)
class VacationTaken:
    """A player went on vacation, or with 0 days came back early."""

    kind: ClassVar[str] = "vacation-taken"
    seat: int
    days: int

    def tell(self, names: Names) -> str:
        if not self.days:
            return f"{names[self.seat]} is back from vacation."
        return f"{names[self.seat]} is on vacation for {counted(self.days, 'day')}."


@dataclass(frozen=True, slots=True)
class BandNamed:
    """A player named their band. `band` is empty if it was hidden, or the reader muted them."""

    kind: ClassVar[str] = "band-named"
    seat: int
    band: str

    @property
    def text(self) -> str:
        return self.band

    def emptied(self) -> "BandNamed":
        return BandNamed(self.seat, "")

    def tell(self, names: Names, side: str = "team") -> str:
        if not self.band:
            return f"{names[self.seat]} named the {side}."
        return f"{names[self.seat]} named the {side} “{self.band}”."


@dataclass(frozen=True, slots=True)
class Said:
    """A line of table talk. `line` is empty if it was hidden, or the reader muted its speaker."""

    kind: ClassVar[str] = "said"
    seat: int
    line: str

    @property
    def text(self) -> str:
        return self.line

    def emptied(self) -> "Said":
        return Said(self.seat, "")

    def tell(self, names: Names) -> str:
        if not self.line:
            return "A line of table talk is hidden."
        return f"{names[self.seat]} says: “{self.line}”"


Talk: TypeAlias = Said | BandNamed
TALK_KINDS = frozenset({Said.kind, BandNamed.kind})


@dataclass(frozen=True, slots=True)
class NameReset:
    """The organiser or the operator reset a player's name, a band's, or the match's title."""

    kind: ClassVar[str] = "name-reset"
    what: NameKind
    seat: int | None

    def tell(self, names: Names, side: str = "team") -> str:
        if self.seat is None:
            return "The match's title was reset."
        if self.what == "band":
            return f"The name of {names[self.seat]}'s {side} was reset."
        return f"The name in seat {self.seat + 1} was reset."


@dataclass(frozen=True, slots=True)
class MatchPaused:
    """The match and its clock stopped."""

    kind: ClassVar[str] = "match-paused"
    reason: StatusReason

    def tell(self, names: Names) -> str:
        return f"The match is paused. {REASONS[self.reason]}"


@dataclass(frozen=True, slots=True)
class MatchResumed:
    """The match goes on, with a fresh deadline."""

    kind: ClassVar[str] = "match-resumed"

    def tell(self, names: Names) -> str:
        return "The match goes on."


@dataclass(frozen=True, slots=True)
class DeadlineExtended:
    """The organiser moved the deadline out."""

    kind: ClassVar[str] = "deadline-extended"
    seconds: int

    def tell(self, names: Names) -> str:
        return f"The organiser extended the deadline by {span(self.seconds)}."


@dataclass(frozen=True, slots=True)
class MatchAbandoned:
    """The match ended with no outcome."""

    kind: ClassVar[str] = "match-abandoned"
    reason: StatusReason

    def tell(self, names: Names) -> str:
        return f"The match ended early. {REASONS[self.reason]}"


@dataclass(frozen=True, slots=True)
class MatchFinished:
    """The match was played to its end."""

    kind: ClassVar[str] = "match-finished"
    winners: tuple[int, ...]

    def befalls(self, seat: int) -> bool:
        return True

    def tell(self, names: Names) -> str:
        if not self.winners:
            return "Nobody wins."
        verb = "wins" if len(self.winners) == 1 else "share the win"
        return f"{listed(names[seat] for seat in self.winners)} {verb}."


HOST_FACT_TYPES: tuple[type[Fact], ...] = (
    SeatTaken,
    SeatDeclined,
    PlayedForYou,
    OrderLapsed,
    SeatMinded,
    SeatTakenBack,
    Resigned,
    Substituted,
    VacationTaken,
    BandNamed,
    Said,
    NameReset,
    MatchPaused,
    MatchResumed,
    DeadlineExtended,
    MatchAbandoned,
    MatchFinished,
)
