"""All that waits for one person, in every match and season, most urgent first."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from backline_games.orders import Ahead
from backline_matches.core.rules import clock
from backline_matches.core.service import load_matches
from backline_matches.core.store import indexes
from backline_matches.host import Host
from backline_matches.model import grants
from backline_matches.model.match import Match, seat_of
from backline_matches.orders.rules import ahead, sittings
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service.changes import seasons_holding
from backline_schemas.records.format import UnreadableError

Kind = Literal["move", "ahead", "invitation", "minded"]

_NO_DEADLINE = 10**14
"""In milliseconds, later than any deadline."""


@dataclass(frozen=True, slots=True)
class Decision:
    """`number` is the person's seat, or their number among a season's members."""

    kind: Kind
    place: Match | Season
    number: int
    due: float | None = None
    question: Ahead | None = None

    @property
    def ids(self) -> dict[str, str | None]:
        is_match = isinstance(self.place, Match)
        return {
            "match_id": self.place.id if is_match else None,
            "season_id": None if is_match else self.place.id,
        }

    @property
    def mark(self) -> str:
        """The same for as long as this is the same decision."""
        turn = self.place.record.turn if isinstance(self.place, Match) else 0
        about = {"move": turn, "ahead": self.question and self.question.id}.get(self.kind)
        return grants.hashed(self.kind, f"{self.place.id}/{about}")

    @property
    def sort_key(self) -> tuple[int, str]:
        """Questions asked ahead come last, as nobody waits for them yet."""
        later = _NO_DEADLINE + (self.kind == "ahead")
        return int(self.due * 1000) if self.due else later, self.place.id


def of_person(host: Host, address: str) -> list[Decision]:
    """At most one for each match or season. It depends on nothing that the person can't read."""
    ids = [each.match_id for each in indexes.entries(host.redis, address) if each.ended_at is None]
    found = []
    for match in load_matches(host, ids):
        with suppress(UnreadableError):
            if (seat := seat_of(match, address)) is not None:
                found.append(_in_match(match, seat))
    found += [_in_season(season, address) for season in seasons_holding(host, address)]
    refuses = host.people.get(address).refuses_invitations
    wanted = (each for each in found if each and not (refuses and each.kind == "invitation"))
    return sorted(wanted, key=lambda each: each.sort_key)


def awaited_for(match: Match, number: int) -> Kind | None:
    """What the match needs from a seat's player. It never needs an answer ahead."""
    standing = match.seats[number].standing
    if match.over:
        return None
    if standing == "invited":
        return "invitation"
    if standing == "minded":
        return "minded"
    is_asked = match.record.status == "active" and number in match.waiting_for
    return "move" if is_asked and standing == "playing" else None


def _in_match(match: Match, number: int) -> Decision | None:
    record, seat, kind = match.record, match.seats[number], awaited_for(match, number)
    if kind == "invitation":
        return Decision(kind, match, number, seat.seating.invited_until or record.clock.expires_at)
    if kind == "minded":
        return Decision(kind, match, number, clock.cut_short(match, record.clock.expires_at))
    if record.status != "active" or seat.standing != "playing":
        return None
    match.check_state()
    if kind == "move":
        return Decision("move", match, number, clock.answer_by(match))
    if question := ahead.next_question(match, number, sittings.private_key(match, number)):
        return Decision("ahead", match, number, question=question)
    return None


def _in_season(season: Season, address: str) -> Decision | None:
    number = season.member_at(address)
    if number is None or season.members[number].status != "invited" or not season.takes_members:
        return None
    due = season.deadline if season.record.status == "inviting" else None
    return Decision("invitation", season, number, due)
