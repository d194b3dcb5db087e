"""Checking a player's move and recording it as their answer."""

from dataclasses import dataclass, replace

from backline_games.words import listed
from backline_matches.core.rules import status, turns
from backline_matches.model.match import Match, Move
from backline_matches.model.times import MINUTE, when_written
from backline_matches.orders.rules import book, sittings
from backline_matches.seats.rules import attendance
from backline_schemas.errors import Refusal
from backline_schemas.records.match import Question, UsedNonce

MAX_CHANGES = 20
_CHOICES_NAMED = 12
_CLOCK_SLACK = 2 * MINUTE


@dataclass(frozen=True, slots=True)
class Accepted:
    """A stored move. `sequence` orders a seat's moves, since a sealed answer can be replaced."""

    move: Move
    sequence: int
    repeat: bool
    gets_onward_link: bool
    """It was the first move through this turn's link, so its page may show the next question."""


def make_move(match: Match, move: Move, *, by_link: bool = False, sitting: str = "") -> Accepted:
    """Check for a repeat, then the turn, then the choice; and store the answer.

    Load the match with the move's nonce, if it has one. `sitting` is the key under which
    questions asked ahead may build on the move.
    """
    used = match.used_nonce
    # The nonces of a seat's former holder are ignored.
    if used and used.sequence > match.seats[move.seat].play.inherited_sequence:
        if (used.turn, used.choice) != (move.turn, move.choice):
            raise Refusal("nonce-reused", "This nonce was already used for another move.")
        return Accepted(move, used.sequence, repeat=True, gets_onward_link=used.gets_onward_link)

    question = _open_question(match, move)
    if move.choice not in question.choices:
        offered = listed(question.choices[:_CHOICES_NAMED], "or")
        more = ", among others" if len(question.choices) > _CHOICES_NAMED else ""
        detail = f"{move.choice[:64]!r} is not offered. You can choose {offered}{more}."
        raise Refusal("choice-not-offered", detail, field="choice")

    seat = match.seats[move.seat]
    if question.answer:
        question.changes += 1
        key = sitting if by_link else sittings.private_key(match, move.seat)
        book.follow_replaced_move(match, move.seat, move.choice, key)
    else:
        seat.play.answered += 1
        seat.play.seconds_taken += match.now - (match.record.clock.started_at or match.now)
    seat.play.sequence += 1
    seat.play.moved_at = match.now
    gets_onward_link = by_link and seat.play.link_turn != move.turn
    if by_link:
        seat.play.link_turn = move.turn
    sittings.note_move(match, move.seat, sitting, move.choice)
    turns.give_answer(match, move.seat, move.choice, "player", seat.play.sequence)
    attendance.mark_present(match, move.seat)
    match.spent_nonce = UsedNonce(move.turn, move.choice, seat.play.sequence, gets_onward_link)
    return Accepted(move, seat.play.sequence, repeat=False, gets_onward_link=gets_onward_link)


def make_form_move(match: Match, move: Move, *, by_link: bool, sitting: str) -> Accepted:
    """Make a move from a page, which may be sent again with the same nonce and another choice.

    The second choice replaces the page's own answer, but never an answer given since.
    """
    used, seat = match.used_nonce, match.seats[move.seat]
    if not used or used.sequence <= seat.play.inherited_sequence or used.choice == move.choice:
        return make_move(match, move, by_link=by_link, sitting=sitting)
    record = match.record
    question = record.questions.get(move.seat) if used.turn == record.turn else None
    if record.closed or not (question and question.sealed):
        raise Refusal("answer-final", "Your first answer had already been played.")
    if used.sequence != seat.play.sequence:
        detail = "You have answered again since opening that page, so the newer answer stands."
        raise Refusal("answer-final", detail)
    match.used_nonce = None
    accepted = make_move(match, move, by_link=by_link, sitting=sitting)
    # The browser dropped the first answer's response, so this one must lead on in its place.
    match.spent_nonce = UsedNonce(move.turn, move.choice, accepted.sequence, used.gets_onward_link)
    return replace(accepted, gets_onward_link=used.gets_onward_link)


def make_mailed_move(
    match: Match, move: Move, written_at: float | None, received_at: float, sitting: str = ""
) -> Accepted:
    """Mail can arrive late and out of order, so it never replaces a newer answer."""
    written = when_written(written_at, received_at)
    question = match.record.questions.get(move.seat) if move.turn == match.record.turn else None
    if (
        question
        and question.sealed
        and _is_overtaken(match, question, move.seat, written, received_at)
    ):
        detail = "You have answered again since writing that reply, so the newer answer stands."
        raise Refusal("answer-final", detail)
    accepted = make_move(match, move, sitting=sitting)
    match.seats[move.seat].play.moved_at = received_at
    sittings.note_reply(match, move.seat)
    match.record.questions[move.seat].replied = (written, accepted.sequence)
    return accepted


def latest_writing(written_at: float | None, received_at: float) -> float:
    """The latest that a reply can have been written, allowing for its sender's clock."""
    return min(when_written(written_at, received_at) + _CLOCK_SLACK, received_at)


def _is_overtaken(
    match: Match, question: Question, number: int, written_at: int, received_at: float
) -> bool:
    """Whether the player has made a newer move while this reply was on its way."""
    if question.answer is None or question.answer.by != "player":
        return False
    moved_at = match.seats[number].play.moved_at
    last_written, its_sequence = question.replied or (0, None)
    if received_at < moved_at or written_at < last_written:
        return True
    if its_sequence == question.answer.sequence:
        return False
    # This compares the sender's clock with ours. A date before the question means theirs is wrong.
    return match.record.clock.started_at - _CLOCK_SLACK < written_at < moved_at - _CLOCK_SLACK


def _open_question(match: Match, move: Move) -> Question:
    record = match.record
    # A move resumes a match that was paused for inactivity.
    if record.status_reason != "everyone-quiet" or match.over:
        status.require(match, "active")
    if move.turn != record.turn:
        raise Refusal("wrong-turn", f"The match is at turn {record.turn}, not turn {move.turn}.")
    if record.closed:
        raise Refusal("turn-closed", f"Turn {move.turn} has closed and is being resolved.")
    question = record.questions.get(move.seat)
    if question is None:
        raise Refusal("seat-not-asked", f"Seat {move.seat} has no question in turn {move.turn}.")
    status.require_player(match, move.seat)
    if question.answer and not question.sealed:
        raise Refusal("answer-final", "Only a sealed answer can be changed.")
    if question.changes >= MAX_CHANGES:
        raise Refusal("answer-final", f"An answer can be changed up to {MAX_CHANGES} times.")
    return question
