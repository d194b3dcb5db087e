"""The transactional outbox: pending work, and the RQ jobs that drain it.

Each lane is a sorted set of ours, scored by when an item is due, and written in the same atomic
step as the change that caused it. RQ jobs only drain the lanes, so a lost job loses nothing. Each
lane has a queue and a worker of its own: a slow mail relay never delays a turn.

A claim moves an item's score to the end of its lease, so rescheduling the item ends the lease.
That is harmless where handling it twice is. Mail can't be taken back, a search is costly, and some
of each can't wait, so their lanes are `ranked`:

- Leases are also kept in a set of their own, which only their holder or time can end.
- An item that has come due is rescored below zero by its rank, and so is claimed in that order.
  The time at which it came due moves to the `waiting` set.
- The lane can be paused.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from backline_matches.model.addresses import person_id
from backline_matches.store import keys

log = logging.getLogger(__name__)

LEASE_SECONDS = 8
"""How long a claimed item is left to its worker before another may take it."""
AWAKE_MILLISECONDS = 2000
IN_BACKGROUND = -1e11
"""Added to a due time in a lane that is not ranked. A claim takes just one such item, last."""
_JOB_TIMEOUT_SECONDS = 300
_TALLY_SECONDS = 3600

_UNLESS_RESTORING = f"if redis.call('GET', '{keys.MAINTENANCE}') == 'restore' then return {{}} end"
_CLAIM = """
local items = redis.call('ZRANGEBYSCORE', KEYS[1], 0, ARGV[1], 'LIMIT', 0, ARGV[3])
items[#items + 1] = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', '(0', 'LIMIT', 0, 1)[1]
for _, item in ipairs(items) do redis.call('ZADD', KEYS[1], ARGV[2], item) end
if #items > 0 then redis.call('PEXPIRE', KEYS[2], ARGV[4]) end
return items
"""
# An item with no rank is ranked by when it came due.
_CLAIM_RANKED = """
local due, awake, leases, ranks, waiting, paused = unpack(KEYS)
local now, limit = tonumber(ARGV[1]), tonumber(ARGV[3])
if (tonumber(redis.call('GET', paused)) or 0) > now then return {} end
local fresh = redis.call('ZRANGEBYSCORE', due, 0, ARGV[1], 'WITHSCORES', 'LIMIT', 0, 5000)
for at = 1, #fresh, 2 do
  local item, since = fresh[at], fresh[at + 1]
  redis.call('ZADD', due, tonumber(redis.call('HGET', ranks, item) or since) - 1e12, item)
  redis.call('ZADD', waiting, since, item)
end
redis.call('ZREMRANGEBYSCORE', leases, '-inf', ARGV[1])
local items, most = {}, limit + redis.call('ZCARD', leases)
for _, item in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', '(0', 'LIMIT', 0, most)) do
  if #items < limit and redis.call('ZADD', leases, 'NX', ARGV[2], item) == 1 then
    redis.call('ZADD', due, ARGV[2], item)
    redis.call('ZREM', waiting, item)
    items[#items + 1] = item
  end
end
if #items > 0 then redis.call('PEXPIRE', awake, ARGV[4]) end
if redis.call('ZCOUNT', due, '-inf', '(0') == 0 then redis.call('DEL', waiting) end
return items
"""
_RENEW = """
for _, key in ipairs(KEYS) do
  for at = 3, #ARGV do
    if tonumber(redis.call('ZSCORE', key, ARGV[at])) == tonumber(ARGV[1]) then
      redis.call('ZADD', key, ARGV[2], ARGV[at])
    end
  end
end
"""
_RELEASE = """
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  redis.call('ZREM', KEYS[1], ARGV[1])
end
"""
# Entries for items that were finished or rescheduled while they waited are dropped on the way.
_FIRST_DUE = """
local first = redis.call('ZRANGEBYSCORE', KEYS[1], 0, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)[2]
while true do
  local item, since = unpack(redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES'))
  if not item then return first end
  if (tonumber(redis.call('ZSCORE', KEYS[1], item)) or 0) < 0 then
    return first and tonumber(first) < tonumber(since) and first or since
  end
  redis.call('ZREM', KEYS[2], item)
end
"""


@dataclass(frozen=True, slots=True)
class Lane:
    """`job` is the dotted name of a function with no arguments. Queued jobs hold it: keep it."""

    name: str
    job: str
    ranked: bool = False

    @property
    def key(self) -> str:
        return keys.due(self.name)


TURNS = Lane("turns", "backline_worker.jobs.advance_matches")
MAIL = Lane("mail", "backline_worker.jobs.send_mail", ranked=True)
INBOUND = Lane("inbound", "backline_worker.jobs.read_replies")
WEBHOOKS = Lane("webhooks", "backline_worker.jobs.call_webhooks")
BOTS = Lane("bots", "backline_worker.jobs.search_for_bots", ranked=True)
LANES = (TURNS, MAIL, INBOUND, WEBHOOKS, BOTS)

# The turns lane holds matches, results that are still to be counted, and seasons.
RESULT_PREFIX = "result:"
SEASON_PREFIX = "season:"
# The mail lane holds seats, notes and digests.
NOTE_PREFIX = "note:"
DIGEST_PREFIX = "digest:"
# The webhooks lane holds seats' webhooks, chats, and people whose API keys have webhooks.
CHAT_PREFIX = "chat:"
DECISIONS_PREFIX = "decisions:"


def seat_item(match_id: str, seat: int) -> str:
    return f"{match_id}:{seat}"


def chat_item(kind: str, owner_id: str) -> str:
    return f"{CHAT_PREFIX}{kind}:{owner_id}"


def decisions_item(address: str) -> str:
    return DECISIONS_PREFIX + person_id(address)


def digest_item(address: str) -> str:
    return DIGEST_PREFIX + person_id(address)


class Lanes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._claim = redis.register_script(_UNLESS_RESTORING + _CLAIM)
        self._claim_ranked = redis.register_script(_UNLESS_RESTORING + _CLAIM_RANKED)
        self._renew = redis.register_script(_RENEW)
        self._release = redis.register_script(_RELEASE)
        self._first_due = redis.register_script(_FIRST_DUE)
        self._queues = {lane: queue_of(lane, redis) for lane in LANES}

    def claim(self, lane: Lane, now: float, limit: int) -> list[str]:
        """Lease items that are due, until `LEASE_SECONDS` from now."""
        args = [now, now + LEASE_SECONDS, limit, AWAKE_MILLISECONDS]
        names = [lane.key, keys.awake(lane.name)]
        if lane.ranked:
            names += [
                key(lane.name) for key in (keys.leases, keys.ranks, keys.waiting, keys.paused)
            ]
        items: list[bytes] = (self._claim_ranked if lane.ranked else self._claim)(names, args)
        return [item.decode() for item in items]

    def renew(self, lane: Lane, items: Sequence[str], leased_until: float, until: float) -> None:
        """Extend a lease, without moving an item that has been finished or rescheduled since."""
        self._renew([lane.key, keys.leases(lane.name)], [leased_until, until, *items])

    def release(self, lane: Lane, item: str, leased_until: float) -> None:
        if lane.ranked:
            self._release([keys.leases(lane.name)], [item, leased_until])

    def mark_idle(self, lane: Lane) -> None:
        """Clear the running flag. Claim again afterwards: a write just before enqueued no job."""
        self._redis.delete(keys.awake(lane.name))

    def postpone(self, lane: Lane, item: str, until: float) -> None:
        self._redis.zadd(lane.key, {item: until}, xx=True)

    def finish(self, lane: Lane, item: str) -> None:
        self._redis.zrem(lane.key, item)
        if lane.ranked:
            self._redis.hdel(keys.ranks(lane.name), item)

    def holds(self, lane: Lane, item: str) -> bool:
        return self._redis.zscore(lane.key, item) is not None

    def tally(self, lane: Lane, name: str) -> int:
        """Count an event, and return how many came before. An hour with none resets the count."""
        key = keys.failures(f"{lane.name}:{name}")
        with self._redis.pipeline() as both:
            both.incr(key)
            both.expire(key, _TALLY_SECONDS)
            return int(both.execute()[0]) - 1

    def count(self, lane: Lane, due_by: float = math.inf) -> int:
        return self._redis.zcount(lane.key, "-inf", due_by)

    def first_due(self, lane: Lane) -> float | None:
        first = self._first_due([lane.key, keys.waiting(lane.name)])
        return None if first is None else float(first)

    def overdue(self, lane: Lane, now: float) -> bool:
        """Whether a claim could find work."""
        return self.count(lane, now) > 0 and not (lane.ranked and self.paused_until(lane) > now)

    def paused_until(self, lane: Lane) -> float:
        return float(self._redis.get(keys.paused(lane.name)) or 0)

    def queued(self, lane: Lane) -> int:
        return self._queues[lane].count

    def wake(self, lane: Lane) -> None:
        """Enqueue the lane's job. If that fails, the sweep finds the work."""
        try:
            self._queues[lane].enqueue(
                lane.job, result_ttl=0, failure_ttl=3600, job_timeout=_JOB_TIMEOUT_SECONDS
            )
        except RedisError as error:
            log.warning("Could not wake the %s lane: %s", lane.name, type(error).__name__)


def queue_of(lane: Lane, redis: Redis) -> Queue:
    return Queue(f"backline-{lane.name}", connection=redis, serializer=JSONSerializer)
