"""Whose fault a failing mail is: the operator's, which stops deadlines, or its address's.

The error's text can't decide this, as "access denied" may apply to one address or to all. So it is
decided by whether other people's mail fails too, and the text only weights each failure. With no
other mail to compare, the cause is "in doubt", which holds only that match's deadline. Each such
verdict has a time limit, so that bad addresses can't stop a match for good.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from backline_matches.model.times import HOUR, MINUTE, Backoff
from backline_matches.notifications.rules.timing import LONG_DOUBT, SHORT_DOUBT
from backline_schemas.records.relay import About, Failure, Outage, OutageKind, RelayHealth, Suspect

BOUNCE_WAIT = MINUTE
"""How long a probe is given to bounce."""
BOUNCE_WINDOW = HOUR
"""A bounce is compared with all mail from this long before its own."""
MAX_SUSPECTS = 100
_COMPARED_MAILS = 40
"""On a busy server, only so many just before it. Their bounces must fit among the suspects."""

# An outage takes two people's failures that name the sender, three of unknown cause, or five that
# name their mailboxes.
_WEIGHTS: dict[About, int] = {"sender": 3, "unknown": 2, "mailbox": 1}
_OUTAGE_WEIGHT = 5
_OUTAGE_SHARE_OF_BOUNCES = 0.75
_TRANSIENT_SECONDS = 15
_JUST_BEFORE_SECONDS = MINUTE
_FEW_SUSPECTS = 3
_RETRIES_IN_DOUBT = Backoff((5, 10, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR))
_BOUNCE_RETRIES = Backoff((MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR))


@dataclass(frozen=True, slots=True)
class Judgement:
    fault: Literal["operator", "doubt", "address"]
    retry_in: float = 0
    """For this mail, unless its address is at fault."""
    pause: float = 0
    """For all mail."""
    failing_for: float = 0
    to_retry: tuple[tuple[str, float], ...] = ()
    """People who were blamed for what is now the operator's fault, and since when."""


def outage_at(health: RelayHealth, now: float) -> Outage | None:
    outage = health.outage
    return None if outage and outage.ends_at and outage.ends_at <= now else outage


def record_accepted(health: RelayHealth, person: str, began_at: float, now: float) -> None:
    """The relay took a mail. That says nothing about failures that came after it `began_at`."""
    health.refused.pop(person, None)
    for suspect in health.refused.values():
        suspect.others_got_through |= suspect.last_at <= began_at
    _forget_old(health, now)
    outage = health.outage = outage_at(health, now)
    if outage and outage.last_at <= began_at:
        if outage.kind == "bounces":
            outage.ends_at = outage.ends_at or now + BOUNCE_WAIT
        else:
            health.outage = None


def judge_relay_failure(health: RelayHealth, words: str, answered: bool, now: float) -> Judgement:
    """It failed before any recipient was named, which needs no more evidence."""
    down_for = _record_outage(health, "session" if answered else "unreachable", words, now)
    pause = _probe_delay(down_for) if answered else min(max(2, down_for / 4), 30)
    return Judgement("operator", pause=pause)


def judge_refusal(
    health: RelayHealth, person: str, failure: Failure, last_accepted_at: float, now: float
) -> Judgement:
    # New words are a new fault. Not so in a bounce, where the player could have chosen them.
    if (old := health.refused.get(person)) and old.failure.about == "mailbox" != failure.about:
        del health.refused[person]
    suspect = _record_failure(health, health.refused, person, failure, now)
    # A rolling limit lets some mail through, which says nothing against the rest.
    suspect.others_got_through &= not failure.over_limit
    age = now - suspect.first_at
    together = [
        s for s in health.refused.values() if not s.others_got_through and _is_recent(s, now)
    ]
    is_outage = _weight(together) >= _OUTAGE_WEIGHT
    # With the list of suspects full, bad addresses that fell off it would count as a new outage.
    if is_outage and not (suspect.others_got_through and len(health.refused) >= MAX_SUSPECTS):
        to_retry = _wrongly_blamed(health, "refusals", health.refused, now)
        words = max(reversed(together), key=lambda s: _WEIGHTS[s.failure.about]).failure.words
        delay = _probe_delay(_record_outage(health, "refusals", words, now))
        # This mail is retried later than the lane resumes, so that another is the next probe. A few
        # suspects may be only bad addresses, so the lane then pauses only briefly.
        retry_in = min(delay * len(together) / 2, 15 * MINUTE)
        pause = delay if len(together) > _FEW_SUSPECTS else 2
        return Judgement("operator", retry_in, pause, age, to_retry)
    if not is_outage and health.outage and health.outage.kind != "bounces":
        health.outage = None

    about_us = failure.about == "sender"
    worked_just_before = suspect.first_at - last_accepted_at < _JUST_BEFORE_SECONDS
    singled_out = suspect.others_got_through or (
        worked_just_before and len(together) == 1 and not about_us
    )
    suspect.blamed |= (
        failure.about == "mailbox"
        or (singled_out and age >= _TRANSIENT_SECONDS)
        or age >= (LONG_DOUBT if about_us else SHORT_DOUBT)
    )
    retry_in = _probe_delay(age) if about_us else _RETRIES_IN_DOUBT.delay_after(age)
    return Judgement("address" if suspect.blamed else "doubt", retry_in, failing_for=age)


def judge_bounce(
    health: RelayHealth, person: str, failure: Failure, mailed: Mapping[str, float], now: float
) -> Judgement:
    """`mailed` is when each person in the `BOUNCE_WINDOW` was last sent a mail."""
    suspect = _record_failure(health, health.bounced, person, failure, now)
    age, sent_at = now - suspect.first_at, mailed[person]
    near = sorted(mailed, key=lambda name: (mailed[name] > sent_at, abs(mailed[name] - sent_at)))
    mailed = {name: mailed[name] for name in (person, *near[:_COMPARED_MAILS])}
    together = {
        name: other
        for name, other in health.bounced.items()
        if name in mailed and mailed[name] <= other.last_at and _is_recent(other, now)
    }
    most = len(together) >= _OUTAGE_SHARE_OF_BOUNCES * len(mailed)
    outage = outage_at(health, now)
    goes_on = outage and outage.kind == "bounces" and failure.about != "mailbox"
    if (most and _weight(together.values()) >= _OUTAGE_WEIGHT) or (goes_on and person in together):
        to_retry = _wrongly_blamed(health, "bounces", together, now)
        down_for = _record_outage(health, "bounces", failure.words, now)
        # A bounce can come after its outage was thought over, which must not restart the back-off.
        bouncing_for = min(now - other.first_at for other in together.values())
        pause = min(max(10, down_for, bouncing_for), 15 * MINUTE)
        # Another mail is the next probe, in case this address bounces for reasons of its own.
        return Judgement("operator", pause + 1, pause, age, to_retry)

    several = sum(other.failure.about == "sender" for other in together.values()) > 1
    suspect.others_got_through |= not most
    doubt = SHORT_DOUBT if suspect.others_got_through and not several else LONG_DOUBT
    suspect.blamed |= failure.about != "sender" or age >= doubt
    fault: Literal["address", "doubt"] = "address" if suspect.blamed else "doubt"
    return Judgement(fault, _BOUNCE_RETRIES.delay_after(age), failing_for=age)


def _record_failure(
    health: RelayHealth, suspects: dict[str, Suspect], person: str, failure: Failure, now: float
) -> Suspect:
    _forget_old(health, now)
    suspect = suspects.pop(person, None) or Suspect(failure, now, now)
    suspect.failure, suspect.last_at = failure, now
    suspects[person] = suspect
    if len(suspects) > MAX_SUSPECTS:
        del suspects[_suspect_to_evict(suspects, now)]
    return suspect


def _suspect_to_evict(suspects: Mapping[str, Suspect], now: float) -> str:
    """It spares the oldest in doubt, whose time limit would otherwise never be reached.

    It also spares the newest, which are the evidence of an outage.
    """
    for name, suspect in islice(suspects.items(), len(suspects) // 2):
        if suspect.blamed or now - suspect.last_at > SHORT_DOUBT:
            return name
    return sorted(suspects, key=lambda name: suspects[name].first_at)[len(suspects) // 2]


def _forget_old(health: RelayHealth, now: float) -> None:
    for suspects in (health.refused, health.bounced):
        for person in [name for name, s in suspects.items() if now - s.last_at > LONG_DOUBT]:
            del suspects[person]


def _is_recent(suspect: Suspect, now: float) -> bool:
    return now - suspect.first_at < LONG_DOUBT


def _weight(suspects: Collection[Suspect]) -> int:
    return sum(_WEIGHTS[suspect.failure.about] for suspect in suspects)


def _wrongly_blamed(
    health: RelayHealth, kind: OutageKind, suspects: Mapping[str, Suspect], now: float
) -> tuple[tuple[str, float], ...]:
    """The people to mail again when an outage begins, each with when their mail began to fail."""
    if (outage := outage_at(health, now)) and outage.kind == kind:
        return ()
    return tuple(
        (person, suspect.first_at - BOUNCE_WINDOW)
        for person, suspect in suspects.items()
        if suspect.blamed and now - suspect.last_at < SHORT_DOUBT
    )


def _record_outage(health: RelayHealth, kind: OutageKind, words: str, now: float) -> float:
    """Returns how long mail has been failing, in this way or another, for the back-off.

    That is no more than its failures account for: time in which we tried nothing says nothing.
    """
    old = outage_at(health, now) or Outage(kind, words, now, now)
    health.outage = Outage(kind, words, old.since, now, failures=old.failures + 1)
    return min(now - old.since, 1 << min(old.failures, 20))


def _probe_delay(failing_for: float) -> float:
    """It doubles, as providers lock an account that keeps trying."""
    return min(max(2, failing_for), 5 * MINUTE)
