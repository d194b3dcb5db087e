"""The floor: the least that a signed move can cost in Flask, one HMAC and one 6 KB write.

It runs straight on granian's WSGI, so it pays nothing for Backline's edge.
"""

import hmac
import os
import sys
import time

import msgspec
from flask import Flask, request
from granian import Granian
from redis import Redis

from backline_service.waiting import THREADS

SIGNING_KEY = "the-one-signing-key-of-the-floor"
_STATE = b"x" * 6000
_COMMIT = "redis.call('SET', KEYS[1], ARGV[1]) redis.call('ZADD', KEYS[2], ARGV[2], KEYS[1])"


def load():
    app = Flask(__name__)
    commit = Redis.from_url(os.environ["BACKLINE_REDIS_URL"]).register_script(_COMMIT)

    @app.get("/healthz")
    def health():
        return "ok"

    @app.post("/v1/matches/<match_id>/moves")
    def post_move(match_id):
        move = msgspec.json.decode(request.get_data())
        lines = ("v1", match_id, move["seat"], move["turn"], move["choice"], move["nonce"])
        mac = hmac.digest(SIGNING_KEY.encode(), "\n".join(map(str, lines)).encode(), "sha256")
        if not hmac.compare_digest(mac.hex(), move["signature"]):
            return b"{}", 401
        commit([f"floor:{match_id}", "floor:outbox"], [_STATE, time.time()])
        return b"{}", 202

    # Granian streams any other iterable than a list, which is much slower.
    return lambda environ, start_response: list(app(environ, start_response))


if __name__ == "__main__":
    port, processes = map(int, sys.argv[1:])
    Granian(
        "benchmarks.speed.floor:load",
        factory=True,
        interface="wsgi",
        port=port,
        workers=processes,
        blocking_threads=THREADS,
        websockets=False,
    ).serve()
