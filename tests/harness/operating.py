"""Looking at a server as its operator does."""

import json
import zlib
from contextlib import suppress

from tests.harness.client import OPERATOR_KEY, bearer


def api(world, method, path, **more):
    headers = bearer(OPERATOR_KEY)
    return world.http.open(f"/v1/operator/{path}", method=method, headers=headers, **more)


def listed(world, **query):
    response = api(world, "GET", "matches", query_string=query)
    assert response.status_code == 200, response.json
    return [match["id"] for match in response.json["matches"]]


def mail_lines(world, **query):
    """Oldest first."""
    return api(world, "GET", "mail-log", query_string=query).json["lines"][::-1]


def printed_json(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def members(redis):
    """Each of our keys, with the members, or the names and values, that it holds."""
    readers = {
        b"string": lambda name: [redis.get(name)],
        b"hash": lambda name: [
            b"%s %s" % (k, _unpacked(v)) for k, v in redis.hgetall(name).items()
        ],
        b"list": lambda name: redis.lrange(name, 0, -1),
        b"set": redis.smembers,
        b"zset": lambda name: redis.zrange(name, 0, -1),
    }
    names = redis.keys("backline:*")
    return {(name, each) for name in names for each in readers[redis.type(name)](name)}


def keys_holding(world, text):
    found = members(world.host.redis)
    return {name.decode() for name, each in found if text.encode() in name + each}


def _unpacked(value):
    with suppress(zlib.error):
        return zlib.decompress(value)
    return value
