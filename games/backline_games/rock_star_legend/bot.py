"""The `sensible` bot, and the plans that a keen player would make."""

from backline_games.dice import Dice
from backline_games.game import Prompt
from backline_games.plans import Plan
from backline_games.rock_star_legend import plans, power_ups
from backline_games.rock_star_legend.cards import HAND_LIMIT, ConcertCard, Held, PowerUp
from backline_games.rock_star_legend.hands import KEEP, discard_id
from backline_games.rock_star_legend.power_ups import Use
from backline_games.rock_star_legend.prompts import Question
from backline_games.rock_star_legend.prospects import (
    Prospects,
    best_encore,
    gain,
    move_after,
    survey,
)
from backline_games.rock_star_legend.state import Phase
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY, City, held_by, steps_from

_WORTH_A_CARD = 0.15
_LEAST_MISSED_FIRST = (
    PowerUp.TOUR_BUS,
    PowerUp.HECKLER,
    PowerUp.PRIVATE_JET,
    PowerUp.BAD_PRESS,
    PowerUp.SECOND_TAKE,
    PowerUp.LOYAL_FANS,
    PowerUp.RADIO_HIT,
    PowerUp.ENCORE,
    PowerUp.STREET_TEAM,
)


def sensible(view: View, prompt: Prompt, dice: Dice) -> str:
    match prompt.kind:
        case Question.GENRE:
            return _best_starts(view, dice)[0].genre.value
        case Question.STARTING_CITY:
            return _best_starts(view, dice)[0].id
        case Question.POWER_UP:
            use = _best_use(survey(view), _here(view))
            return use.id if use else power_ups.NONE
        case Question.MOVE:
            return move_after(survey(view), _here(view), _ordered_use(view))[1]
        case Question.ENCORE:
            return best_encore(survey(view), _here(view))[1]
        case Question.DISCARD:
            return _least_missed(view) if len(view.hand) > HAND_LIMIT else KEEP
        case _:
            # Any pattern in its Concert Cards could be used against it.
            return dice.pick(prompt.choices).id


def _here(view: View) -> str:
    band = view.band
    assert band is not None
    assert band.city is not None
    return band.city


def _ordered_use(view: View) -> Use | None:
    order = view.order
    if order is None or order.power_up is None:
        return None
    return Use(order.power_up, view.city(order.target) if order.target else None)


def _best_starts(view: View, dice: Dice) -> list[City]:
    """Best first: far from rivals, and near free cities of the same genre."""
    free = held_by(view.cities, None)
    taken = [city for city in view.cities if city.owner is not None]

    def promise(start: City) -> float:
        steps = steps_from(view.cities, start.id)
        kin = sum(1 / steps[c.id] for c in free if c.genre == start.genre and c.id != start.id)
        return kin - sum(1 / steps[city.id] ** 2 for city in taken) + dice.below(100) / 300

    return sorted((city for city in free if city.id in view.reachable), key=promise, reverse=True)


def _best_use(prospects: Prospects, here: str) -> Use | None:
    view = prospects.view
    assert view.seat is not None
    plain = move_after(prospects, here, None)[0]
    gains = [
        (gain(prospects, here, use, plain), use)
        for use in power_ups.uses(view.cities, view.seat, here, view.held)
    ]
    nothing_to_save_for = len(view.hand) >= HAND_LIMIT or view.round == view.last_round
    keeping = (0.0 if nothing_to_save_for else _WORTH_A_CARD, None)
    return max([keeping, *gains], key=lambda pair: pair[0])[1]


def _least_missed(view: View) -> str:
    def worth(held: Held) -> tuple[bool, int]:
        return held.armed, _LEAST_MISSED_FIRST.index(held.card)

    return discard_id(min(view.held, key=worth))


def bot_plan(view: View, prompt: Prompt | None, choice: str | None, dice: Dice) -> Plan:
    """Queue Concert Cards, then leave them to chance; and plan only the moves that are in sight."""
    band = view.band
    if band is None or band.out or view.phase is Phase.OVER:
        return {}
    queue = [dice.pick(tuple(ConcertCard)).value for _ in range(plans.QUEUE_LENGTH - 1)]
    plan = {plans.CARDS: (*queue, plans.RANDOM)}
    if band.city is None:
        if prompt is None:
            plan[plans.START] = tuple(city.id for city in _best_starts(view, dice)[:3])
        return plan
    if len(view.hand) >= HAND_LIMIT:
        plan[plans.DISCARD] = (_least_missed(view),)
    return {**plan, **_travel_plan(view, prompt, choice)}


def _travel_plan(view: View, prompt: Prompt | None, choice: str | None) -> Plan:
    prospects, here, order = survey(view), _here(view), view.order
    assert view.seat is not None
    if order is None:
        use = _best_use(prospects, here)
        route = _route(prospects, move_after(prospects, here, use)[1], use)
        return {plans.MOVES: route} | ({plans.POWER_UP: (use.id,)} if use else {})
    if prompt and prompt.kind == Question.POWER_UP:
        uses = power_ups.uses(view.cities, view.seat, here, view.held)
        use = next((use for use in uses if use.id == choice), None)
        return {plans.MOVES: _route(prospects, move_after(prospects, here, use)[1], use)}
    if prompt and prompt.kind == Question.MOVE and choice:
        onward = _route(prospects, choice, _ordered_use(view))[1:]
        return {plans.MOVES: onward} if onward else {}
    return {}


def _route(prospects: Prospects, move: str, use: Use | None) -> tuple[str, ...]:
    """A move, and the city to follow it if it is played with an Encore."""
    if move == STAY or use is None or use.card is not PowerUp.ENCORE:
        return (move,)
    return move, best_encore(prospects, move)[1]
