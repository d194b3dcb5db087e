"""The `sensible` bot, and what it would order."""

from backline_games.dice import Dice
from backline_games.game import LATER, Prompt
from backline_games.orders import NO, Ahead, Given
from backline_games.rock_star_legend import orders, power_ups
from backline_games.rock_star_legend.cards import HAND_LIMIT, ConcertCard, Held, PowerUp
from backline_games.rock_star_legend.evaluation import (
    best_encore,
    best_move,
    evaluate,
    gain,
    move_after,
)
from backline_games.rock_star_legend.hands import KEEP, discard_id
from backline_games.rock_star_legend.power_ups import Use
from backline_games.rock_star_legend.state import Decision
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY, City, held_by, steps_from

_MIN_GAIN_TO_PLAY = 0.15
_DISCARD_ORDER = (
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
        case Decision.CONCERT | Decision.BATTLE:
            # Concert Cards are random, because a rival could exploit any pattern.
            return dice.pick(prompt.choices).id
        case Decision.GENRE:
            return _best_starts(view, dice)[0].genre.value
        case Decision.STARTING_CITY:
            return _best_starts(view, dice)[0].id
        case Decision.POWER_UP:
            use = _best_use(view, _here(view))
            return use.id if use else power_ups.NONE
        case Decision.MOVE:
            return move_after(evaluate(view), _here(view), _ordered_use(view))[1]
        case Decision.ENCORE:
            return best_encore(evaluate(view), _here(view))[1]
        case _:
            return _best_discard(view) if len(view.hand) > HAND_LIMIT else KEEP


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

    def start_worth(start: City) -> float:
        steps = steps_from(view.cities, start.id)
        same_genre = sum(
            1 / steps[c.id] for c in free if c.genre == start.genre and c.id != start.id
        )
        return same_genre - sum(1 / steps[city.id] ** 2 for city in taken) + dice.below(100) / 300

    return sorted(
        (city for city in free if city.id in view.reachable), key=start_worth, reverse=True
    )


def _best_use(view: View, here: str) -> Use | None:
    assert view.seat is not None
    if not (uses := power_ups.uses(view.cities, view.seat, here, view.held)):
        return None
    position = evaluate(view)
    plain = move_after(position, here, None)[0]
    gains = [(gain(position, here, use, plain), use) for use in uses]
    no_reason_to_keep = len(view.hand) >= HAND_LIMIT or view.next_round == view.last_round
    keeping = (0.0 if no_reason_to_keep else _MIN_GAIN_TO_PLAY, None)
    return max([keeping, *gains], key=lambda pair: pair[0])[1]


def _best_discard(view: View) -> str:
    def worth(held: Held) -> tuple[bool, int]:
        return held.armed, _DISCARD_ORDER.index(held.card)

    return discard_id(min(view.held, key=worth))


def answer_ahead(view: View, question: Ahead, given: Given, dice: Dice) -> str:
    """What `sensible` would do if the moment came with the table as it is now."""
    offered = [choice.id for choice in question.prompt.choices]
    match question.occasion:
        case orders.Start():
            return next(city.id for city in _best_starts(view, dice) if city.id in offered)
        case orders.PlayPowerUp():
            return sensible(view, question.prompt, dice)
        case orders.Move(origin=str(here), power_up=card):
            cities = (city for city in offered if city not in (STAY, NO, here))
            return best_move(evaluate(view), here, cities, card)[1]
        case orders.Encore(city=str(won)):
            best = best_encore(evaluate(view), won)[1]
            return best if best in offered else STAY
        case orders.Discard():
            return _best_discard(view)
        case orders.RandomCards():
            return orders.RANDOM
        case orders.NextCard() if orders.RandomCards.kind not in given.held:
            return dice.pick(tuple(ConcertCard)).value
    return LATER
