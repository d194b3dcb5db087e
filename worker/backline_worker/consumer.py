"""Draining a lane. All lanes share this policy for leases, retries and giving up.

A claimed item is leased, and the lease is renewed while the item is held. If the worker dies or
loses Redis, the lease runs out and the item is claimed again. If its handler raises, the item is
retried with back-off, and dropped after about two days. An item whose match is gone is dropped.
"""

import logging
import time
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import ClassVar

from redis import ConnectionError as RedisConnectionError
from redis import RedisError
from redis import TimeoutError as RedisTimeoutError

from backline_matches.host import Host
from backline_matches.model.times import MINUTE, doubling
from backline_matches.ops.service.quarantine import set_aside
from backline_matches.store.lanes import LEASE_SECONDS, Lane
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError

log = logging.getLogger(__name__)

RETRIES = doubling(2, 5 * MINUTE, max_retries=600)
_JOB_SECONDS = 30
# Starting a job costs as much as several turns, so an idle job polls a few times before it ends.
_LINGER_SECONDS = (0.001, 0.002, 0.004, 0.008, 0.016)
# A batch costs about as much as one turn, whatever its size, so a short pause makes batches fuller.
_GATHER_SECONDS = 0.005
_POLL_SECONDS = 0.1
STOP_GRACE_SECONDS = 15
"""How long work in hand may go on once the worker is told to stop."""


def is_temporary(error: Exception) -> bool:
    """Whether it passes by itself, or when a newer worker takes the item."""
    is_unavailable = isinstance(error, Refusal) and error.code == "unavailable"
    return is_unavailable or isinstance(error, RedisError | NewerFormatError)


class Handler:
    """What one lane does with an item. `handle` must finish the item, or reschedule it."""

    lane: ClassVar[Lane]
    batch: ClassVar[int] = 1
    threads: int = 1

    def __init__(self, host: Host) -> None:
        self.host = host

    def handle(self, item: str) -> None:
        raise NotImplementedError

    def handle_batch(self, items: Sequence[str]) -> Sequence[str]:
        """An optional fast path. Returns the items that still need `handle`."""
        return items

    def claim_limit(self, running: int) -> int:
        """With several threads, how many more items to claim while so many are being handled."""
        return self.batch

    def group(self, item: str) -> Hashable:
        """With several threads, the items of one group get only `threads_for` it."""
        return item

    def threads_for(self, group: Hashable) -> int:
        return 1

    def match_to_set_aside(self, item: str) -> str | None:
        """The match that can't go on if this item can't be handled."""
        return None

    def close(self) -> None:
        """Called when the worker thread ends. It should interrupt any `handle` still running."""


@dataclass
class Consumer:
    """One for each lane's worker thread."""

    host: Host
    stopping: Event = field(default_factory=Event)
    lingers: bool = False
    _handler: Handler | None = None
    _leases: dict[str, float] = field(default_factory=dict)
    """When the lease on each held item ends."""
    _unstarted: set[str] = field(default_factory=set)
    _lease_lock: Lock = field(default_factory=Lock)
    _pool: ThreadPoolExecutor | None = None
    _running: dict[Future[None], tuple[str, Hashable]] = field(default_factory=dict)
    """These outlive a job, so that one slow item doesn't keep the next job from starting."""

    def drain(self, kind: type[Handler]) -> None:
        """Handle due items until none is left, or the job has run long enough."""
        handler = self._handler = self._handler or kind(self.host)
        end = time.monotonic() + _JOB_SECONDS
        try:
            (self._in_parallel if handler.threads > 1 else self._in_turn)(handler, end)
        finally:
            with self._lease_lock:
                self._unstarted.clear()
                running = {item for future, (item, _) in self._running.items() if not future.done()}
                self._leases = {item: at for item, at in self._leases.items() if item in running}

    def renew_leases(self) -> None:
        """Called from another thread, so that slow work is not taken for a dead worker's."""
        with self._lease_lock:
            leases, now = self._leases, self.host.now()
            for until in set(leases.values()):
                if self._handler and until - now < LEASE_SECONDS / 2:
                    items = [item for item in leases if leases[item] == until]
                    self.host.lanes.renew(self._handler.lane, items, until, now + LEASE_SECONDS)
                    leases.update(dict.fromkeys(items, now + LEASE_SECONDS))

    def close(self) -> None:
        wait(self._running, STOP_GRACE_SECONDS)
        if self._handler:
            self._handler.close()
        if self._pool:
            self._pool.shutdown()

    def _in_turn(self, handler: Handler, end: float) -> None:
        while self._accepting(end) and (items := self._next_batch(handler, handler.batch)):
            for item in handler.handle_batch(items):
                self._handle(handler, item)
            for item in items:
                self._release(handler, item)
            if self.lingers and len(items) < handler.batch:
                time.sleep(_GATHER_SECONDS)

    def _in_parallel(self, handler: Handler, end: float) -> None:
        pool = self._pool = self._pool or ThreadPoolExecutor(handler.threads, handler.lane.name)
        running = self._running
        waiting: dict[str, Hashable] = {}
        while self._accepting(end):
            claim = self._claim if running or waiting else self._next_batch
            items = claim(handler, handler.claim_limit(len(running)))
            for item in items:
                with self._failure_policy(handler, item):
                    waiting[item] = handler.group(item)
                if item not in waiting:
                    self._release(handler, item)
            if not (items or running or waiting):
                return
            busy = Counter(group for _, group in running.values())
            # A handler can make its item due again, and it be claimed, before its thread ends.
            active = {item for item, _ in running.values()}
            for item, group in [each for each in waiting.items() if each[0] not in active]:
                if len(running) < handler.threads and busy[group] < handler.threads_for(group):
                    busy[group] += 1
                    self._unstarted.discard(item)
                    future = pool.submit(self._handle_and_release, handler, item)
                    running[future] = item, waiting.pop(item)
            for done in wait(running, 0 if items else _POLL_SECONDS, FIRST_COMPLETED).done:
                del running[done]
                done.result()
        for item in waiting:
            self.host.lanes.postpone(handler.lane, item, self.host.now())
            self._release(handler, item)

    def _handle_and_release(self, handler: Handler, item: str) -> None:
        # Each thread that had lost Redis would otherwise end one more job after it is back.
        with suppress(RedisConnectionError, RedisTimeoutError):
            try:
                self._handle(handler, item)
            finally:
                self._release(handler, item, unless_claimed_again=True)

    def _handle(self, handler: Handler, item: str) -> None:
        with self._failure_policy(handler, item):
            handler.handle(item)

    def _release(self, handler: Handler, item: str, unless_claimed_again: bool = False) -> None:
        with self._lease_lock:
            if unless_claimed_again and item in self._unstarted:
                return
            self._unstarted.discard(item)
            until = self._leases.pop(item, None)
        if until is not None:
            self.host.lanes.release(handler.lane, item, until)

    @contextmanager
    def _failure_policy(self, handler: Handler, item: str) -> Iterator[None]:
        host, lane = self.host, handler.lane
        try:
            yield
        except RedisError:
            raise
        except Exception as error:
            code = error.code if isinstance(error, Refusal) else None
            if code == "unknown-match":
                host.lanes.finish(lane, item)
                return
            temporary = is_temporary(error)
            if not temporary and (match_id := handler.match_to_set_aside(item)):
                set_aside(host, match_id, error)
            else:
                log.exception("Could not handle %s", item, extra={"lane": lane.name})
            failures = host.lanes.tally(lane, item)
            if RETRIES.exhausted(failures) and not temporary:
                host.lanes.finish(lane, item)
            else:
                delay = RETRIES.delay(0 if code == "unavailable" else failures)
                host.lanes.postpone(lane, item, host.now() + delay)

    def _accepting(self, end: float) -> bool:
        return not self.stopping.is_set() and time.monotonic() < end

    def _next_batch(self, handler: Handler, limit: int) -> list[str]:
        for pause in _LINGER_SECONDS if self.lingers else (0,):
            if items := self._claim(handler, limit):
                return items
            time.sleep(pause)
        self.host.lanes.mark_idle(handler.lane)
        return self._claim(handler, limit)

    def _claim(self, handler: Handler, limit: int) -> list[str]:
        self.host.guard.require_for_work()
        now = self.host.now()
        items = self.host.lanes.claim(handler.lane, now, limit) if limit > 0 else []
        with self._lease_lock:
            self._leases.update(dict.fromkeys(items, now + LEASE_SECONDS))
            self._unstarted.update(items)
        return items


current: ContextVar[Consumer] = ContextVar("consumer")
"""Jobs take no arguments, so that RQ stores and logs nothing about a match."""
