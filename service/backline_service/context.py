"""What a request handler can reach."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from backline_matches.host import Host

_EXTENSION = "backline"
_OWN_NETWORKS = [
    ip_network(each)
    for each in ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7")
]


def attach(app: Flask, host: Host) -> None:
    app.extensions[_EXTENSION] = host


def host() -> Host:
    found: Host = current_app.extensions[_EXTENSION]
    return found


def client() -> str:
    """Whom a rate limit counts. One IPv6 subscriber has a whole /64 to send from."""
    address = forwarded_address() or _address(request.remote_addr or "")
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "")


def forwarded_address() -> IPv4Address | IPv6Address | None:
    """The visitor, as the outermost of our proxies saw them. They can forge earlier entries."""
    # Not as a list header, where a visitor's open quote would swallow the proxy's entry.
    entries = request.headers.get("X-Forwarded-For", "").split(",")
    proxies = _proxies()
    return _address(entries[-proxies].strip()) if 0 < proxies <= len(entries) else None


def _proxies() -> int:
    """Backline has no TLS, so https means a proxy. A peer from outside has gone round it."""
    settings = host().settings
    if settings.proxies is not None:
        return settings.proxies
    peer = _address(request.remote_addr or "")
    is_ours = peer is not None and any(peer in network for network in _OWN_NETWORKS)
    return int(is_ours and urlsplit(settings.base_url).scheme == "https")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, which the visitor chooses."""
    with suppress(ValueError):
        has_port = text.startswith("[") or text.count(":") == 1
        address = ip_address((urlsplit(f"//{text}").hostname or "") if has_port else text)
        return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return None
