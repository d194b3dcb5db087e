"""Correcting, once, the ratings from a release that rated ties wrongly and had no tie-breaks.

The stored results are rated twice, as that release did and as this one does, and each rating moves
by the difference. That is exact while every match and player is still stored, else an estimate.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from backline_matches.core.rules import results
from backline_matches.core.service import load_matches
from backline_matches.core.store import indexes
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.ratings import rules as ratings_rules
from backline_matches.ratings import store as ratings_store
from backline_matches.ratings.service import change
from backline_matches.store.lanes import RESULT_PREFIX, TURNS
from backline_matches.store.transaction import Transaction
from backline_schemas.records.people import Rating, Ratings

CORRECT_RATINGS = "correct-ratings"
"""In the turns lane."""
_BATCH = 500

Table = dict[tuple[str, str], Rating]
"""By person's id and game."""


@dataclass(frozen=True, slots=True)
class _Result:
    game: str
    people: list[str]
    old_ranks: list[int]
    ranks: list[int]


def queue_rating_correction(host: Host) -> None:
    if not ratings_store.are_corrected(host.redis) and ratings_store.exist(host.redis):
        with host.transaction() as tx:
            tx.schedule(TURNS, CORRECT_RATINGS, tx.now, keep=True)


def correct_ratings(host: Host) -> None:
    """Call it before counting a result, which would otherwise be taken for a wrong one."""

    def write(tx: Transaction) -> None:
        if not ratings_store.are_corrected(host.redis) and ratings_store.exist(host.redis):
            for person, record in _corrected(host).items():
                ratings_store.save(tx, person, record)
        ratings_store.mark_corrected(tx)

    if not ratings_store.are_corrected(host.redis):
        change(host, write)


def _corrected(host: Host) -> dict[str, Ratings]:
    results = list(_stored_results(host))
    people = list({person for result in results for person in result.people})
    found = zip(people, ratings_store.read(host.redis, people), strict=True)
    records = {person: record for person, record in found if record}
    wrong: Table = {}
    right: Table = {}
    for result in _counted(results, records):
        _rate(wrong, result, ratings_rules.rate_by_library, result.old_ranks)
        _rate(right, result, ratings_rules.rate, result.ranks)
    for (person, game), new in right.items():
        old = wrong[person, game]
        if person in records and (held := records[person].games.get(game)):
            mu, sigma = held.mu + (new.mu - old.mu), held.sigma * (new.sigma / old.sigma)
            records[person].games[game] = Rating(mu, sigma, held.matches)
    return records


def _stored_results(host: Host) -> Iterator[_Result]:
    """Oldest first, without those that have yet to be counted."""
    ended = indexes.ended_before(host.redis, inf, -1)
    for start in range(0, len(ended), _BATCH):
        for match in load_matches(host, ended[start : start + _BATCH]):
            result = _result_of(match)
            if result.people and not host.lanes.holds(TURNS, RESULT_PREFIX + match.id):
                yield result


def _result_of(match: Match) -> _Result:
    record = match.record
    for number, seat in enumerate(record.seats):
        # This player deleted their account after the match, so it was rated with them.
        if seat.kind == "mail" and seat.address is None and seat.standing != "resigned":
            seat.address = f"{match.id}/{number}"
    old = results.rated_ranks(record, replace(match.game, tie_break=lambda score: 0))
    new = results.rated_ranks(record)
    return _Result(record.game, list(map(person_id, new)), [*old.values()], [*new.values()])


def _counted(results: Sequence[_Result], records: dict[str, Ratings]) -> list[_Result]:
    """A rating comes from its person's latest matches: earlier ones ended before ratings began."""
    left = {(p, game): r.matches for p, each in records.items() for game, r in each.games.items()}
    counted = []
    for result in reversed(results):
        if rated := [key for p in result.people if left.get(key := (p, result.game))]:
            left.update({key: left[key] - 1 for key in rated})
            counted.append(result)
    return counted[::-1]


def _rate(
    table: Table,
    result: _Result,
    rate: Callable[[list[Rating], list[int]], list[Rating]],
    ranks: list[int],
) -> None:
    names = [(person, result.game) for person in result.people]
    before = [table.get(name, ratings_rules.UNRATED) for name in names]
    table.update(zip(names, rate(before, ranks), strict=True))
