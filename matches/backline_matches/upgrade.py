"""Bringing what an earlier release stored up to date, beyond what a record's migrations can do.

A worker runs each of `STEPS` once, and notes that in Redis. An old backup lacks the note, so the
steps run again after it is restored. Two workers may run a step at once, while play goes on.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import inf

from backline_matches.core.rules import results, vacations
from backline_matches.core.service import change_matches_of, load_matches
from backline_matches.core.store import directory, indexes
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match, seat_of
from backline_matches.ratings import rules as ratings_rules
from backline_matches.ratings import store as ratings_store
from backline_matches.ratings.service import change
from backline_matches.repeats import store as repeats_store
from backline_matches.store import keys
from backline_matches.store import people as people_store
from backline_matches.store.lanes import RESULT_PREFIX, TURNS
from backline_matches.store.transaction import Transaction
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.people import Person, Rating, Ratings

ITEM = "upgrade"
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


def queue_if_pending(host: Host) -> None:
    if not all(host.redis.smismember(keys.UPGRADED, list(STEPS))):
        with host.transaction() as tx:
            tx.schedule(TURNS, ITEM, tx.now, keep=True)


def run(host: Host, *names: str) -> None:
    """Run the named steps, or all, unless they are done. Code that depends on one names it."""
    for name in names or STEPS:
        if not _is_done(host, name):
            STEPS[name](host)
            with host.transaction() as tx:
                tx.add("SADD", keys.UPGRADED, name)


def _is_done(host: Host, name: str) -> bool:
    return bool(host.redis.sismember(keys.UPGRADED, name))


def _stored_records(host: Host) -> Iterator[list[MatchRecord]]:
    names, prefix = host.redis.scan_iter(keys.match("*"), count=_BATCH), keys.match("")
    while batch := [name.decode().removeprefix(prefix) for name in islice(names, _BATCH)]:
        yield directory.records(host.redis, batch)


def _drop_unused_keys(host: Host) -> None:
    with host.transaction() as tx:
        tx.add("UNLINK", f"{keys.PREFIX}ids-given")
        tx.add("UNLINK", f"{keys.PREFIX}refused")


def _index_requests(host: Host) -> None:
    """The first release made a request's id the match's, and so needed no index."""
    for records in _stored_records(host):
        with host.transaction() as tx:
            for record in records:
                if record.request_id == record.id:
                    repeats_store.link_request(tx, record.id, record.id)


def _index_opt_outs(host: Host) -> None:
    with host.transaction() as tx:
        for person in filter(people_store.has_opted_out, host.people.everyone()):
            people_store.add_opt_out(tx, person_id(person.address), person.address)


def _index_spellings(host: Host) -> None:
    with host.transaction() as tx:
        for person in host.people.everyone():
            people_store.add_spelling(tx, person.address)


def _fill_directory(host: Host) -> None:
    """Play goes on meanwhile, so each match is read again until it is as it was indexed."""
    for changed in _stored_records(host):
        gone: list[MatchRecord] = []
        while gone or changed:
            with host.transaction() as tx:
                for record in gone:
                    directory.remove(tx, record)
                for record in changed:
                    directory.put(tx, record)
            again = directory.records(host.redis, [each.id for each in changed])
            now = {each.id: each for each in again}
            gone = [each for each in changed if each.id not in now]
            changed = [now[e.id] for e in changed if e.id in now and now[e.id].status != e.status]


def _adopt_vacations(host: Host) -> None:
    """Vacations were kept by seat. A person's longest becomes theirs, and covers every seat."""
    latest: dict[str, float] = {}
    for records in _stored_records(host):
        for seat in (seat for record in records if not record.over for seat in record.seats):
            if seat.address and seat.attendance.away_until > latest.get(seat.address, host.now()):
                latest[seat.address] = seat.attendance.away_until

    def adopt(until: float, person: Person) -> float:
        person.away_until = person.away_until or until
        return person.away_until

    def cover(address: str, until: float, match: Match) -> None:
        number = seat_of(match, address)
        if number is not None and not match.over and match.seats[number].standing == "playing":
            vacations.extend_to(match, number, until)

    for address, until in latest.items():
        with suppress(UnreadableError):
            held = host.people.change(address, partial(adopt, until))
            change_matches_of(host, address, partial(cover, address, held))


def _correct_ratings(host: Host) -> None:
    """The second release rated ties wrongly, and had no tie-breaks.

    The stored results are rated both ways, and each rating moves by the difference. That is exact
    while every match and player is still stored, else an estimate.
    """

    def write(tx: Transaction) -> None:
        if not _is_done(host, "ratings") and ratings_store.exist(host.redis):
            for person, record in _corrected(host).items():
                ratings_store.save(tx, person, record)
        # In the same write, as a second correction would be wrong.
        tx.add("SADD", keys.UPGRADED, "ratings")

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


# The names are stored. A step that must run again needs a new one.
STEPS: dict[str, Callable[[Host], None]] = {
    "unused-keys": _drop_unused_keys,
    "requests": _index_requests,
    "opt-outs": _index_opt_outs,
    "directory": _fill_directory,
    "ratings": _correct_ratings,
    "vacations": _adopt_vacations,
    "spellings": _index_spellings,
}
