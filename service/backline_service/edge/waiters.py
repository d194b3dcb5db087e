"""The readers of one process who wait for a match to change."""

import asyncio
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from itertools import islice

from redis import Redis, RedisError

from backline_matches.core.store import changes

_REMEMBERED_CHANGES = 4096
_RECONNECT_SECONDS = 1
_RESOLVE_SECONDS = 0.2


class Waiters:
    """`follow` runs in a thread of its own, and the rest on the event loop."""

    def __init__(self) -> None:
        self.changes_seen = 0
        self._recent: deque[str | None] = deque(maxlen=_REMEMBERED_CHANGES)
        self._waiting: dict[str, set[asyncio.Future[bool]]] = {}
        self._resolving: dict[str, asyncio.TimerHandle] = {}

    def follow(self, redis: Redis, loop: asyncio.AbstractEventLoop) -> None:
        while True:
            with suppress(RedisError):
                for topics in changes.listen(redis):
                    loop.call_soon_threadsafe(self._hear, topics)
            # Without a subscription, readers look again each second.
            loop.call_soon_threadsafe(self.wake, None)
            time.sleep(_RECONNECT_SECONDS)

    def wake(self, topic: str | None) -> None:
        """None wakes everybody."""
        if topic and (timer := self._resolving.pop(topic, None)):
            timer.cancel()
        self.changes_seen += 1
        self._recent.appendleft(topic)
        for waiting in [self._waiting.get(topic, ())] if topic else self._waiting.values():
            for woken in waiting:
                _finish(woken, True)

    async def let_resolve(self, match_id: str, ended: asyncio.Future[None]) -> None:
        """If the match's turn has just closed, wait for the worker, but only for a moment."""
        if match_id in self._resolving:
            await self.wait([match_id], self.changes_seen, _RESOLVE_SECONDS, ended)

    async def wait(
        self, topics: Collection[str], since: int, seconds: float, ended: asyncio.Future[None]
    ) -> bool:
        """True once a topic has changed since `changes_seen` was `since`.

        False once time is up or the connection has `ended`: a client that has left looks just like
        one that has only stopped sending.
        """
        missed = self.changes_seen - since
        if missed > len(self._recent) or {None, *topics} & set(islice(self._recent, missed)):
            return True
        loop = asyncio.get_running_loop()
        woken: asyncio.Future[bool] = loop.create_future()
        timer = loop.call_later(seconds, _finish, woken, False)
        ended.add_done_callback(on_end := lambda _: _finish(woken, False))
        for topic in topics:
            self._waiting.setdefault(topic, set()).add(woken)
        try:
            return await woken
        finally:
            ended.remove_done_callback(on_end)
            timer.cancel()
            for topic in topics:
                self._waiting[topic].remove(woken)
                if not self._waiting[topic]:
                    del self._waiting[topic]

    def _hear(self, topics: list[str | None]) -> None:
        """Readers would rather have the next turn than hear that this one has closed."""
        loop = asyncio.get_running_loop()
        for topic in topics:
            if not (topic and topic.endswith(changes.RESOLVING)):
                self.wake(topic)
            elif (match_id := topic.removesuffix(changes.RESOLVING)) not in self._resolving:
                self._resolving[match_id] = loop.call_later(_RESOLVE_SECONDS, self.wake, match_id)


def _finish(woken: asyncio.Future[bool], changed: bool) -> None:
    if not woken.done():
        woken.set_result(changed)
