"""A seat's book of orders: `give` is how pages, replies and the API write it, `listed` reads it.

1. The latest word on a question wins. `LATER`, which also stops an order, is a word too.
2. A word on one question beats a standing order.
3. An order whose premise fails lapses, with all that was built on it, and its player is told.
4. A standing order covers exactly what its wording says.
5. An order never plays in the turn in which it is given, unless it replaces one that had its say
   in that turn, or comes through `/plan`.
"""

from dataclasses import dataclass
from typing import Literal

from backline_games import words
from backline_games.game import LATER
from backline_games.orders import NO, OPEN_MOVE, Ahead, Order
from backline_matches.core.rules import orders, status, turns
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead, sittings
from backline_matches.seats.rules import attendance
from backline_schemas.errors import Refusal
from backline_schemas.records.orders import StoredOrder

_CHOICES_NAMED = 12


@dataclass(frozen=True, slots=True)
class Taken:
    """What came of an answer. A `stale` one, to a question that has passed, changed nothing.

    `changed` replaced an order, and `stopped` ended one. `label` is the choice in words. `played`
    names the move that it made at once, if any.
    """

    result: Literal["stored", "changed", "later", "stopped", "stale"]
    label: str = ""
    played: str | None = None


@dataclass(frozen=True, slots=True)
class Listed:
    """An order as one reader may know it.

    `title` is a few words with nothing secret, and a reply's label for it. `question` is None if
    it would show another answer: this reader can then only stop the order. `choice` and `answer`
    are None for a reader who may not see them.
    """

    id: str
    title: str
    standing: bool
    given_at: float
    question: Ahead | None
    choice: str | None
    answer: str | None


def listed(match: Match, number: int, key: str = "") -> list[Listed]:
    """Oldest first. Mail passes no key, and the signed in and programs `sittings.private_key`.

    "Ask me" is listed only where it makes an exception to a standing order.
    """
    given = match.seats[number].orders.given
    playing = {each.id for each in given if each.choice != LATER}
    questions = {e.occasion.id: e for e in ahead.answerable(match, number, key)} if given else {}
    found = []
    for stored in given:
        occasion, question = orders.occasion_of(match, stored), questions.get(stored.id)
        known = sittings.may_read(match, number, key, stored)
        counts = stored.id in playing or not playing.isdisjoint(occasion.settled_by)
        if not counts or (occasion.telling and not known):
            continue
        choice = answer = None
        if known:
            question = occasion.ask(match.view(number), match.names)
        # That a question has no order to play is no secret from the seat's own links.
        if known or stored.choice == LATER:
            choice = stored.choice
            answer = ahead.LATER_LABEL if choice == LATER else stored.label
        found.append(
            Listed(stored.id, stored.title, occasion.standing, stored.at, question, choice, answer)
        )
    return found


def give(
    match: Match, number: int, question_id: str, choice: str, key: str = "", at: float | None = None
) -> Taken:
    """Take a player's word on a question, named by its own id or by its order's.

    `LATER` stops any order for it, and has the player asked. A double tap does nothing. `at` is
    when the word was given, if that was before now, as for a reply.
    """
    status.require(match, "active", "paused")
    seat = status.require_player(match, number)
    question = ahead.with_id(match, number, question_id, key)
    order_id = question.occasion.id if question else question_id.partition("--")[0]
    old = orders.find(match, number, order_id)
    if question:
        occasion = question.occasion
    elif old and choice in (LATER, NO):
        # Stopping is safe whatever the question has become.
        occasion = orders.occasion_of(match, old)
    else:
        return Taken("stale")
    if old and match.record.closed and order_id in _spent(match, number):
        return Taken("stale")
    if old and at is not None and at < old.at:
        detail = "You have answered again since writing that reply, so the newer answer stands."
        raise Refusal("answer-final", detail)
    picked = question.prompt.choice(choice) if question else None
    if question and picked is None and choice != LATER:
        offered = [each.id for each in question.prompt.choices[:_CHOICES_NAMED]]
        some = words.listed([*offered, LATER], "or")
        detail = f"{choice[:64]!r} is not offered. You can choose {some}."
        raise Refusal("choice-not-offered", detail, field="ahead")

    order = Order(occasion, LATER if choice == NO else choice)
    if choice == NO and not occasion.standing:
        seat.orders.declined = tuple(sorted({*seat.orders.declined, occasion.kind}))
    sittings.attend(match, number, key).count += old is None
    had_order = old is not None and old.choice != LATER
    # Words under a key unlock their question, so one that the caller couldn't see keeps no key.
    is_new = write(match, number, order, key if question else "")
    stored = seat.orders.given[-1]
    stored.at = at or match.now
    played = carry_on(match, number)
    if order.choice == LATER:
        label = picked.label if picked else ahead.LATER_LABEL
        return Taken("stopped" if had_order else "later", label, played)
    return Taken("changed" if had_order and is_new else "stored", stored.label, played)


def write(match: Match, number: int, order: Order, key: str, *, at_once: bool = False) -> bool:
    """Store an order that is known to be sound; then call `carry_on`. False for a repeat."""
    record, old = match.record, orders.find(match, number, order.id)
    # To someone who can't read the old order, a repeat must look just as a change does.
    is_repeat = (
        old is not None
        and sittings.may_read(match, number, key, old)
        and Order(orders.occasion_of(match, old), old.choice) == order
    )
    had_its_say = remove(match, number, old, cascade=not is_repeat) if old else False
    stored = orders.keep(match, number, order, key)
    if at_once or had_its_say:
        stored.plays_from = record.turn
    return not is_repeat


def remove(match: Match, number: int, old: StoredOrder, *, cascade: bool = True) -> bool:
    """Take an order back, with its answer to the open turn. True if it had its say in that."""
    orders.drop(match, number, [old.id])
    if cascade and old.choice != LATER:
        orders.lapse_built_on(match, number, [old.id])
    question = match.record.questions.get(number)
    if question is None or old.id not in (question.order, *question.spent):
        return False
    question.spent = tuple(each for each in question.spent if each != old.id)
    if match.record.closed or (question.answer and question.answer.by != "plan"):
        return False
    if question.answer and cascade:
        orders.lapse_built_on(match, number, [OPEN_MOVE])
    question.answer = None
    return True


def carry_on(match: Match, number: int) -> str | None:
    """Let orders answer the open turn. Returns the label of the seat's move, if they make it."""
    prompt = match.prompt(number) if number in match.waiting_for else None
    outbox.drop_topics(match.seats[number], "plan")
    attendance.mark_present(match, number)
    turns.answer_or_wait(match)
    played = prompt.choice(orders.open_answer(match, number) or "") if prompt else None
    return played.label if played else None


def follow_replaced_move(match: Match, number: int, choice: str, key: str) -> None:
    """Call it before a sealed move is replaced, as orders may be built on that."""
    if sittings.given(match, number, key).choice != choice:
        orders.lapse_built_on(match, number, [OPEN_MOVE, *_spent(match, number)])


def _spent(match: Match, number: int) -> tuple[str, ...]:
    question = match.record.questions.get(number)
    return question.spent if question else ()
