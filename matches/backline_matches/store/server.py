"""The Redis server itself: its memory, and whether it keeps every write."""

from collections.abc import Callable
from typing import Any

from redis import BusyLoadingError, Redis, ResponseError

# A replica reports to its primary every second.
_MAX_REPLICA_SILENCE_SECONDS = 5
_IF_MANAGED = (
    "For a managed Redis that hides or forbids these settings, set BACKLINE_TRUST_REDIS=on "
    "to rely on its host's own guarantees."
)


def memory(redis: Redis) -> tuple[int, int]:
    """Bytes used, and the limit, which is 0 if there is none."""
    info = redis.info("memory")
    return info["used_memory"], info.get("maxmemory", 0)


def durability_faults(redis: Redis) -> list[str]:
    """How this Redis could lose a write that it has acknowledged, and the cure."""
    info = _unless_forbidden(redis.info)
    if info is None:
        return ["Redis refuses INFO, which Backline needs. Give its user +info."]
    if info.get("loading"):
        # Until it has loaded, Redis reports its append-only file as off.
        raise BusyLoadingError("Redis is loading its data")
    config = _unless_forbidden(lambda: redis.config_get("appendfsync")) or {}
    fsync, policy = config.get("appendfsync"), info.get("maxmemory_policy")
    wrong = {}
    if not info.get("aof_enabled"):
        wrong["appendonly yes"] = "it keeps no append-only file"
    if fsync not in ("always", None):
        wrong["appendfsync always"] = f"it has appendfsync {fsync}"
    if policy not in ("noeviction", None):
        wrong["maxmemory-policy noeviction"] = f"it may evict keys, by {policy}"
    if wrong:
        # Restarted with appendonly newly on, Redis ignores its snapshot and comes up empty.
        return [
            f"Redis could lose moves: {'; '.join(wrong.values())}. While it is still running, do:\n"
            + "".join(f"  redis-cli config set {line}\n" for line in wrong)
            + "Then add to its redis.conf:\n"
            + "".join(f"  {line}\n" for line in wrong)
            + _IF_MANAGED
        ]
    if fsync is None or policy is None:
        return [
            "Redis won't say whether it has appendfsync always and maxmemory-policy noeviction. "
            f"Give its user +config|get. {_IF_MANAGED}"
        ]
    return []


def replica_faults(redis: Redis, wanted: int) -> list[str]:
    if not wanted:
        return []
    live = sum(
        each.get("state") == "online" and each.get("lag", 0) <= _MAX_REPLICA_SILENCE_SECONDS
        for each in redis.info("replication").values()
        if isinstance(each, dict)
    )
    if live >= wanted:
        return []
    return [
        f"Too few replicas: each write needs {wanted} (BACKLINE_REDIS_REPLICAS), but Redis has "
        f"{live}. Moves are refused and deadlines wait until you start one."
    ]


def _unless_forbidden(ask: Callable[[], dict[Any, Any]]) -> dict[Any, Any] | None:
    try:
        return ask()
    except ResponseError as error:
        # A slow script passes. Hosts word a command that they forbid in many ways.
        if str(error).startswith("BUSY"):
            raise
        return None


def ping(redis: Redis) -> None:
    redis.ping()


def count_keys(redis: Redis) -> int:
    return redis.dbsize()
