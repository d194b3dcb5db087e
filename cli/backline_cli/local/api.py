"""Whether the API of `backline up` can start, and has started."""

import socket

import urllib3

from backline_cli.local import CannotRunError

HOST = "127.0.0.1"


def require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CannotRunError(
            f"Port {port} can't be used: {cause}. Choose another with --port."
        ) from None


def is_healthy(port: int) -> bool:
    try:
        # Unlike urllib, urllib3 ignores any proxy named in the environment.
        with urllib3.PoolManager(retries=False, timeout=10) as http:
            return http.request("GET", f"http://{HOST}:{port}/healthz").status == 200
    except urllib3.exceptions.HTTPError:
        return False
