"""Paging through an index of matches, newest first.

A cursor names a place in the order, so matches that come or go between pages shift nothing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import cast

from backline_matches.host import Host
from backline_matches.play.match import Match
from backline_schemas.refusals import Refusal
from backline_schemas.stored import UnreadableError

_ID_LETTERS = 20


@dataclass(frozen=True, slots=True)
class Page:
    matches: list[Match]
    next_cursor: str | None


def page(
    host: Host,
    index: str,
    *,
    limit: int,
    cursor: str | None = None,
    wanted: Callable[[Match], bool] = lambda match: True,
) -> Page:
    """`index` is the key of a sorted set of match ids, scored by the time of creation."""
    found = (entry for entry in _walk(host, index, cursor) if wanted(entry[1]))
    entries = list(islice(found, limit + 1))
    next_cursor = entries[limit - 1][0] if len(entries) > limit else None
    return Page([match for _, match in entries[:limit]], next_cursor)


def _walk(host: Host, index: str, cursor: str | None) -> Iterator[tuple[str, Match]]:
    scored = cast(list[tuple[bytes, float]], host.redis.zrange(index, 0, -1, withscores=True))
    places = [(int(score * 1000), match_id.decode()) for match_id, score in scored]
    for milliseconds, match_id in sorted(places, reverse=True):
        if cursor and (milliseconds, match_id) >= _place(cursor):
            continue
        try:
            yield f"{milliseconds}{match_id}", host.store.load(match_id)
        except UnreadableError:
            continue  # One damaged match must not hide the others.
        except Refusal as refusal:
            if refusal.code != "unknown-match":
                raise


def _place(cursor: str) -> tuple[int, str]:
    return int(cursor[:-_ID_LETTERS]), cursor[-_ID_LETTERS:]
