"""One clock for every process: Redis's, so that no machine's own can move a deadline.

If Redis's clock jumps, the first process to notice stores a correction that hides the jump from
all. A jump that is still there after `HOLD_SECONDS` is taken for the truth.
"""

import logging
import math
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis import Redis, ResponseError

from backline_matches.store import keys
from backline_matches.store.connection import send

log = logging.getLogger(__name__)

HOLD_SECONDS = 300
_SYNC_SECONDS = 0.5
_JUMP_SECONDS = 3
_SKEW_SECONDS = 2
_SKEW_MEMORY_SECONDS = 15
_SLOW_READ_SECONDS = 1
_MAX_WITNESS_SECONDS = 30
"""After a longer pause, a process can't tell a new jump from one that others have accepted."""


@dataclass(frozen=True, slots=True)
class _Reading:
    own: float
    redis: float
    shared: float


def redis_time(redis: Redis) -> float:
    seconds, microseconds = redis.time()
    return seconds + microseconds / 1e6


class SharedClock:
    """Call it for the time. It asks Redis twice a second at most, and counts on in between."""

    def __init__(
        self,
        redis: Redis,
        own: Callable[[], float] = time.monotonic,
        source: Callable[[Redis], float] = redis_time,
    ) -> None:
        self._redis = redis
        self._own = own
        self._source = source
        self._last: _Reading | None = None
        self._skewed = False

    def __call__(self) -> float:
        """Raises if Redis must be asked and can't be: nothing can be stored then anyway."""
        last, own = self._last, self._own()
        if last and 0 <= own - last.own < _SYNC_SECONDS:
            return last.shared + own - last.own
        reading = self._read(last, own)
        # After a slow answer, or a stop of this process, the two clocks were not read together.
        if prompt := self._own() - own < _SLOW_READ_SECONDS:
            self._report_skew(time.time() - reading.shared, reading.shared)
        self._last = reading if prompt else None
        return reading.shared

    def _read(self, last: _Reading | None, asked: float) -> _Reading:
        raw, own = self._source(self._redis), self._own()
        [(correction, until)] = send(self._redis, [("HMGET", keys.CLOCK, "correction", "until")])
        corrected = raw + float(correction or 0)
        shared = corrected if corrected < float(until or -math.inf) else raw
        if last is None or not _redis_jumped(raw - last.redis, own - last.own, own - asked):
            return _Reading(own, raw, shared)
        expected = last.shared + own - last.own
        if max(abs(shared - expected), abs(corrected - expected)) > _JUMP_SECONDS:
            log.warning("Redis's clock jumped by %.0f seconds", raw - last.redis)
            self._correct(expected - raw, expected + HOLD_SECONDS)
            shared = expected
        return _Reading(own, raw, shared)

    def _correct(self, correction: float, until: float) -> None:
        # The key can't be left to expire, as Redis would time that by the clock in doubt.
        if abs(correction) > _JUMP_SECONDS:
            self._redis.hset(keys.CLOCK, mapping={"correction": correction, "until": until})
        else:
            self._redis.delete(keys.CLOCK)

    def _report_skew(self, skew: float, now: float) -> None:
        was_skewed, self._skewed = self._skewed, abs(skew) > _SKEW_SECONDS
        if not self._skewed:
            return
        if not was_skewed:
            log.warning("This machine's clock is %+.0f seconds from Redis's, which is used", skew)
        # A full or read-only Redis must still tell the time.
        with suppress(ResponseError):
            self._redis.hset(keys.SKEWS, socket.gethostname(), f"{skew} {now}")
            self._redis.expire(keys.SKEWS, _SKEW_MEMORY_SECONDS)


def skews(redis: Redis, now: float) -> dict[str, float]:
    """The machines whose clocks are wrong, each with the seconds by which it is ahead."""
    stored: Any = redis.hgetall(keys.SKEWS)
    found = {name.decode(): [*map(float, report.split())] for name, report in stored.items()}
    return {name: skew for name, (skew, at) in found.items() if now - at < _SKEW_MEMORY_SECONDS}


def _redis_jumped(by_redis: float, by_own: float, round_trip: float) -> bool:
    """If the two clocks disagree on how much time has passed, believe the one nearer to zero."""
    witness = 0 <= by_own < _MAX_WITNESS_SECONDS and round_trip < _SLOW_READ_SECONDS
    return witness and (by_redis < 0 or by_redis > by_own + _JUMP_SECONDS)
