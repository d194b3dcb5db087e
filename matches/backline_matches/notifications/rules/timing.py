"""Whether a due mail is sent, held or dropped, by the person's mail settings.

So that settings never cost a turn, a mail is held back only if the wait leaves at least half
of the time until its deadline. Otherwise it goes at once.
"""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from backline_matches.model.match import Match
from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications.rules.kinds import Kind
from backline_matches.notifications.rules.outbox import queued_kinds
from backline_schemas.records.people import Person

MAX_BOUNCES = 3
BOUNCE_MEMORY = 30 * DAY
BOUNCE_TRIAL_GAP = 7 * DAY
BOUNCE_GAP = 6 * HOUR
"""Bounces closer than this count as one, as they usually have one cause."""

SHORT_DOUBT = DAY
LONG_DOUBT = 7 * DAY


@dataclass(frozen=True, slots=True)
class Verdict:
    """`skip` drops a mail that isn't wanted; `stop` one to a player who gets none at all."""

    action: Literal["send", "skip", "stop", "wait", "digest"]
    until: float = 0


def judge_seat_mail(person: Person, match: Match, number: int, zone: str) -> Verdict:
    seat = match.seats[number]
    kinds = queued_kinds(seat)
    settings = {kind.setting for kind in kinds}
    if None in settings and not person.complained:
        return Verdict("send")
    if gets_no_mail(person) or (seat.standing == "invited" and person.refuses_invitations):
        return Verdict("skip" if seat.standing == "invited" else "stop")
    if not person.summaries and settings <= {"summaries"}:
        return Verdict("skip")

    latest = _hold_limit(match, number)
    # The first mail carries the match's commitment, and the last its seal.
    stands_alone = (
        not seat.mail.sent_at or seat.mail.failures or not all(k.in_digest for k in kinds)
    )
    if person.digest_hour is not None and not stands_alone:
        digest_at = next_hour(match.now, person.digest_hour, zone)
        if digest_at <= latest:
            return Verdict("digest", digest_at)
    morning = quiet_until(person, match.now, zone)
    return Verdict("wait", morning) if match.now < morning <= latest else Verdict("send")


def judge_note(person: Person, kind: Kind, now: float) -> Verdict:
    if person.complained or (gets_no_mail(person) and kind.setting):
        return Verdict("skip")
    if kind.setting == "invitations" and person.refuses_invitations:
        return Verdict("skip")
    morning = quiet_until(person, now, person.time_zone or "UTC")
    return Verdict("wait", morning) if now < morning and kind.setting else Verdict("send")


def gets_no_mail(person: Person) -> bool:
    return why_no_mail(person) is not None


def why_no_mail(person: Person) -> str | None:
    if person.complained:
        return "they reported a mail as spam"
    if person.unsubscribed:
        return "they unsubscribed"
    return "their mail kept bouncing" if len(person.bounces) >= MAX_BOUNCES else None


def score_bounce(person: Person, at: float) -> None:
    if len(person.bounces) >= MAX_BOUNCES:
        return
    recent = tuple(earlier for earlier in person.bounces if at - earlier < BOUNCE_MEMORY)
    person.bounces = recent if recent and at - recent[-1] < BOUNCE_GAP else (*recent, at)


def drop_bounces(person: Person, since: float = 0) -> None:
    person.bounces = tuple(at for at in person.bounces if at < since)


def should_retry_bouncing(person: Person, now: float) -> bool:
    """Whether mail that bounces turned off should be tried again. The fault may have been ours."""
    return len(person.bounces) >= MAX_BOUNCES and now - person.bounces[-1] >= BOUNCE_TRIAL_GAP


def quiet_until(person: Person, now: float, zone: str) -> float:
    """The end of the quiet hours under way, or else now."""
    if person.quiet_hours is None:
        return now
    start, end = person.quiet_hours
    hour = datetime.fromtimestamp(now, ZoneInfo(zone)).hour
    return next_hour(now, end, zone) if (hour - start) % 24 < (end - start) % 24 else now


def next_hour(now: float, hour: int, zone: str) -> float:
    """When the local clock next shows that hour, after now."""
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    moments = (
        datetime.combine(today + timedelta(days), time(hour), ZoneInfo(zone)).timestamp()
        for days in range(3)
    )
    return next(moment for moment in moments if moment > now)


def _hold_limit(match: Match, number: int) -> float:
    """Until when the seat's mail may be held."""
    seat, clock = match.seats[number], match.record.clock
    pressing = number in match.waiting_for or seat.standing == "invited"
    deadline = clock.deadline or clock.expires_at
    if not pressing or deadline is None:
        return float("inf")
    if (stops_at := match.record.stops_at) is not None:
        deadline = min(deadline, stops_at + match.downtime.mail.lost)
    return (seat.mail.queued[0].at + deadline) / 2
