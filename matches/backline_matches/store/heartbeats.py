"""Heartbeats, and the outage totals that are derived from them."""

import socket
from collections.abc import Sequence

from redis import Redis

from backline_matches.model.downtime import GRACE_SECONDS, Downtime, Outages
from backline_matches.store import keys
from backline_matches.store.lanes import LANES, MAIL

_RELAY_MEMORY_SECONDS = 120
_MAILBOX_MEMORY_SECONDS = 600
"""Longer than the poller waits between attempts."""
_MACHINE_MEMORY_SECONDS = 15
_SET_BACK_SECONDS = 60

# When the clock is set back, every stored time must go back as far. Deadlines do so through a
# negative outage, which undoes the outage that was counted when the clock ran ahead.
_BEAT = """
local now, grace, memory = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local function read(field) return tonumber(redis.call('HGET', KEYS[1], field)) end
local function earlier(a, b) if a and b then return math.min(a, b) end return a or b end
local function account(name, down_since, gap_since)
  local since = earlier(earlier(read(name .. '_since'), down_since), gap_since)
  if not since then return end
  since = math.max(since, read(name .. '_counted') or 0)
  if down_since then
    redis.call('HSET', KEYS[1], name .. '_since', since)
  else
    redis.call('HINCRBYFLOAT', KEYS[1], name .. '_lost', math.max(0, now - since))
    redis.call('HSET', KEYS[1], name .. '_counted', now)
    redis.call('HDEL', KEYS[1], name .. '_since')
  end
end
local function silent(field)
  local at = read(field)
  return at and now - at > grace and at or nil
end

local step = now - (read('worker_at') or now)
if step < -tonumber(ARGV[4]) then
  for _, field in ipairs({'service_lost', 'mail_lost'}) do
    redis.call('HINCRBYFLOAT', KEYS[1], field, step)
  end
  for _, field in ipairs({'service_since', 'service_counted', 'mail_since', 'mail_counted',
                          'api_at', 'relay_failed_at', 'mailbox_failed_at'}) do
    if (read(field) or now) > now then redis.call('HSET', KEYS[1], field, now) end
  end
  -- The mail lane's pause and evidence name times that would now be far off.
  redis.call('DEL', KEYS[2], KEYS[3], KEYS[4])
  redis.call('HDEL', KEYS[5], 'record')
  for lane = 6, #KEYS do
    local items = redis.call('ZRANGEBYSCORE', KEYS[lane], now + ARGV[4], '+inf')
    for _, item in ipairs(items) do redis.call('ZINCRBY', KEYS[lane], step, item) end
  end
end

local gap, api = silent('worker_at'), silent('api_at')
local failed = read('relay_failed_at')
local relay = failed and now - failed < (read('relay_holds_for') or memory) and failed or nil
local mailbox = read('mailbox_failed_at')
if mailbox and now - mailbox > tonumber(ARGV[5]) then mailbox = nil end
account('service', api, gap)
account('mail', earlier(api, earlier(relay, mailbox)), gap)
redis.call('HSET', KEYS[1], 'worker_at', now)
"""

FIELDS = ("worker_at", "service_lost", "service_since", "mail_lost", "mail_since")


def read_downtime(values: Sequence[bytes | str | None]) -> Downtime:
    """From the stored `FIELDS`, in order."""
    at, lost, since, mail_lost, mail_since = (float(value) if value else None for value in values)
    return Downtime(Outages(lost or 0, since), Outages(mail_lost or 0, mail_since), at)


class Heartbeats:
    """Processes report here that they are alive, and whether mail goes out and comes in."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._beat = redis.register_script(_BEAT)

    def worker_alive(self, now: float) -> None:
        mail = [keys.paused(MAIL.name), keys.SENDS, keys.MAILED, keys.RELAY_HEALTH]
        leases = [keys.leases(lane.name) for lane in LANES if lane.ranked]
        timers = [keys.DOWNTIME, *mail, *leases, *(lane.key for lane in LANES)]
        self._beat(
            timers,
            [now, GRACE_SECONDS, _RELAY_MEMORY_SECONDS, _SET_BACK_SECONDS, _MAILBOX_MEMORY_SECONDS],
        )
        self._redis.set(keys.worker(socket.gethostname()), 1, ex=_MACHINE_MEMORY_SECONDS)

    def worker_runs_here(self) -> bool:
        return bool(self._redis.exists(keys.worker(socket.gethostname())))

    def api_alive(self, now: float) -> None:
        self._redis.hset(keys.DOWNTIME, "api_at", str(now))

    def relay_failed(self, now: float, holds_for: float = _RELAY_MEMORY_SECONDS) -> None:
        """Stop the clocks of mail players, for so many seconds unless it is reported again."""
        self._redis.hset(keys.DOWNTIME, "relay_failed_at", str(now), {"relay_holds_for": holds_for})

    def relay_worked(self) -> None:
        self._redis.hdel(keys.DOWNTIME, "relay_failed_at")

    def mailbox_failed(self, now: float) -> None:
        """Stop the clocks of mail players, whose replies are neither played nor answered."""
        self._redis.hset(keys.DOWNTIME, "mailbox_failed_at", str(now))

    def mailbox_worked(self) -> None:
        self._redis.hdel(keys.DOWNTIME, "mailbox_failed_at")

    def ages(self, now: float) -> list[float | None]:
        """Seconds since a worker and the API last reported, and since the relay failed."""
        seen = self._redis.hmget(keys.DOWNTIME, ["worker_at", "api_at", "relay_failed_at"])
        return [None if at is None else max(0, now - float(at)) for at in seen]

    def read(self) -> Downtime:
        return read_downtime(self._redis.hmget(keys.DOWNTIME, FIELDS))
