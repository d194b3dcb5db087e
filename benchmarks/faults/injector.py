"""Injects faults. One counts only if it took effect. Only our own children are killed."""

import asyncio
import os
import random
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from redis import RedisError

from backline_matches.model.times import DAY
from backline_matches.store.lanes import LEASE_SECONDS, MAIL, TURNS
from benchmarks.faults import shifted
from benchmarks.faults.relay import HANG, REFUSALS
from benchmarks.faults.restore import back_up_and_restore
from benchmarks.http_client import CONNECTION_ERRORS
from benchmarks.rig import wait_until_healthy

_INJECT_SECONDS = 5
_START_SECONDS = 60
_WATCH_SECONDS = 60
_STALLED_CLIENTS = 100
_STALLS = (
    b"",
    b"GET / HT",
    b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 40\r\n\r\nemail",
)
_JUMPS = (365 * DAY, -365 * DAY, 7, -7)


class FaultInjector:
    def __init__(self, rig, redis, host, relay, proxies, api_ports, max_seconds):
        """`host` reaches Redis with no proxy. No fault lasts longer than `max_seconds`."""
        self.done = Counter()
        self.recoveries = []
        self.failures, self.restored_at, self.played = [], [], []
        self._watches, self._lasting = [], {}
        self._host, self._max_seconds = host, max_seconds
        self._api_ports, self._worker_log = api_ports, rig.directory / "worker.log"
        self._redis, self._direct, self._relay = redis, host.redis, relay
        commands = [("api", "serve", "--port", port) for port in api_ports] + [("worker",) * 2] * 2
        self._shifts = [rig.directory / f"shift-{index}" for index in range(len(commands))]
        self._starts = []
        for path, (name, *command) in zip(self._shifts, commands, strict=True):
            shifted.set_shift(path, 0)
            line = [sys.executable, "-m", shifted.__name__, *map(str, (path, *command))]
            self._starts.append(partial(rig.run, name, line))
        self._children = [start() for start in self._starts]
        self._apis, self._workers = range(len(api_ports)), range(len(api_ports), len(self._starts))
        self._faults = {
            "kill -9 a worker": lambda: self._kill_workers([random.choice(self._workers)]),
            "kill -9 every worker": lambda: self._kill_workers(self._workers),
            "kill -9 an API process": self._kill_api,
            "kill -9 Redis": self._kill_redis,
            "cut HTTP replies": lambda: self._cut(random.choice(proxies[1:])),
            "cut Redis replies": lambda: self._cut(proxies[0]),
            "stall HTTP clients": lambda: self._begin("stall", self._stall_clients),
            "kill -STOP a worker": lambda: self._begin("worker", self._stop, self._workers),
            "kill -STOP an API process": lambda: self._begin("api", self._stop, self._apis),
            "a clock jumps": lambda: self._begin("jump", self._jump_clock),
            "restore a backup": lambda: self._restore(proxies[0]),
            "SMTP hangs": lambda: self._fail_relay(HANG, 1),
            **{name: partial(self._fail_relay, fault, 2) for name, fault in REFUSALS.items()},
        }

    def fault_names(self):
        """Cycles through every kind of fault, shuffled after the first pass."""
        names = list(self._faults)
        while True:
            yield from names
            random.shuffle(names)

    async def inject(self, name):
        if await self._faults[name]():
            self.done[name] += 1

    async def stop(self):
        self._relay.faults_left = 0
        await asyncio.to_thread(self._redis.start)
        await asyncio.gather(*self._watches, *self._lasting.values())

    async def all_running(self):
        await _until(lambda: all(map(self._has_started, self._workers)), _START_SECONDS)
        for port in self._api_ports:
            await asyncio.to_thread(wait_until_healthy, port)

    def _has_started(self, index):
        pid = self._children[index].process.pid
        return f'{pid}, "message": "The worker is at work"' in self._worker_log.read_text()

    async def _kill_api(self):
        await self.all_running()
        self._kill([random.choice(self._apis)])
        return True

    async def _kill_workers(self, indexes):
        await self.all_running()
        await _until(self._has_fresh_lease)
        died_at = time.monotonic()
        self._kill(indexes)
        self._watches.append(asyncio.create_task(self._time_recovery(self._due_items(), died_at)))
        return True

    def _kill(self, indexes):
        """Kill these children and restart them at once, as a supervisor would."""
        for index in indexes:
            os.killpg(self._children[index].process.pid, signal.SIGKILL)
        for index in indexes:
            self._children[index].stop()
            self._children[index] = self._starts[index]()

    def _has_fresh_lease(self):
        return any(due > time.time() + LEASE_SECONDS - 0.1 for due in self._due_items().values())

    async def _time_recovery(self, due_items, died_at):
        """Time until every item that was due or leased is finished or leased again."""
        while due_items and time.monotonic() < died_at + _WATCH_SECONDS:
            await asyncio.sleep(0.1)
            with suppress(RedisError):
                due_items = dict(due_items.items() & self._due_items().items())
        self.recoveries.append(time.monotonic() - died_at)

    def _due_items(self):
        horizon = time.time() + LEASE_SECONDS
        return {
            (lane.name, item): due
            for lane in (TURNS, MAIL)
            for item, due in self._direct.zrangebyscore(lane.key, "-inf", horizon, withscores=True)
        }

    async def _kill_redis(self):
        self._redis.process.kill()
        self._redis.process.wait()
        await asyncio.sleep(random.random())
        await asyncio.shield(asyncio.to_thread(self._redis.start))
        return True

    async def _begin(self, kind, fault, *arguments):
        """Start a fault that goes on beside the next ones, unless one of its kind is under way."""
        if kind in self._lasting:
            if not self._lasting[kind].done():
                return False
            self._lasting[kind].result()
        self._lasting[kind] = asyncio.create_task(fault(*arguments))
        return True

    async def _last(self, seconds):
        await asyncio.sleep(min(seconds, self._max_seconds))

    async def _stall_clients(self):
        port, writers = random.choice(self._api_ports), []
        with suppress(*CONNECTION_ERRORS):
            for _ in range(_STALLED_CLIENTS):
                writers.append((await asyncio.open_connection("127.0.0.1", port))[1])
                writers[-1].write(random.choice(_STALLS))
        await self._last(10)
        for writer in writers:
            writer.close()

    async def _stop(self, indexes):
        """Sometimes for longer than a lease."""
        child = self._children[random.choice(indexes)]
        os.killpg(child.process.pid, signal.SIGSTOP)
        try:
            await self._last(random.choice((1, 3, LEASE_SECONDS + 1)))
        finally:
            if child in self._children:
                os.killpg(child.process.pid, signal.SIGCONT)

    async def _jump_clock(self):
        path = random.choice(self._shifts)
        shifted.set_shift(path, random.choice(_JUMPS))
        await self._last(3)
        shifted.set_shift(path, 0)

    async def _restore(self, to_redis):
        """Redis is cut off meanwhile, so no move is undone and the audit can still expect all."""
        match = next((each for each in reversed(self.played) if each.acknowledged), None)
        if match is None:
            return False
        to_redis.closed = True
        try:
            await asyncio.sleep(0.2)
            self.restored_at.append(time.monotonic())
            self.failures += back_up_and_restore(self._host, match.id, match.addresses[2])
        finally:
            to_redis.closed = False
        return True

    async def _cut(self, proxy):
        proxy.to_cut = replies = 10
        await _until(lambda: not proxy.to_cut)
        injected, proxy.to_cut = proxy.to_cut < replies, 0
        return injected

    async def _fail_relay(self, fault, mails):
        relay = self._relay
        if fault == HANG and relay.hanging:
            return False
        relay.fault, relay.faults_left = fault, mails
        await _until(lambda: not relay.faults_left)
        injected, relay.faults_left = relay.faults_left < mails, 0
        return injected


async def _until(holds, seconds=_INJECT_SECONDS):
    give_up = time.monotonic() + seconds
    while not holds() and time.monotonic() < give_up:
        await asyncio.sleep(0.01)
