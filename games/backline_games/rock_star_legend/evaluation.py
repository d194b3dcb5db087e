"""What moves and Power Ups are worth to a band, in fan bases, judged from its own view."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import comb

from backline_games.rock_star_legend.cards import PowerUp
from backline_games.rock_star_legend.concerts import matches_needed
from backline_games.rock_star_legend.power_ups import Use
from backline_games.rock_star_legend.state import Ending
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import MAX_FANS, STAY, City

_CARD_DRAWN = 0.4
_ELIMINATION = 1.0
# Two fan bases win ties, so a city of the band's genre is worth more the longer it must be held.
_STURDY_PER_ROUND, _STURDY_ROUNDS = 0.125, 12
# Loyal Fans cancel some wins. A guess from the hand's size would let a hoarder scare the bot off.
_WIN_STANDS = 0.65
_TURN_TO_COME = 0.7
_DECAY_PER_STEP = 0.6
_ONE_THROW = 1 / 3
_THREE_THROWS = 1 / 3 + 1 / 9 + 1 / 27
_ARMING = {PowerUp.LOYAL_FANS: 0.4, PowerUp.HECKLER: 0.3}


@dataclass(frozen=True, slots=True)
class Position:
    """`prize` and `odds` cover the cities that are neither the band's own nor `barred` to it.

    `worths` remembers each `city_worth`.
    """

    view: View
    cities: Mapping[str, City]
    prize: Mapping[str, float]
    odds: Mapping[str, float]
    harm: Mapping[int, float]
    barred: frozenset[str]
    worths: dict[str, float] = field(default_factory=dict)


def evaluate(view: View) -> Position:
    band = view.band
    assert band is not None
    concert = concert_odds(sum(not each.out for each in view.bands))
    harm = _harm_weights(view)
    sturdy = _STURDY_PER_ROUND * min(view.last_round - view.next_round, _STURDY_ROUNDS)
    safe = _safe_rivals(view, min(view.next_round + 1, view.last_round))
    barred = frozenset(city.id for city in view.cities if city.owner in safe)
    prize, odds = {}, {}
    for city in view.cities:
        if city.owner == band.seat or city.id in barred:
            continue
        worth = _CARD_DRAWN + (MAX_FANS + sturdy if city.genre == band.genre else 1)
        chance = concert
        if city.owner is not None:
            last = view.bands[city.owner].cities == 1
            worth += city.fans * harm[city.owner] + last * _ELIMINATION
            chance = _WIN_STANDS * (_ONE_THROW if city.fans == MAX_FANS else _THREE_THROWS)
        prize[city.id], odds[city.id] = worth, chance
    return Position(view, {city.id: city for city in view.cities}, prize, odds, harm, barred)


@cache
def concert_odds(bands: int) -> float:
    ways = sum(
        comb(bands - 1, alike) * 2 ** (bands - 1 - alike)
        for alike in range(matches_needed(bands) - 1, bands)
    )
    return float(ways / 3 ** (bands - 1))


def _safe_rivals(view: View, in_round: int) -> list[int]:
    lasts = in_round <= view.safety.rounds
    return [band.seat for band in view.bands if lasts and band.safe and band.seat != view.seat]


def _harm_weights(view: View) -> dict[int, float]:
    """What it is worth to cost each rival one fan base.

    A conquest is won by elimination, so weak rivals weigh most. On tour the leader does, more so
    as the end nears.
    """
    rivals = [band for band in view.bands if band.seat != view.seat and not band.out]
    if view.ending is Ending.CONQUEST:
        return {band.seat: 1 + 2 / max(band.cities, 1) for band in rivals}
    urgency = 1.5 / (view.last_round - view.next_round + 1) ** 0.5
    threat = {
        band.seat: 2 ** (urgency * (band.fans + _TURN_TO_COME * (band.seat in view.to_play)))
        for band in rivals
    }
    return {seat: each / sum(threat.values()) for seat, each in threat.items()}


def city_worth(position: Position, here: str) -> float:
    """The worth of standing in a city: the best city nearby, discounted for each step to it."""
    if position.view.next_round == position.view.last_round:
        return 0.0
    if here in position.worths:
        return position.worths[here]
    best, weight, seen, ring = 0.0, 1.0, {here, *position.barred}, {here}
    # The two nearest rings decide, unless they hold nothing.
    while ring and (best == 0 or weight >= _DECAY_PER_STEP):
        weight *= _DECAY_PER_STEP
        ring = {link for city in ring for link in position.cities[city].links} - seen
        seen |= ring
        for city in ring & position.prize.keys():
            best = max(best, weight * position.prize[city] * position.odds[city])
    position.worths[here] = best
    return best


def open_cities(position: Position, here: str, card: PowerUp | None = None) -> list[str]:
    view, cities = position.view, position.cities
    safe = _safe_rivals(view, view.next_round)
    near = cities if card is PowerUp.PRIVATE_JET else cities[here].links
    return [city for city in near if city != here and cities[city].owner not in safe]


def best_move(
    position: Position, here: str, moves: Iterable[str], card: PowerUp | None = None
) -> tuple[float, str]:
    """The best of some moves, or staying, with its worth."""
    staying = city_worth(position, here)
    worths = [(_move_worth(position, move, card, staying), move) for move in moves]
    return max([*worths, (staying, STAY)], key=lambda pair: pair[0])


def best_encore(position: Position, here: str) -> tuple[float, str]:
    options = [
        (position.odds[city] * position.prize[city], city)
        for city in open_cities(position, here)
        if city in position.prize
    ]
    return max(options, default=(0.0, STAY))


def _move_worth(position: Position, city: str, card: PowerUp | None, staying: float) -> float:
    onward = city_worth(position, city)
    if city not in position.prize:
        return onward
    odds = position.odds[city]
    if card is PowerUp.RADIO_HIT:
        odds = 1 if position.cities[city].owner is None else _WIN_STANDS * (1 - _ONE_THROW)
    elif card is PowerUp.SECOND_TAKE:
        odds = 1 - (1 - odds) ** 2
    elif card is PowerUp.ENCORE:
        onward += best_encore(position, city)[0]
    return odds * (position.prize[city] + onward) + (1 - odds) * staying


def move_after(position: Position, here: str, use: Use | None) -> tuple[float, str]:
    card = use.card if use else None
    if use and use.target and card is PowerUp.TOUR_BUS:
        here = use.target.id
    return best_move(position, here, open_cities(position, here, card), card)


def gain(position: Position, here: str, use: Use, plain: float) -> float:
    """How much better the turn is with this Power Up than its `plain` worth without."""
    if use.card in _ARMING:
        return _ARMING[use.card]
    if use.target and use.card is PowerUp.STREET_TEAM:
        exposed = sum(position.cities[link].owner != use.target.owner for link in use.target.links)
        return 1 - exposed / 50
    if use.target and use.target.owner is not None and use.card is PowerUp.BAD_PRESS:
        return position.harm[use.target.owner]
    return move_after(position, here, use)[0] - plain
