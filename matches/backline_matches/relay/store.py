"""What all workers share about the mail relay: the evidence, the pause and the rate."""

import secrets
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

from redis import Redis

from backline_matches.model.times import DAY
from backline_matches.store import keys
from backline_matches.store.connection import send
from backline_matches.store.lanes import MAIL
from backline_matches.store.transaction import Guarded, Transaction, Writer
from backline_schemas.records.relay import RELAY_HEALTH, RelayHealth

T = TypeVar("T")
Rates = Sequence[tuple[int, int]]
"""Each is a count, and the seconds in which it is allowed."""

_MAILED_MEMORY = 7 * DAY
_PAUSED = keys.paused(MAIL.name)

# After now, a name and one more, the arguments are pairs of a count and its seconds.
_WINDOWS = """
local now, longest = tonumber(ARGV[1]), 0
local function free_at(cost)
  local latest = now
  for at = 4, #ARGV, 2 do
    local place, seconds = cost - 1 - ARGV[at], tonumber(ARGV[at + 1])
    local began = redis.call('ZRANGE', KEYS[1], place, place, 'WITHSCORES')[2]
    if began then latest = math.max(latest, began + seconds) end
    longest = math.max(longest, seconds)
  end
  return latest
end
local function take(cost)
  if longest == 0 then return end
  for each = 1, cost do redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2] .. each) end
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - longest)
end
"""
_ADMIT = f"""{_WINDOWS}
if (tonumber(redis.call('GET', KEYS[2])) or 0) > now then return 0 end
local free = free_at(1)
if free > now then
  redis.call('SET', KEYS[2], free)
  return 0
end
take(1)
if ARGV[3] ~= '0' then redis.call('SET', KEYS[2], now + ARGV[3]) end
return 1
"""
_TAKE = f"""{_WINDOWS}
-- Times far ahead are left from before the clock was set back.
redis.call('ZREMRANGEBYSCORE', KEYS[1], now + 60, '+inf')
local cost = tonumber(ARGV[3])
local wait = free_at(math.max(1, cost)) - now
if wait == 0 and cost > 0 then take(cost) end
return tostring(wait)
"""
_UNPARK = """
for _, item in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  redis.call('ZADD', KEYS[2], 'XX', 'LT', ARGV[1], item)
end
redis.call('DEL', KEYS[1])
"""

_MEMORY_SECONDS = 600


def read_health(redis: Redis) -> RelayHealth:
    return _decode(redis.hget(keys.RELAY_HEALTH, "record"))


def change_health(
    redis: Redis, writer: Writer, now: float, action: Callable[[RelayHealth, Transaction], T]
) -> T:
    """Apply `action` and store the result. It runs again if another change came first."""

    def attempt() -> tuple[T, Guarded | None]:
        rev, saved = redis.hmget(keys.RELAY_HEALTH, ["rev", "record"])
        health, tx = _decode(saved), Transaction(now)
        result = action(health, tx)
        if health != _decode(saved):
            tx.add("HSET", keys.RELAY_HEALTH, "record", RELAY_HEALTH.encode(health))
        return result, Guarded(tx, keys.RELAY_HEALTH, int(rev or 0)) if tx.arguments else None

    return writer.compare_and_set("relay's record", attempt)


def admit(redis: Redis, now: float, rates: Rates, then_pause: int) -> bool:
    """Whether a mail may go now. If a rate forbids it, the lane is paused until one may."""
    name = secrets.token_hex(8)
    return bool(redis.eval(_ADMIT, 2, keys.SENDS, _PAUSED, now, name, then_pause, *chain(*rates)))


def take_share(redis: Redis, share: str, now: float, rates: Rates, cost: int) -> float:
    """Take `cost` mails and return 0, or else return the seconds until there is room.

    The cost must be within every rate's count. A cost of 0 asks about one mail, and takes nothing.
    """
    return _take(redis, keys.share(share), now, rates, cost)


def return_share(redis: Redis, share: str) -> None:
    redis.zpopmax(keys.share(share))


def wait_for_rate(redis: Redis, now: float, rates: Rates) -> float:
    return _take(redis, keys.SENDS, now, rates, 0)


def _take(redis: Redis, key: str, now: float, rates: Rates, cost: int) -> float:
    return float(redis.eval(_TAKE, 1, key, now, secrets.token_hex(8), cost, *chain(*rates)))


def pause(tx: Transaction, until: float) -> None:
    tx.add("SET", _PAUSED, until)


def park(redis: Redis, item: str, until: float) -> None:
    send(redis, [("ZADD", MAIL.key, "XX", until, item), ("SADD", keys.PARKED, item)])


def unpark(redis: Redis, by: float) -> None:
    redis.eval(_UNPARK, 2, keys.PARKED, MAIL.key, by)


def resume(redis: Redis, now: float) -> None:
    redis.delete(_PAUSED)
    unpark(redis, now)


def record_mailed(redis: Redis, person_id: str, at: float) -> None:
    forget_old = ("ZREMRANGEBYSCORE", keys.MAILED, "-inf", at - _MAILED_MEMORY)
    send(redis, [("ZADD", keys.MAILED, at, person_id), forget_old])


def forget_mailed(tx: Transaction, person_id: str) -> None:
    tx.add("ZREM", keys.MAILED, person_id)


def mailed_at(redis: Redis, person_id: str) -> float | None:
    return redis.zscore(keys.MAILED, person_id)


def mailed_since(redis: Redis, moment: float) -> dict[str, float]:
    found: Any = redis.zrangebyscore(keys.MAILED, moment, "+inf", withscores=True)
    return {person_id.decode(): at for person_id, at in found}


def last_mailed_at(redis: Redis) -> float:
    last: Any = redis.zrange(keys.MAILED, -1, -1, withscores=True)
    return float(last[0][1]) if last else 0


def _decode(saved: bytes | str | None) -> RelayHealth:
    if isinstance(saved, bytes):
        return RELAY_HEALTH.decode(saved)
    return RelayHealth(format=RELAY_HEALTH.version)


def expect_test_mail(redis: Redis, person_id: str) -> None:
    redis.set(keys.echo(person_id), "sent", ex=_MEMORY_SECONDS)


def note_test_mail(redis: Redis, person_id: str) -> None:
    redis.set(keys.echo(person_id), "read", xx=True, keepttl=True)


def has_test_mail_arrived(redis: Redis, person_id: str) -> bool:
    return redis.get(keys.echo(person_id)) == b"read"
