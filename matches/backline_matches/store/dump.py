"""Copying all our keys as they stand at one instant, without blocking play.

Keys are read a few at a time while every write records which keys it changes. Those are read again,
and the last few of them in one atomic step: that step is the instant that the backup shows.
"""

import secrets
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from typing import Any

from redis import Redis, RedisError

from backline_matches.store import keys
from backline_matches.store.keys import CHANGED, MAILBOX_CHECKED, MAINTENANCE
from backline_matches.store.lanes import LANES
from backline_schemas.errors import Refusal
from backline_schemas.records.backup import End, Key

# Leases and heartbeats change these outside transactions, so the last step always reads them.
_TIMERS = (keys.DOWNTIME, keys.GAPS, MAILBOX_CHECKED, *(lane.key for lane in LANES))
TIMERS = tuple(name.encode() for name in _TIMERS)

_TRANSIENT = (
    *(key("") for key in (keys.awake, keys.failures, keys.leases, keys.paused, keys.waiting)),
    keys.worker(""),
    keys.echo(""),
    keys.MAILBOX_FAULTS,
    keys.form_lock(""),
    keys.form_answer(""),
    keys.LIMITS,
    keys.CLOCK,
    keys.SKEWS,
    MAINTENANCE,
    CHANGED,
)
_BATCH = 200
_LOCK_SECONDS = 120
_MAX_ROUNDS = 1000

# Deleting comes first: a full Redis lets a script go on once it has begun to write.
_BEGIN = """
if redis.call('EXISTS', KEYS[1]) == 1 then return false end
redis.call('DEL', KEYS[2])
return redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
"""
_READ = """
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return false end
redis.call('EXPIRE', KEYS[1], ARGV[2])
local names, copies = {unpack(ARGV, 4)}, {}
if ARGV[3] == 'last' then
  for _, name in ipairs(redis.call('SMEMBERS', KEYS[2])) do names[#names + 1] = name end
  redis.call('DEL', KEYS[1], KEYS[2])
end
for _, name in ipairs(names) do
  local kind, values = redis.call('TYPE', name).ok, {}
  if kind == 'string' then values = {redis.call('GET', name)}
  elseif kind == 'hash' then values = redis.call('HGETALL', name)
  elseif kind == 'set' then values = redis.call('SMEMBERS', name)
  elseif kind == 'list' then values = redis.call('LRANGE', name, 0, -1)
  elseif kind == 'zset' then values = redis.call('ZRANGE', name, 0, -1, 'WITHSCORES') end
  copies[#copies + 1] = {name, kind, redis.call('PTTL', name), values}
end
return copies
"""
_UNLOCK = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1], KEYS[2]) end"


def copy(redis: Redis, now: Callable[[], float]) -> Generator[Key | End]:
    """The frames of a backup."""
    token, server, count = secrets.token_hex(8), _run_id(redis), 0
    if not redis.eval(_BEGIN, 2, MAINTENANCE, CHANGED, token, _LOCK_SECONDS):
        raise Refusal("unavailable", "Another backup, or a restore, is under way.")
    try:
        for names in _batches(redis):
            copies = _read(redis, token, [name for name in names if name not in TIMERS])
            count += len(copies)
            yield from copies
        copies, taken_at = _read(redis, token, TIMERS, last=True), now()
        # A scan can't be carried on in another server process.
        if _run_id(redis) != server:
            raise _interrupted()
        yield from copies
        yield End(taken_at, count + len(copies))
    finally:
        with suppress(RedisError):
            redis.eval(_UNLOCK, 2, MAINTENANCE, CHANGED, token)


def lasting_keys(redis: Redis) -> Iterator[list[bytes]]:
    """The names of our keys, in batches, except locks and counters that expire by themselves."""
    cursor, transient = None, tuple(prefix.encode() for prefix in _TRANSIENT)
    while cursor != 0:
        cursor, names = redis.scan(cursor or 0, match=f"{keys.PREFIX}*", count=_BATCH)
        yield [name for name in names if isinstance(name, bytes) and not name.startswith(transient)]


def _batches(redis: Redis) -> Iterator[list[bytes]]:
    yield from lasting_keys(redis)
    for _ in range(_MAX_ROUNDS):
        if redis.scard(CHANGED) <= _BATCH:
            return
        changed: Any = redis.spop(CHANGED, _BATCH)
        yield list(changed)


def _read(redis: Redis, token: str, names: Sequence[bytes], last: bool = False) -> list[Key]:
    step = "last" if last else "more"
    copies = redis.eval(_READ, 2, MAINTENANCE, CHANGED, token, _LOCK_SECONDS, step, *names)
    if copies is None:
        raise _interrupted()
    found = {name: _key(name, kind.decode(), left, values) for name, kind, left, values in copies}
    return list(found.values())


def _key(name: bytes, kind: Any, milliseconds_left: int, values: list[bytes]) -> Key:
    if kind == "zset":
        values[::2], values[1::2] = values[1::2], values[::2]
    return Key(name, kind, milliseconds_left if milliseconds_left >= 0 else None, values)


def _run_id(redis: Redis) -> str:
    return str(redis.info("server").get("run_id"))


def _interrupted() -> Refusal:
    return Refusal("unavailable", "Redis restarted, or the backup stalled. Take it again.")
