"""A sitting is one visit to a match: a move and what follows it, until the player leaves.

It ends when somebody else moves the table on, or after an hour. What was said in it is kept under
a key that only that visitor holds, so a forwarded link learns none of it.
"""

from hashlib import sha256
from hmac import compare_digest

from backline_games.orders import Given
from backline_matches.auth.links import SeatAccess
from backline_matches.core.rules import orders
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR
from backline_schemas.records.orders import Sitting, StoredOrder

MAX_QUESTIONS = 4
MAX_FIRST_QUESTIONS = 6
_IDLE_SECONDS = HOUR


def allowance(match: Match, number: int) -> int:
    """How many questions may be asked ahead in the sitting under way, or else in the next."""
    sitting = match.seats[number].orders.sitting
    if sitting is None or (sitting.first and _is_open(match, sitting)):
        return MAX_FIRST_QUESTIONS
    return MAX_QUESTIONS


def answered(match: Match, number: int) -> int:
    sitting = match.seats[number].orders.sitting
    return sitting.count if sitting and _is_open(match, sitting) else 0


def answered_under(match: Match, number: int, key: str) -> list[StoredOrder]:
    """What a key's holder has answered in this sitting, the latest last.

    Even their number is not for others, as it could tell which questions an answer led to.
    """
    own = [each for each in match.seats[number].orders.given if _same(key, each.key)]
    return own[max(0, len(own) - answered(match, number)) :]


def private_key(match: Match, number: int) -> str:
    """Unlocks all that a seat has said, for sessions and programs. It is never sent out."""
    return sha256(f"sitting/{number}/{match.record.secret}".encode()).hexdigest()


def key_of(match: Match, access: SeatAccess, visit_key: str) -> str:
    """Someone who is signed in may know all that their seat has said."""
    return private_key(match, access.seat) if access.signed_in else visit_key


def may_read(match: Match, number: int, key: str, order: StoredOrder) -> bool:
    return _same(key, order.key) or _same(key, private_key(match, number))


def given(match: Match, number: int, key: str) -> Given:
    """What the holder of a key has said, as far as it is still to be played."""
    seat = match.seats[number].orders
    if _same(key, private_key(match, number)):
        return orders.as_given(match, number, orders.open_answer(match, number), seat.given)
    sitting = seat.sitting
    turn, choice = sitting.move if sitting and sitting.move and _same(key, sitting.key) else (0, "")
    known = (each for each in seat.given if _same(key, each.key))
    return orders.as_given(match, number, choice if turn == match.record.turn else None, known)


def attend(match: Match, number: int, key: str) -> Sitting:
    """Note that the player is here."""
    seat = match.seats[number]
    sitting = seat.orders.sitting or Sitting(first=True, at=match.now)
    if not _is_open(match, sitting):
        sitting.first, sitting.count = False, 0
    if not _same(key, sitting.key):
        sitting.key, sitting.move = key, None
    sitting.at, sitting.by_reply = match.now, False
    seat.orders.sitting = sitting
    return sitting


def note_move(match: Match, number: int, key: str, choice: str) -> None:
    attend(match, number, key).move = (match.record.turn, choice)


def note_reply(match: Match, number: int) -> None:
    """The player is in their mail and not on a page, so the next mail needn't wait."""
    if sitting := match.seats[number].orders.sitting:
        sitting.by_reply = True


def _is_open(match: Match, sitting: Sitting) -> bool:
    return match.now - sitting.at < _IDLE_SECONDS


def _same(key: str, other: str) -> bool:
    """No key is the same as none."""
    typed, known = (each.encode(errors="replace") for each in (key, other))
    return bool(key) and compare_digest(typed, known)
