"""Limits on how often something may be done, shared by all processes."""

import hashlib
import math
import time
from dataclasses import dataclass

from limits import RateLimitItem, parse
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import Redis

from backline_matches.model.addresses import mailbox_id
from backline_matches.store import keys
from backline_schemas.errors import Refusal


@dataclass(frozen=True, slots=True)
class Limit:
    """`rate` reads like `20 per hour`; `what` completes "Too many ..."."""

    name: str
    rate: str
    what: str

    @property
    def item(self) -> RateLimitItem:
        return parse(self.rate)


class RateLimits:
    def __init__(self, redis: Redis, enabled: bool) -> None:
        storage = RedisStorage(
            "redis://", connection_pool=redis.connection_pool, key_prefix=keys.LIMITS
        )
        self._limiter = FixedWindowRateLimiter(storage)
        self._enabled = enabled

    def allows(self, limit: Limit, who: str, cost: int = 1) -> bool:
        """Count an attempt, and say whether it is within the limit."""
        return not self._enabled or self._limiter.hit(limit.item, limit.name, _id(who), cost=cost)

    def spend(self, limit: Limit, who: str, cost: int = 1) -> None:
        """A batch that is too large isn't counted, so that a smaller one can follow."""
        if not self._enabled:
            return
        fits = cost == 1 or self._limiter.test(limit.item, limit.name, _id(who), cost=cost)
        if not (fits and self.allows(limit, who, cost)):
            window = self._limiter.get_window_stats(limit.item, limit.name, _id(who))
            raise Refusal(
                "rate-limited",
                f"Too many {limit.what}: the limit is {limit.rate}.",
                retry_after=max(1, math.ceil(window.reset_time - time.time())),
            )


def _id(who: str) -> str:
    """Each address in it counts as its mailbox, so that another tag or spelling gains nothing."""
    who = " ".join(mailbox_id(word) if "@" in word else word for word in who.split(" "))
    return hashlib.sha256(who.encode()).hexdigest()[:24]
