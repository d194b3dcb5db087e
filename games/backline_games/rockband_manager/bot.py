"""The sensible bot, and what it would order."""

from dataclasses import dataclass

from backline_games.dice import Dice
from backline_games.game import LATER, Prompt
from backline_games.orders import Ahead, Given
from backline_games.rockband_manager import ahead, evaluation, orders
from backline_games.rockband_manager.choices import PASS, bid_id, placement_id
from backline_games.rockband_manager.state import Decision, Phase
from backline_games.rockband_manager.view import OwnView, RockstarView, SpotView, View

# The most that a Rockstar of each total is worth paying.
_PRICES = {10: 9000, 9: 8000, 8: 6000, 7: 4000, 6: 2000}
# Decibels given up in later rounds for each point of the Rockstar who is spent now.
_COST_OF_A_POINT = {Phase.DEBUT: 0.25, Phase.APEX: 0.45}
# What winning a duel should cost, in Decibels.
_COST_OF_A_DUEL = 2.5


@dataclass(frozen=True, slots=True)
class Candidate:
    """A placement, and its estimated worth in Decibels."""

    rockstar: RockstarView
    spot: SpotView
    worth: float

    @property
    def id(self) -> str:
        return placement_id(self.rockstar.instrument, self.spot.id)


def sensible(view: View, prompt: Prompt, dice: Dice) -> str:
    if (own := view.own) is None:
        return prompt.default
    match view.decision:
        case Decision.SELECT_CARD:
            return candidates(view, own)[0].id
        case Decision.DUEL_BID:
            ranked = candidates(view, own, duels=False)
            mine = next(each for each in ranked if own.seat in each.spot.guitars)
            return _duel_bid(own, mine, ranked)
        case Decision.PLACE_AGAIN:
            return next(each.spot.id for each in candidates(view, own) if not each.spot.guitars)
        case Decision.GOLDEN_OPPORTUNITY:
            position = evaluation.evaluate(view, own)
            worths = [evaluation.worth(card, position) for card in own.drawn]
            return prompt.choices[worths.index(max(worths))].id
        case Decision.UNOPPOSED:
            return orders.take_unopposed(view, prompt, picky=True)
        case Decision.AUCTION_BID | Decision.MATCH_BID if view.auction:
            return orders.offer_up_to(view, _PRICES.get(view.auction.rockstar.total, 0))
    return prompt.default


def candidates(view: View, own: OwnView, *, duels: bool = True) -> list[Candidate]:
    """Every placement in reach, best first. With `duels`, a contested card is worth less."""
    position, active = evaluation.evaluate(view, own), view.active(own.seat)
    worths = [(spot, evaluation.worth(spot.card, position)) for spot in view.spots()]
    found = []
    for rockstar in [active] if active else view.unused(own.seat):
        in_reach = [each for each in worths if each[0].column <= rockstar.reach(each[0].card.type)]
        fallback = max((worth for spot, worth in in_reach if not spot.guitars), default=0.0)
        for spot, worth in in_reach:
            if duels and spot.guitars:
                chance = 1 / (1 + len(spot.guitars))
                worth = chance * (worth - _COST_OF_A_DUEL) + (1 - chance) * (fallback - 1)
            cost = _COST_OF_A_POINT[view.phase] * rockstar.total
            found.append(Candidate(rockstar, spot, worth - cost))
    return sorted(found, key=lambda each: -each.worth)


def _duel_bid(own: OwnView, wanted: Candidate, ranked: list[Candidate]) -> str:
    """The largest envelope that costs well under what losing would."""
    others = _fallbacks(wanted, ranked)
    at_stake = wanted.worth - (others[0].worth if others else 0)
    return bid_id(max((e.worth for e in own.envelopes if e.decibels < 0.7 * at_stake), default=0))


def _fallbacks(wanted: Candidate, ranked: list[Candidate]) -> list[Candidate]:
    return [
        each
        for each in ranked
        if each.rockstar == wanted.rockstar and each.id != wanted.id and not each.spot.guitars
    ]


def answer_ahead(view: View, question: Ahead, given: Given, dice: Dice) -> str:
    """What `sensible` would do if the moment came with the table as it is now."""
    own, prompt = view.own, question.prompt
    assert own is not None
    match question.occasion:
        case orders.Price(total=total) | orders.StandingPrice(highest=total):
            amount = orders.largest_within(view, _PRICES.get(total, 0))
            return bid_id(amount) if amount else PASS
        case orders.Unopposed():
            return orders.DISMISS_WEAK
        case orders.PutUpStrongest() | orders.LetGo() | orders.Outbid():
            return prompt.choices[0].id
        case orders.Pick():
            ids = (e.id + f"-{orders.DUEL}" * bool(e.spot.guitars) for e in candidates(view, own))
            return next(filter(prompt.choice, (*ids, orders.DUEL)), LATER)
        case orders.DuelBid(spot=spot):
            ranked, mine = candidates(view, own, duels=False), ahead.going_for(view, given)
            there = [each for each in ranked if spot in (None, each.spot.id)]
            return _duel_bid(own, next((e for e in there if e.id == mine), there[0]), ranked)
        case orders.Fallback():
            spots = (each.spot.id for each in candidates(view, own, duels=False))
            return next(filter(prompt.choice, spots), orders.HIGHEST)
    return LATER
