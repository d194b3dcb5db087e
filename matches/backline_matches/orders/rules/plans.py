"""A seat's orders as the API's `/plan` has them: picks in slots."""

from collections.abc import Mapping

from backline_games.game import LATER
from backline_games.orders import Order, Slot
from backline_games.words import counted, listed
from backline_matches.core.rules import orders, status
from backline_matches.model.match import Match
from backline_matches.orders.rules import book, sittings
from backline_schemas.errors import Refusal

Plan = Mapping[str, tuple[str, ...]]
"""The ids picked in each slot, by the slot's id."""

_PICKS_NAMED = 12


def slots_of(match: Match, number: int) -> tuple[Slot, ...]:
    slots = match.game.orders.slots if match.game.orders else None
    if slots is None or not orders.can_order(match, number):
        return ()
    return tuple(slots.offered(match.view(number), match.names))


def plan_of(match: Match, number: int) -> Plan:
    """The orders that are yet to be played. A standing one ends its slot's picks."""
    question, plan, ended = match.record.questions.get(number), dict[str, tuple[str, ...]](), set()
    played = question.spent if question and question.answer else ()
    for order in _in_order_of_use(match, number):
        slot, pick = order.occasion.entry(order.choice)
        if order.choice != LATER and order.id not in played and slot not in ended:
            plan[slot] = (*plan.get(slot, ()), pick)
            ended.update([slot] if order.occasion.standing else [])
    return {
        each.id: plan[each.id][: each.most] for each in slots_of(match, number) if each.id in plan
    }


def change_plan(match: Match, number: int, changes: Plan) -> None:
    """Set the slots named. No picks stops a slot's orders. They may answer the open question."""
    status.require(match, "active", "paused")
    status.require_player(match, number)
    offered = {slot.id: slot for slot in slots_of(match, number)}
    for slot_id, picks in changes.items():
        _check(offered.get(slot_id), slot_id, picks)
    # A slot may build on those that are listed before it.
    for slot_id in sorted(changes, key=[*offered, *changes].index):
        _replace(match, number, slot_id, changes[slot_id])
    book.carry_on(match, number)


def _replace(match: Match, number: int, slot: str, picks: tuple[str, ...]) -> None:
    key, view = sittings.private_key(match, number), match.view(number)
    question = match.record.questions.get(number)
    if picks and question and question.answer:
        # To a program, an entry that has answered is used up, and new picks are for later.
        orders.drop(match, number, question.spent)
        question.order, question.spent = None, ()
    old = [e for e in _in_order_of_use(match, number) if e.occasion.entry(e.choice)[0] == slot]
    new = [Order(each.occasion, LATER) for each in old[:1] if not each.occasion.standing]
    if picks and match.game.orders and match.game.orders.slots:
        new = list(
            match.game.orders.slots.write(view, slot, picks, sittings.given(match, number, key))
        )
    for order in old:
        if order.id not in {each.id for each in new} and (
            stored := orders.find(match, number, order.id)
        ):
            book.remove(match, number, stored)
    for order in new:
        book.write(match, number, order, key, at_once=True)


def _in_order_of_use(match: Match, number: int) -> list[Order]:
    given = sittings.given(match, number, sittings.private_key(match, number))
    return sorted(given.orders, key=lambda each: (each.occasion.standing, each.occasion.rank))


def _check(slot: Slot | None, slot_id: str, picks: tuple[str, ...]) -> None:
    def refusal(detail: str) -> Refusal:
        return Refusal("impossible-plan", detail, field=slot_id[:64])

    if not picks:
        return
    if slot is None:
        raise refusal("That can't be planned now: its moment has passed, or is yet to come.")
    labels = {pick.id: pick.label for pick in slot.picks}
    if len(picks) > slot.most:
        raise refusal(f"“{slot.question}” takes up to {counted(slot.most, 'pick')}.")
    if unknown := [pick for pick in picks if pick not in labels]:
        offered = listed(list(labels)[:_PICKS_NAMED], "or")
        raise refusal(f"“{slot.question}” doesn't offer {unknown[0][:64]!r}. Try {offered}.")
    if not slot.repeats and (twice := [pick for pick in picks if picks.count(pick) > 1]):
        raise refusal(f"“{slot.question}” can't hold the same pick twice: {labels[twice[0]]}.")
