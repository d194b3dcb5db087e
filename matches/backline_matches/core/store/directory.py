"""The index of all matches: one sorted set, in the order of its members' text.

A member is `status|game|place`, and a place is the time of creation and the id. So each pair of a
status and a game is one range, and a page of any filter costs a few short reads.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args

from redis import Redis

from backline_matches.core.store import layout
from backline_matches.model.names import ID_LENGTH
from backline_matches.store import keys
from backline_matches.store.connection import send
from backline_matches.store.transaction import Transaction
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import MATCH, MatchRecord, Status

_PLACE_LETTERS = 15 + ID_LENGTH
_STATUSES: tuple[Status, ...] = get_args(Status)


def place_of(created_at: float, match_id: str) -> str:
    return f"{int(created_at * 1000):015}{match_id}"


def put(tx: Transaction, record: MatchRecord, *, is_new: bool = False) -> None:
    if is_new:
        tx.add("HINCRBY", keys.TOTALS, "created", 1)
    else:
        remove(tx, record)
    tx.add("ZADD", keys.DIRECTORY, 0, _member(record, record.status))


def remove(tx: Transaction, record: MatchRecord) -> None:
    tx.add("ZREM", keys.DIRECTORY, *(_member(record, status) for status in _STATUSES))


def ranges(redis: Redis) -> list[tuple[str, str]]:
    """Each pair of a status and a game that some match has."""
    found, start = [], "-"
    while first := _text(redis.zrangebylex(keys.DIRECTORY, start, "+", 0, 1)):
        status, game = first[0][: -_PLACE_LETTERS - 1].split("|", 1)
        found.append((status, game))
        start = f"({status}|{game}|~"
    return found


def ids_within(
    redis: Redis, within: Sequence[tuple[str, str]], before: str | None, count: int
) -> Iterator[list[str]]:
    """The matches in these ranges, in batches, newest first from below the place `before`."""
    top = before.zfill(_PLACE_LETTERS) if before else "~"
    while True:
        bounds = ((f"({status}|{game}|{top}", f"({status}|{game}|") for status, game in within)
        reads = [("ZREVRANGEBYLEX", keys.DIRECTORY, *each, "LIMIT", 0, count) for each in bounds]
        found = {each[-_PLACE_LETTERS:] for reply in send(redis, reads) for each in _text(reply)}
        if not (places := sorted(found, reverse=True)[:count]):
            return
        yield [place[-ID_LENGTH:] for place in places]
        top = places[-1]


def ids_in_list(redis: Redis, name: str, before: str | None, count: int) -> Iterator[list[str]]:
    """As `ids_within`, but from a person's list, which is scored by the time of creation."""
    start = 0
    if before:
        rank: Any = redis.zrevrank(name, before[-ID_LENGTH:])
        created_at = int(before[:-ID_LENGTH]) / 1000
        start = redis.zcount(name, created_at, "+inf") if rank is None else rank + 1
    while batch := _text(redis.zrevrange(name, start, start + count - 1)):
        yield batch
        start += count


def records(redis: Redis, match_ids: Sequence[str]) -> list[MatchRecord]:
    """The matches' records, without any that is gone or damaged. No game need be installed."""
    found = []
    for saved in send(redis, [("HGET", keys.match(each), "record") for each in match_ids]):
        with suppress(UnreadableError):
            found.append(MATCH.decode(layout.unpack(saved)))
    return found


def _member(record: MatchRecord, status: Status) -> str:
    return f"{status}|{record.game}|{place_of(record.created_at, record.id)}"


def _text(reply: Any) -> list[str]:
    return [each.decode() for each in reply]
