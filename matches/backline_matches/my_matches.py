"""One person's matches, and their record in them."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from backline_matches.host import Host
from backline_matches.play import clock
from backline_matches.play.match import Match
from backline_matches.storage import keys
from backline_schemas.refusals import Refusal
from backline_schemas.stored import UnreadableError

log = logging.getLogger(__name__)

MOST_MATCHES = 100
"""How many running matches are read at once, and how many ended ones."""


@dataclass(frozen=True, slots=True)
class MyMatch:
    """`seat` is None for a match that the person only organises."""

    match: Match
    seat: int | None

    @property
    def awaits_me(self) -> bool:
        if self.seat is None or self.match.over:
            return False
        if self.match.seats[self.seat].standing in ("invited", "minded"):
            return True
        return self.match.record.status == "active" and self.seat in self.match.waiting_for

    @property
    def due(self) -> float | None:
        return clock.deadline_at_least(self.match) or self.match.record.clock.expires_at

    @property
    def won(self) -> bool:
        """A bot's win, after its player resigned, is not the player's."""
        outcome = self.match.record.outcome
        if outcome is None or self.seat is None:
            return False
        return self.seat in outcome.winners and self.match.seats[self.seat].standing != "resigned"


@dataclass(frozen=True, slots=True)
class Record:
    """`seconds_a_move` is the mean time from being asked to answering; plans don't count."""

    finished: int
    wins: int
    moves: int
    seconds_a_move: float | None


def seat_of(match: Match, address: str) -> int | None:
    seats = enumerate(match.seats)
    return next((n for n, s in seats if s.address == address and s.standing != "declined"), None)


def running(host: Host, address: str) -> list[MyMatch]:
    """Soonest deadline first."""
    ids = [match_id for match_id, ended_at in _endings(host, address) if ended_at is None]
    found = (mine for mine in load_each(host, address, ids[:MOST_MATCHES]) if not mine.match.over)
    return sorted(found, key=lambda mine: mine.due or float("inf"))


def ended(host: Host, address: str) -> list[MyMatch]:
    """Latest first."""
    ends = sorted(((at, each) for each, at in _endings(host, address) if at), reverse=True)
    return list(load_each(host, address, [match_id for _, match_id in ends[:MOST_MATCHES]]))


def record_of(matches: Iterable[MyMatch]) -> Record:
    played = [(mine, mine.match.seats[mine.seat]) for mine in matches if mine.seat is not None]
    moves = sum(seat.answered for _, seat in played)
    return Record(
        finished=sum(mine.match.record.status == "finished" for mine, _ in played),
        wins=sum(mine.won for mine, _ in played),
        moves=moves,
        seconds_a_move=sum(seat.seconds_taken for _, seat in played) / moves if moves else None,
    )


def load_each(host: Host, address: str, match_ids: Iterable[str]) -> Iterator[MyMatch]:
    return (MyMatch(match, seat_of(match, address)) for match in readable(host, match_ids))


def readable(host: Host, match_ids: Iterable[str]) -> Iterator[Match]:
    """A match that has been removed, or is damaged, doesn't take the others with it."""
    for match_id in match_ids:
        try:
            match = host.store.load(match_id)
        except Refusal:
            continue
        except UnreadableError as error:
            log.warning("Left a match out of a list: %s", error)
            continue
        yield match


def _endings(host: Host, address: str) -> list[tuple[str, float | None]]:
    ids = host.people.match_ids(address)
    return list(zip(ids, host.redis.zmscore(keys.ENDED, ids) if ids else (), strict=True))
