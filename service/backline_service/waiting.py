"""Requests that wait: for a change, with `Prefer: wait` (RFC 7240), or for the worker.

Under a plain WSGI server there is no edge, so the preference is ignored, as the RFC allows.
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import BoundedSemaphore
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from backline_matches.core.service import load_match
from backline_matches.core.store import changes
from backline_matches.model.match import Match
from backline_matches.store.lanes import decisions_item
from backline_service.context import host

MAX_SECONDS = 60
ENVIRON_KEY = "backline.wait"
MATCH_KEY = "backline.match"

_PREFERENCE = re.compile(r'(?:^|,)\s*wait\s*=\s*"?([0-9]{1,99})"?\s*(?:[,;]|$)', re.IGNORECASE)

THREADS = 8
"""How many requests a process handles at once."""

_wait_slots = BoundedSemaphore(THREADS // 2)


@dataclass(frozen=True, slots=True)
class NextView:
    """What a stored move's answer waits for. It holds no request and no match, so it is small."""

    match_id: str
    seat: int
    is_due: bool
    body: Callable[[Match], bytes | None]
    """The whole answer, or None if the bearer no longer reads this seat."""

    @property
    def topic(self) -> str:
        return changes.next_topic(self.match_id, self.seat)

    def look(self, is_last: bool, match: Match | None) -> tuple[bool, bytes | None]:
        """Whether the wait is over, and the body to send."""
        if match is None:
            return True, None
        if is_last or self.seat in changes.seats_up_next(match):
            return True, self.body(match)
        return False, None


@dataclass(slots=True)
class Wait:
    """What a handler tells the edge. If it tells nothing, its answer is not held."""

    topics: tuple[str, ...] = ()
    look_again_in: float = math.inf
    next_view: NextView | None = None


def asked_seconds(environ: WSGIEnvironment) -> int:
    """How long a request may be held. Only a POST or a conditional read can be."""
    method = environ["REQUEST_METHOD"]
    if method != "POST" and not (method in ("GET", "HEAD") and "HTTP_IF_NONE_MATCH" in environ):
        return 0
    found = _PREFERENCE.search(environ.get("HTTP_PREFER", ""))
    return min(int(found[1]), MAX_SECONDS) if found else 0


def load(match_id: str) -> Match:
    """As `load_match`. The edge may have just loaded it, for several readers at once."""
    match: Match | None = request.environ.get(MATCH_KEY)
    return match if match and match.id == match_id else load_match(host(), match_id)


def is_asked() -> bool:
    return ENVIRON_KEY in request.environ


def follow_move(match: Match, seat: int, body: Callable[[Match], bytes | None]) -> None:
    """Hold this answer until the seat is up next."""
    is_due = seat in changes.seats_up_next(match)
    request.environ[ENVIRON_KEY].next_view = NextView(match.id, seat, is_due, body)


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
