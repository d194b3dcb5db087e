"""Answers given ahead of time.

Every entry is used up when it is played, except `random`, which only ever answers for a Concert
Card. So plans can't carry a match on for ever.
"""

from backline_games.dice import Dice
from backline_games.game import Names, Prompt
from backline_games.plans import Ask, Pick, Plan, Play, Slot, without
from backline_games.rock_star_legend import power_ups
from backline_games.rock_star_legend.cards import HAND_LIMIT, ConcertCard, Held, PowerUp, title
from backline_games.rock_star_legend.hands import discard_id
from backline_games.rock_star_legend.prompts import Question
from backline_games.rock_star_legend.starting import starting_cities
from backline_games.rock_star_legend.state import Pace, Phase
from backline_games.rock_star_legend.view import BandOnTour, View
from backline_games.rock_star_legend.world import STAY, City, steps_from

START = "start"
MOVES = "moves"
POWER_UP = "power-up"
DISCARD = "discard"
CARDS = "cards"

RANDOM = "random"
NEWEST = "newest"
QUEUE_LENGTH = 6
ROUTE_LENGTH = 3

_CARDS_SLOT = Slot(
    CARDS,
    "Concerts and battles",
    "Which Concert Cards shall we put down for you, in order?",
    (
        Pick(RANDOM, "Pick at random for me from then on"),
        *(Pick(card.value, title(card)) for card in ConcertCard),
    ),
    most=QUEUE_LENGTH,
    repeats=True,
    soon=True,
)


def plan_slots(view: View, names: Names) -> tuple[Slot, ...]:
    band = view.band
    if band is None or band.out or view.phase is Phase.OVER:
        return ()
    if band.city is None:
        return (_start_slot(view, band), _CARDS_SLOT)
    slots = (_moves_slot(view, band, names), _power_up_slot(view, band), _discard_slot(view))
    return (*(slot for slot in slots if slot), _CARDS_SLOT)


def _start_slot(view: View, band: BandOnTour) -> Slot:
    cities = sorted(starting_cities(view.cities, band.genre), key=lambda city: city.genre)
    return Slot(
        START,
        "Set-up",
        "Where would you like to start? You get the first that is free, and its genre.",
        tuple(Pick(city.id, f"{city.name} ({title(city.genre)})") for city in cities),
        most=3,
        soon=view.mover != band.seat,
    )


def _moves_slot(view: View, band: BandOnTour, names: Names) -> Slot:
    assert band.city is not None
    steps = steps_from(view.cities, band.city)
    picks = [
        Pick(city.id, f"{city.name} ({title(city.genre)}, {_whose(city, band.seat, names)})")
        for city in sorted(view.cities, key=lambda city: steps[city.id] or len(steps))
    ]
    choosing_power_up = view.order is not None and not view.order.power_up_chosen
    up_next = view.pace is Pace.CLASSIC and _up_next(view) == band.seat
    question = f"{_next_move(view)} Add stops to go further, whoever holds them by then."
    if view.order and view.order.power_up_chosen and view.order.move is None:
        question += " If you leave this move unanswered, the first stop is played for it."
    return Slot(
        MOVES,
        "Your next moves",
        question,
        (*picks, Pick(STAY, "Stay where I am")),
        most=ROUTE_LENGTH,
        repeats=True,
        soon=choosing_power_up or (up_next and view.phase is not Phase.SET_UP),
    )


def _next_move(view: View) -> str:
    """The slot sits beside the open question, so it must say which move comes first."""
    order = view.order
    if order is None:
        return "Where do you go on your next turn?"
    if not order.power_up_chosen:
        return "Where do you go this turn?"
    if order.power_up is PowerUp.ENCORE and view.order_is_pending:
        return "If you win, where do you play your Encore?"
    return "Where do you go after this?"


def _up_next(view: View) -> int:
    next_round = (seat for seat in view.order_of_play if not view.bands[seat].out)
    return (*view.to_play[1:], *next_round)[0]


def _whose(city: City, seat: int, names: Names) -> str:
    if city.owner is None:
        return "free"
    return "yours" if city.owner == seat else f"{names[city.owner]}'s"


def _power_up_slot(view: View, band: BandOnTour) -> Slot | None:
    hand, order = list(view.held), view.order
    if order and not order.power_up_chosen:
        return None
    if order and order.power_up and view.order_is_pending:
        hand.remove(Held(order.power_up))
    uses = power_ups.uses(view.cities, band.seat, None if order else band.city, hand)
    if not uses:
        return None
    return Slot(
        POWER_UP,
        "Your next moves",
        "Which Power Up on your next turn? A planned move goes without one unless you say.",
        tuple(Pick(use.id, use.label) for use in uses),
    )


def _discard_slot(view: View) -> Slot | None:
    if len(view.hand) < HAND_LIMIT:
        return None
    picks = (
        Pick(discard_id(held), f"{title(held.card)}{' (armed)' if held.armed else ''}")
        for held in dict.fromkeys(view.held)
    )
    return Slot(
        DISCARD,
        "Your next moves",
        "Your hand is full. If you draw another Power Up, which one goes?",
        (*picks, Pick(NEWEST, "The one I draw")),
    )


def follow_plan(view: View, prompt: Prompt, plan: Plan, dice: Dice) -> Play | Ask:
    match prompt.kind:
        case Question.CONCERT | Question.BATTLE if CARDS in plan:
            return _next_card(prompt, plan, dice)
        case Question.GENRE | Question.STARTING_CITY if START in plan:
            return _start(view, prompt, plan)
        case Question.POWER_UP if POWER_UP in plan:
            return _power_up(prompt, plan)
        case Question.POWER_UP | Question.MOVE | Question.ENCORE if MOVES in plan:
            return _next_stop(view, prompt, plan)
        case Question.DISCARD if DISCARD in plan and len(view.hand) > HAND_LIMIT:
            return _discard(view, prompt, plan)
        case _:
            return Ask(None, plan)


def _leaving(plan: Plan, slot: str, picks: tuple[str, ...]) -> Plan:
    return {**plan, slot: picks} if picks else without(plan, slot)


def _next_card(prompt: Prompt, plan: Plan, dice: Dice) -> Play | Ask:
    card = plan[CARDS][0]
    if card == RANDOM:
        return Play(dice.pick(prompt.choices).id, plan)
    if prompt.choice(card):
        return Play(card, _leaving(plan, CARDS, plan[CARDS][1:]))
    return Ask("Your queue held something that is not a Concert Card.", without(plan, CARDS))


def _start(view: View, prompt: Prompt, plan: Plan) -> Play | Ask:
    wanted = next((city for city in plan[START] if city in view.reachable), None)
    if wanted is None:
        return Ask("None of the cities that you planned to start in is open.", without(plan, START))
    if prompt.kind == Question.GENRE:
        return Play(view.city(wanted).genre.value, {**plan, START: (wanted,)})
    return Play(wanted, without(plan, START))


def _power_up(prompt: Prompt, plan: Plan) -> Play | Ask:
    wanted, rest = plan[POWER_UP][0], without(plan, POWER_UP)
    if prompt.choice(wanted):
        return Play(wanted, rest)
    card = next((title(card) for card in PowerUp if wanted.startswith(card)), "Power Up")
    return Ask(f"Your {card} can no longer be played as you planned.", without(rest, MOVES))


def _next_stop(view: View, prompt: Prompt, plan: Plan) -> Play | Ask:
    """A stop already reached is passed over, so naming a city twice means: try again if I fail."""
    band, order, route = view.band, view.order, plan[MOVES]
    assert band is not None
    on_the_bus = prompt.kind == Question.MOVE and order and order.power_up is PowerUp.TOUR_BUS
    here = order.target if order and on_the_bus else band.city
    while route and route[0] == here:
        route = route[1:]
    if not route:
        return Ask(None, without(plan, MOVES))
    stop = route[0]
    if stop != STAY and stop not in view.reachable:
        return Ask(_why_not(view, stop, view.city(here)), without(plan, MOVES))
    if prompt.kind == Question.POWER_UP:
        return Play(power_ups.NONE, plan)
    return Play(stop, _leaving(plan, MOVES, route[1:]))


def _why_not(view: View, stop: str, here: City) -> str:
    city = next((city for city in view.cities if city.id == stop), None)
    if city is None:
        return "Your planned stop is not on this map."
    if city.owner is not None and city.owner != view.seat and view.bands[city.owner].safe:
        return f"You planned to go to {city.name}, but a band's only city can't be attacked yet."
    if city.id in here.links:
        return f"You planned to go to {city.name}, but an Encore needs a city that isn't yours."
    return f"You planned to go to {city.name}, but you are in {here.name}, which has no link to it."


def _discard(view: View, prompt: Prompt, plan: Plan) -> Play | Ask:
    wanted, rest = plan[DISCARD][0], without(plan, DISCARD)
    if wanted == NEWEST:
        wanted = discard_id(view.held[-1])
    if prompt.choice(wanted):
        return Play(wanted, rest)
    return Ask("The Power Up that you planned to discard has left your hand.", rest)
