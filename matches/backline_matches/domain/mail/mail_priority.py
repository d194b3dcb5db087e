"""The order in which mail that is due goes out, lowest rank first, and the share that it uses."""

from typing import Literal, TypeAlias

from backline_matches.domain.mail.outbox import ASKING
from backline_schemas.records.match import MatchRecord, Seat
from backline_schemas.records.note import Note

Share: TypeAlias = Literal["requested", "invitations"]
"""The kinds of mail that strangers can cause."""

# A rank is its tier plus a time. Times stay below the gap between tiers until the year 2286.
AWAITED = 0.0
"""A player's receipt, one of a few sign-in links, or word from the operator or to them."""
QUESTION = 1e10
NEWS = 3e10
_SHARE_TIERS: dict[Share, float] = {"requested": 2e10, "invitations": 4e10}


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
