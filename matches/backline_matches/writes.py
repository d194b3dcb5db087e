"""Several Redis commands as one atomic, optionally guarded, write."""

from dataclasses import dataclass, field
from typing import TypeAlias

from redis import Redis

from backline_matches import keys
from backline_matches.lanes import AWAKE_MILLISECONDS, Lane, Lanes

Argument: TypeAlias = str | bytes | int | float

# A full Redis refuses a script's first write or none, so a write is never half done.
_COMMIT = """
if KEYS[1] ~= '' and (redis.call('HGET', KEYS[1], 'rev') or '0') ~= ARGV[1] then return false end
local at = 3
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, at + length))
  at = at + length + 1
end
if KEYS[1] ~= '' and redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HINCRBY', KEYS[1], 'rev', 1)
end
local asleep = {}
for place = 2, #KEYS do
  if redis.call('SET', KEYS[place], 1, 'NX', 'PX', ARGV[2]) then asleep[#asleep + 1] = place - 2 end
end
return asleep
"""


@dataclass(slots=True)
class Write:
    now: float
    arguments: list[Argument] = field(default_factory=list)
    ready: list[Lane] = field(default_factory=list)

    def add(self, *command: Argument) -> None:
        self.arguments += [len(command), *command]

    def schedule(self, lane: Lane, item: str, due: float | None) -> None:
        """Put an item in a lane, or with None take it out."""
        if due is None:
            self.add("ZREM", lane.key, item)
            return
        self.add("ZADD", lane.key, due, item)
        if due <= self.now and lane not in self.ready:
            self.ready.append(lane)


class Writer:
    def __init__(self, redis: Redis, lanes: Lanes) -> None:
        self._commit = redis.register_script(_COMMIT)
        self._lanes = lanes

    def commit(self, write: Write, guard: str = "", rev: int = 0) -> bool:
        """Write all, and wake the lanes that now have work.

        With a `guard`, write nothing and return False unless that hash's `rev` is still the one
        given, 0 meaning that it doesn't exist. A write raises the `rev`.
        """
        flags = [keys.awake(lane.name) for lane in write.ready]
        asleep = self._commit([guard, *flags], [rev, AWAKE_MILLISECONDS, *write.arguments])
        if not isinstance(asleep, list):
            return False
        for place in asleep:
            self._lanes.wake(write.ready[place])
        return True
