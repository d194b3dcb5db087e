"""What a match of four mail players takes in Redis, with its nonces and its share of indexes."""

import random
import statistics

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.core.service import add_match
from backline_matches.store import keys
from benchmarks.rig import Rig
from benchmarks.speed import scenes

_BYTES_USED = """
local bytes = 0
for _, name in ipairs(redis.call('KEYS', ARGV[1])) do
  bytes = bytes + redis.call('MEMORY', 'USAGE', name, 'SAMPLES', 0)
end
return bytes
"""


def measure(directory, count):
    with (
        PrivateRedis(directory / "memory") as redis,
        Rig(directory, redis.url, BACKLINE_TRUST_REDIS="on") as rig,
    ):
        rig.host.redis.config_set("appendfsync", "no")
        for game in (scenes.MANAGER, scenes.LEGEND):
            # The first match also makes the keys that all share.
            _play(rig.host, game, random.Random(count))
            sizes = [_play(rig.host, game, random.Random(seed)) for seed in range(count)]
            stages = ("live, at its largest", "finished", "a week after the end")
            for stage, each in zip(stages, zip(*sizes, strict=True), strict=True):
                mean, most = statistics.mean(each) / 1000, max(each) / 1000
                yield f"Memory: {game}, {stage}", f"mean {mean:.1f} KB, most {most:.1f} KB"


def _play(host, game, rng):
    """How much Redis has grown by at each stage of one more match."""
    start = _bytes_used(host.redis)
    match, largest = scenes.deal(host, game, by_mail=True), 0
    add_match(host, match)
    while not (match := scenes.play_stored_turn(host, match.id, rng)).over:
        largest = max(largest, _bytes_used(host.redis))
    finished = _bytes_used(host.redis)
    host.redis.delete(keys.nonces(match.id))
    return largest - start, finished - start, _bytes_used(host.redis) - start


def _bytes_used(redis):
    return redis.eval(_BYTES_USED, 0, f"{keys.PREFIX}*")
