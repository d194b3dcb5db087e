"""Refusing to work in a set-up that could lose a move or a mail."""

import time

from redis import Redis, RedisError

from backline_matches.settings import Settings
from backline_matches.store import keys, server
from backline_schemas.errors import SettingsError

_RECHECK_SECONDS = 1
# A field of the heartbeats' hash, which every backup holds and an empty server may have.
_HAD_RELAY = "had_relay"

NO_RELAY = (
    "This server has had a mail relay, but BACKLINE_SMTP_URL is not set, so its players' mail "
    "would go to a local mailbox. Set BACKLINE_SMTP_URL again, with the other mail settings. "
    "To practise with a local mailbox, start another server with data of its own."
)


class UnsafeError(RedisError):
    """Handled as if Redis were down: requests get 503, work waits and deadlines stop."""


class Guard:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._redis = redis
        self._settings = settings
        self._safe_until = 0.0

    def require_at_start(self) -> None:
        """Raises `SettingsError`. A Redis that is down is checked when it is first used."""
        try:
            faults = self._durability_faults() + self.relay_faults()
        except RedisError:
            return
        if faults:
            raise SettingsError("\n".join(faults))

    def require_safe_redis(self) -> None:
        """Asks at most once a second, as Redis can be changed or replaced at any time."""
        if (now := time.monotonic()) >= self._safe_until:
            if faults := self.redis_faults():
                raise UnsafeError("\n".join(faults))
            self._safe_until = now + _RECHECK_SECONDS

    def require_for_work(self) -> None:
        self.require_safe_redis()
        if self.relay_faults():
            raise UnsafeError(NO_RELAY)

    def redis_faults(self) -> list[str]:
        replicas = self._settings.redis_replicas
        return self._durability_faults() or server.replica_faults(self._redis, replicas)

    def relay_faults(self) -> list[str]:
        lost = not self._settings.names_relay and self._redis.hexists(keys.DOWNTIME, _HAD_RELAY)
        return [NO_RELAY] if lost else []

    def remember_relay(self) -> None:
        if self._settings.names_relay:
            self._redis.hsetnx(keys.DOWNTIME, _HAD_RELAY, "1")

    def _durability_faults(self) -> list[str]:
        return [] if self._settings.trust_redis else server.durability_faults(self._redis)
