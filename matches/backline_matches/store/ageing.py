"""The age of stored things, by which they are deleted.

Things age only while a worker runs. A jump of the clock looks like a stop of the workers, so it
ages nothing.
"""

from redis import Redis

from backline_matches.store import keys
from backline_matches.store.transaction import Transaction

_GAP_SECONDS = 60

# Deleting comes first: a full Redis lets a script go on once it has begun to write. Expired keys
# wait while a backup runs, as it would not learn of their deletion.
_TICK = """
local times, gaps, expiring, maintenance = unpack(KEYS)
local now = tonumber(ARGV[1])
local seen, net, ahead = unpack(redis.call('HMGET', times, 'aged_at', 'gaps_net', 'gaps_ahead'))
redis.call('HDEL', times, 'aged_at')
redis.call('HSET', times, 'aged_at', ARGV[1])
-- A worker's heartbeat also shows that time was seen to pass.
local beat = tonumber(redis.call('HGET', times, 'worker_at'))
seen = tonumber(seen or beat or now)
if beat and seen < beat and beat <= now then seen = beat end
local step = now - seen
if math.abs(step) > tonumber(ARGV[2]) then
  if step > 0 then
    redis.call('ZADD', gaps, seen - (net or 0), ahead or 0)
    redis.call('HINCRBYFLOAT', times, 'gaps_ahead', step)
  end
  redis.call('HINCRBYFLOAT', times, 'gaps_net', step)
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', expiring, seen, '+inf')) do
    redis.call('ZINCRBY', expiring, step, name)
  end
end
if redis.call('EXISTS', maintenance) == 1 then return end
for _, name in ipairs(redis.call('ZRANGEBYSCORE', expiring, '-inf', ARGV[1], 'LIMIT', 0, 100)) do
  redis.call('DEL', name)
  redis.call('ZREM', expiring, name)
end
"""
_CUTOFF = """
local now, seconds = tonumber(ARGV[1]), tonumber(ARGV[2])
local seen, net, ahead = unpack(redis.call('HMGET', KEYS[1], 'aged_at', 'gaps_net', 'gaps_ahead'))
if seen and now - seen > tonumber(ARGV[3]) then now = tonumber(seen) end
local since = now - (net or 0) - seconds
local before = redis.call('ZRANGEBYSCORE', KEYS[2], since, '+inf', 'LIMIT', 0, 1)[1]
return string.format('%.6f', now - seconds - (before and ahead - before or 0))
"""


def tick(redis: Redis, now: float) -> None:
    """Count the time since the last tick, or note it as a gap, and delete some expired keys."""
    names = (keys.DOWNTIME, keys.GAPS, keys.EXPIRING, keys.MAINTENANCE)
    redis.eval(_TICK, len(names), *names, now, _GAP_SECONDS)


def cutoff(redis: Redis, now: float, seconds: float) -> float:
    """Whatever is dated this early has reached the age of `seconds`."""
    return float(redis.eval(_CUTOFF, 2, keys.DOWNTIME, keys.GAPS, now, seconds, _GAP_SECONDS))


def expire(tx: Transaction, name: str, seconds: float) -> None:
    """In place of Redis's own expiry, which follows its clock through any jump."""
    tx.add("PERSIST", name)
    tx.add("ZADD", keys.EXPIRING, tx.now + seconds, name)


def cancel_expiry(tx: Transaction, name: str) -> None:
    tx.add("PERSIST", name)
    tx.add("ZREM", keys.EXPIRING, name)
