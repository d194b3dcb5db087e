"""A loaded season. Like a match, it is read for one change and written back whole."""

import zlib
from dataclasses import dataclass, field
from typing import Any, Literal

from backline_games.catalog import GAMES
from backline_games.dice import Dice
from backline_games.game import Game
from backline_games.words import counted, listed
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Match
from backline_matches.model.names import memorable_name
from backline_schemas.errors import Refusal
from backline_schemas.records.notifications import Notification
from backline_schemas.records.season import (
    Member,
    MemberStatus,
    Round,
    SeasonRecord,
    SeasonStatus,
    Table,
)

_MAX_NAMED = 8
_STATES: dict[SeasonStatus, str] = {
    "inviting": "has not started yet",
    "active": "has started",
    "finished": "has finished",
    "abandoned": "was called off",
}


@dataclass(frozen=True, slots=True)
class News:
    """Something that anyone who may see the season may know. `round` counts from 1."""

    kind: Literal["round-started", "round-ended", "finished", "abandoned"]
    round: int = 0


@dataclass(slots=True, kw_only=True)
class Season:
    record: SeasonRecord
    now: float
    packed_content: bytes
    """Empty in a season that an earlier release stored, until it seats another round."""
    custom_content: bool = False
    downtime: Downtime = field(default_factory=Downtime)

    # What this change adds, for the store to write with the record.
    new_matches: list[Match] = field(default_factory=list)
    invited: list[int] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    mail: list[tuple[str, Notification]] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def title(self) -> str:
        """It may be typed text, which an invited stranger must not get: see `knows_inviter`."""
        return self.record.title or f"{memorable_name(self.id)} Season"

    @property
    def full_title(self) -> str:
        return f"{self.game_title} “{self.title}”"

    @property
    def game_title(self) -> str:
        """Standings can be read after their game is uninstalled."""
        return GAMES[self.record.game].title if self.record.game in GAMES else self.record.game

    @property
    def length(self) -> str:
        """`3 rounds and a final`."""
        final = " and a final" if self.record.final else ""
        return counted(self.record.round_count, "round") + final

    @property
    def invited_addresses(self) -> list[str]:
        return [address for number in self.invited if (address := self.members[number].address)]

    @property
    def game(self) -> Game[Any, Any, Any]:
        if game := GAMES.get(self.record.game):
            return game
        detail = f"The game {self.record.game} is not installed on this server."
        raise Refusal("unavailable", detail)

    @property
    def content_text(self) -> str | None:
        return zlib.decompress(self.packed_content).decode() if self.packed_content else None

    @property
    def members(self) -> list[Member]:
        return self.record.members

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members]

    @property
    def over(self) -> bool:
        return self.record.status in ("finished", "abandoned")

    @property
    def playing(self) -> list[int]:
        """The members to seat in the next round."""
        return [number for number, each in enumerate(self.members) if each.status == "playing"]

    @property
    def seated(self) -> set[int | None]:
        """The members who have had a seat in any round."""
        return {n for each in self.record.rounds for table in each.tables for n in table.members}

    @property
    def open_round(self) -> Round | None:
        rounds = self.record.rounds
        return rounds[-1] if rounds and not rounds[-1].closed else None

    @property
    def takes_members(self) -> bool:
        """Whether a round is still to come that a newcomer could play in."""
        return not self.over and len(self.record.rounds) < self.record.round_count

    @property
    def uptime(self) -> float:
        """The time minus all outages. Limits are stored as uptimes, so an outage extends them."""
        return self.now - self.downtime.mail.total(self.now)

    @property
    def limit(self) -> float | None:
        """The uptime at which the gathering, or the open round, runs out of time."""
        if self.record.status == "inviting":
            return self.record.expires_at
        return self.open_round.ends_at if self.open_round else None

    @property
    def deadline(self) -> float | None:
        """`limit` as a time on the clock."""
        return None if self.limit is None else self.limit + self.downtime.mail.lost

    def round_name(self, number: int) -> str:
        return "the final" if self.record.rounds[number - 1].final else f"round {number}"

    def member_at(self, address: str | None) -> int | None:
        found = (n for n, member in enumerate(self.members) if member.address == address)
        return next(found, None) if address else None

    def status_of(self, address: str | None) -> MemberStatus | None:
        number = self.member_at(address)
        return None if number is None else self.members[number].status

    def notify(self, address: str | None, kind: str, *about: int) -> None:
        """It is queued as a note when the season is stored. `about` are the members it names."""
        if address:
            players = tuple((number, 0) for number in about)
            self.mail.append((address, Notification(kind, self.now, players=players)))

    def name_of(self, member: int | None) -> str:
        return "a bot" if member is None else self.members[member].name

    def table_of(self, member: int | None) -> Table | None:
        """The member's table in the open round."""
        tables = self.open_round.tables if self.open_round and member is not None else ()
        return next((table for table in tables if member in table.members), None)

    def names_at(self, table: Table, match: Match | None) -> list[str]:
        """In seat order, with the substitutes who have joined."""
        names = [self.name_of(member) for member in table.members]
        for number, seat in enumerate(match.seats if match else ()):
            if seat.seating.substitute and seat.name != names[number]:
                has_joined = seat.standing not in ("invited", "declined")
                names[number] = f"{seat.name if has_joined else 'a bot'} for {names[number]}"
        return names

    def draw_in_words(self, final: Round) -> str | None:
        """How a tie for the final's last seats was broken."""
        if not final.drawn:
            return None
        lucky = [self.name_of(each) for each in final.drawn if each in final.tables[0].members]
        names = [self.name_of(each) for each in final.drawn]
        level = listed(names) if len(names) <= _MAX_NAMED else f"{len(names)} members"
        seats = "seat" if len(lucky) == 1 else "seats"
        return (
            f"{level} were level on points, wins and opponents, so a lot was drawn for the "
            f"final's last {seats}. It fell to {listed(lucky)}."
        )

    def may_watch(self, address: str | None, member: int | None = None) -> bool:
        """`address` must be proven, and `member` must come from that member's link or key."""
        if not self.record.private or (address and address == self.record.organiser):
            return True
        number = self.member_at(address) if member is None else member
        return number is not None and self.members[number].status in ("playing", "withdrawn")

    def dice(self, stream: str) -> Dice:
        return Dice(self.record.secret.encode(), stream)

    def require(self, *statuses: SeasonStatus) -> None:
        if self.record.status not in statuses:
            raise Refusal("season-not-active", f"The season {_STATES[self.record.status]}.")
