"""Several Redis commands as one atomic write, with an optional compare-and-set."""

import random
import secrets
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from redis import Redis

from backline_matches.store import keys
from backline_matches.store.connection import Argument, Command, send
from backline_matches.store.guard import Guard
from backline_matches.store.lanes import AWAKE_MILLISECONDS, Lane, Lanes
from backline_schemas.errors import Refusal

T = TypeVar("T")

_REPLICA_WAIT_MILLISECONDS = 1000
_MAX_CONFLICTS = 50

# A full Redis refuses a script's first write or none, so a write is never half done. Publishing
# may fail, as Redis 7 gives a new user no channels: waiting readers then look each second.
_WRITE = f"""
if (redis.call('HGET', KEYS[1], 'rev') or '0') ~= ARGV[1] then return false end
local at = 3
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  if ARGV[at + 1] == 'PUBLISH' then
    redis.pcall(unpack(ARGV, at + 1, at + length))
  else
    redis.call(unpack(ARGV, at + 1, at + length))
    if task then redis.call('SADD', '{keys.CHANGED}', ARGV[at + 2]) end
  end
  at = at + length + 1
end
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], 'rev', ARGV[2])
end
local idle = {{}}
for place = 2, #KEYS do
  if redis.call('SET', KEYS[place], 1, 'NX', 'PX', {AWAKE_MILLISECONDS}) then
    idle[#idle + 1] = place - 2
  end
end
return idle
"""
_COMMIT = f"""
local task = redis.call('GET', '{keys.MAINTENANCE}')
if task == 'restore' then return task end{_WRITE}"""
_COMMIT_IN_RESTORE = f"local task = false{_WRITE}"

READ_MAINTENANCE = ("GET", keys.MAINTENANCE)
in_restore: ContextVar[bool] = ContextVar("in_restore", default=False)
"""True inside a restore. No other code may read or write while one runs."""


@dataclass(slots=True)
class Transaction:
    now: float
    arguments: list[Argument] = field(default_factory=list)
    ready: list[Lane] = field(default_factory=list)

    def add(self, *command: Argument) -> None:
        """A command must change only its first argument, the key that a backup copies again."""
        self.arguments += [len(command), *command]

    def schedule(
        self,
        lane: Lane,
        item: str,
        due: float | None,
        *,
        keep: bool = False,
        rank: float | None = None,
    ) -> None:
        """Put an item in a lane, or with None take it out. `keep` leaves a present item's time.

        In a ranked lane, the lowest `rank` of the items that are due goes first.
        """
        if due is None:
            self.add("ZREM", lane.key, item)
            if lane.ranked:
                self.add("HDEL", keys.ranks(lane.name), item)
            return
        self.add("ZADD", lane.key, *(["NX"] if keep else []), due, item)
        if rank is not None:
            self.add("HSET", keys.ranks(lane.name), item, rank)
        if due <= self.now and lane not in self.ready:
            self.ready.append(lane)


@dataclass(frozen=True, slots=True)
class Guarded:
    """A write to make only if the hash `guard` still has this `rev`. 0 means it doesn't exist."""

    tx: Transaction
    guard: str = ""
    rev: int = 0


class Writer:
    def __init__(self, redis: Redis, lanes: Lanes, safety: Guard, replicas: int = 0) -> None:
        self._redis = redis
        self._lanes = lanes
        self._safety = safety
        self.replicas = replicas

    def commit(self, tx: Transaction, guard: str = "", rev: int = 0) -> bool:
        """Write all, and enqueue a job for each idle lane with work. False if the guard failed."""
        return self.commit_each([Guarded(tx, guard, rev)])[0]

    def compare_and_set(self, subject: str, attempt: Callable[[], tuple[T, Guarded | None]]) -> T:
        """Commit the write that `attempt` returns, and return its result.

        `attempt` reads what it needs, and runs again whenever another write came first. It returns
        None as the write if there is nothing to store. `subject` completes "The ... is too busy".
        """
        for conflicts in range(_MAX_CONFLICTS):
            result, write = attempt()
            if write is None or self.commit_each([write])[0]:
                return result
            time.sleep(random.random() * 0.001 * conflicts)
        raise Refusal("unavailable", f"The {subject} is too busy. Try again.", retry_after=1)

    def commit_each(self, writes: Sequence[Guarded]) -> list[bool]:
        """Separate writes in one round trip, so that one sync to disk serves them all."""
        self._safety.require_safe_redis()
        commands = [_command(guarded) for guarded in writes]
        if self.replicas:
            # WAIT covers only its own connection's writes, so it goes in the same pipeline.
            commands.append(("WAIT", self.replicas, _REPLICA_WAIT_MILLISECONDS))
        replies = send(self._redis, commands)
        for guarded, idle in zip(writes, replies, strict=False):
            if idle == b"restore":
                raise restore_in_progress()
            for place in idle or ():
                self._lanes.wake(guarded.tx.ready[place])
        if self.replicas and replies.pop() < self.replicas:
            detail = "The store's replica has not confirmed this. Send it again; that is safe."
            raise Refusal("unavailable", detail, retry_after=2)
        return [reply is not None for reply in replies]

    def confirm(self) -> None:
        """Wait until the replicas have all that was written so far, on any connection."""
        if self.replicas:
            # WAIT needs a write of its own to wait for.
            (tx := Transaction(0)).add("HSET", keys.DOWNTIME, "confirmed", 1)
            self.commit(tx)


def restore_in_progress() -> Refusal:
    return Refusal("unavailable", "A backup is being restored. Try again soon.", retry_after=30)


def refuse_during_restore(maintenance: bytes | None) -> None:
    """Takes the reply to `READ_MAINTENANCE`. A restore may yet erase or revoke what it loads."""
    if maintenance == b"restore" and not in_restore.get():
        raise restore_in_progress()


def new_rev() -> int:
    """Random, as after a failover or a restore a counter could reach the same value another way."""
    return secrets.randbits(62) + 1


def _command(guarded: Guarded) -> Command:
    flags = [keys.awake(lane.name) for lane in guarded.tx.ready]
    arguments = (guarded.rev, new_rev(), *guarded.tx.arguments)
    script = _COMMIT_IN_RESTORE if in_restore.get() else _COMMIT
    # A key that never exists, and that a Redis user restricted to our keys may name.
    guard = guarded.guard or keys.PREFIX
    return ("EVAL", script, 1 + len(flags), guard, *flags, *arguments)
