"""Queueing notifications for a match's seats and organiser, and the order in which mail goes.

A mail is written at the moment of sending, from the match as it then stands. So a seat's
notifications that coincide are one mail, and a backlog never holds a stale turn.
"""

import re
from collections.abc import Iterable
from typing import Any

from backline_games.game import EVERYONE, Audience, hears
from backline_matches.model.match import Match
from backline_matches.notifications.rules.kinds import (
    KINDS,
    QUESTION,
    SHARE_PRIORITIES,
    Kind,
    Share,
    Topic,
    kind_of,
)
from backline_schemas.records.invitations import Invitation
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.notifications import Notification, PlayerRef
from backline_schemas.records.seat import Seat

ASKING: tuple[Topic, ...] = ("question", "reminder")
_MAX_QUEUED = 12
_JUST_MOVED_SECONDS = 60
_SEARCH_WAIT_SECONDS = 60


def notify(
    match: Match,
    number: int,
    kind: str,
    *about: int,
    in_reply_to: str | None = None,
    **params: object,
) -> None:
    """Queue one of `KINDS` for a seat, if it gets that kind. It names the seats `about`."""
    seat, policy = match.seats[number], KINDS[kind]
    if seat.address is None or (policy.statuses and seat.standing not in policy.statuses):
        return
    if policy.topic == "invitation":
        seat.seating.invitation = seat.seating.invitation or Invitation(match.now)
    if policy.only_latest:
        drop_topics(seat, policy.topic)
    held = policy.waits_for_page and _is_on_the_page(seat, match.now)
    seat.mail.serial += 1
    players = _players(match, about)
    new = Notification(kind, match.now, params, players, in_reply_to, seat.mail.serial, held)
    old, recent = seat.mail.queued[: 1 - _MAX_QUEUED], seat.mail.queued[1 - _MAX_QUEUED :]
    # An unsent question holds the deadline, so it is never crowded out.
    seat.mail.queued = [*(each for each in old if kind_of(each).topic == "question"), *recent, new]
    cancel_wait(seat)


def notify_all(match: Match, kind: str, seats: Audience = EVERYONE, **params: Any) -> None:
    for number in range(len(match.seats)):
        if hears(seats, number):
            notify(match, number, kind, **params)


def notify_organiser(match: Match, kind: str, *about: int, **params: object) -> None:
    """It is queued as a note when the match is stored."""
    match.organiser_mail.append(Notification(kind, match.now, params, _players(match, about)))


def _players(match: Match, numbers: Iterable[int]) -> tuple[PlayerRef, ...]:
    return tuple((number, len(match.seats[number].seating.predecessors)) for number in numbers)


def cancel_wait(seat: Seat) -> None:
    """Cancel a wait for quiet hours or a digest, so that the mail's timing is decided again."""
    if not seat.mail.failures:
        seat.mail.not_before = 0


def queued_kinds(seat: Seat) -> list[Kind]:
    return [kind_of(each) for each in seat.mail.queued]


def find_unsent(seat: Seat, topic: Topic) -> Notification | None:
    """None if the seat's mail has failed by the fault of its address."""
    queued = () if seat.mail.failures else seat.mail.queued
    return next((each for each in queued if kind_of(each).topic == topic), None)


def drop_topics(seat: Seat, *topics: Topic) -> None:
    seat.mail.queued = [each for each in seat.mail.queued if kind_of(each).topic not in topics]


def drop_talk(seat: Seat, speaker: int, line: str | None = None) -> None:
    """Drop the unsent mail that passes on that seat's line, or with None any of its lines."""
    seat.mail.queued = [
        each
        for each in seat.mail.queued
        if not ("line" in each.params and each.players[0][0] == speaker)
        or line not in (None, each.params["line"])
    ]


def clear_through(seat: Seat, serial: int) -> None:
    """Drop the notifications up to `serial`. Any added while the mail was being sent stay."""
    mail = seat.mail
    mail.queued = [each for each in mail.queued if each.serial > serial]
    mail.not_before = mail.failures = 0


def mark_sent(seat: Seat, serial: int, events: int, now: float) -> None:
    clear_through(seat, serial)
    mail = seat.mail
    mail.sent_events = max(mail.sent_events, events)
    # So that the first mail after accepting counts as the first, and shows the commitment.
    if seat.standing != "invited":
        mail.sent_at = now
    mail.unreachable = False


def mark_unreachable(match: Match, number: int, kind: str) -> None:
    """Tell the organiser, once until a mail gets through again."""
    seat = match.seats[number]
    if not seat.mail.unreachable and not match.over:
        notify_organiser(match, kind, number)
    seat.mail.unreachable = True


def mail_due(record: MatchRecord, seat: Seat, hold_seconds: float) -> float | None:
    queued, hold = seat.mail.queued, min(hold_seconds, record.turn_seconds / 10)
    # While a turn is about to resolve, waiting lets the same mail carry the next question.
    if record.resolving:
        # Searching bots can play on for long, and only the game's own news can wait for that.
        pressing = (each for each in queued if not kind_of(each).waits_for_page)
        times = [each.at + _SEARCH_WAIT_SECONDS for each in pressing if record.searching]
    else:
        times = [each.at + (hold if each.held else 0) for each in queued]
    return max(min(times), seat.mail.not_before) if times else None


def _is_on_the_page(seat: Seat, now: float) -> bool:
    by_reply = seat.orders.sitting is not None and seat.orders.sitting.by_reply
    return not by_reply and 0 <= now - seat.play.moved_at < _JUST_MOVED_SECONDS


def seat_share(seat: Seat) -> Share | None:
    shares = {kind.share for kind in queued_kinds(seat)}
    if seat.standing in ("invited", "declined"):
        return "invitations" if "invitations" in shares else "requested"
    return "requested" if shares <= {"requested"} else None


def seat_rank(record: MatchRecord, seat: Seat) -> float:
    """For a seat with queued mail. Questions go by deadline, and the rest by age."""
    since = seat.mail.queued[0].at
    if share := seat_share(seat):
        return SHARE_PRIORITIES[share] + since
    priority = min(kind.priority for kind in queued_kinds(seat) if kind.share != "requested")
    deadline = record.clock.deadline or record.clock.expires_at
    return priority + (deadline if deadline and priority == QUESTION else since)


def next_mail_id(match: Match, number: int) -> str:
    seat = match.seats[number]
    serial, turn = seat.mail.queued[-1].serial, match.record.turn
    return f"{match.id}.{number}.{seat.auth.generation}.{serial}t{turn}"


def serial_answered(match: Match, number: int, references: Iterable[str]) -> int | None:
    """The serial in the first of these Message-IDs that names a mail to this seat."""
    ours = re.compile(rf"<{match.id}\.{number}\.\w+\.([0-9]{{1,9}})")
    return next((int(found[1]) for found in map(ours.match, references) if found), None)
