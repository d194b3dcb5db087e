"""What the workers share about automatic backups."""

import secrets
from dataclasses import dataclass
from typing import Any

from redis import Redis, ResponseError

from backline_matches.store import keys
from backline_matches.store.transaction import Transaction, Writer

_PURGE_SECONDS = 600


@dataclass(frozen=True, slots=True)
class State:
    rev: int
    server: str
    """Random, so that a Redis that has lost its data is another server. Empty until it is named."""
    taken_at: float | None
    tried_at: float | None
    fault: str
    """Why the last attempt failed."""
    copy_fault: str
    """Why revocations are not being copied."""
    to_restore: str
    """The newest backup that a worker has, while Redis is empty."""


def read(redis: Redis) -> State:
    stored: Any = redis.hgetall(keys.BACKUPS)
    found = {name.decode(): value.decode() for name, value in stored.items()}
    taken_at, tried_at = (float(found[n]) if n in found else None for n in ("taken_at", "tried_at"))
    texts = (found.get(name, "") for name in ("fault", "copy_fault", "to_restore"))
    return State(int(found.get("rev", 0)), found.get("server", ""), taken_at, tried_at, *texts)


def server_id(redis: Redis) -> str:
    if not (server := read(redis).server):
        redis.hsetnx(keys.BACKUPS, "server", secrets.token_hex(4))
    return server or read(redis).server


def note(redis: Redis, **fields: str | float) -> None:
    redis.hset(keys.BACKUPS, mapping={name: value for name, value in fields.items()})  # noqa: C416


def claim(writer: Writer, state: State, now: float) -> bool:
    """True for just one of the workers that have read this state."""
    (tx := Transaction(now)).add("HSET", keys.BACKUPS, "tried_at", now)
    return writer.commit(tx, keys.BACKUPS, state.rev)


def has_had_play(redis: Redis) -> bool:
    seasons = redis.scan_iter(keys.season("*"), 1000)
    return redis.hexists(keys.TOTALS, "created") or any(seasons)


def is_restoring(redis: Redis) -> bool:
    return redis.get(keys.MAINTENANCE) == b"restore"


def may_await_restore(redis: Redis) -> bool:
    """Whether nothing was ever removed or undone here, so that a missing match has been lost."""
    removed = int(redis.hget(keys.TOTALS, "ended") or 0) != redis.zcard(keys.ENDED)
    return not (removed or any(redis.hmget(keys.BACKUPS, ["removed_season", "restored_at"])))


def purge(redis: Redis, now: float) -> None:
    """Have Redis write its append-only file afresh, if that still holds something erased."""
    wanted, last = redis.hmget(keys.BACKUPS, ["purge", "purged_at"])
    if not wanted or abs(now - float(last or 0)) < _PURGE_SECONDS:
        return
    if redis.hdel(keys.BACKUPS, "purge"):
        note(redis, purged_at=now)
        try:
            redis.bgrewriteaof()
        except ResponseError:
            # A rewrite is under way, or this Redis forbids the command.
            note(redis, purge=1)
