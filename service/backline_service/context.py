"""What a request handler can reach."""

from ipaddress import IPv6Address, IPv6Network

from flask import Flask, current_app, request

from backline_matches.host import Host

_EXTENSION = "backline"


def attach(app: Flask, host: Host) -> None:
    app.extensions[_EXTENSION] = host


def host() -> Host:
    found: Host = current_app.extensions[_EXTENSION]
    return found


def client() -> str:
    """Whom a rate limit counts. One IPv6 subscriber has a whole /64 to send from."""
    given = request.remote_addr or ""
    try:
        address = IPv6Address(given)
    except ValueError:
        return given
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
