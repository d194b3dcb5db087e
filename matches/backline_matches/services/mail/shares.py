"""The shares of the provider's rate for mail that strangers can cause, which spare turn mail.

A share is held twice. Sending keeps to it, so mail past it waits while other mail goes on. A
request is counted when it is made, so that its maker can be refused and not left waiting.
"""

import math
from urllib.parse import urlsplit

from backline_matches.domain.calendar import DAY, MINUTE
from backline_matches.domain.mail.mail_priority import Share
from backline_matches.host import Host
from backline_matches.store import relay
from backline_schemas.errors import Refusal
from backline_schemas.events import span

_PARTS = 4
"""Each of the two shares is a quarter, so half is always left for other mail."""
_PATIENCE = 10 * MINUTE
"""The longest that a requested link should wait: a sign-in link lasts half an hour."""
_FIRST_EACH_MINUTE = 5
_USUAL_RATES = {"smtp.gmail.com": ((500, DAY),)}
"""To share out when none is set. Most providers' limits depend on a plan that we can't see."""


def reserve_link(host: Host) -> None:
    """Call it after every other check, just before queueing a mail that someone has asked for."""
    if not (rates := _rates(host)):
        return
    redis, now = host.redis, host.now()
    wait = max(
        relay.wait_for_rate(redis, now, host.settings.smtp_rate),
        relay.take_share(redis, "requested", now, rates, 0),
    )
    if wait <= _PATIENCE:
        wait = relay.take_share(redis, "requested-queued", now, _rates(host, _PATIENCE), 1)
    if wait:
        raise _refusal(
            "This server has sent as many links as its mail provider allows for now, so no mail "
            "was sent. The links that you already have are not affected.",
            wait,
        )


def may_go_first(host: Host) -> bool:
    """Someone is waiting for a confirmation, so a few pass a backlog of questions."""
    return not relay.take_share(host.redis, "first", host.now(), [(_FIRST_EACH_MINUTE, MINUTE)], 1)


def reserve_invitations(host: Host, count: int) -> None:
    """Likewise. An invitation can wait for up to a day."""
    if not (rates := _rates(host, DAY)):
        return
    most = min(allowed for allowed, _ in rates)
    limit = f"This server's mail provider leaves room for {most} invitations a day"
    if count > most:
        detail = f"{limit}, so none was sent. Invite fewer at once, or share a link to join."
        raise Refusal("rate-limited", detail, retry_after=DAY)
    if wait := relay.take_share(host.redis, "invitations-queued", host.now(), rates, count):
        raise _refusal(f"{limit}, and too few are left, so none was sent.", wait)


def take(host: Host, share: Share) -> float:
    """For a mail about to be sent: 0 if it may go, or the seconds for which it must wait."""
    rates = _rates(host)
    return relay.take_share(host.redis, share, host.now(), rates, 1) if rates else 0


def give_back(host: Host, share: Share) -> None:
    relay.give_back_share(host.redis, share)


def _rates(host: Host, at_least: int = 0) -> relay.Rates:
    """One share of each rate, over `at_least` so many seconds.

    A rate by the second is not shared out: turn mail goes first, and so waits a second at most.
    """
    settings = host.settings
    rates = settings.smtp_rate or _USUAL_RATES.get(urlsplit(settings.smtp_url).hostname or "", ())
    return [
        (max(1, count // _PARTS) * max(1, at_least // seconds), max(seconds, at_least))
        for count, seconds in rates
        if seconds >= MINUTE
    ]


def _refusal(cause: str, wait: float) -> Refusal:
    seconds = math.ceil(wait)
    return Refusal("rate-limited", f"{cause} Try again in {span(seconds)}.", retry_after=seconds)
