"""Each band's chance to win, by which `tough` judges a state."""

from collections import defaultdict

from backline_games.rock_star_legend import touring
from backline_games.rock_star_legend.cards import Held, PowerUp
from backline_games.rock_star_legend.evaluation import concert_odds
from backline_games.rock_star_legend.state import Ending, Phase, State, playing
from backline_games.rock_star_legend.world import MAX_FANS, City, standing, steps_from
from backline_games.search import Estimate

# Fan bases at the end for each asset: when the end is near, and when it is far.
# `python -m benchmarks.tough rock-star-legend --fit --matches 4000` prints them.
WEIGHTS: dict[str, tuple[float, ...]] = {
    "claim to free cities": (0.23, -0.03),
    "claim to free cities of its genre": (1.0, 0.93),
    "strong cities": (0.38, -1.1),
    "rivals near strong cities": (-0.2, -0.3),
    "yet to play": (0.87, 0.09),
    "safe": (-0.09, -0.1),
    "share of the lead": (-0.09, -0.91),
    "armed Loyal Fans": (0.89, 0.71),
    "weak cities": (0.3, -0.63),
    "Street Teams with a use": (1.96, 0.07),
    "next move": (1.28, 0.16),
    "rivals near weak cities": (-0.25, -0.37),
    "rivals near cities of their genre": (0.07, -0.89),
    "loyal-fans": (1.2, 0.62),
    "near rivals' cities of its genre": (0.67, 0.48),
    "other cards": (0.06, 0.08),
    "fans about to go": (-1.33, -0.28),
    "street-team": (-0.6, 0.33),
    "Loyal Fans about to go": (-0.99, -0.91),
    "bad-press": (0.45, 0.18),
}
_FAR = 7
# With this many rounds to come, the weights judge a move no better than `sensible` does.
_TOO_FAR = 9
# Assets can be negative, and a band that is out must rank below all that aren't.
_OUT = -100
# A conquest has no end in sight, so it is played as if for the next few rounds.
_ROUNDS_OF_A_CONQUEST = 3
_LOYAL = Held(PowerUp.LOYAL_FANS, armed=True)
_KEPT_APART = (PowerUp.LOYAL_FANS, PowerUp.STREET_TEAM, PowerUp.BAD_PRESS)


def chances(state: State) -> list[float] | None:
    if state.phase is Phase.OVER:
        standings = [standing(state.cities, seat) for seat in range(len(state.bands))]
        points = [fans + cities / 10 for fans, cities in standings]
        return Estimate(points, [{}] * len(points)).chances({}, 0.3)
    # The last round is short enough to play out.
    if state.round == state.last_round or not (found := estimate(state)):
        return None
    has_begun = state.round > 1 or len(state.to_play) < len(state.bands)
    if has_begun and state.ending is Ending.TOUR and state.last_round - state.round >= _TOO_FAR:
        return [1 / len(state.bands)] * len(state.bands)
    return found.chances(WEIGHTS, 0.4 + 0.4 * _rounds_left(state) ** 0.5)


def estimate(state: State) -> Estimate | None:
    """None in the middle of a turn."""
    blank = (order == touring.blank_order(state, order.seat) for order in state.orders)
    if state.phase is not Phase.ORDERS or not all(blank):
        return None
    standings = [standing(state.cities, seat) for seat in range(len(state.bands))]
    safe = [touring.is_safe(state, cities) for _, cities in standings]
    assets: list[dict[str, float]] = [defaultdict(float) for _ in standings]
    near = {seat: _nearness(state, seat) for seat in playing(state)}
    _count_cities(state, near, assets)
    left = _rounds_left(state)
    threats = [2 ** (1.5 * fans / (left + 0.5) ** 0.5) for fans, _ in standings]
    for seat in near:
        own, hand = assets[seat], state.bands[seat].hand
        own["yet to play"], own["safe"] = seat in state.to_play, safe[seat]
        own["share of the lead"] = threats[seat] / sum(threats)
        own["armed Loyal Fans"] = hand.count(_LOYAL)
        turns = state.last_round - state.round + own["yet to play"]
        cards = [held.card for held in hand if not held.armed]
        own["Street Teams with a use"] = min(
            cards.count(PowerUp.STREET_TEAM), own["weak cities"], turns
        )
        for card in cards:
            own[card if card in _KEPT_APART else "other cards"] += min(1, turns / len(cards))
        if turns:
            targets = [
                city
                for city in state.cities
                if (near[seat][city.id] == 0.5 or PowerUp.PRIVATE_JET in cards)
                and (city.owner is None or not (city.owner == seat or safe[city.owner]))
            ]
            _count_next_move(state, seat, targets, threats, assets)
    far = left / _FAR
    points = [fans if fans else _OUT for fans, _ in standings]
    return Estimate(points, assets, (1 - 0.5**left - far, far))


def _rounds_left(state: State) -> float:
    if state.ending is Ending.CONQUEST:
        return _ROUNDS_OF_A_CONQUEST
    return min(_FAR, state.last_round - state.round + len(state.to_play) / len(state.bands))


def _nearness(state: State, seat: int) -> dict[str, float]:
    """1 where the band stands, and half as much with each step."""
    steps = steps_from(state.cities, state.city(state.bands[seat].city).id)
    return {city: 0.5**count for city, count in steps.items()}


def _count_cities(
    state: State, near: dict[int, dict[str, float]], assets: list[dict[str, float]]
) -> None:
    for city in state.cities:
        owner, kind = city.owner, "strong" if city.fans == MAX_FANS else "weak"
        if owner is not None:
            assets[owner][f"{kind} cities"] += 1
        for seat, nearness in near.items():
            closeness, suits = nearness[city.id], city.genre is state.bands[seat].genre
            if owner is None:
                claim = closeness**2 / sum(each[city.id] ** 2 for each in near.values())
                assets[seat]["claim to free cities" + " of its genre" * suits] += claim
            elif owner != seat:
                assets[owner][f"rivals near {kind} cities"] += closeness
                if suits:
                    assets[owner]["rivals near cities of their genre"] += closeness
                    assets[seat]["near rivals' cities of its genre"] += closeness


def _count_next_move(
    state: State,
    seat: int,
    targets: list[City],
    threats: list[float],
    assets: list[dict[str, float]],
) -> None:
    """The band is expected to go where `sensible` would, which prefers to hurt the leader."""
    band, concert = state.bands[seat], concert_odds(len(playing(state)))
    radio, retry = (Held(card) in band.hand for card in (PowerUp.RADIO_HIT, PowerUp.SECOND_TAKE))

    def odds(city: City) -> float:
        helped = band.city in city.links
        if radio and helped:
            return 1 if city.owner is None else 2 / 3
        once = concert if city.owner is None else 1 / 3 if city.fans == MAX_FANS else 13 / 27
        return 1 - (1 - once) ** 2 if retry and helped else once

    def appeal(city: City) -> float:
        prize = 2.4 + _rounds_left(state) / 8 if city.genre is band.genre else 1.4
        if city.owner is None:
            return odds(city) * prize
        harm = threats[city.owner] / sum(t for other, t in enumerate(threats) if other != seat)
        return 0.65 * odds(city) * (prize + city.fans * harm)

    if not (city := max(targets, key=appeal, default=None)):
        return
    if city.owner is not None:
        if _LOYAL in state.bands[city.owner].hand:
            assets[city.owner]["Loyal Fans about to go"] += odds(city)
            return
        assets[city.owner]["fans about to go"] += odds(city) * city.fans
    assets[seat]["next move"] = odds(city) * (2.4 if city.genre is band.genre else 1.4)
