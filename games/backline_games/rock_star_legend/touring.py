"""A band's turn: it orders a Power Up and a move, and the order is carried out."""

from dataclasses import replace

from backline_games.log import Log
from backline_games.rock_star_legend import facts, power_ups
from backline_games.rock_star_legend.cards import FOR_A_CONTEST, PowerUp
from backline_games.rock_star_legend.power_ups import Use
from backline_games.rock_star_legend.state import Contest, Ending, Order, Phase, State
from backline_games.rock_star_legend.world import STAY, City, World


def is_safe(state: State, cities: int) -> bool:
    """Whether a band with this many cities has so few that nobody may attack it."""
    lasts = state.ending is Ending.TOUR and state.round <= state.safety.rounds
    return lasts and 0 < cities <= state.safety.cities


def destinations(state: State, order: Order) -> World:
    """Where the band may go, given the order's Power Up."""
    here = order.target if order.power_up is PowerUp.TOUR_BUS else state.bands[order.seat].city
    flying = order.power_up is PowerUp.PRIVATE_JET
    owners = [city.owner for city in state.cities]
    return tuple(
        city
        for city in state.cities
        if (city.id != here if flying else here in city.links)
        and (city.owner in (None, order.seat) or not is_safe(state, owners.count(city.owner)))
    )


def encore_cities(state: State) -> World:
    linked = destinations(state, Order(state.mover))
    return tuple(city for city in linked if city.owner != state.mover)


def blank_order(state: State, seat: int) -> Order:
    """Only an empty hand, which everyone can see, skips the Power Up question."""
    if state.bands[seat].hand:
        return Order(seat)
    order = Order(seat, power_up_chosen=True)
    return order if destinations(state, order) else replace(order, move=STAY)


def add_to_order(state: State, order: Order, answer: str, log: Log) -> State:
    if order.power_up_chosen:
        return state.with_order(replace(order, move=answer))
    if answer == power_ups.DISCARD:
        log.public(facts.DiscardRequested(order.seat))
        return state.with_order(replace(order, discarding=True))
    for use in power_ups.open_uses(state, order.seat):
        if use.id == answer:
            order = replace(order, power_up=use.card, target=use.target.id if use.target else None)
    return state.with_order(replace(order, power_up_chosen=True))


def carry_out(state: State, order: Order, log: Log) -> State:
    """In express the table may have changed since the order was given, so it is checked again."""
    seat, card = order.seat, order.power_up
    use = Use(card, state.city(order.target) if order.target else None) if card else None
    if use not in power_ups.open_uses(state, seat):
        use, order = None, Order(seat, move=order.move)
    city = next((city for city in destinations(state, order) if city.id == order.move), None)

    played = None
    if use and _has_effect(use.card, seat, city):
        state, played = power_ups.play(state, seat, use, log), use.card
    elif card:
        log.private(seat, facts.PowerUpKept(card))

    if city is None:
        if order.move != STAY:
            log.private(seat, facts.MoveLapsed(state.city(order.move).name))
        log.public(facts.BandStayed(seat, state.city(state.bands[seat].city).name))
        return replace(state, phase=Phase.DISCARD)
    return enter(state, city, played if played in FOR_A_CONTEST else None, log)


def _has_effect(card: PowerUp, seat: int, destination: City | None) -> bool:
    if card in FOR_A_CONTEST:
        return destination is not None and destination.owner != seat
    return destination is not None or card is not PowerUp.PRIVATE_JET


def play_encore(state: State, answer: str, log: Log) -> State:
    if answer == STAY:
        return replace(state, phase=Phase.DISCARD)
    return enter(state, state.city(answer), None, log)


def enter(state: State, city: City, power_up: PowerUp | None, log: Log) -> State:
    seat = state.mover
    if city.owner == seat:
        log.public(facts.BandMoved(seat, city.name))
        return replace(state.with_band_in(seat, city.id), phase=Phase.DISCARD)
    log.public(facts.CityContested(seat, city.name, city.owner))
    return replace(state, phase=Phase.CONTEST, contest=Contest(city.id, seat, city.owner, power_up))
