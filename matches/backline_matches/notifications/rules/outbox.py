"""Which seats are owed mail, and when it should go.

Only the reasons are stored. The mail is written at the moment of sending, from the match as it then
stands, so reasons that coincide are one mail and a backlog never holds a stale turn.
"""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

from backline_games.game import EVERYONE, Audience, hears
from backline_matches.model.match import Alert, Match
from backline_schemas.records.invitations import Invitation
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.notifications import Note
from backline_schemas.records.seat import MailKind, MailReason, ReceiptCode, Seat

ASKING: tuple[MailKind, ...] = ("question", "reminder")
_ONCE: tuple[MailKind, ...] = ("invitation", "question", "reminder", "plan", "end")
_MAX_OWED = 12
_JUST_MOVED_SECONDS = 60

Share: TypeAlias = Literal["requested", "invitations"]
"""The kinds of mail that strangers can cause."""

# A rank is its tier plus a time. Times stay below the gap between tiers until the year 2286.
AWAITED = 0.0
"""A player's receipt, one of a few sign-in links, or word from the operator or to them."""
QUESTION = 1e10
NEWS = 3e10
_SHARE_TIERS: dict[Share, float] = {"requested": 2e10, "invitations": 4e10}


def queue_mail(
    match: Match,
    seat_number: int,
    kind: MailKind,
    headline: str = "",
    *,
    lines: tuple[str, ...] = (),
    in_reply_to: str | None = None,
    code: ReceiptCode | None = None,
    rationed: bool = False,
) -> None:
    seat = match.seats[seat_number]
    if not _wants(seat, kind):
        return
    if kind == "invitation":
        seat.seating.invitation = seat.seating.invitation or Invitation(match.now)
    if kind in _ONCE:
        drop_reasons(seat, kind)
    held = kind in ("question", "result", "summary") and _is_on_the_page(seat, match.now)
    seat.mail.serial += 1
    reason = MailReason(
        kind, seat.mail.serial, match.now, headline, held, lines, in_reply_to, code, rationed
    )
    old, recent = seat.mail.owed[: 1 - _MAX_OWED], seat.mail.owed[1 - _MAX_OWED :]
    # An unsent question holds the deadline, so it is never crowded out.
    seat.mail.owed = [*(each for each in old if each.kind == "question"), *recent, reason]
    cancel_wait(seat)


def owe_fresh_link(
    match: Match, number: int, lines: tuple[str, ...] = (), in_reply_to: str | None = None
) -> None:
    """An old link or a forged sender is enough to ask for one."""
    headline = "A fresh link"
    queue_mail(
        match, number, "receipt", headline, lines=lines, in_reply_to=in_reply_to, rationed=True
    )


def cancel_wait(seat: Seat) -> None:
    """Cancel a wait for quiet hours or a digest, so that the mail's timing is decided again."""
    if not seat.mail.failures:
        seat.mail.not_before = 0


def queue_mail_for_all(
    match: Match, kind: MailKind, headline: str, seats: Audience = EVERYONE
) -> None:
    for number in range(len(match.seats)):
        if hears(seats, number):
            queue_mail(match, number, kind, headline)


def unsent_reason(seat: Seat, kind: MailKind) -> MailReason | None:
    """None if its mail has failed, which is counted only when the address is at fault."""
    reasons = () if seat.mail.failures else seat.mail.owed
    return next((reason for reason in reasons if reason.kind == kind), None)


def drop_reasons(seat: Seat, *kinds: MailKind) -> None:
    seat.mail.owed = [reason for reason in seat.mail.owed if reason.kind not in kinds]


def drop_talk(seat: Seat, speaker: str) -> None:
    """Drop unsent mail that only passes on a line by this name."""
    said = f"{speaker} says: “"

    def passes_it_on(reason: MailReason) -> bool:
        return reason.kind != "receipt" and any(line.startswith(said) for line in reason.lines)

    seat.mail.owed = [reason for reason in seat.mail.owed if not passes_it_on(reason)]


def clear_through(seat: Seat, serial: int) -> None:
    """Drop the reasons up to `serial`. Any added while the mail was being sent stay."""
    mail = seat.mail
    mail.owed = [reason for reason in mail.owed if reason.serial > serial]
    mail.not_before = mail.failures = 0


def mark_sent(seat: Seat, serial: int, events: int, now: float) -> None:
    clear_through(seat, serial)
    mail = seat.mail
    mail.sent_events = max(mail.sent_events, events)
    # So that the first mail after accepting counts as the first, and shows the commitment.
    if seat.standing != "invited":
        mail.sent_at = now
    mail.unreachable = False


def mark_unreachable(match: Match, number: int, cause: str) -> None:
    """Tell the organiser, once until a mail gets through again."""
    seat = match.seats[number]
    if not seat.mail.unreachable and not match.over:
        text = f"Mail to {seat.name} {cause}. Their deadlines still run."
        match.alerts.append(Alert("A player can't be reached", text))
    seat.mail.unreachable = True


def mail_due(record: MatchRecord, seat: Seat, hold_seconds: float) -> float | None:
    # While a turn is about to resolve, waiting lets the same mail carry the next question.
    if not seat.mail.owed or record.resolving:
        return None
    hold = min(hold_seconds, record.turn_seconds / 10)
    earliest = min(reason.at + (hold if reason.held else 0) for reason in seat.mail.owed)
    return max(earliest, seat.mail.not_before)


def _is_on_the_page(seat: Seat, now: float) -> bool:
    by_reply = seat.orders.sitting is not None and seat.orders.sitting.by_reply
    return not by_reply and 0 <= now - seat.play.moved_at < _JUST_MOVED_SECONDS


def _wants(seat: Seat, kind: MailKind) -> bool:
    if seat.address is None:
        return False
    if seat.standing == "playing" or kind == "receipt":
        return True
    if seat.standing == "minded":
        return kind in ("news", "end", "mention")
    return seat.standing == "invited" and kind == "invitation"


def seat_share(seat: Seat) -> Share | None:
    if seat.standing in ("invited", "declined"):
        is_invitation = any(reason.kind == "invitation" for reason in seat.mail.owed)
        return "invitations" if is_invitation else "requested"
    return "requested" if all(reason.rationed for reason in seat.mail.owed) else None


def note_share(note: Note) -> Share | None:
    if note.invitation:
        return "invitations"
    return "requested" if note.rationed else None


def seat_rank(record: MatchRecord, seat: Seat) -> float:
    """For a seat that is owed mail. Questions go by deadline, and the rest by age."""
    since = seat.mail.owed[0].at
    if share := seat_share(seat):
        return _SHARE_TIERS[share] + since
    kinds = {reason.kind for reason in seat.mail.owed if not reason.rationed}
    if "receipt" in kinds:
        return AWAITED + since
    if kinds & {*ASKING}:
        return QUESTION + (record.clock.deadline or record.clock.expires_at or since)
    return NEWS + since


def note_rank(note: Note) -> float:
    if share := note_share(note):
        return _SHARE_TIERS[share] + note.created_at
    return (AWAITED if note.asked_for or note.in_reply_to else NEWS) + note.created_at


def name_of_next(match: Match, number: int) -> str:
    seat = match.seats[number]
    serial, turn = seat.mail.owed[-1].serial, match.record.turn
    return f"{match.id}.{number}.{seat.auth.generation}.{serial}t{turn}"


def serial_answered(match: Match, number: int, references: Iterable[str]) -> int | None:
    """The serial in the first of these Message-IDs that names a mail to this seat."""
    ours = re.compile(rf"<{match.id}\.{number}\.\w+\.([0-9]{{1,9}})")
    return next((int(found[1]) for found in map(ours.match, references) if found), None)
