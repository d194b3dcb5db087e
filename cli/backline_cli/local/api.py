"""The few calls that `backline up` makes to the API it has started."""

import json
import socket
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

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
        call(port, "/healthz")
    except CannotRunError:
        return False
    return True


def call(port: int, path: str, body: Mapping[str, object] | None = None, key: str = "") -> Any:
    """GET, or POST if there is a body. Returns the reply's JSON, if it is JSON."""
    method = "GET" if body is None else "POST"
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"} if key else {}
    try:
        # Not urllib, which would send this through any proxy named in the environment.
        with closing(HTTPConnection(HOST, port, timeout=10)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
    except (OSError, HTTPException) as error:
        raise CannotRunError(f"{method} {path} failed: {error}") from None
    if response.status >= 300:
        raise CannotRunError(f"{method} {path} answered {response.status}: {text[:300]}")
    return json.loads(text) if "json" in response.getheader("Content-Type", "") else None
