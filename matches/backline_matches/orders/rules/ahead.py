"""Asking ahead: which question is next for a seat, and taking its answer.

Pages, mail, replies, the API and the simulator all come here. `key` is that of the caller's
sitting (see `sittings`); with none, questions are made from the seat's view alone. A question that
was put off is passed over just as one that was answered, so the choice of the next reads nothing
back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from backline_games.game import LATER, Ahead, Given
from backline_games.plans import Plan, picks_in
from backline_games.words import listed, slug
from backline_matches.core.rules import status
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import planning, sittings
from backline_schemas.errors import Refusal

LATER_LABEL = "Ask me when it comes up"

_REMEMBERED = 24
_CHOICES_NAMED = 12
_INVITATION_GAP = 20 * HOUR
_QUIET_BEFORE_INVITATION = 4 * HOUR


@dataclass(frozen=True, slots=True)
class Taken:
    """What came of an answer. A `stale` one, to a question that has passed, changed nothing.

    `label` is the choice in words. `played` names the move that it made at once, if any.
    """

    result: Literal["stored", "later", "stale"]
    label: str = ""
    played: str | None = None


def next_question(match: Match, number: int, key: str = "") -> Ahead | None:
    """What a page puts now. There is none while a move is due, or a turn is being resolved."""
    if number in match.waiting_for or match.record.closed:
        return None
    if sittings.answered(match, number) >= sittings.allowance(match, number):
        return None
    return next(iter(_unanswered(match, number, key)), None)


def last_answered(match: Match, number: int, key: str) -> Ahead | None:
    """The question that a key's holder has just answered, while they can still change that."""
    answered = sittings.answered_under(match, number, key)
    if not answered or number in match.waiting_for or match.record.closed:
        return None
    return _with_id(_all(match, number, key), answered[-1])


def questions(match: Match, number: int, key: str = "") -> tuple[Ahead, ...]:
    """A sitting's worth, for a mail or a program. If a move is due, they are to follow it.

    One that a standing answer above it would settle is left out, as answering both undoes that.
    """
    kept: list[Ahead] = []
    covered: set[str] = set()
    for question in _unanswered(match, number, key):
        if covered.isdisjoint(question.settled_by):
            kept.append(question)
        if question.standing:
            covered.update(*question.entries.values())
    return tuple(kept[: sittings.allowance(match, number)])


def find(match: Match, number: int, label: str, key: str = "", *, fresh: bool) -> Ahead | None:
    """The question that a reply's line names, answered before or not.

    Short labels don't say which round they mean, so they count only in a `fresh` reply: one to a
    mail of this very turn.
    """
    for question in _all(match, number, key):
        if slug(label) in map(slug, question.labels if fresh else question.labels[:1]):
            return question
    return None


def answer(match: Match, number: int, question_id: str, choice: str, key: str = "") -> Taken:
    """Take a choice, or `LATER`. Answering again replaces the answer; a double tap does nothing."""
    status.require(match, "active", "paused")
    seat = status.require_player(match, number)
    current = _all(match, number, key)
    # A mail lists its questions without knowing the move, which may do away with one.
    question = _with_id(current, question_id) or _with_id(_all(match, number, ""), question_id)
    if question is None:
        return Taken("stale")
    picked = question.prompt.choice(choice)
    if picked is None and choice != LATER:
        offered = [each.id for each in question.prompt.choices[:_CHOICES_NAMED]]
        detail = (
            f"{choice[:64]!r} is not offered. You can choose {listed([*offered, LATER], 'or')}."
        )
        raise Refusal("choice-not-offered", detail, field="ahead")

    sitting = sittings.attend(match, number, key)
    before, played = sitting.answers.get(question.id), None
    if choice != before:
        changes = question.entries[choice] if picked else {}
        outdated: Plan = {}
        if question.id in seat.orders.asked_ahead:
            changes = changes or _withdrawal(question)
            outdated = _reopen(match, number, Given(None, changes), after=question.id)
        sitting.count += before is None
        sitting.answers[question.id] = choice
        _remember(match, number, question, current)
        played = planning.store(match, number, {**outdated, **changes})
        sitting.slots = tuple(sorted({*sitting.slots, *changes} & seat.orders.plan.keys()))
    return Taken("stored", picked.label, played) if picked else Taken("later", LATER_LABEL)


def follow_replaced_move(match: Match, number: int, choice: str) -> None:
    """Call it before a sealed move is replaced, as answers ahead may have built on that."""
    if match.seats[number].orders.asked_ahead and (
        outdated := _reopen(match, number, Given(choice))
    ):
        planning.store(match, number, outdated)


def switch(match: Match, number: int, *, on: bool) -> None:
    """Turn a seat's questions off, or on again. Answers already given stand."""
    seat = status.require_player(match, number)
    seat.orders.asks_ahead = on
    outbox.drop_topics(seat, "plan")


def invite(match: Match) -> None:
    """Mail those whom the table will soon wait for, unless they have had mail lately."""
    for number, seat in enumerate(match.seats):
        mail = seat.mail
        if (
            seat.address
            and seat.standing == "playing"
            and seat.orders.asks_ahead
            and number not in match.waiting_for
            and not mail.owed
            and seat.attendance.away_until <= match.now
            and match.now - mail.plan_invited_at >= _INVITATION_GAP
            and match.now - max(mail.sent_at, seat.play.moved_at) >= _QUIET_BEFORE_INVITATION
            and _has_something_to_say(match, number)
        ):
            mail.plan_invited_at = match.now
            outbox.notify(match, number, "plan")


def _has_something_to_say(match: Match, number: int) -> bool:
    if _all(match, number, ""):
        return bool(_unanswered(match, number, ""))
    plan = match.seats[number].orders.plan
    return any(slot.soon and slot.id not in plan for slot in planning.slots_of(match, number))


def _all(match: Match, number: int, key: str) -> tuple[Ahead, ...]:
    if not match.started or match.over:
        return ()
    return match.game.ahead(match.view(number), match.names, sittings.given(match, number, key))


def _with_id(among: Sequence[Ahead], question_id: str) -> Ahead | None:
    return next((each for each in among if each.id == question_id), None)


def _unanswered(match: Match, number: int, key: str) -> list[Ahead]:
    seat = match.seats[number]
    if not seat.orders.asks_ahead or seat.standing != "playing" or match.record.status != "active":
        return []
    new = [each for each in _all(match, number, key) if each.id not in seat.orders.asked_ahead]
    if not (new and seat.orders.plan):
        return new
    plan = planning.plan_of(match, number, planning.slots_of(match, number))
    return [question for question in new if plan.keys().isdisjoint(question.settled_by)]


def _remember(match: Match, number: int, question: Ahead, current: tuple[Ahead, ...]) -> None:
    seat, live = match.seats[number], {each.id for each in current}
    earlier = [each for each in seat.orders.asked_ahead if each != question.id]
    kept = (each for each in earlier[:-_REMEMBERED] if each in live)
    seat.orders.asked_ahead = (*kept, *earlier[-_REMEMBERED:], question.id)


def _reopen(match: Match, number: int, change: Given, after: str | None = None) -> Plan:
    """Put again the questions, of those that follow `after`, which a change makes different.

    Returns the changes to the plan that withdraw their answers.
    """
    seat, view = match.seats[number], match.view(number)
    said = sittings.given(match, number, sittings.private_key(match, number))
    changed = Given(change.choice or said.choice, {**said.plan, **change.plan})
    unchanged = [each.prompt for each in match.game.ahead(view, match.names, changed)]
    withdrawn: Plan = {}
    # Last first, since taking back a later answer keeps the earlier picks in its slot.
    for question in reversed(match.game.ahead(view, match.names, said)):
        if question.id == after:
            break
        if question.id in seat.orders.asked_ahead and question.prompt not in unchanged:
            seat.orders.asked_ahead = tuple(
                each for each in seat.orders.asked_ahead if each != question.id
            )
            sittings.take_back(match, number, question.id)
            withdrawn = {**withdrawn, **_withdrawal(question)}
    return withdrawn


def _withdrawal(question: Ahead) -> Plan:
    """Take back any answer to this question, but keep the earlier picks that it builds on."""
    written, kept = list(question.entries.values()), {}
    for slot in {slot: None for entries in written for slot in entries}:
        leads = [entries.get(slot, ())[:-1] for entries in written]
        shared = max(leads, key=len)
        kept[slot] = shared if picks_in(shared) else ()
    return kept
