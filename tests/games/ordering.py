"""A game's orders, written as the slots of a plan."""

from backline_games.orders import Given, Moment, follow
from backline_games.testing.matches import NAMES, dice


def slots(game, view):
    return {slot.id: slot for slot in game.orders.slots.offered(view, NAMES)}


def played(game, view, prompt, plan, seed=0):
    """The choice, or else why an order lapsed, or else None. `plan` has picks with spaces."""
    orders = ()
    for slot, picks in plan.items():
        orders += tuple(
            game.orders.slots.write(view, slot, tuple(picks.split()), Given(None, orders))
        )
    if lapses := [why for each in orders if (why := each.occasion.check(view, each.choice))]:
        return lapses[0]
    followed = follow(Moment(view, prompt, Given(None, orders), dice(seed)))
    return followed.choice or next((why for _, why in followed.lapsed), None)
