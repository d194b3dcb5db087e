"""Reading a match's journal back from Redis."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from redis import Redis

from backline_matches.model import journal
from backline_matches.model.journal import SeenEvent
from backline_matches.model.match import Match
from backline_matches.store import keys
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import Entry


def events(
    redis: Redis, match: Match, reader: int | None, after: int, limit: int
) -> list[SeenEvent]:
    """Up to `limit` of a reader's events, from number `after + 1`."""
    if after >= journal.event_count(match, reader):
        return []
    page = cache(lambda number: _page(redis, match, number))
    numbers = _page_numbers(match)

    def count_before(number: int) -> int:
        return journal.count_before(page(number), reader)

    # Most readers want only the newest events, which need no search.
    first = numbers[-1]
    if count_before(first) > after:
        first = bisect_right(numbers, after, key=count_before) - 1
    found = (e for n in numbers[first:] for e in journal.seen_events(match, page(n), reader, after))
    return list(islice(found, limit))


def entries(redis: Redis, match: Match) -> Iterator[Entry]:
    """The whole journal, secrets and all."""
    for number in _page_numbers(match):
        yield from journal.entries(_page(redis, match, number))


def pages(redis: Redis, match: Match) -> list[bytes]:
    """The journal's pages. A damaged one comes back empty, so the others can still be erased."""
    fields = [f"page:{number}" for number in range(match.record.pages)]
    stored = redis.hmget(keys.match(match.id), fields) if fields else []
    filled = [b""] * len(fields)
    for number, packed in enumerate(stored):
        with suppress(UnreadableError):
            filled[number] = _unpack(match.filled_pages.get(number) or packed, number)
    return [*filled, match.page]


def page_reader(redis: Redis) -> Callable[[Match], list[bytes]]:
    """A function that reads the pages, for rules that rewrite the journal but do no I/O."""
    return partial(pages, redis)


def _page(redis: Redis, match: Match, number: int) -> bytes:
    if number == match.record.pages:
        return match.page
    packed = match.filled_pages.get(number) or redis.hget(keys.match(match.id), f"page:{number}")
    return _unpack(packed, number)


def _unpack(packed: object, number: int) -> bytes:
    try:
        return zlib.decompress(packed if isinstance(packed, bytes) else b"")
    except zlib.error as error:
        raise UnreadableError(f"Page {number} of the stored journal is damaged.") from error


def _page_numbers(match: Match) -> range:
    return range(match.record.pages + bool(match.page))
