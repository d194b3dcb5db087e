"""What the conformance and secrecy suites need to know about Rock Star Legend."""

from dataclasses import replace

from backline_games.rock_star_legend import facts, power_ups, touring
from backline_games.rock_star_legend.cards import (
    ARMED_IN_SECRET,
    HAND_LIMIT,
    ConcertCard,
    Held,
    PowerUp,
)
from backline_games.rock_star_legend.state import Phase
from backline_games.rock_star_legend.world import STAY, held_by
from backline_games.testing.matches import Kit

FULL_DECK = (*PowerUp,) * 3

# A secret order becomes public as it is carried out.
DISCLOSURES = (facts.BandMoved, facts.BandStayed, facts.CityContested, facts.PowerUpPlayed)


def redraw(state, seat, rng):
    """Deal again all that this reader may not know: piles, and others' cards and orders."""
    others = [other for other in range(len(state.bands)) if other != seat]
    unseen = [*state.deck, *state.discards]
    unseen += [held.card for other in others for held in state.bands[other].hand]
    rng.shuffle(unseen)
    for other in others:
        cards = [unseen.pop() for _ in state.bands[other].hand]
        hand = (Held(card, card in ARMED_IN_SECRET and rng.random() < 0.5) for card in cards)
        band = replace(state.bands[other], default_card=rng.choice(list(ConcertCard)))
        state = state.with_band(other, replace(band, hand=tuple(hand)))
    cut = len(state.deck)
    state = replace(state, deck=tuple(unseen[:cut]), discards=tuple(unseen[cut:]))
    for order in state.orders:
        carried_out = order.seat == state.mover and state.phase is not Phase.ORDERS
        if order.seat != seat and order.power_up_chosen and not carried_out:
            state = state.with_order(_reorder(state, order, rng))
    return state


def _reorder(state, order, rng):
    use = rng.choice([None, *power_ups.open_uses(state, order.seat)])
    target = use.target.id if use and use.target else None
    order = replace(order, power_up=use and use.card, target=target)
    if order.move is None:
        return order
    moves = [STAY, *(city.id for city in touring.destinations(state, order))]
    return replace(order, move=rng.choice(moves))


def all_cards(state):
    in_hands = (held.card for band in state.bands for held in band.hand)
    return sorted([*state.deck, *state.discards, *in_hands])


def check_invariants(state, deck=FULL_DECK):
    assert all_cards(state) == sorted(deck)
    for city in state.cities:
        assert city.fans in ((0,) if city.owner is None else (1, 2))
    for seat, band in enumerate(state.bands):
        cities = [city.id for city in held_by(state.cities, seat)]
        if band.out:
            assert (cities, band.hand, band.city) == ([], (), None)
            assert seat not in state.to_play
        elif state.phase is not Phase.SET_UP:
            assert band.city in cities
        drawing = state.phase in (Phase.CONTEST, Phase.ENCORE, Phase.DISCARD)
        assert len(band.hand) <= HAND_LIMIT + (drawing and seat == state.mover)
        assert all(held.card in ARMED_IN_SECRET for held in band.hand if held.armed)
    assert (state.contest is not None) == (state.phase is Phase.CONTEST)
    assert tuple(order.seat for order in state.orders) == state.to_play[: len(state.orders)]
    assert 0 <= state.round <= state.last_round


KIT = Kit(redraw, check_invariants, DISCLOSURES)
