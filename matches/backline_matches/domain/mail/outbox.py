"""Which seats are owed mail, and when it should go.

Only the reasons are stored. The mail is written at the moment of sending, from the match as it then
stands, so reasons that coincide are one mail and a backlog never holds a stale turn.
"""

from backline_games.game import EVERYONE, Audience, hears
from backline_matches.domain.match import Alert, Match
from backline_schemas.records.invitation import Invitation
from backline_schemas.records.match import MailKind, MailReason, MatchRecord, ReceiptCode, Seat

ASKING: tuple[MailKind, ...] = ("question", "reminder")
_ONCE: tuple[MailKind, ...] = ("invitation", "question", "reminder", "plan", "end")
_MAX_OWED = 12
_JUST_MOVED_SECONDS = 60


def owe(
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
        seat.invitation = seat.invitation or Invitation(match.now)
    if kind in _ONCE:
        drop(seat, kind)
    held = kind in ("question", "result", "summary") and _is_on_the_page(seat, match.now)
    seat.mail.serial += 1
    reason = MailReason(
        kind, seat.mail.serial, match.now, headline, held, lines, in_reply_to, code, rationed
    )
    old, recent = seat.mail.owed[: 1 - _MAX_OWED], seat.mail.owed[1 - _MAX_OWED :]
    # An unsent question holds the deadline, so it is never crowded out.
    seat.mail.owed = [*(each for each in old if each.kind == "question"), *recent, reason]
    recheck(seat)


def owe_fresh_link(
    match: Match, number: int, lines: tuple[str, ...] = (), in_reply_to: str | None = None
) -> None:
    """An old link or a forged sender is enough to ask for one."""
    headline = "A fresh link"
    owe(match, number, "receipt", headline, lines=lines, in_reply_to=in_reply_to, rationed=True)


def recheck(seat: Seat) -> None:
    """Cancel a wait for quiet hours or a digest, so that the mail's timing is decided again."""
    if not seat.mail.failures:
        seat.mail.not_before = 0


def owe_all(match: Match, kind: MailKind, headline: str, seats: Audience = EVERYONE) -> None:
    for number in range(len(match.seats)):
        if hears(seats, number):
            owe(match, number, kind, headline)


def unsent(seat: Seat, kind: MailKind) -> MailReason | None:
    """None if its mail has failed, which is counted only when the address is at fault."""
    reasons = () if seat.mail.failures else seat.mail.owed
    return next((reason for reason in reasons if reason.kind == kind), None)


def drop(seat: Seat, *kinds: MailKind) -> None:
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
    by_reply = seat.sitting is not None and seat.sitting.by_reply
    return not by_reply and 0 <= now - seat.moved_at < _JUST_MOVED_SECONDS


def _wants(seat: Seat, kind: MailKind) -> bool:
    if seat.address is None:
        return False
    if seat.standing == "playing" or kind == "receipt":
        return True
    if seat.standing == "minded":
        return kind in ("news", "end", "mention")
    return seat.standing == "invited" and kind == "invitation"
