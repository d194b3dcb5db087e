"""Requests that wait: for a change, with `Prefer: wait` (RFC 7240), or for the worker.

Under a plain WSGI server there is no edge, so the preference is ignored, as the RFC allows.
"""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import BoundedSemaphore
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from backline_matches.core.store import changes
from backline_matches.model.match import Match
from backline_matches.store.lanes import decisions_item

MAX_SECONDS = 60
ENVIRON_KEY = "backline.wait"

_PREFERENCE = re.compile(r'(?:^|,)\s*wait\s*=\s*"?([0-9]{1,99})"?\s*(?:[,;]|$)', re.IGNORECASE)

THREADS = 8
"""How many requests a process handles at once."""

_wait_slots = BoundedSemaphore(THREADS // 2)


@dataclass(slots=True)
class Wait:
    """What a handler tells the edge. With no topics, its answer is not held."""

    topics: tuple[str, ...] = ()
    look_again_in: float = math.inf


def asked_seconds(environ: WSGIEnvironment) -> int:
    """How long a request may be held. Only a conditional read can be."""
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD") or "HTTP_IF_NONE_MATCH" not in environ:
        return 0
    found = _PREFERENCE.search(environ.get("HTTP_PREFER", ""))
    return min(int(found[1]), MAX_SECONDS) if found else 0


def follow(match: Match, seat: int | None) -> None:
    """If this request is answered 304, hold it until the match changes for this reader."""
    if wait := request.environ.get(ENVIRON_KEY):
        wait.topics = tuple({changes.topic(match.id), changes.topic(match.id, seat)})
        # The end of a vacation shows without any write.
        returns = [each.attendance.away_until - match.now for each in match.seats]
        wait.look_again_in = min((left for left in returns if left > 0), default=math.inf)


def follow_person(address: str) -> None:
    """As `follow`, until the person's decisions may have changed."""
    if wait := request.environ.get(ENVIRON_KEY):
        wait.topics = (decisions_item(address),)


@contextmanager
def resolve_timeout() -> Iterator[float]:
    """Seconds that this request may wait for its turn to resolve: 0 if too many are waiting."""
    if not _wait_slots.acquire(blocking=False):
        yield 0
        return
    try:
        yield current_app.config["RESOLVE_WAIT_SECONDS"]
    finally:
        _wait_slots.release()
