"""Timing how long work waits after a worker's death, and what it waits for."""

import asyncio
import time
from collections import Counter

from redis import RedisError

from backline_matches.store import keys
from backline_matches.store.lanes import INBOUND, LEASE_SECONDS, MAIL, TURNS

ANOTHER_FAULT = "another fault that stopped all work"
_WATCH_SECONDS = 120


def owed(redis):
    """All that is due or leased, with its score."""
    horizon = time.time() + LEASE_SECONDS
    return {
        (lane, item): due
        for lane in (TURNS, MAIL, INBOUND)
        for item, due in redis.zrangebyscore(lane.key, "-inf", horizon, withscores=True)
    }


async def time_recovery(host, items, hindrance):
    """The seconds, by cause, until each of the `items` is finished or leased again.

    `hindrance` names what keeps every worker from working just now, if anything does.
    """
    waits, last = Counter(), time.monotonic()
    while items and waits.total() < _WATCH_SECONDS:
        await asyncio.sleep(0.1)
        try:
            items = dict(items.items() & owed(host.redis).items())
            cause = hindrance() or _cause(host, items)
        except RedisError:
            cause = ANOTHER_FAULT
        waits[cause] -= last - (last := time.monotonic())
    return waits


def _cause(host, items):
    now = time.time()
    leased = set(host.redis.zrangebyscore(keys.leases(MAIL.name), now, "+inf"))
    if any(due > now or item in leased for (_, item), due in items.items()):
        return "a lease or a retry's delay"
    return (
        "the pause after a relay's refusal" if host.lanes.paused_until(MAIL) > now else "its turn"
    )


def net(waits):
    return waits.total() - waits[ANOTHER_FAULT]
