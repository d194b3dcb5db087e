"""A sitting is one visit to a match: a move and what follows it, until the player leaves.

It ends when somebody else moves the table on, or after an hour. What was said in it is kept under
a key that only that visitor holds, so a forwarded link learns none of it.
"""

from hashlib import sha256
from hmac import compare_digest

from backline_games.game import Given
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR
from backline_schemas.records.seat import Sitting

MAX_QUESTIONS = 4
MAX_FIRST_QUESTIONS = 6
MAX_KEY_LENGTH = 128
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


def answered_under(match: Match, number: int, key: str) -> list[str]:
    """The ids of the questions that a key's holder has answered in this sitting, the latest last.

    Even their number is not for others, as it could tell which questions an answer led to.
    """
    seat = match.seats[number]
    if (
        seat.orders.sitting
        and _is_open(match, seat.orders.sitting)
        and _holds(seat.orders.sitting, key)
    ):
        return [each for each in seat.orders.asked_ahead if each in seat.orders.sitting.answers]
    return []


def private_key(match: Match, number: int) -> str:
    """Unlocks all that a seat has said, for callers who may read its plan. It is never sent out."""
    return sha256(f"sitting/{number}/{match.record.secret}".encode()).hexdigest()


def given(match: Match, number: int, key: str) -> Given:
    """What the holder of a key has said, as far as it is still to be played."""
    seat = match.seats[number]
    sitting = seat.orders.sitting
    if _same(key, private_key(match, number)):
        asked = match.record.questions.get(number)
        return Given(asked.answer.choice if asked and asked.answer else None, seat.orders.plan)
    if sitting is None or not _holds(sitting, key):
        return Given()
    turn, choice = sitting.move or (0, None)
    plan = {slot: seat.orders.plan[slot] for slot in sitting.slots if slot in seat.orders.plan}
    return Given(choice if turn == match.record.turn else None, plan)


def attend(match: Match, number: int, key: str) -> Sitting:
    """Note that the player is here. Under a new key, what was said before is out of reach."""
    seat = match.seats[number]
    sitting = seat.orders.sitting or Sitting(first=True, at=match.now)
    if not _is_open(match, sitting):
        sitting.first, sitting.count, sitting.answers = False, 0, {}
    if not _holds(sitting, key):
        sitting = Sitting(key[:MAX_KEY_LENGTH], first=sitting.first, count=sitting.count)
    sitting.at, sitting.by_reply = match.now, False
    seat.orders.sitting = sitting
    return sitting


def note_move(match: Match, number: int, key: str, choice: str) -> None:
    attend(match, number, key).move = (match.record.turn, choice)


def note_reply(match: Match, number: int) -> None:
    """The player is in their mail and not on a page, so the next mail needn't wait."""
    if sitting := match.seats[number].orders.sitting:
        sitting.by_reply = True


def forget_slots(match: Match, number: int, slots: list[str]) -> None:
    """These slots were written by someone who may not hold the sitting's key."""
    if sitting := match.seats[number].orders.sitting:
        sitting.slots = tuple(slot for slot in sitting.slots if slot not in slots)


def forget_answers(match: Match, number: int) -> None:
    """The plan was changed by hand, so the same answer again is no longer a double tap."""
    if sitting := match.seats[number].orders.sitting:
        sitting.answers = {}


def take_back(match: Match, number: int, question_id: str) -> None:
    """The question is to be put again, and the sitting has room for it."""
    if sitting := match.seats[number].orders.sitting:
        sitting.answers.pop(question_id, None)
        sitting.count = max(0, sitting.count - 1)


def _is_open(match: Match, sitting: Sitting) -> bool:
    return match.now - sitting.at < _IDLE_SECONDS


def _holds(sitting: Sitting, key: str) -> bool:
    return bool(key) and _same(sitting.key, key[:MAX_KEY_LENGTH])


def _same(one: str, other: str) -> bool:
    return compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
