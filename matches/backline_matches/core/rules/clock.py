"""Setting and moving a match's timers."""

from msgspec.structs import replace

from backline_matches.model.match import Match
from backline_matches.model.times import DAY, MINUTE, after_weekdays
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.rules.kinds import Topic
from backline_matches.notifications.rules.timing import LONG_DOUBT
from backline_schemas.records.match import Clock, MatchRecord
from backline_schemas.records.notifications import Notification

MAX_DEADLINE_SECONDS = 90 * DAY
_REMINDER_SHARE = 2 / 3
_NEGLIGIBLE_SECONDS = 1
"""A shorter wait for mail moves no deadline, so that readers don't see one change at every mail."""
_PLAN_INVITATION_DELAY = 15 * MINUTE

INVITATION_SECONDS = 7 * DAY


def start_turn_clock(match: Match) -> None:
    """Give the awaited players a whole turn, counted from the end of their vacations."""
    record, before, promised = match.record, match.record.clock, deadline_at_least(match)
    clock = _fresh(match, by_mail=any(match.seats[n].address for n in _holding_up(match)))
    clock.runs_from = _vacations_end_at(match)
    clock.deadline = later(record, clock.runs_from, record.turn_seconds)
    if clock.by_mail and not record.practice:
        clock.remind_at = later(record, clock.runs_from, record.turn_seconds * _REMINDER_SHARE)
    if any(seat.address for seat in match.seats) and not record.practice:
        clock.invite_plans_at = match.now + _PLAN_INVITATION_DELAY
    if promised:
        clock.started_at, clock.extended = before.started_at, before.extended
        if clock.extended and promised > clock.deadline:
            clock.deadline = promised
            clock.remind_at = clock.remind_at and max(clock.remind_at, before.remind_at or 0)
    if record.kept_extension:
        extend(record, record.kept_extension)
        clock.extended, record.kept_extension = True, 0
    _remind_before_stop(match)


def set_stop(match: Match, uptime: float | None) -> None:
    """Tell a season's table when its round runs out. It is the season that stops it."""
    match.record.stops_at = uptime
    _remind_before_stop(match)


def stop_time(match: Match) -> float | None:
    """When the season will stop the match, on the clock."""
    uptime = None if match.over else match.record.stops_at
    return None if uptime is None else uptime + match.downtime.mail.lost


def cut_short(match: Match, moment: float | None) -> float | None:
    """One of the match's timers as people are told it: no later than its season will stop it."""
    return moment and min(moment, stop_time(match) or moment)


def answer_by(match: Match) -> float | None:
    """The deadline to show."""
    return cut_short(match, deadline_at_least(match))


def _remind_before_stop(match: Match) -> None:
    clock, stop = match.record.clock, stop_time(match)
    if clock.remind_at and clock.deadline and stop and match.now < stop < clock.deadline:
        clock.remind_at = min(clock.remind_at, match.now + (stop - match.now) * _REMINDER_SHARE)


def keep_extension(match: Match) -> None:
    """Before a pause, save any time left beyond the whole turn that resuming gives."""
    record, deadline = match.record, deadline_at_least(match)
    if deadline and record.clock.extended:
        whole_turn = later(record, max(match.now, record.clock.runs_from), record.turn_seconds)
        most = MAX_DEADLINE_SECONDS - record.turn_seconds
        record.kept_extension = min(max(0, deadline - whole_turn), most)


def follow_vacations(match: Match) -> None:
    """Restart a running clock if the awaited players' vacations now end at another time."""
    before = match.record.clock
    if before.deadline is None or _vacations_end_at(match) == max(match.now, before.runs_from):
        return
    start_turn_clock(match)
    if (match.record.clock.deadline or 0) < before.deadline:
        outbox.notify_all(match, "deadline-nearer", tuple(match.waiting_for))


def start_expiry(match: Match, seconds: float) -> None:
    """Stop the turn's clock, and abandon the match if nothing changes in time."""
    clock = _fresh(match, by_mail=any(seat.address for seat in match.seats))
    clock.expires_at = match.now + seconds


def stop(match: Match) -> None:
    match.record.clock = Clock()


def extend(record: MatchRecord, seconds: float) -> None:
    clock = record.clock
    if clock.deadline is not None:
        clock.deadline = later(record, clock.deadline, seconds)
    if clock.remind_at is not None:
        clock.remind_at = later(record, clock.remind_at, seconds)
    if clock.expires_at is not None:
        clock.expires_at += seconds


def run_from(match: Match, start: float, invitation_seconds: float) -> None:
    """Count the time to answer from `start`, unless that would bring the deadline forward."""
    record, clock = match.record, match.record.clock
    if clock.expires_at and start + invitation_seconds > clock.expires_at + _NEGLIGIBLE_SECONDS:
        clock.expires_at = start + invitation_seconds
    promised, deadline = deadline_at_least(match), later(record, start, record.turn_seconds)
    if promised is None or deadline <= promised + _NEGLIGIBLE_SECONDS:
        return
    clock.deadline = deadline
    clock.remind_at = clock.remind_at and later(
        record, start, record.turn_seconds * _REMINDER_SHARE
    )
    _remind_before_stop(match)
    # An outage under way is part of this wait, and must not be given back again.
    clock.lost_seen = match.downtime.outages(clock.by_mail).total(match.now)


def allow_for_downtime(match: Match) -> None:
    clock = match.record.clock
    outages = match.downtime.outages(clock.by_mail)
    unseen = outages.lost - clock.lost_seen
    # The total falls when the server's clock is set back.
    if unseen > 0 or (outages.since is None and unseen < -MINUTE and clock.started_at):
        extend(match.record, unseen)
        clock.lost_seen = outages.lost
        for seat in match.seats:
            seat.seating.invited_until = (
                seat.seating.invited_until and seat.seating.invited_until + unseen
            )
        if unseen < 0:
            clock.started_at = min(clock.started_at, match.now)
            clock.runs_from = clock.runs_from and clock.runs_from + unseen
            clock.invite_plans_at = clock.invite_plans_at and clock.invite_plans_at + unseen


def deadline_at_least(match: Match) -> float | None:
    """The deadline if the current outage ended now. Sending a mail ends a mail outage."""
    clock = match.record.clock
    unseen = match.downtime.outages(clock.by_mail).total(match.now) - clock.lost_seen
    return (
        later(match.record, clock.deadline, unseen)
        if clock.deadline and unseen > 0
        else clock.deadline
    )


def next_timer(record: MatchRecord) -> float | None:
    clock = record.clock
    timers = [clock.deadline, clock.remind_at, clock.invite_plans_at, clock.expires_at]
    for seat in record.seats:
        if seat.standing == "invited" and not record.over:
            timers.append(seat.seating.invited_until)
            sent = seat.seating.invitation if seat.address and record.organiser else None
            timers.append(sent.late_at if sent and not sent.reported else None)
    return min((timer for timer in timers if timer is not None), default=None)


def later(record: MatchRecord, start: float, seconds: float) -> float:
    if record.skip_weekends and seconds > 0:
        return after_weekdays(start, seconds, record.time_zone)
    return start + seconds


def _vacations_end_at(match: Match) -> float:
    return max(match.now, *(match.seats[n].attendance.away_until for n in _holding_up(match)))


def _holding_up(match: Match) -> list[int]:
    """The seats that the clock runs for. A practice's bots wait only for its player."""
    return [0] if match.record.practice else match.waiting_for


def _fresh(match: Match, by_mail: bool) -> Clock:
    lost = match.downtime.outages(by_mail).total(match.now)
    match.record.clock = Clock(started_at=match.now, by_mail=by_mail, lost_seen=lost)
    return match.record.clock


# A player's time starts when the relay takes their question, not when we queue it. That can't stop
# a match for good. A question leaves the queue when it is sent, when its player wants no mail, or
# when its failure is put down to their address: see `diagnosis`. A player can forge bounces, so
# whatever they say, one question is queued again for a limited time only.


def waits_for_unsent_mail(match: Match) -> bool:
    return any(_unsent_question(match, number) for number in range(len(match.seats)))


def start_clock_at_sending(match: Match, number: int, serial: int, hold_seconds: float) -> None:
    """Call it when the relay accepts a seat's mail. That mail covers its reasons up to `serial`."""
    seat = match.seats[number]
    if seat.seating.invited_until and outbox.find_unsent(seat, "invitation"):
        seat.seating.invited_until = max(seat.seating.invited_until, match.now + INVITATION_SECONDS)
    question = _unsent_question(match, number)
    due = outbox.mail_due(match.record, seat, hold_seconds)
    if question is None or question.serial > serial or due is None:
        return
    # Until it was due, it waited by the player's own choice, such as their quiet hours.
    own_wait = max(0, due - question.at)
    run_from(match, match.now - own_wait, INVITATION_SECONDS)


def requeue_question(match: Match, number: int, delay: float = 0) -> None:
    """Queue a seat's question again, because its mail was lost by no fault of the player."""
    mail = match.seats[number].mail
    mail.failures, mail.unreachable = 0, False
    outbox.cancel_wait(match.seats[number])
    if (kind := _awaited(match, number)) is None:
        return
    if mail.first_lost is None or mail.first_lost[0] != match.record.turn:
        mail.first_lost = match.record.turn, match.now
    if match.now - mail.first_lost[1] < LONG_DOUBT:
        # One that looks unsent may have bounced before its sending was recorded. With a new
        # serial, that record doesn't clear it.
        unsent = _unsent_question(match, number)
        outbox.notify(match, number, kind)
        again = unsent or replace(mail.queued[-1], at=match.now + delay)
        mail.queued[-1] = replace(again, serial=mail.serial)


def _unsent_question(match: Match, number: int) -> Notification | None:
    seat = match.seats[number]
    kind = _awaited(match, number) if seat.mail.queued else None
    return outbox.find_unsent(seat, kind) if kind else None


def _awaited(match: Match, number: int) -> Topic | None:
    """The kind of mail that asks the seat for what the match is waiting for."""
    status, standing = match.record.status, match.seats[number].standing
    if status == "inviting" and standing == "invited":
        return "invitation"
    asked = status == "active" and standing == "playing" and number in match.waiting_for
    return "question" if asked else None
