"""`backline serve`, and the processes that it runs."""

import logging
import signal
import socket
import sys
from functools import partial

import click
import uvicorn
from uvicorn.supervisors import Multiprocess

from backline_matches.host import connect
from backline_matches.logs.process import start_logging
from backline_matches.settings import read_settings
from backline_service.edge import server
from backline_service.edge.connection import Connection
from backline_service.edge.requests import STALL_SECONDS

log = logging.getLogger(__name__)

_MAX_CONNECTIONS = 16_384
_FEW_CONNECTIONS = 2000
_OTHER_FILES = 128
"""Kept free for Redis, templates and the event loop."""
_BACKLOG = 4096
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_STOP_SECONDS = 10
_HUNG_SECONDS = 60


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--processes",
    default=1,
    show_default=True,
    type=click.IntRange(1, 256),
    help="One can keep a core busy.",
)
def serve(host: str, port: int, processes: int) -> None:
    """Serve the API and the pages."""
    # A bad setting fails here, in one line, and not in each process.
    connect(read_settings()).guard.require_at_start()
    try:
        listener = listen(host, port)
    except OSError as error:
        raise click.ClickException(f"Can't listen on {host}:{port}: {error}") from None
    serve_http(listener, processes)


def listen(host: str, port: int) -> socket.socket:
    """Connections inherit its options."""
    ipv6 = ":" in host
    listener = socket.create_server(
        (host, port),
        family=socket.AF_INET6 if ipv6 else socket.AF_INET,
        backlog=_BACKLOG,
        dualstack_ipv6=ipv6 and socket.has_dualstack_ipv6(),
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Uvicorn has no timeout for a client that stops reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_SECONDS * 1000)
    return listener


def serve_http(listener: socket.socket, processes: int) -> None:
    start_logging()
    host, port = listener.getsockname()[:2]
    own = _LOOPBACK.get(host, host)
    own_url = f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}"
    config = uvicorn.Config(
        partial(server.load, own_url),
        factory=True,
        interface="asgi3",
        http=partial(Connection, max_connections=_connection_limit()),  # type: ignore[arg-type]
        ws="none",
        lifespan="off",
        workers=processes,
        backlog=_BACKLOG,
        # The app decides which proxies to believe.
        proxy_headers=False,
        server_header=False,
        # Paths hold tokens. Uvicorn's other lines go through our formatter.
        access_log=False,
        log_config=None,
        timeout_keep_alive=STALL_SECONDS,
        timeout_graceful_shutdown=_STOP_SECONDS,
        timeout_worker_healthcheck=_HUNG_SECONDS,
    )
    if processes > 1:
        Multiprocess(config, [listener]).run()
        return
    # Uvicorn raises the signal again once it has stopped, which would look like a failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit())
    uvicorn.Server(config).run([listener])


def _connection_limit() -> int:
    """For each process. Raises the limit on open files, which often starts at 1,024."""
    if sys.platform == "win32":
        return _MAX_CONNECTIONS
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _MAX_CONNECTIONS + _OTHER_FILES
    files = files if hard == resource.RLIM_INFINITY else min(files, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    if (connections := max(1, files - _OTHER_FILES)) < _FEW_CONNECTIONS:
        log.warning("The limit on open files leaves a process only %d connections.", connections)
    return connections
