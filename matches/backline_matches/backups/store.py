"""Copying all our keys as they stand at one instant, without blocking play, and loading them.

Keys are read a few at a time while every write records which keys it changes. Those are read again,
and the last few of them in one atomic step: that step is the instant that the backup shows.
"""

import secrets
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, cast

from redis import Redis, RedisError

from backline_matches.backups.rules import note_restore
from backline_matches.core.store import directory, layout
from backline_matches.store import backups, keys
from backline_matches.store.connection import Command, send
from backline_matches.store.keys import CHANGED, MAILBOX_CHECKED, MAINTENANCE, SET_ASIDE
from backline_matches.store.lanes import LANES
from backline_matches.store.transaction import Transaction, in_restore, new_rev
from backline_schemas.errors import Refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import MATCH
from backline_schemas.records.ops import End, Key
from backline_schemas.records.revocation import REVOCATION, Revocation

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
    keys.pairing(""),
    keys.LIMITS,
    keys.CLOCK,
    keys.SKEWS,
    MAINTENANCE,
    CHANGED,
)
_BATCH = 200
_LOCK_SECONDS = 120
_STALLED_SECONDS = 15
_MAX_ROUNDS = 1000

# A backup that has read nothing lately may have been killed, so it gives way. A restore never does.
# Deleting comes first: a full Redis lets a script go on once it has begun to write.
_BEGIN = f"""
local left = redis.call('TTL', KEYS[1])
if left == -1 or left > ARGV[2] - {_STALLED_SECONDS} then return false end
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

_COMMANDS = {"string": "SET", "hash": "HSET", "set": "SADD", "zset": "ZADD", "list": "RPUSH"}
_RESTORE_BATCH = 500
_MAX_VALUES = 1000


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


@contextmanager
def locked(redis: Redis, *, replace: bool = False) -> Iterator[bool]:
    """Stop all other reads and writes. If the block fails, they stay stopped until a restore ends.

    Yields whether the last restore was interrupted. A backup that is running gives up.
    """
    interrupted = redis.getset(MAINTENANCE, "restore") == b"restore"
    if not (interrupted or replace) and backups.has_had_play(redis):
        redis.delete(MAINTENANCE)
        raise Refusal("forbidden", "This Redis has gained a match meanwhile. Run it again.")
    token = in_restore.set(True)
    try:
        yield interrupted
    finally:
        in_restore.reset(token)
    redis.delete(MAINTENANCE, keys.CHANGED)


def load(redis: Redis, copies: Iterable[Key], taken_at: float, now: float) -> None:
    """Replace everything but unread mail. Call it within `locked`."""
    for names in lasting_keys(redis):
        if doomed := [name for name in names if not name.startswith(keys.received("").encode())]:
            redis.delete(*doomed)
    batch: list[Command] = []
    last: list[Command] = []
    for key in copies:
        (last if key.name in TIMERS else batch).extend(_commands(_marked(key, taken_at, now)))
        if len(batch) >= _RESTORE_BATCH:
            send(redis, batch)
            batch.clear()
    # Workers count the time since this heartbeat as an outage, which moves every deadline.
    send(redis, [*batch, *last, ("HSETNX", keys.DOWNTIME, "worker_at", str(taken_at))])


def running_ids(redis: Redis) -> list[str]:
    ended = {*cast(list[bytes], redis.zrange(keys.ENDED, 0, -1))}
    return [each for each in _ids(redis, keys.match("")) if each.encode() not in ended]


def season_ids(redis: Redis) -> list[str]:
    return _ids(redis, keys.season(""))


def _ids(redis: Redis, prefix: str) -> list[str]:
    return sorted(
        {n.decode().removeprefix(prefix) for n in redis.scan_iter(f"{prefix}*", _RESTORE_BATCH)}
    )


def restore_match(
    redis: Redis, tx: Transaction, copies: Iterable[Key], taken_at: float, match_id: str
) -> list[Revocation]:
    """Replace a match that is set aside with the backup's copy. It still needs a retry.

    Returns the revocations that the backup holds.
    """
    if not redis.hexists(SET_ASIDE, match_id):
        raise Refusal("not-found", "Only a match that is set aside can be restored by itself.")
    record, nonces = keys.match(match_id).encode(), keys.nonces(match_id).encode()
    listed = keys.REVOCATIONS.encode()
    found = {name: Key(name, "none", None, []) for name in (record, nonces, listed)}
    found |= {key.name: key for key in copies if key.name in found}
    held = [*map(REVOCATION.decode, found.pop(listed).values)]
    if found[record].kind == "none":
        raise Refusal("not-found", "The backup doesn't hold this match.")
    for key in found.values():
        for command in _commands(_marked(key, taken_at, tx.now)):
            tx.add(*command)
    with suppress(UnreadableError):
        directory.put(tx, MATCH.decode(layout.unpack(_fields(found[record]).get(b"record"))))
    return held


def _marked(key: Key, taken_at: float, now: float) -> Key:
    """A match with this restore noted in it. Any other key, or an unreadable match, as it is."""
    if key.kind != "hash" or not key.name.startswith(keys.match("").encode()):
        return key
    fields = _fields(key)
    try:
        record = MATCH.decode(layout.unpack(fields.get(b"record")))
    except UnreadableError:
        return key
    note_restore(record, taken_at, now)
    fields[b"record"] = layout.pack(MATCH.encode(record), record.over)
    # Or a change that was read before the restore could be written over the mark.
    fields[b"rev"] = str(new_rev()).encode()
    return Key(key.name, key.kind, key.milliseconds_left, [*chain(*fields.items())])


def _fields(key: Key) -> dict[bytes, bytes]:
    return dict(zip(key.values[::2], key.values[1::2], strict=True))


def _commands(key: Key) -> Iterator[Command]:
    yield ("DEL", key.name)
    for start in range(0, len(key.values), _MAX_VALUES):
        yield (_COMMANDS[key.kind], key.name, *key.values[start : start + _MAX_VALUES])
    if key.milliseconds_left is not None:
        yield ("PEXPIRE", key.name, max(1, key.milliseconds_left))
