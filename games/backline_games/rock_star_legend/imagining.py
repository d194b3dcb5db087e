"""A whole state that agrees with a view, with all that the view hides dealt afresh."""

from collections import Counter
from dataclasses import replace

from backline_games.dice import Dice
from backline_games.rock_star_legend import touring
from backline_games.rock_star_legend.cards import ARMED_IN_SECRET, HAND_LIMIT, ConcertCard, Held
from backline_games.rock_star_legend.content import Content
from backline_games.rock_star_legend.state import Band, Order, Pace, Phase, State
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY


def imagine(view: View, content: Content, dice: Dice) -> State:
    others = Counter(content.deck) - Counter(each.card for each in view.hand)
    unseen = list(dice.shuffled(others.elements()))
    bands = []
    for band in view.bands:
        hand, default = view.held, view.default_card
        if band.seat != view.seat:
            cards = [unseen.pop() for _ in range(band.hand_size)]
            hand = tuple(Held(c, c in ARMED_IN_SECRET and dice.below(3) > 0) for c in cards)
            default = None
        default = default or dice.pick(tuple(ConcertCard))
        bands.append(Band(band.genre, band.city, hand, band.out, default))
    state = State(
        ending=view.ending,
        pace=view.pace,
        last_round=view.last_round,
        cities=view.cities,
        bands=tuple(bands),
        order_of_play=view.order_of_play,
        to_play=view.to_play,
        deck=tuple(unseen[: view.deck_size]),
        discards=tuple(unseen[view.deck_size :]),
        round=view.round,
        first=view.first,
        phase=view.phase,
        contest=view.contest,
        safety=view.safety,
    )
    if view.phase is Phase.SET_UP:
        return state
    ordering = view.to_play if view.pace is Pace.EXPRESS else view.to_play[:1]
    return replace(state, orders=tuple(_order(state, view, seat, dice) for seat in ordering))


def _order(state: State, view: View, seat: int, dice: Dice) -> Order:
    if view.order and seat == view.seat:
        return view.order
    if view.phase is Phase.ORDERS:
        return touring.blank_order(state, seat)
    order = Order(seat, power_up_chosen=True)
    moves = [city.id for city in touring.destinations(state, order)] or [STAY]
    # A band is asked to discard from a hand that isn't too large only if it wished to.
    asked = view.phase is Phase.DISCARD and seat == view.mover
    wished = asked and view.bands[seat].hand_size <= HAND_LIMIT
    return replace(order, move=dice.pick(moves), discarding=wished)
