"""Which webhook calls are due, and which URLs may be called.

Calls are not queued. They follow from comparing the match's record with what has been delivered.
Only public facts are compared, so neither a call nor its timing reveals another seat's secrets.
"""

import base64
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, TypeAlias

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from backline_matches.auth.tokens import Keyring
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR, MINUTE, Backoff
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import Webhook

Topic: TypeAlias = Literal["turn.resolved", "turn.yours", "match.finished"]

RETRY_SECONDS = (
    5,
    30,
    2 * MINUTE,
    10 * MINUTE,
    30 * MINUTE,
    *(n * HOUR for n in (1, 2, 4, 8, 12, 24)),
)
_RETRIES = Backoff(RETRY_SECONDS, max_retries=len(RETRY_SECONDS))

_PORTS = {"https": 443, "http": 80}
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Some releases of Python take parts of these for global. The last two tunnel to any IPv4 address.
_SPECIAL = [ip_network(net) for net in ("192.0.0.0/24", "2001::/23", "2002::/16")]


@dataclass(frozen=True, slots=True)
class WebhookId:
    """Setting a new URL makes a new id."""

    match_id: str
    seat: int
    generation: int
    key: int
    revision: int

    @property
    def item(self) -> str:
        return f"{self.match_id}:{self.seat}:{self.generation}:{self.key}:{self.revision}"


@dataclass(frozen=True, slots=True)
class KeyWebhookId:
    """As `WebhookId`, for the webhook of an API key."""

    key_id: str
    revision: int

    @property
    def item(self) -> str:
        return f"api-key:{self.key_id}:{self.revision}"


@dataclass(frozen=True, slots=True)
class Target:
    """`host` and `path` are in ASCII, and the path includes the query."""

    secure: bool
    host: str
    port: int
    path: str


def webhook_id(match: Match, number: int, key: int) -> WebhookId:
    seat = match.seats[number]
    return WebhookId(match.id, number, seat.auth.generation, key, seat.auth.webhooks[key].revision)


def webhook_ids(match: Match) -> list[WebhookId]:
    return [
        webhook_id(match, n, key)
        for n, seat in enumerate(match.seats)
        for key in seat.auth.webhooks
    ]


def read_item(item: str) -> WebhookId:
    match_id, *numbers = item.split(":")
    return WebhookId(match_id, *map(int, numbers))


def find_webhook(match: Match, hook_id: WebhookId) -> Webhook | None:
    hook = match.seats[hook_id.seat].auth.webhooks.get(hook_id.key)
    return hook if hook and webhook_id(match, hook_id.seat, hook_id.key) == hook_id else None


def set_url(match: Match, number: int, key: int, url: str | None, revision: int) -> None:
    """Set a checked URL, to be called from the present turn on. None removes the webhook."""
    hooks = match.seats[number].auth.webhooks
    if key not in match.seats[number].auth.keys:
        raise Refusal("forbidden", "An API key has one webhook for all matches: /v1/me/webhook.")
    if url is None:
        hooks.pop(key, None)
    elif match.seats[number].standing == "declined":
        raise Refusal("wrong-standing", "You have declined this match.")
    else:
        hooks[key] = Webhook(url, revision, resolved_turn=max(0, match.record.turn - 1))


def next_topic(match: Match, number: int, hook: Webhook) -> Topic | None:
    """The next call to make, if any."""
    record = match.record
    if hook.switched_off:
        return None
    if record.turn - 1 > hook.resolved_turn:
        return "turn.resolved"
    if record.status == "active" and record.turn > hook.asked_turn and number in match.waiting_for:
        return "turn.yours"
    return "match.finished" if match.over and not hook.ended else None


def mark_delivered(hook: Webhook, topic: Topic, turn: int) -> None:
    """`turn` is the turn that was open when the call was written."""
    if topic == "turn.resolved":
        hook.resolved_turn = max(hook.resolved_turn, turn - 1)
    elif topic == "turn.yours":
        hook.asked_turn = max(hook.asked_turn, turn)
    else:
        hook.ended = True
    clear_failures(hook)


def clear_failures(hook: Webhook) -> None:
    hook.failures, hook.not_before, hook.last_fault = 0, 0, None


def mark_failed(
    hook: Webhook, fault: str, now: float, retry_after: float | None, *, permanent: bool
) -> None:
    if permanent or _RETRIES.exhausted(hook.failures):
        hook.switched_off = True
    else:
        hook.not_before = now + _RETRIES.delay(hook.failures, retry_after)
    hook.failures += 1
    hook.last_fault = fault


def due_at(match: Match, hook_id: WebhookId) -> float | None:
    hook = find_webhook(match, hook_id)
    return (
        max(match.now, hook.not_before) if hook and next_topic(match, hook_id.seat, hook) else None
    )


def read_target(url: str, *, allow_private: bool) -> Target:
    """Check the URL without a DNS look-up. The host's IP addresses are checked at each call."""
    try:
        parts = parse_url(url.strip())
    except LocationParseError:
        raise _refusal("This is not a URL with a valid host and port.") from None
    if parts.scheme != "https" and not (allow_private and parts.scheme == "http"):
        raise _refusal("The URL must start with https://")
    host = (parts.host or "").strip("[]")
    if not (host and host.isascii() and host.isprintable()) or " " in host or parts.port == 0:
        raise _refusal("This is not a URL with a valid host and port.")
    if parts.auth:
        raise _refusal("The URL can't hold a user name or password. Check the signature instead.")
    if not allow_private and _is_private_name(host):
        raise _refusal("This server calls only public addresses.")
    port = parts.port or _PORTS[parts.scheme]
    return Target(parts.scheme == "https", host, port, parts.request_uri)


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        address = IPv4Address(address.packed[-4:])
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def _is_private_name(host: str) -> bool:
    try:
        return not is_public(ip_address(host))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _refusal(detail: str) -> Refusal:
    return Refusal("invalid", detail, field="url")


def webhook_secrets(keyring: Keyring, hook_id: WebhookId | KeyWebhookId) -> list[str]:
    """One from each of the server's secrets, the current one first. Calls are signed with all."""
    derived = keyring.derive(f"webhook/{hook_id.item}")
    return [f"whsec_{base64.b64encode(secret).decode()}" for secret in derived]
