"""What the workers share about automatic backups."""

import secrets
from itertools import chain
from typing import Any

import msgspec
from redis import Redis, ResponseError

from backline_matches.store import keys
from backline_matches.store.transaction import Transaction, Writer

_PURGE_SECONDS = 600


class State(msgspec.Struct, frozen=True):
    rev: int = 0
    server: str = ""
    """A random id. A Redis that has lost its data gets a new one, and counts as another server."""
    taken_at: float | None = None
    tried_at: float | None = None
    fault: str = ""
    """Why the last attempt failed."""
    copy_fault: str = ""
    """Why revocations are not being copied."""
    to_restore: str = ""
    """The newest backup that a worker has, while Redis is empty."""
    restored_at: float | None = None


def read(redis: Redis) -> State:
    stored: Any = redis.hgetall(keys.BACKUPS)
    fields = {name.decode(): value.decode() for name, value in stored.items()}
    return msgspec.convert(fields, State, strict=False)


def server_id(redis: Redis) -> str:
    # A full Redis refuses even a write that would change nothing.
    if not redis.hexists(keys.BACKUPS, "server"):
        redis.hsetnx(keys.BACKUPS, "server", secrets.token_hex(4))
    return read(redis).server


def update(redis: Redis, **fields: str | float) -> None:
    redis.hset(keys.BACKUPS, items=[*chain(*fields.items())])


def claim_backup(writer: Writer, state: State, now: float) -> bool:
    """True for just one of the workers that have read this state."""
    (tx := Transaction(now)).add("HSET", keys.BACKUPS, "tried_at", now)
    return writer.commit(tx, keys.BACKUPS, state.rev)


def has_had_play(redis: Redis) -> bool:
    seasons = redis.scan_iter(keys.season("*"), 1000)
    return redis.hexists(keys.TOTALS, "created") or any(seasons)


def is_restoring(redis: Redis) -> bool:
    return redis.get(keys.MAINTENANCE) == b"restore"


def may_await_restore(redis: Redis) -> bool:
    """True if no match was ever removed or undone here: a missing one must then have been lost."""
    removed = int(redis.hget(keys.TOTALS, "ended") or 0) != redis.zcard(keys.ENDED)
    return not (removed or any(redis.hmget(keys.BACKUPS, ["removed_season", "restored_at"])))


def purge_erased_data(redis: Redis, now: float) -> None:
    """Have Redis write its append-only file afresh, if that still holds something erased."""
    wanted, last = redis.hmget(keys.BACKUPS, ["purge", "purged_at"])
    if not wanted or abs(now - float(last or 0)) < _PURGE_SECONDS:
        return
    if redis.hdel(keys.BACKUPS, "purge"):
        update(redis, purged_at=now)
        try:
            redis.bgrewriteaof()
        except ResponseError:
            # A rewrite is under way, or this Redis forbids the command.
            update(redis, purge=1)
