"""Which orders a band is asked for, and which more it can give."""

from collections.abc import Iterator
from dataclasses import replace

from backline_games.orders import Given, Occasion
from backline_games.rock_star_legend import orders, power_ups
from backline_games.rock_star_legend.cards import ARMED_IN_SECRET, HAND_LIMIT, PowerUp
from backline_games.rock_star_legend.orders import Move, NextCard, PlayPowerUp, RandomCards, Start
from backline_games.rock_star_legend.state import Order
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY

MAX_STARTS, MAX_STOPS, MAX_QUEUED_CARDS = 3, 3, 6

Occasions = Iterator[Occasion[View]]


def ahead(view: View, given: Given) -> Occasions:
    yield from _turn(view, given) if orders.band_of(view).city else _starts(view, given, 2)
    yield from (RandomCards(), RandomCards(battles=True))
    if not _card_is_due(view, given) and not _queue(given):
        yield NextCard()


def further(view: View, given: Given) -> Occasions:
    if orders.band_of(view).city is None:
        yield from _starts(view, given, MAX_STARTS)
    elif view.next_round <= view.last_round:
        yield from _route(view, given)
    if len(view.hand) == HAND_LIMIT:
        yield orders.Discard()
    if 0 < len(queue := _queue(given)) < MAX_QUEUED_CARDS:
        yield NextCard(max(queue) + 1)


def _queue(given: Given) -> list[int]:
    return [int(each.removeprefix("card-")) for each in given.held if each.startswith("card-")]


def _card_is_due(view: View, given: Given) -> bool:
    """With a card still to be put down now, "your next" could be read either way."""
    if (contest := view.contest) is None or given.choice:
        return False
    return contest.defender is None or view.seat in (contest.mover, contest.defender)


def _starts(view: View, given: Given, most: int) -> Occasions:
    before: tuple[str, ...] = ()
    while view.mover != view.seat and len(before) < min(most, len(view.reachable)):
        yield (start := Start(before))
        if (city := given.said(start.id)) is None:
            return
        before += (city,)


def turn_so_far(view: View, given: Given) -> Order:
    """The band's coming turn, as far as the view and what the reader knows show it."""
    band, number = orders.band_of(view), view.next_round
    order, move = view.order or Order(band.seat), given.choice if view.order else None
    if not order.power_up_chosen:
        wanted = move or given.said(PlayPowerUp(number, None).id)
        if use := next((use for use in orders.uses(view) if use.id == wanted), None):
            order = replace(order, power_up=use.card, target=use.target.id if use.target else None)
        move = given.said(Move(number, None).id)
    return order if order.move else replace(order, move=move)


def _turn(view: View, given: Given) -> Occasions:
    if view.next_round > view.last_round or (view.order and given.choice == power_ups.DISCARD):
        return
    number, here, turn = view.next_round, orders.band_of(view).city, turn_so_far(view, given)
    if view.order is None and orders.uses(view):
        yield PlayPowerUp(number, here)
    if not turn.power_up_chosen:
        # A band that could play a Power Up never goes without one just by naming a city.
        plain = bool(view.hand) and not (view.order or orders.uses(view))
        yield Move(number, here, turn.power_up, turn.target, plain)
    contests = turn.move not in (None, STAY) and view.city(turn.move).owner != view.seat
    to_come = not turn.power_up_chosen or awaits_encore(view)
    if turn.power_up is PowerUp.ENCORE and contests and to_come:
        encore = orders.Encore(number, turn.move)
        yield from [encore] if encore.cities(view) else []
    keeps_its_cards = turn.power_up is None or turn.power_up in ARMED_IN_SECRET
    draws = view.order is None or view.order_is_pending or view.contest is not None
    if len(view.hand) == HAND_LIMIT and keeps_its_cards and draws and turn.move != STAY:
        yield orders.Discard()


def awaits_encore(view: View) -> bool:
    """Whether the band has chosen an Encore, and the contest that would earn it is to come."""
    if view.contest and view.contest.mover == view.seat:
        return view.contest.power_up is PowerUp.ENCORE
    order = view.order
    return view.order_is_pending and order is not None and order.power_up is PowerUp.ENCORE


def _route(view: View, given: Given) -> Occasions:
    turn, last = turn_so_far(view, given), min(view.next_round + MAX_STOPS - 1, view.last_round)
    move = Move(view.next_round, orders.band_of(view).city, turn.power_up, turn.target)
    stop = turn.move
    while stop and move.round < last:
        yield (move := move.then(stop))
        stop = given.said(move.id)
