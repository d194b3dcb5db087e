"""The view in words. Plain-text mail has no picture, so the whole map is here as a list."""

from backline_games.game import Names
from backline_games.panels import Panel, Row
from backline_games.rock_star_legend.cards import HAND_LIMIT, title
from backline_games.rock_star_legend.facts import fan_bases
from backline_games.rock_star_legend.state import Ending
from backline_games.rock_star_legend.view import BandOnTour, View
from backline_games.rock_star_legend.world import STAY, City
from backline_games.words import counted, listed


def panels(view: View, names: Names) -> tuple[Panel, ...]:
    shown = (_contest(view, names), _own_band(view), _standings(view, names), _map(view, names))
    return tuple(panel for panel in shown if panel)


def _contest(view: View, names: Names) -> Panel | None:
    if not (contest := view.contest):
        return None
    city = view.city(contest.city)
    boost = f"with {title(contest.power_up)}" if contest.power_up else ""
    if contest.defender is None:
        return Panel(f"Concert in {city.name}", (Row(names[contest.mover], "on stage", boost),))
    rows = (
        Row(names[contest.mover], "attacks", boost),
        Row(names[contest.defender], "defends", f"with {fan_bases(city.fans)}"),
    )
    return Panel(f"Battle for {city.name}", rows)


def _own_band(view: View) -> Panel | None:
    band = view.band
    if band is None or band.city is None or band.genre is None:
        return None
    near = listed(view.city(city).name for city in view.reachable)
    rows = [
        Row(f"In {view.city(band.city).name}", title(band.genre), near and f"In reach: {near}."),
        *(Row(card.name, "armed" if card.armed else "", card.effect) for card in view.hand),
    ]
    order = view.order
    if order and order.move and view.order_is_pending:
        move = "stay" if order.move == STAY else view.city(order.move).name
        rows.append(
            Row("Your order", move, f"with {title(order.power_up)}" if order.power_up else "")
        )
    held = f"You hold {counted(len(view.hand), 'Power Up')}, and may keep {HAND_LIMIT}."
    return Panel("Your band", tuple(rows), held if view.hand else "Win a city to draw a Power Up.")


def _standings(view: View, names: Names) -> Panel:
    bands = sorted((view.bands[seat] for seat in view.order_of_play), key=lambda band: band.place)
    rows = tuple(Row(names[band.seat], fan_bases(band.fans), _about(view, band)) for band in bands)
    goal = "The last band standing wins."
    if view.ending is Ending.TOUR:
        goal = f"Most fan bases after round {view.last_round} wins."
    if view.to_play:
        goal += f" Still to play: {listed(names[seat] for seat in view.to_play)}."
    return Panel("Standings", rows, goal)


def _about(view: View, band: BandOnTour) -> str:
    if band.out:
        return "Out of the game."
    if band.genre is None or band.city is None:
        return "Yet to choose a starting city."
    safe = f" Safe from attack until it has {view.safety.cities + 1} cities" if band.safe else ""
    if band.safe and view.safety.rounds < view.last_round:
        safe += f" or round {view.safety.rounds} ends"
    return (
        f"{title(band.genre)}, in {view.city(band.city).name}; "
        f"{counted(band.cities, 'city', 'cities')}, {counted(band.hand_size, 'Power Up')}."
        f"{safe and safe + '.'}"
    )


def _map(view: View, names: Names) -> Panel:
    city_names = {city.id: city.name for city in view.cities}
    rows = tuple(
        Row(
            city.name,
            holder(city, names),
            f"{title(city.genre)}. Links: {', '.join(city_names[link] for link in city.links)}.",
        )
        for city in view.cities
    )
    return Panel("The map", rows)


def holder(city: City, names: Names) -> str:
    return "free" if city.owner is None else f"{names[city.owner]}, {fan_bases(city.fans)}"
