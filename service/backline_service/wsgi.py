"""The app with its heartbeat. Any WSGI server can run `backline_service.wsgi:load()`."""

import gc
import logging
import threading
import time
from collections.abc import Callable
from wsgiref.types import WSGIApplication

import redis

from backline_matches.host import Host, connect
from backline_matches.logs.process import start_logging
from backline_matches.ops.service import health
from backline_matches.repeats import service as repeats
from backline_matches.settings import read_settings
from backline_matches.store.guard import UnsafeError
from backline_service.app import create_app

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1
_RETRY_SECONDS = 0.1


def load() -> WSGIApplication:
    connect(read_settings()).guard.require_at_start()
    return start(serves=lambda: True)[1]


def start(serves: Callable[[], bool]) -> tuple[Host, WSGIApplication]:
    """`serves` says whether a player's request would get through."""
    start_logging()
    host = connect(read_settings())
    app, redis_hung = create_app(host), threading.Event()

    @app.before_request
    def fail_fast_while_redis_hangs() -> None:
        # Otherwise each request would wait for its own timeout and block the queue.
        if redis_hung.is_set():
            raise redis.TimeoutError

    threading.Thread(
        target=_send_heartbeats, args=(host, serves, redis_hung), name="heartbeat", daemon=True
    ).start()
    gc.freeze()
    return host, app


def _send_heartbeats(host: Host, serves: Callable[[], bool], redis_hung: threading.Event) -> None:
    """Workers suspend deadlines while there is no API heartbeat, since nobody can move."""
    logged = ""
    while True:
        pause: float = _HEARTBEAT_SECONDS
        try:
            health.ping(host)
            redis_hung.clear()
            logged = ""
            repeats.renew_form_locks(host)
            if serves():
                host.heartbeats.api_alive(host.now())
            else:
                pause = _RETRY_SECONDS
        except redis.TimeoutError:
            redis_hung.set()
            continue
        except redis.RedisError as error:
            redis_hung.clear()
            if isinstance(error, UnsafeError) and str(error) != logged:
                log.error(logged := str(error))
        time.sleep(pause)
