"""Injects faults. One counts only if it took effect. Only our own children are killed.

Each part of the server has one fault at a time, and the faults of different parts overlap.
"""

import asyncio
import os
import random
import resource
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from redis import RedisError

from backline_matches.model.times import DAY
from backline_matches.store import backups as backups_state
from backline_matches.store import keys
from backline_matches.store.lanes import LEASE_SECONDS, MAIL
from backline_schemas.errors import Refusal
from benchmarks.faults import backups, recovery, shifted
from benchmarks.faults.relay import HANG, REFUSALS
from benchmarks.http_client import CONNECTION_ERRORS
from benchmarks.rig import wait_until_healthy
from tests.harness.processes import is_listening

_INJECT_SECONDS = 5
_START_SECONDS = 60
_STALLED_CLIENTS = 100
_STALLS = (
    b"",
    b"GET / HT",
    b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 40\r\n\r\nemail",
)
_JUMPS = (365 * DAY, -365 * DAY, 7, -7)
_LONG_ONE_IN = 15


class FaultInjector:
    def __init__(self, rig, redis, venue, disks, proxies, api_ports, max_seconds):
        """`disks` hold Redis's data and the backups. No fault lasts longer than `max_seconds`."""
        self.done = Counter()
        self.recoveries, self.failures, self.restored_at = [], [], []
        self._redis, self._venue, self._host = redis, venue, venue.host
        self._redis_disk, self._backup_disk = disks
        self._to_redis, *to_apis = proxies
        self._api_ports, self._max_seconds = api_ports, max_seconds
        self._worker_log = rig.directory / "worker.log"
        commands = [("api", "serve", "--port", port) for port in api_ports] + [("worker",) * 2] * 2
        self._shifts = [rig.directory / f"shift-{index}" for index in range(len(commands))]
        self._starts = []
        for path, (name, *command) in zip(self._shifts, commands, strict=True):
            shifted.set_shift(path, 0)
            line = [sys.executable, "-m", shifted.__name__, *map(str, (path, *command))]
            self._starts.append(partial(rig.run, name, line))
        self._children = [start() for start in self._starts]
        self._apis, self._workers = range(len(api_ports)), range(len(api_ports), len(self._starts))
        self._at_work, self._stopped, self._watches = set(), set(), []
        self._is_restoring = False
        parts = {
            "workers": {
                "kill -9 a worker": lambda: self._kill_workers([random.choice(self._workers)]),
                "kill -9 both workers": lambda: self._kill_workers(self._workers),
            },
            "a worker": {"kill -STOP a worker": lambda: self._stop(self._workers)},
            "APIs": {"kill -9 an API process": self._kill_api},
            "an API": {"kill -STOP an API process": lambda: self._stop(self._apis)},
            "Redis": {"kill -9 Redis": self._kill_redis, "restore a backup": self._restore},
            "to Redis": {"cut Redis replies": lambda: self._cut(self._to_redis)},
            "to APIs": {"cut HTTP replies": lambda: self._cut(random.choice(to_apis))},
            "clients": {"stall HTTP clients": self._stall_clients},
            "clocks": {"a clock jumps": self._jump_clock},
            "relay": {name: partial(self._fail_relay, each, 2) for name, each in REFUSALS.items()},
        }
        parts["relay"]["SMTP hangs"] = partial(self._fail_relay, HANG, 1)
        if venue.mailbox:
            parts["IMAP"] = {"kill -9 Dovecot": self._kill_imap, "stall Dovecot": self._stall_imap}
        if hasattr(resource, "prlimit"):
            parts["Redis"]["Redis's disk is full"] = self._fill_redis_disk
            parts["backups"] = {"the backups' disk is full": self._fill_backup_disk}
        self._faults = {name: (part, f) for part, of in parts.items() for name, f in of.items()}

    async def inject(self, count, pause):
        """So many faults and each kind, one every `pause` seconds where a part is free for it."""
        under_way, tried = {}, Counter()

        async def run(part, name):
            began = time.monotonic()
            took_effect = await self._faults[name][1]()
            self.done[name] += took_effect
            del under_way[part]
            # The part rests, so that play goes on. Nothing does without Redis.
            rest = 8 * pause if "Redis" in part else min(time.monotonic() - began, 4 * pause)
            resting[part] = time.monotonic() + rest

        resting = Counter()
        async with asyncio.TaskGroup() as tasks:
            while (missing := set(self._faults) - set(+self.done)) or self.done.total() < count:
                await asyncio.sleep(random.uniform(0.5, 1.5) * pause)
                wanted = self._faults if self.done.total() + len(under_way) < count else missing
                busy = {
                    *under_way,
                    *(p for p, until in resting.items() if until > time.monotonic()),
                }
                if free := [name for name in wanted if self._faults[name][0] not in busy]:
                    name = min(free, key=lambda name: (tried[name], random.random()))
                    tried[name] += 1
                    part = self._faults[name][0]
                    under_way[part] = tasks.create_task(run(part, name))
        self.recoveries = await asyncio.gather(*self._watches)

    async def all_running(self):
        await _until(lambda: all(map(self._has_started, self._workers)), _START_SECONDS)
        for port in self._api_ports:
            await asyncio.to_thread(wait_until_healthy, port)

    def _has_started(self, index):
        child = self._children[index]
        line = f'{child.process.pid}, "message": "The worker is at work"'
        if child not in self._at_work and line in self._worker_log.read_text():
            self._at_work.add(child)
        return child in self._at_work

    async def _kill_api(self):
        index = random.choice(self._apis)
        self._kill([index])
        await _until(lambda: is_listening(self._api_ports[index]), _START_SECONDS)
        return True

    async def _kill_workers(self, indexes):
        await _until(self._has_lease, min(self._max_seconds, _INJECT_SECONDS))
        try:
            owed = recovery.owed(self._host.redis)
        except RedisError:
            return False
        self._kill(indexes)
        hindrance = partial(self._hindrance, [self._children[index] for index in self._workers])
        timing = recovery.time_recovery(self._host, owed, hindrance)
        self._watches.append(asyncio.create_task(timing))
        await _until(lambda: all(map(self._has_started, self._workers)), _START_SECONDS)
        return True

    def _hindrance(self, after_the_death):
        if self._is_restoring:
            return recovery.ANOTHER_FAULT
        running = [index for index in self._workers if self._children[index] not in self._stopped]
        if any(map(self._has_started, running)):
            return None
        is_first = any(self._children[index] in after_the_death for index in running)
        return "a new worker's start" if is_first else recovery.ANOTHER_FAULT

    def _kill(self, indexes):
        """Kill these children and restart them at once, as a supervisor would."""
        for index in indexes:
            os.killpg(self._children[index].process.pid, signal.SIGKILL)
        for index in indexes:
            self._children[index].stop()
            self._children[index] = self._starts[index]()

    def _has_lease(self):
        with suppress(RedisError):
            return self._host.redis.zcount(keys.leases(MAIL.name), time.time(), "+inf")

    async def _kill_redis(self):
        self._redis.process.kill()
        self._redis.process.wait()
        await asyncio.sleep(random.random())
        await self._start_redis()
        return True

    async def _start_redis(self):
        await asyncio.shield(asyncio.to_thread(self._redis.start))

    async def _fill_redis_disk(self):
        """Redis ends at a write that fails. It is started when there is room, as `up` does."""
        process, files = self._redis.process, self._redis.directory.rglob("*.aof")
        half_a_write = max(path.stat().st_size for path in files) + 100
        with self._redis_disk.full(lambda: [process.pid] * (process.poll() is None), half_a_write):
            await _until(lambda: process.poll() is not None)
            if took_effect := process.poll() is not None:
                await self._outage("Redis's disk is full", 2)
        await self._start_redis()
        return took_effect

    async def _fill_backup_disk(self):
        def has_failed():
            with suppress(RedisError):
                return str(self._backup_disk.folder) in backups_state.read(self._host.redis).fault

        with self._backup_disk.full(lambda: [self._children[n].process.pid for n in self._workers]):
            with suppress(RedisError):
                backups.make_due(self._host.redis)
            took_effect = await _until(has_failed)
        # Or the disk would be full for most backups.
        await self._last(4)
        return took_effect

    async def _kill_imap(self):
        await asyncio.to_thread(self._venue.mailbox.stop)
        await self._outage("kill -9 Dovecot", 5)
        await asyncio.shield(asyncio.to_thread(self._venue.mailbox.start))
        await self._last(5)
        return True

    async def _stall_imap(self):
        self._venue.mailbox.stall(True)
        try:
            await self._outage("stall Dovecot", 5)
        finally:
            self._venue.mailbox.stall(False)
        await self._last(5)
        return True

    async def _outage(self, name, usual_seconds):
        """Now and then it outlasts a short turn."""
        is_long = self.done[name] % _LONG_ONE_IN == 1
        await self._last(self._max_seconds if is_long else random.uniform(0, usual_seconds))

    async def _last(self, seconds):
        await asyncio.sleep(min(seconds, self._max_seconds))

    async def _stall_clients(self):
        port, writers = random.choice(self._api_ports), []
        with suppress(*CONNECTION_ERRORS):
            for _ in range(_STALLED_CLIENTS):
                writers.append((await asyncio.open_connection("127.0.0.1", port))[1])
                writers[-1].write(random.choice(_STALLS))
        await self._last(10 if writers else 0)
        for writer in writers:
            writer.close()
        return bool(writers)

    async def _stop(self, indexes):
        """Sometimes for longer than a lease."""
        self._stopped.add(child := self._children[random.choice(indexes)])
        os.killpg(child.process.pid, signal.SIGSTOP)
        try:
            await self._last(random.choice((1, 3, LEASE_SECONDS + 1)))
        finally:
            self._stopped.remove(child)
            if child in self._children:
                os.killpg(child.process.pid, signal.SIGCONT)
        return True

    async def _jump_clock(self):
        path = random.choice(self._shifts)
        shifted.set_shift(path, random.choice(_JUMPS))
        await self._last(3)
        shifted.set_shift(path, 0)
        return True

    async def _restore(self):
        """Redis is cut off meanwhile, so no move is undone and the audit can still expect all."""
        played = next((each for each in reversed(self._venue.matches) if each.moved_at), None)
        if played is None:
            return False
        self._to_redis.closed = self._is_restoring = True
        try:
            await asyncio.sleep(0.2)
            address = played.twin.match.seats[2].address
            self.failures += backups.back_up_and_restore(self._host, played.id, address)
            self.restored_at.append(time.monotonic())
        except Refusal as refusal:
            if "Another backup" not in refusal.detail:
                raise
            return False
        finally:
            self._to_redis.closed = self._is_restoring = False
        return True

    async def _cut(self, proxy):
        proxy.to_cut = replies = 10
        await _until(lambda: not proxy.to_cut)
        injected, proxy.to_cut = proxy.to_cut < replies, 0
        return injected

    async def _fail_relay(self, fault, mails):
        relay = self._venue.relay
        if fault == HANG and relay.hanging:
            return False
        relay.fault, relay.faults_left = fault, mails
        await _until(lambda: not relay.faults_left)
        injected, relay.faults_left = relay.faults_left < mails, 0
        # Or the next fault would meet the next attempt, and the two be one long refusal.
        taken = relay.taken
        await _until(lambda: relay.taken > taken, self._max_seconds)
        return injected


async def _until(holds, seconds=_INJECT_SECONDS):
    give_up = time.monotonic() + seconds
    while not (held := holds()) and time.monotonic() < give_up:
        await asyncio.sleep(0.03)
    return bool(held)
