"""A person's matches: lists of them, and their record in them."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from backline_matches.core.rules import clock, results
from backline_matches.core.service import load_matches, readable_matches
from backline_matches.core.store import indexes
from backline_matches.host import Host
from backline_matches.model.match import Match, belongs, seat_of
from backline_matches.model.names import ID_LENGTH
from backline_matches.people.service.decisions import awaited_for
from backline_matches.play.rules.practice import bots_are_waiting
from backline_matches.seats.rules import organising
from backline_schemas.records.season import Finish

MAX_ENDED = 100
_BATCH = 100


@dataclass(frozen=True, slots=True)
class MyMatch:
    """`seat` is None for a match that the person only organises."""

    match: Match
    seat: int | None
    organises: bool = False

    @property
    def is_listed(self) -> bool:
        """A season's organiser finds the other members' tables on its page."""
        return self.seat is not None or not self.match.record.season or self.need is not None

    @property
    def need(self) -> str | None:
        """Why the match waits for this person as its organiser, if it does."""
        return organising.organiser_need(self.match) if self.organises else None

    @property
    def awaits_me(self) -> bool:
        if self.seat is None or self.match.over:
            return False
        return bool(awaited_for(self.match, self.seat)) or bots_are_waiting(self.match)

    @property
    def due(self) -> float | None:
        match = self.match
        return clock.answer_by(match) or clock.cut_short(match, match.record.clock.expires_at)

    @property
    def finish(self) -> Finish | None:
        """Outside a season, the place that a bot reached for a player who resigned isn't theirs."""
        places = results.places(self.match)
        if not places or self.seat is None:
            return None
        resigned = self.match.seats[self.seat].standing == "resigned"
        return None if resigned and not self.match.record.places else places[self.seat]

    @property
    def won(self) -> bool:
        return self.finish is not None and self.finish.won

    @property
    def winners(self) -> list[str]:
        return [self.match.names[seat] for seat in results.winners(self.match)]


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    """`seconds_per_move` is the mean time from being asked to answering; plans don't count."""

    finished: int
    wins: int
    moves: int
    seconds_per_move: float | None


@dataclass(frozen=True, slots=True)
class Page:
    matches: list[Match]
    next_cursor: str | None


def listed_for(host: Host, address: str) -> Callable[[Match], bool]:
    """Someone who refuses invitations is shown none."""
    refuses = host.people.get(address).refuses_invitations

    def is_listed(match: Match) -> bool:
        number = seat_of(match, address)
        invited = number is not None and match.seats[number].standing == "invited"
        return belongs(match, address) and not (
            refuses and invited and match.record.organiser != address
        )

    return is_listed


def running(host: Host, address: str) -> list[MyMatch]:
    """All of them: first those that need their organiser or await the person, soonest first."""
    ids = [each.match_id for each in indexes.entries(host.redis, address) if each.ended_at is None]
    shown = listed_for(host, address)
    found = [
        MyMatch(match, seat_of(match, address), match.record.organiser == address)
        for start in range(0, len(ids), _BATCH)
        for match in load_matches(host, ids[start : start + _BATCH])
        if shown(match) and not match.over
    ]
    listed = (mine for mine in found if mine.is_listed)
    return sorted(
        listed, key=lambda mine: (not mine.need, not mine.awaits_me, mine.due or math.inf)
    )


def ended(host: Host, address: str) -> list[MyMatch]:
    """Latest first."""
    ends = [(e.ended_at, e.match_id) for e in indexes.entries(host.redis, address) if e.ended_at]
    ids = [match_id for _, match_id in sorted(ends, reverse=True)]
    shown = listed_for(host, address)
    listed = (m for m in load_each(host, address, ids) if m.is_listed and shown(m.match))
    return list(islice(listed, MAX_ENDED))


def page(
    host: Host,
    address: str | None,
    *,
    limit: int,
    cursor: str | None = None,
    wanted: Callable[[Match], bool] = lambda match: True,
    with_ended: bool = True,
) -> Page:
    """A person's matches, or with None the lobby's, newest first. New ones don't shift a cursor."""
    last = (int(cursor[:-ID_LENGTH]), cursor[-ID_LENGTH:]) if cursor else None
    places = {
        each.match_id: each.sort_key
        for each in indexes.entries(host.redis, address)
        if (last is None or each.sort_key < last) and (with_ended or each.ended_at is None)
    }
    found = list(islice(filter(wanted, readable_matches(host, places)), limit + 1))
    if len(found) <= limit:
        return Page(found, None)
    return Page(found[:limit], "".join(map(str, places[found[limit - 1].id])))


def record_of(matches: Iterable[MyMatch]) -> PlayerRecord:
    played = [(mine, mine.match.seats[mine.seat]) for mine in matches if mine.seat is not None]
    played = [(mine, seat) for mine, seat in played if not mine.match.record.practice]
    moves = sum(seat.play.answered for _, seat in played)
    return PlayerRecord(
        finished=sum(mine.match.record.status == "finished" for mine, _ in played),
        wins=sum(mine.won for mine, _ in played),
        moves=moves,
        seconds_per_move=sum(seat.play.seconds_taken for _, seat in played) / moves
        if moves
        else None,
    )


def load_each(host: Host, address: str, match_ids: Iterable[str]) -> Iterator[MyMatch]:
    """Those of them that the person still belongs to."""
    matches = (match for match in readable_matches(host, match_ids) if belongs(match, address))
    return (MyMatch(match, seat_of(match, address)) for match in matches)
