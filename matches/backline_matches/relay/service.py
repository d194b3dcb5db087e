"""Acting on a mail failure: stopping clocks, pacing the mail lane, and undoing wrong blame."""

import math
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from backline_matches.core import service as core
from backline_matches.core.rules import clock
from backline_matches.host import Host
from backline_matches.model import addresses
from backline_matches.model.times import DAY, MINUTE
from backline_matches.notifications.rules import timing
from backline_matches.notifications.rules.kinds import Share
from backline_matches.relay import rules, store
from backline_matches.relay.rules import Judgement
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.events import span
from backline_schemas.records.relay import Failure, RelayHealth

_PROBE_SECONDS = 4
"""How long other mail waits for a probe that has no result yet, as when its worker has died."""
_SLACK_SECONDS = 120
"""Clocks go on again this long after a probe was due, in case no mail was left to try."""
_SOON_SECONDS = 15

_PARTS = 4
"""Each of the two shares is a quarter, so half is always left for other mail."""
_PATIENCE = 10 * MINUTE
"""The longest that a requested link should wait: a sign-in link lasts half an hour."""
_FIRST_EACH_MINUTE = 5
_USUAL_RATES = {"smtp.gmail.com": ((500, DAY),)}
"""To share out when none is set. Most providers' limits depend on a plan that we can't see."""


def admit(host: Host) -> bool:
    """Whether a mail may be sent now. In an outage, that lets one through as the probe."""
    now, rates = host.now(), host.settings.smtp_rate
    probing = rules.outage_at(store.read_health(host.redis), now) is not None
    if not (probing or rates):
        return True
    return store.admit(host.redis, now, rates, _PROBE_SECONDS if probing else 0)


def record_accepted(host: Host, address: str, began_at: float) -> None:
    now, person = host.now(), addresses.person_id(address)
    store.record_mailed(host.redis, person, began_at)

    def apply(health: RelayHealth, tx: Transaction) -> tuple[RelayHealth, float | None]:
        was_down, in_doubt = (
            health.outage,
            any(not s.others_got_through for s in health.refused.values()),
        )
        rules.record_accepted(health, person, began_at, now)
        if health.outage and health.outage.ends_at:
            store.pause(tx, health.outage.ends_at)
        elif was_down and not health.outage:
            store.pause(tx, now)
            return health, now
        return health, now + _SOON_SECONDS if in_doubt else None

    health, retry_by = store.change_health(host.redis, host.writer, now, apply)
    if retry_by:
        store.unpark(host.redis, retry_by)
    if health.outage is None:
        host.heartbeats.relay_worked()
    elif health.outage.ends_at:
        host.heartbeats.relay_failed(now, health.outage.ends_at - now)


def record_relay_failure(host: Host, words: str, *, answered: bool) -> Judgement:
    return _judge(host, lambda health, now: rules.judge_relay_failure(health, words, answered, now))


def record_refusal(host: Host, address: str, failure: Failure) -> Judgement:
    if _proves_nothing(host, address, failure):
        return Judgement("address")
    person, last = addresses.person_id(address), store.last_mailed_at(host.redis)
    return _judge(host, lambda health, now: rules.judge_refusal(health, person, failure, last, now))


def record_bounce(host: Host, address: str, failure: Failure) -> Judgement:
    if _proves_nothing(host, address, failure):
        return Judgement("address")
    person = addresses.person_id(address)
    sent_at = store.mailed_at(host.redis, person) or host.now()
    mailed = {
        person: sent_at,
        **store.mailed_since(host.redis, sent_at - rules.BOUNCE_WINDOW),
    }
    played_at = 0 if failure.about == "mailbox" else _last_played_at(host, address)

    def weigh(health: RelayHealth, now: float) -> Judgement:
        # Doubt has a time limit so that no match stalls. Play has gone on, so it starts afresh.
        if person in health.bounced and health.bounced[person].first_at < played_at:
            del health.bounced[person]
        return rules.judge_bounce(health, person, failure, mailed, now)

    return _judge(host, weigh)


def forget_address(host: Host, address: str) -> None:
    """Drop the evidence about an address."""
    person = addresses.person_id(address)

    def apply(health: RelayHealth, tx: Transaction) -> None:
        health.refused.pop(person, None)
        health.bounced.pop(person, None)
        store.forget_mailed(tx, person)

    store.change_health(host.redis, host.writer, host.now(), apply)


def forget_match(host: Host, match_id: str) -> None:
    """Drop the evidence from a match's mail."""

    def apply(health: RelayHealth, tx: Transaction) -> None:
        for suspects in (health.refused, health.bounced):
            for person in [p for p, s in suspects.items() if s.failure.mail.startswith(match_id)]:
                del suspects[person]

    store.change_health(host.redis, host.writer, host.now(), apply)


def probe_now(host: Host) -> None:
    """Cut a back-off short, as the operator may have mended the fault."""
    store.resume(host.redis, host.now())


def _proves_nothing(host: Host, address: str, failure: Failure) -> bool:
    """Anyone can type addresses that don't exist, so only a player's mailbox is evidence."""
    return failure.about == "mailbox" and not core.seats_in_play(host, address)


def _last_played_at(host: Host, address: str) -> float:
    """In every match that waits for the person or, if none does, in any."""
    seats = core.seats_in_play(host, address)
    awaited = [match.seats[n].play.moved_at for match, n in seats if n in match.waiting_for]
    return min(
        awaited, default=max((match.seats[n].play.moved_at for match, n in seats), default=0)
    )


def _judge(host: Host, weigh: Callable[[RelayHealth, float], Judgement]) -> Judgement:
    now = host.now()

    def apply(health: RelayHealth, tx: Transaction) -> tuple[Judgement, bool]:
        was_down = health.outage is not None
        judgement = weigh(health, now)
        ended = was_down and health.outage is None
        if judgement.pause or ended:
            store.pause(tx, now + judgement.pause)
        return judgement, ended

    judgement, ended = store.change_health(host.redis, host.writer, now, apply)
    if judgement.fault == "operator":
        host.heartbeats.relay_failed(now, max(judgement.pause, judgement.retry_in) + _SLACK_SECONDS)
    elif ended:
        host.heartbeats.relay_worked()
    for person_id, since in judgement.to_retry:
        if person := host.people.find(person_id):
            host.people.change(person.address, partial(timing.drop_bounces, since=since))
            core.change_seats(host, person.address, clock.requeue_question)
    return judgement


# Mail that strangers can cause gets only a share of the provider's rate, so that turn mail always
# has room. A share is checked twice: when a mail is requested, so that the requester can be refused
# at once, and when it is sent, so that mail over the share waits while other mail goes on.


def reserve_link(host: Host) -> None:
    """Call it after every other check, just before queueing a mail that someone has asked for."""
    if not (rates := _rates(host)):
        return
    redis, now = host.redis, host.now()
    wait = max(
        store.wait_for_rate(redis, now, host.settings.smtp_rate),
        store.take_share(redis, "requested", now, rates, 0),
    )
    if wait <= _PATIENCE:
        wait = store.take_share(redis, "requested-queued", now, _rates(host, _PATIENCE), 1)
    if wait:
        raise _refusal(
            "This server has sent as many links as its mail provider allows for now, so no mail "
            "was sent. The links that you already have are not affected.",
            wait,
        )


def may_go_first(host: Host) -> bool:
    """A few sign-in links each minute go ahead of queued questions, as people wait for them."""
    return not store.take_share(host.redis, "first", host.now(), [(_FIRST_EACH_MINUTE, MINUTE)], 1)


def reserve_invitations(host: Host, count: int) -> None:
    """Call it just before queueing invitations. One can wait for up to a day."""
    if not (rates := _rates(host, DAY)):
        return
    most = min(allowed for allowed, _ in rates)
    limit = f"This server's mail provider leaves room for {most} invitations a day"
    if count > most:
        detail = f"{limit}, so none was sent. Invite fewer at once, or share a link to join."
        raise Refusal("rate-limited", detail, retry_after=DAY)
    if wait := store.take_share(host.redis, "invitations-queued", host.now(), rates, count):
        raise _refusal(f"{limit}, and too few are left, so none was sent.", wait)


def take_share(host: Host, share: Share) -> float:
    """For a mail about to be sent: 0 if it may go, or the seconds for which it must wait."""
    rates = _rates(host)
    return store.take_share(host.redis, share, host.now(), rates, 1) if rates else 0


def return_share(host: Host, share: Share) -> None:
    store.return_share(host.redis, share)


def _rates(host: Host, at_least: int = 0) -> store.Rates:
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
