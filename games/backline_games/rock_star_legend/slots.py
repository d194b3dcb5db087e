"""Orders as the slots of the API's `/plan`, and of the plans that earlier releases stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from backline_games.game import Choice, Names
from backline_games.orders import Given, Order, Slot, Slots, slot_for
from backline_games.rock_star_legend import ahead, orders, power_ups, prompts
from backline_games.rock_star_legend.cards import HAND_LIMIT, Held, PowerUp
from backline_games.rock_star_legend.orders import RANDOM, Encore, Move, PlayPowerUp, RandomCards
from backline_games.rock_star_legend.state import Pace, Phase
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY, steps_from

_MOVE_ONLY = "move-only:"
"""Starts a stored route whose player has not said to go without a Power Up."""
_MOVES = "Your next moves"
_CARDS = Slot(
    "cards",
    "Concerts and battles",
    "Which Concert Cards shall we put down for you at concerts and in battles, in order?",
    (Choice(RANDOM, "Pick at random for me from then on"), *prompts.CONCERT_CARDS),
    ahead.MAX_QUEUED_CARDS,
    repeats=True,
    soon=True,
)


def offered(view: View, names: Names) -> Iterator[Slot]:
    band, order = orders.band_of(view), view.order
    if band.city is None:
        question, soon = orders.Start().ask(view, names), view.mover != band.seat
        yield from (slot_for(question, "Set-up", id="start", most=3, soon=soon), _CARDS)
        return
    choosing = order is not None and not order.power_up_chosen
    hand = list(view.held)
    if order and order.power_up and view.order_is_pending:
        hand.remove(Held(order.power_up))
    uses = power_ups.uses(view.cities, band.seat, None if order else band.city, hand)
    if uses and not choosing:
        picks = (*(Choice(u.id, u.label) for u in uses), Choice(orders.NO_POWER_UP, "No Power Up"))
        yield Slot("power-up", _MOVES, "Which Power Up on your next turn?", picks)
    steps = steps_from(view.cities, band.city)
    cities = sorted(view.cities, key=lambda city: steps[city.id] or len(steps))
    stops = (*(Choice(city.id, city.name) for city in cities), Choice(STAY, "Stay where I am"))
    next_round = (seat for seat in view.order_of_play if not view.bands[seat].out)
    up_next = view.pace is Pace.CLASSIC and (*view.to_play[1:], *next_round)[0] == band.seat
    soon = choosing or (up_next and view.phase is not Phase.SET_UP)
    where = "Where do you go next, an Encore included? Add stops to go further."
    yield Slot("moves", _MOVES, where, stops, ahead.MAX_STOPS, repeats=True, soon=soon)
    if len(view.hand) >= HAND_LIMIT:
        yield slot_for(orders.Discard().ask(view, names), _MOVES)
    yield _CARDS


def write(view: View, slot: str, picks: tuple[str, ...], given: Given) -> list[Order]:
    if slot == "start":
        return [Order(orders.Start(picks[:place]), pick) for place, pick in enumerate(picks)]
    if slot == "cards":
        queue = takewhile(lambda pick: pick != RANDOM, picks)
        standing = (RandomCards(), RandomCards(battles=True)) if RANDOM in picks else ()
        cards = (Order(orders.NextCard(number), card) for number, card in enumerate(queue, 1))
        return [*cards, *(Order(each, RANDOM) for each in standing)]
    if slot == "power-up":
        later = view.order is not None and view.order.power_up_chosen
        turn = PlayPowerUp(view.next_round + later, None if later else orders.band_of(view).city)
        return [Order(turn, power_ups.NONE if picks[0] == orders.NO_POWER_UP else picks[0])]
    if slot == "moves":
        stops = _stops(view, picks, given)
        return list(_route(view, stops, given, plain=picks[0] != _MOVE_ONLY)) if stops else []
    return [Order(orders.Discard(), picks[0])]


def _stops(view: View, picks: tuple[str, ...], given: Given) -> list[str]:
    """A stored plan marks a stop for an Encore, which must never be read as a move."""
    has_encore = ahead.turn_so_far(view, given).power_up is PowerUp.ENCORE
    notes = (_MOVE_ONLY, f"if-won-{view.next_round}:") if has_encore else (_MOVE_ONLY,)
    return list(takewhile(lambda pick: ":" not in pick, (p for p in picks if p not in notes)))


def _route(view: View, stops: list[str], given: Given, *, plain: bool) -> Iterator[Order]:
    number, here, turn = view.next_round, orders.band_of(view).city, ahead.turn_so_far(view, given)
    if turn.power_up_chosen and turn.move:
        at_encore = view.phase is Phase.ENCORE and view.mover == view.seat and not given.choice
        if turn.move != STAY and (at_encore or ahead.awaits_encore(view)):
            yield Order(Encore(number, turn.move), stops.pop(0))
        # Where this turn will leave the band is not known yet.
        wanted = given.said(PlayPowerUp(number + 1, None).id)
        every = power_ups.uses(view.cities, turn.seat, None, view.held)
        use = next((use for use in every if use.id == wanted), None)
        target = use.target.id if use and use.target else None
        move = Move(number + 1, None, use.card if use else None, target, plain=True)
    else:
        move = Move(number, here, turn.power_up, turn.target, plain)
        while stops and stops[0] == move.origin:
            stops.pop(0)
    while stops:
        yield Order(move, stop := stops.pop(0))
        onward = move.then(stop)
        if move.power_up is PowerUp.ENCORE and stop != STAY and stops:
            yield Order(Encore(move.round, stop), stops.pop(0))
            onward = replace(onward, city=None)
        move = onward


def inherit(view: View, stored: Sequence[Order], answered: Sequence[str]) -> Iterator[Order]:
    """A plan doesn't say that battles were meant as well. A route ends at its first doubt."""
    sure = True
    for order in stored:
        if isinstance(move := order.occasion, Move):
            if sure := sure and _is_sure(view, move, order.choice, answered):
                yield Order(replace(move, plain=False), order.choice)
        elif isinstance(order.occasion, Encore):
            if sure := sure and order.id in answered:
                yield order
        elif order.occasion != RandomCards(battles=True):
            yield order


def _is_sure(view: View, move: Move, stop: str, answered: Sequence[str]) -> bool:
    """A plan doesn't say when or where a stop was chosen, or with which Power Up in mind."""
    if move.onward:
        return True
    is_near = move.city is None or stop in view.city(move.city).links
    if stop == STAY or (move.power_up in orders.TRANSPORT and is_near):
        return False
    # While bands were safe, one with nowhere to go kept its route for rounds.
    asked = {f"move-{move.round}", f"next-move-{move.round}"}.intersection(answered)
    return bool(asked) or view.next_round > view.safety.rounds + 1


SLOTS = Slots(offered=offered, write=write, inherit=inherit)
