"""One POST to an untrusted server: to a checked address, within a time limit, with no redirects.

It uses `http.client` on a socket of our own, since a library's timeouts bound each read and not
the whole, and a library would look the name up again after we had checked it.
"""

import math
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from socket import SHUT_RDWR, SOCK_STREAM, create_connection, getaddrinfo, socket
from threading import Timer

from backline_matches.hooks.rules import Target, is_public, read_target
from backline_schemas.errors import Refusal

CALL_SECONDS: float = 15
"""The least that Standard Webhooks suggests, so that a stopping worker can see a call out."""


@dataclass(frozen=True, kw_only=True)
class Request:
    url: str
    headers: dict[str, str]
    body: bytes


@dataclass(frozen=True, slots=True)
class Failure:
    """`fault` is shown to the webhook's owner, so it repeats nothing that the receiver sent."""

    fault: str
    permanent: bool = False
    status: int | None = None
    retry_after: float | None = None
    """The seconds to wait, if the receiver asked for that."""


def post(call: Request, *, allow_private: bool) -> Failure | None:
    deadline = time.monotonic() + CALL_SECONDS
    try:
        target = read_target(call.url, allow_private=allow_private)
        addresses = _resolve(target.host, target.port)
    except Refusal as refusal:
        return Failure(refusal.detail, permanent=True)
    except (OSError, UnicodeError):
        return Failure("The host's name could not be looked up.")
    if not allow_private and not all(is_public(ip_address(address)) for address in addresses):
        return Failure("The host's name leads to an address that is not public.")
    try:
        status, retry_after = _exchange(call, target, addresses, deadline)
    except ssl.SSLCertVerificationError:
        return Failure("The receiver's certificate is not valid for its name, or not trusted.")
    except (OSError, HTTPException):
        if time.monotonic() >= deadline:
            return Failure(f"The receiver did not answer within {CALL_SECONDS} seconds.")
        return Failure("The connection failed.")
    if 200 <= status < 300:
        return None
    note = " Redirects are not followed." if 300 <= status < 400 else ""
    wait = _seconds(retry_after)
    return Failure(
        f"The receiver answered {status}.{note}", status == HTTPStatus.GONE, status, wait
    )


def _seconds(retry_after: str) -> float | None:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return seconds if math.isfinite(seconds := float(retry_after)) else None
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return None


def _resolve(host: str, port: int) -> list[str]:
    found = getaddrinfo(host, port, type=SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def _exchange(
    call: Request, target: Target, addresses: list[str], deadline: float
) -> tuple[int, str]:
    connection = HTTPConnection(target.host, target.port)
    connection.default_port = 443 if target.secure else 80
    with closing(connection):
        connection.sock = _connect(addresses, target.port, deadline)
        with _time_limit(connection.sock, deadline):
            if target.secure:
                connection.sock = _tls().wrap_socket(connection.sock, server_hostname=target.host)
            connection.request("POST", target.path, call.body, call.headers)
            with closing(connection.getresponse()) as response:
                return response.status, response.getheader("Retry-After", "")


def _connect(addresses: list[str], port: int, deadline: float) -> socket:
    for tried, address in enumerate(addresses):
        # Each gets a share of the time, so that a dead IPv6 address leaves some for IPv4.
        share = (deadline - time.monotonic()) / min(2, len(addresses) - tried)
        if share > 0:
            with suppress(OSError):
                connected = create_connection((address, port), timeout=share)
                connected.settimeout(CALL_SECONDS)
                return connected
    raise ConnectionError


@contextmanager
def _time_limit(connected: socket, deadline: float) -> Iterator[None]:
    """End the connection at the time limit, however slowly the receiver answers."""
    # A duplicate, because TLS takes the original over.
    with connected.dup() as handle:

        def shut_down() -> None:
            with suppress(OSError):
                handle.shutdown(SHUT_RDWR)

        timer = Timer(deadline - time.monotonic(), shut_down)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
