"""The app as an HTTP server runs it: `backline_service.wsgi:load()`."""

import threading
import time
from contextlib import suppress

from flask import Flask
from redis import RedisError

from backline_matches.host import Host, connect
from backline_matches.logs import start_logging
from backline_matches.settings import read_settings
from backline_service.app import create_app

_HEARTBEAT_SECONDS = 1


def load() -> Flask:
    start_logging()
    host = connect(read_settings())
    threading.Thread(target=_beat, args=(host,), name="heartbeat", daemon=True).start()
    return create_app(host)


def _beat(host: Host) -> None:
    """While no API process beats, nobody can move, so workers hold every deadline."""
    while True:
        with suppress(RedisError):
            host.watch.api_alive(host.now())
        time.sleep(_HEARTBEAT_SECONDS)
