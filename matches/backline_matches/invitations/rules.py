"""Invitations to a match or a season: their words, and those that go unanswered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from backline_games.game import Game
from backline_matches.model.times import DAY, HOUR
from backline_schemas.errors import Refusal
from backline_schemas.events import span
from backline_schemas.records.invitations import ANSWER_WAIT_SECONDS, Invitation
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.notifications import Action
from backline_schemas.records.season import SeasonRecord

_USUAL_WAIT = 6 * HOUR
"""About how long a table waits for people who read mail three times a day."""


@dataclass(frozen=True, slots=True)
class Invitee:
    number: int
    name: str
    address: str
    invitation: Invitation


def inviter(record: MatchRecord | SeasonRecord) -> str | None:
    """The organiser's address, if they proved it and were told that invitations show it."""
    return record.organiser if record.organiser_invites else None


def inviter_name(record: MatchRecord | SeasonRecord) -> str:
    return inviter(record) or "An organiser on this server"


def invitation_heading(to_what: str, invitation: Invitation | None) -> str:
    is_repeat = invitation and invitation.repeated
    return f"{'Reminder: your' if is_repeat else 'An'} invitation {to_what}"


def with_sender(subject: str, record: MatchRecord | SeasonRecord) -> str:
    return f"{subject}, from {sender}" if (sender := inviter(record)) else subject


def usual_length(
    game: Game[Any, Any, Any], options: Mapping[str, str | int], turn_seconds: int
) -> str | None:
    """`between 6 days and 5 weeks`. Turns shorter than the usual wait shorten it."""
    defaults = {option.name: option.default for option in game.options}
    if (days := game.usual_days({**defaults, **options})) is None:
        return None
    least, most = (_roughly(each * DAY * min(1, turn_seconds / _USUAL_WAIT)) for each in days)
    return f"about {most}" if least == most else f"between {least} and {most}"


def no_more_mail(invitation: Invitation | None) -> str:
    more = "no more mail" if invitation and invitation.repeated else "at most one reminder"
    return f"Unless you accept, you will get {more} about it."


def answer_buttons(what: str, link: str, *, preselect: bool) -> tuple[Action, ...]:
    """With `preselect`, each button's page opens with that answer ticked."""
    if not preselect:
        return (Action(f"See the {what}, and answer", link),)
    accept = Action(f"See the {what}, and accept", f"{link}?choice=accept")
    return accept, Action("No, thank you", f"{link}?choice=decline")


def _roughly(seconds: float) -> str:
    for unit, length in (("months", 30 * DAY), ("weeks", 7 * DAY)):
        if seconds >= 2 * length:
            return f"{round(seconds / length)} {unit}"
    step = DAY if seconds >= DAY else HOUR if seconds >= HOUR else 1
    return span(round(seconds / step) * step)


def invitees(record: MatchRecord | SeasonRecord) -> list[Invitee]:
    """The people who have not answered and can still accept."""
    if isinstance(record, MatchRecord):
        return [
            Invitee(number, seat.name, seat.address, seat.seating.invitation)
            for number, seat in enumerate(record.seats)
            if seat.standing == "invited"
            and seat.address
            and seat.seating.invitation
            and not record.over
        ]
    in_time = record.ended_at is None and len(record.rounds) < record.round_count
    return [
        Invitee(number, member.name, member.address, member.invitation)
        for number, member in enumerate(record.members)
        if member.status == "invited" and member.address and member.invitation and in_time
    ]


def report_at(record: MatchRecord | SeasonRecord) -> float | None:
    times = (each.invitation.late_at for each in invitees(record) if not each.invitation.reported)
    return min(times, default=None) if record.organiser else None


def report_unanswered(record: MatchRecord | SeasonRecord, now: float) -> list[int]:
    """Whom to report to the organiser now. Each invitation is reported once."""
    late = [
        e for e in invitees(record) if e.invitation.late_at <= now and not e.invitation.reported
    ]
    for each in late:
        each.invitation.reported = True
    return [each.number for each in late]


def repeatable(record: MatchRecord | SeasonRecord, now: float) -> list[Invitee]:
    return [
        e for e in invitees(record) if e.invitation.late_at <= now and not e.invitation.repeated
    ]


def repeat_invitations(record: MatchRecord | SeasonRecord, now: float) -> list[Invitee]:
    """Mark the late invitations as repeated, and return them. Each is repeated only once."""
    late, waiting = repeatable(record, now), invitees(record)
    if not waiting:
        raise Refusal("wrong-standing", "No invitation is waiting for an answer.")
    if not (late or any(each.invitation.repeated for each in waiting)):
        detail = (
            f"An invitation can be sent again after {span(ANSWER_WAIT_SECONDS)} with no answer."
        )
        raise Refusal("wrong-standing", detail)
    for each in late:
        each.invitation.reported = each.invitation.repeated = True
    return late
