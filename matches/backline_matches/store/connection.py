"""Connecting to Redis, directly or through Sentinel, and sending it commands."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias
from urllib.parse import parse_qs, unquote

import hiredis
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from redis.sentinel import Sentinel

from backline_matches.settings import Settings
from backline_schemas.errors import SettingsError

_TIMEOUT_SECONDS = 2
_SENTINEL_TIMEOUT_SECONDS = 0.5
_SENTINEL_PORT = 26379
_SENTINEL_URL = re.compile(
    r"redis\+sentinel://(?:(?P<user>[^:@/]*):(?P<password>[^@/]*)@)?(?P<hosts>[^@/?]+)"
    r"/(?P<name>[^/?]+)(?:/(?P<db>[0-9]{1,4}))?/?(?:\?(?P<query>sentinel_password=[^&]+))?"
)
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-fA-F:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?")

Argument: TypeAlias = str | bytes | int | float
Command: TypeAlias = tuple[Argument, ...]

# The library's type hints allow only commands of one word.
_pack: Callable[..., bytes] = hiredis.pack_command


def open_redis(settings: Settings, timeout: float = _TIMEOUT_SECONDS) -> Redis:
    """Nothing is sent yet. Every command fails within seconds if Redis doesn't answer."""
    options: dict[str, Any] = {
        "socket_timeout": timeout,
        "socket_connect_timeout": _TIMEOUT_SECONDS,
        # More than a process has threads. Past the limit, a command fails and doesn't wait.
        "max_connections": 512,
        # Sent twice, a compare-and-set that landed would fail against its own first copy.
        "retry": Retry(NoBackoff(), 0),
    }
    if settings.redis_url.startswith("redis+sentinel://"):
        return _through_sentinel(settings.redis_url, options)
    try:
        redis = Redis.from_url(settings.redis_url, **options)
        pool = redis.connection_pool
        pool.connection_class(**pool.connection_kwargs)
    except (TypeError, ValueError):
        raise SettingsError("BACKLINE_REDIS_URL has an option that can't be used.") from None
    return redis


def _through_sentinel(url: str, options: dict[str, Any]) -> Redis:
    parts = _SENTINEL_URL.fullmatch(url)
    if parts is None:
        raise _malformed()
    sentinels = Sentinel(
        [_sentinel_address(host) for host in parts["hosts"].split(",")],
        sentinel_kwargs={
            "password": parse_qs(parts["query"] or "").get("sentinel_password", [None])[0],
            "socket_timeout": _SENTINEL_TIMEOUT_SECONDS,
            "socket_connect_timeout": _SENTINEL_TIMEOUT_SECONDS,
        },
    )
    primary: Redis = sentinels.master_for(
        unquote(parts["name"]),
        username=unquote(parts["user"] or "") or None,
        password=unquote(parts["password"] or "") or None,
        db=int(parts["db"] or 0),
        **options,
    )
    return primary


def _sentinel_address(text: str) -> tuple[str, int]:
    found = _HOST.fullmatch(text.strip())
    if found is None or not 0 < (port := int(found["port"] or _SENTINEL_PORT)) < 65536:
        raise _malformed()
    return found["v6"] or found["name"], port


def _malformed() -> SettingsError:
    return SettingsError(
        "BACKLINE_REDIS_URL must list the sentinels and name the primary, like "
        "redis+sentinel://one:26379,two:26379,three:26379/backline"
    )


def send(redis: Redis, commands: Sequence[Command]) -> list[Any]:
    """The raw replies to some commands, sent together on one connection."""
    if not commands:
        return []
    pool = redis.connection_pool
    connection: Any = pool.get_connection()
    try:
        connection.send_packed_command([b"".join(map(_pack, commands))])
        return [connection.read_response() for _ in commands]
    except BaseException:
        # Replies may be left unread.
        connection.disconnect()
        raise
    finally:
        pool.release(connection)
