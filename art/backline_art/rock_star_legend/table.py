"""The table, with each of a prompt's choices on the map or on a card."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup

from backline_art.art import Radios
from backline_art.markup import render
from backline_art.rock_star_legend import markers
from backline_art.rock_star_legend.geometry import WIDTH, Line
from backline_art.rock_star_legend.layout import lay_out
from backline_art.rock_star_legend.links import GATE_RADIUS
from backline_art.rock_star_legend.markers import describe_map
from backline_games.game import Choice, Names
from backline_games.rock_star_legend import choices
from backline_games.rock_star_legend.cards import ARMED_IN_SECRET, title
from backline_games.rock_star_legend.view import PowerUpInHand, View
from backline_games.rock_star_legend.world import STAY


@dataclass(frozen=True, slots=True)
class InHand:
    """A Power Up. Either the card is a `choice`, or each of its `targets` (by city name) is.

    A `copy` follows a like card, and a tap on it ticks that card's radio button.
    """

    card: PowerUpInHand
    choice: Choice | None
    targets: tuple[tuple[Choice, str], ...]
    copy: bool


def draw(view: View, names: Names, bands: Sequence[str | None], radios: Radios) -> Markup:
    layout, moves = lay_out(view.cities), radios.with_details(choices.CityChoice)
    offered = [move.city for _, move in moves if move.action != "stay"]
    reach = set(offered if moves else markers.in_reach(view))
    here = next((move.city for _, move in moves if move.action == "stay"), None)
    return render(
        "rock_star_legend/table.html",
        view=view,
        names=names,
        bands=bands,
        radios=radios,
        layout=layout,
        cities=list(zip(view.cities, layout.sites, markers.markers(view), strict=True)),
        description=describe_map(view, names),
        reach=reach,
        ways=[link for link in layout.links if here in link.ends and reach & {*link.ends} - {here}],
        moves=moves,
        move_to={move.city: index for index, (_, move) in enumerate(moves)},
        genres=radios.with_details(choices.GenreChoice),
        concert_cards=radios.with_details(choices.ConcertCardChoice),
        discarding=bool(radios.with_details(choices.DiscardChoice)),
        hand=_hand(view, radios),
        order=_pending_order(view),
        markers=markers,
        path=_path,
        ties=_ties,
        title=title,
        ARMED_IN_SECRET=ARMED_IN_SECRET,
        GATE_RADIUS=GATE_RADIUS,
        WIDTH=WIDTH,
    )


def _pending_order(view: View) -> str | None:
    """The reader's express order in words, while it waits for their turn."""
    order = view.order
    if not (order and order.move and view.order_is_pending):
        return None
    move = "Stay" if order.move == STAY else f"Go to {view.city(order.move).name}"
    return f"{move}, with {title(order.power_up)}" if order.power_up else move


def _ties(battle: Choice) -> str:
    """Who wins ties, from the label's end: unlike the view, that allows for the Power Up chosen."""
    return " (" + battle.label.rpartition(" (")[2] if battle.label.endswith(")") else ""


def _hand(view: View, radios: Radios) -> list[InHand]:
    uses = radios.with_details(choices.PowerUpChoice)
    discards = {
        (it.card, it.armed): each for each, it in radios.with_details(choices.DiscardChoice)
    }
    hand: list[InHand] = []
    for card, count in Counter(view.hand).items():
        own = [(each, use.city) for each, use in uses if use.card is card.card and not card.armed]
        whole = next((choice for choice, city in own if city is None), None)
        targets = tuple((choice, view.city(city).name) for choice, city in own if city)
        choice = discards.get((card.card, card.armed), whole)
        hand += [InHand(card, choice, targets, copy=place > 0) for place in range(count)]
    return hand


def _path(lines: Iterable[Line], closed: bool = False) -> str:
    """SVG path data, as short steps to the nearest fifth of a unit."""
    parts = []
    for line in lines:
        points = [(round(x * 5), round(y * 5)) for x, y in line]
        steps = " ".join(f"{(x - a) / 5:g} {(y - b) / 5:g}" for (a, b), (x, y) in pairwise(points))
        parts.append(f"M{points[0][0] / 5:g} {points[0][1] / 5:g}l{steps}{'z' * closed}")
    return "".join(parts).replace(" -", "-")
