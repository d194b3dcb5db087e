"""A seat's stored orders as the match goes on: keeping, playing and ending them."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from backline_games.game import LATER, Prompt
from backline_games.orders import OPEN_MOVE, Given, Lapse, Moment, Occasion, Order, Slots, follow
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_schemas.events import OrderLapsed
from backline_schemas.records.orders import OldPlan, StoredOrder

NOBODY_NAMED = "a rival"


def can_order(match: Match, number: int) -> bool:
    in_play = match.game.orders is not None and match.started and not match.over
    return in_play and number in match.game.playing(match.state)


def find(match: Match, number: int, order_id: str) -> StoredOrder | None:
    return next((each for each in match.seats[number].orders.given if each.id == order_id), None)


def _kind_of(match: Match, stored: StoredOrder) -> type[Occasion[Any]]:
    assert match.game.orders is not None
    return match.game.orders.by_kind[stored.kind]


def occasion_of(match: Match, stored: StoredOrder) -> Occasion[Any]:
    occasion: Occasion[Any] = msgspec.convert(stored.occasion, _kind_of(match, stored))
    return occasion


def as_given(match: Match, number: int, choice: str | None, known: Iterable[StoredOrder]) -> Given:
    orders = tuple(Order(occasion_of(match, each), each.choice) for each in known)
    return Given(choice, orders, tuple(each.id for each in match.seats[number].orders.given))


def open_answer(match: Match, number: int) -> str | None:
    question = match.record.questions.get(number)
    return question.answer.choice if question and question.answer else None


def keep(match: Match, number: int, order: Order, key: str = "") -> StoredOrder:
    """Store an order that holds, in place of any for its occasion. It plays from the next turn."""
    assert match.game.orders is not None
    occasion, view, turn = order.occasion, match.view(number), match.record.turn
    question = occasion.ask(view, [NOBODY_NAMED] * len(match.seats))
    choice = question.prompt.choice(order.choice)
    nothing_known = as_given(match, number, None, ())
    stored = StoredOrder(
        id=occasion.id,
        kind=occasion.kind,
        occasion=msgspec.to_builtins(occasion),
        choice=order.choice,
        label=choice.label if choice else order.choice,
        title=question.labels[0],
        at=match.now,
        turn=turn,
        plays_from=turn + 1,
        key=key,
        secret=bool(occasion.built_on)
        and occasion not in match.game.orders.occasions(view, nothing_known),
    )
    drop(match, number, [stored.id])
    match.seats[number].orders.given.append(stored)
    return stored


def drop(match: Match, number: int, ids: Collection[str]) -> None:
    orders = match.seats[number].orders
    orders.given = [each for each in orders.given if each.id not in ids]


def lapse(match: Match, number: int, stored: StoredOrder, why: Lapse) -> None:
    """End an order and all that was built on it, and tell its player."""
    if stored not in match.seats[number].orders.given:
        return
    drop(match, number, [stored.id])
    if why is Lapse.OVER:
        return
    if stored.choice != LATER:
        _tell(match, OrderLapsed(number, stored.id, stored.title, why))
        lapse_built_on(match, number, [stored.id])
    occasion = occasion_of(match, stored)
    others = (find(match, number, each) for each in (*occasion.settled_by, *occasion.overlaps))
    if any(each and each.choice != LATER for each in others):
        _ask_instead(match, number, stored)


def lapse_all(match: Match) -> None:
    """For new rules, under which the stored occasions may not even be readable."""
    for number, seat in enumerate(match.seats):
        for stored in seat.orders.given:
            if stored.choice != LATER:
                _tell(match, OrderLapsed(number, stored.id, stored.title, Lapse.UNCERTAIN))
        seat.orders.given = []


def _tell(match: Match, fact: OrderLapsed) -> None:
    journal.announce(match, fact, (fact.seat,))
    if fact.seat in match.waiting_for:
        question = match.record.questions[fact.seat]
        question.plan_fault = question.plan_fault or fact.tell(())


def _ask_instead(match: Match, number: int, lapsed: StoredOrder) -> None:
    """So that no standing or older order steps in for one that has lapsed."""
    occasion = occasion_of(match, lapsed)
    if not occasion.check(match.view(number), LATER):
        stored = keep(match, number, Order(occasion, LATER))
        stored.at, stored.plays_from = lapsed.at, match.record.turn


def lapse_built_on(match: Match, number: int, changed: Collection[str]) -> None:
    """Being asked stays the safe answer whatever has changed, so only orders to play lapse."""
    given = list(match.seats[number].orders.given)
    prompt = match.prompt(number) if given and OPEN_MOVE in changed else None
    for stored in given:
        bases = set(occasion_of(match, stored).built_on)
        if prompt and prompt.kind in bases and stored.turn == match.record.turn:
            bases.add(OPEN_MOVE)
        if stored.choice != LATER and not bases.isdisjoint(changed):
            lapse(match, number, stored, Lapse.CHANGED)


def answer(match: Match, number: int, prompt: Prompt) -> str | None:
    """What the seat's orders play. They stay until the turn is resolved, and can be changed."""
    record, question = match.record, match.record.questions[number]
    # A reply may be stored after a word that was given later.
    oldest_first = sorted(match.seats[number].orders.given, key=lambda each: each.at)
    due = {each.id: each for each in oldest_first if each.plays_from <= record.turn}
    given, dice = (
        as_given(match, number, None, due.values()),
        match.dice(f"plan/{record.turn}/{number}"),
    )
    followed = follow(Moment(match.view(number), prompt, given, dice))
    question.order, question.spent = followed.by.id if followed.by else None, followed.spent
    for order, why in reversed(followed.lapsed):
        lapse(match, number, due[order.id], why)
        _ask_instead(match, number, due[order.id])
    return followed.choice


def that_answered(match: Match, number: int) -> Order | None:
    stored = find(match, number, match.record.questions[number].order or "")
    return Order(occasion_of(match, stored), stored.choice) if stored else None


def spend(match: Match) -> None:
    """Call it as a turn is resolved."""
    for number, question in match.record.questions.items():
        if question.spent:
            drop(match, number, question.spent)


def review(match: Match) -> None:
    """End the orders whose premise the last turn has broken.

    Views are costly, so a seat's is made only for an order that may have ended.
    """
    is_new_round = match.record.rounds_began[1] == match.record.turn
    holders = [(number, seat) for number, seat in enumerate(match.seats) if seat.orders.given]
    playing = match.game.playing(match.state) if holders else ()
    for number, seat in holders:
        if number not in playing:
            seat.orders.given = []
        for stored in list(seat.orders.given):
            kind = _kind_of(match, stored)
            if kind.check is Occasion.check or (kind.standing and not is_new_round):
                continue
            if why := occasion_of(match, stored).check(match.view(number), stored.choice):
                lapse(match, number, stored, why)


def adopt_old_plans(match: Match) -> None:
    """Turn an earlier release's plans into orders. A program's mean what the API's slots do.

    This takes the game's state, so it is done when a match is loaded and not by a migration.
    """
    slots = match.game.orders.slots if match.game.orders else None
    for number, seat in enumerate(match.seats):
        if (plan := seat.orders.old_plan) is None:
            continue
        if slots and can_order(match, number):
            _adopt(match, number, plan, slots)
        elif not slots and not match.over:
            _tell(match, OrderLapsed(number, "plan", "Planned moves", Lapse.UNCERTAIN))
        seat.orders.old_plan = None


def _adopt(match: Match, number: int, plan: OldPlan, slots: Slots[Any]) -> None:
    view, read = match.view(number), list[Order]()
    # A route depends on the Power Up before it.
    for slot, picks in sorted(plan.entries.items(), reverse=True):
        given = Given(open_answer(match, number), tuple(read))
        read += slots.write(view, slot, picks, given) if picks else ()
    is_program = match.seats[number].kind == "client"
    meant = read if is_program else list(slots.inherit(view, read, plan.answered))
    doubtful = [each for each in read if not any(_same(each, kept) for kept in meant)]
    for order in (*doubtful, *meant):
        if order.occasion.check(view, order.choice) is not Lapse.OVER:
            stored = keep(match, number, order)
            if order in doubtful:
                lapse(match, number, stored, Lapse.UNCERTAIN)
    review(match)


def _same(one: Order, other: Order) -> bool:
    return (one.id, one.choice) == (other.id, other.choice)
