"""Running blocking work for the event loop: requests singly, and waiting readers in batches."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from backline_matches.core.service import load_together
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_service.edge.waiters import Waiters
from backline_service.waiting import THREADS

T = TypeVar("T")

_BATCH = 32
_BATCHES_AT_ONCE = THREADS // 4
"""A crowd of waiting readers queues for these, and not in front of other requests."""
_PAUSE_AFTER_FAULT_SECONDS = 1


class Threads:
    """Does what `run_in_executor` does, without the locks that were a tenth of a request's cost."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        for number in range(THREADS):
            Thread(target=self._work, name=f"request-{number}", daemon=True).start()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        self._jobs.put((job, future := asyncio.get_running_loop().create_future()))
        return future

    def _work(self) -> None:
        while True:
            _run_job(*self._jobs.get())


class _Read(NamedTuple):
    match_id: str
    read: Callable[[Match | None], Any]
    done: asyncio.Future[Any]


class Readers:
    """Serves waiting readers in batches, which take one thread and one round trip to Redis.

    A batch decodes each match once for all its readers. That is no cache: the match is read after
    all of them have asked, and is forgotten with the batch.
    """

    def __init__(self, host: Host, threads: Threads, waiters: Waiters) -> None:
        self._host, self._threads, self._waiters = host, threads, waiters
        self._queue: deque[_Read] = deque()
        self._batches: set[asyncio.Task[None]] = set()
        self._loads_again_at = 0.0

    def run(
        self, match_id: str, read: Callable[[Match | None], T]
    ) -> asyncio.Future[tuple[int, T]]:
        """`changes_seen` from before the match was loaded, and the result of `read`.

        `read` gets None if the match could not be loaded.
        """
        loop = asyncio.get_running_loop()
        self._queue.append(_Read(match_id, read, done := loop.create_future()))
        if len(self._queue) % _BATCH == 1 and len(self._batches) < _BATCHES_AT_ONCE:
            self._batches.add(loop.create_task(self._drain()))
        return done

    async def _drain(self) -> None:
        while self._queue:
            batch = [self._queue.popleft() for _ in range(min(_BATCH, len(self._queue)))]
            since = self._waiters.changes_seen
            for settle in await self._threads.run(partial(self._serve, batch, since)):
                settle()
        self._batches.discard(asyncio.current_task())

    def _serve(self, batch: list[_Read], since: int) -> list[Callable[[], None]]:
        matches = self._load({each.match_id for each in batch} - {""})

        def result(each: _Read) -> object:
            return since, each.read(matches.get(each.match_id))

        return [_outcome(partial(result, each), each.done) for each in batch]

    def _load(self, match_ids: set[str]) -> dict[str, Match]:
        if match_ids and time.monotonic() >= self._loads_again_at:
            try:
                return load_together(self._host, [*match_ids])
            except Exception:
                # Each read finds the fault itself. The pause spares each batch a timeout.
                self._loads_again_at = time.monotonic() + _PAUSE_AFTER_FAULT_SECONDS
        return {}


def _run_job(job: Callable[[], T], future: asyncio.Future[T]) -> None:
    future.get_loop().call_soon_threadsafe(_outcome(job, future))


def _outcome(job: Callable[[], T], future: asyncio.Future[T]) -> Callable[[], None]:
    """Runs the job now. Call what it returns on the event loop, to give the future its outcome."""
    try:
        settle = partial(future.set_result, job())
    except (StopIteration, SystemExit) as error:
        # A game can raise these. A future refuses the first, and the second would end the thread.
        fault = RuntimeError(repr(error)).with_traceback(error.__traceback__)
        settle = partial(future.set_exception, fault)
    except Exception as error:
        settle = partial(future.set_exception, error)
    return lambda: None if future.cancelled() else settle()
