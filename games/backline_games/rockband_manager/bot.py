"""The sensible bot, and what it would order."""

from collections.abc import Sequence
from typing import NamedTuple

from backline_games.dice import Dice
from backline_games.game import LATER, Prompt
from backline_games.orders import Ahead, Given
from backline_games.rockband_manager import ahead, evaluation, orders
from backline_games.rockband_manager.cards import MAX_ENVELOPE, THOUSAND
from backline_games.rockband_manager.choices import PASS, bid_id, placement_id
from backline_games.rockband_manager.state import Decision, Phase
from backline_games.rockband_manager.view import OwnView, RockstarView, SpotView, View

# A Rockstar is priced by how far their total is above par.
_PRICE_AT_PAR, _PRICE_OF_A_POINT = 1500, 3000
_DISMISSED_BELOW_PAR = 1.75
# Decibels given up in later rounds for each point of the Rockstar who is spent now.
_COST_OF_A_POINT = {Phase.DEBUT: 0.7, Phase.APEX: 0.9}
# A duel makes everyone wait, so it must promise this many Decibels more than a free card.
_LEAST_GAIN_OF_A_DUEL = 1.0
# A rival's sealed bid is taken to be anything up to this much for each Decibel at stake.
_RIVAL_BID_FOR_A_DECIBEL = 2000


class Candidate(NamedTuple):
    """A placement and its estimated worth. `stake` is what losing the card would cost."""

    rockstar: RockstarView
    spot: SpotView
    worth: float
    stake: float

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
            mine = next(each for each in candidates(view, own) if own.seat in each.spot.guitars)
            return _duel_bid(view, own, mine, dice)
        case Decision.PLACE_AGAIN:
            return next(each.spot.id for each in candidates(view, own) if not each.spot.guitars)
        case Decision.GOLDEN_OPPORTUNITY:
            position = evaluation.evaluate(view, own)
            worths = [evaluation.worth(card, position) for card in own.drawn]
            return prompt.choices[worths.index(max(worths))].id
        case Decision.OVERDOSE:
            losses = evaluation.overdose_losses(view.bands[view.victims[0]])
            return max((each.id for each in prompt.choices), key=losses.__getitem__)
        case Decision.UNOPPOSED:
            return orders.take_unopposed(view, prompt, _dismissed_up_to(view))
        case Decision.AUCTION_BID | Decision.MATCH_BID if view.auction:
            return orders.offer_up_to(view, _price(view, view.auction.rockstar.total))
    return prompt.default


def _par(view: View) -> float:
    """The card set's mean total. It never moves, so a standing order stays right."""
    totals = [total for each in view.spares for total in each.totals]
    totals += [each.total for band in view.bands for each in band.rockstars]
    return sum(totals) / len(totals)


def _dismissed_up_to(view: View) -> float:
    """Six bands sign most of the Rockstars, so a dismissal is less likely to find a better one."""
    return _par(view) - _DISMISSED_BELOW_PAR - (len(view.bands) == 6)


def _price(view: View, total: int) -> int:
    return round(_PRICE_AT_PAR + _PRICE_OF_A_POINT * (total - _par(view)))


def candidates(view: View, own: OwnView, taken: Sequence[str] = ()) -> list[Candidate]:
    """Every placement in reach, best first, supposing that rivals are on the `taken` spots too."""
    position, active = evaluation.evaluate(view, own), view.active(own.seat)
    spots = [(spot, evaluation.worth(spot.card, position)) for spot in view.spots()]
    spots.sort(key=lambda each: -each[1])
    found = []
    for rockstar in [active] if active else view.unused(own.seat):
        cost = _COST_OF_A_POINT[view.phase] * rockstar.total
        in_reach = [each for each in spots if each[0].column <= rockstar.reach(each[0].card.type)]
        free = [each for each in in_reach if not (each[0].guitars or each[0].id in taken)]
        best, second, *_ = (*(worth for _, worth in free[:2]), 0.0, 0.0)
        for spot, worth in in_reach:
            stake = worth - (second if free and spot is free[0][0] else best)
            if spot.guitars or spot.id in taken:
                worth = best + _best_bid(view, own, spot, stake)[0] - _LEAST_GAIN_OF_A_DUEL
            found.append(Candidate(rockstar, spot, worth - cost, stake))
    return sorted(found, key=lambda each: -each.worth)


def _best_bid(view: View, own: OwnView, spot: SpotView, stake: float) -> tuple[float, int]:
    """The most Decibels that a duel can be expected to gain, and the bid that gains them."""
    if stake <= 0:
        return stake / 2, 0
    most = min(MAX_ENVELOPE, _RIVAL_BID_FOR_A_DECIBEL * stake)
    rivals = (view.bands[seat] for seat in spot.guitars if seat != own.seat)
    limits = [most if rival.envelope_count else 0 for rival in rivals] or [most]

    def gain(amount: int, decibels: int) -> tuple[float, int]:
        chance = 1.0
        for limit in limits:
            # Half of the ties are won.
            chance *= min(1, (amount + THOUSAND / 2) / (limit + THOUSAND))
        return chance * (stake - decibels), amount

    return max([gain(0, 0), *(gain(each.worth, each.decibels) for each in own.envelopes)])


def _duel_bid(view: View, own: OwnView, wanted: Candidate, dice: Dice) -> str:
    """The stake is scaled by 50% to 150% at random, so that rivals can't work out the bid."""
    stake = wanted.stake * (50 + dice.below(101)) / 100
    return bid_id(_best_bid(view, own, wanted.spot, stake)[1])


def answer_ahead(view: View, question: Ahead, given: Given, dice: Dice) -> str:
    """What `sensible` would do if the moment came with the table as it is now."""
    own, prompt = view.own, question.prompt
    assert own is not None
    mine = ahead.going_for(view, given)
    match question.occasion:
        case orders.Price(total=total) | orders.StandingPrice(lowest=total):
            amount = orders.largest_within(view, _price(view, total))
            return bid_id(amount) if amount else PASS
        case orders.Unopposed():
            return orders.DISMISS_WEAK if _dismissed_up_to(view) >= orders.WEAK else orders.RECRUIT
        case orders.PutUpStrongest() | orders.LetGo() | orders.Outbid():
            return prompt.choices[0].id
        case orders.Pick(before=before):
            ids = (
                orders.DUEL
                if before and each.id == mine
                else each.id + f"-{orders.DUEL}" * bool(each.spot.guitars)
                for each in candidates(view, own, before)
            )
            return next(filter(prompt.choice, ids), LATER)
        case orders.DuelBid(spot=spot):
            pick, *fallbacks = _pick_and_fallbacks(view, own, mine, spot)
            to_pick = sum(
                band.seat != own.seat and not view.active(band.seat) for band in view.bands
            )
            # If two rivals have yet to pick, one is likely to take the best fallback.
            if to_pick > 1 and len(fallbacks) > 1:
                pick = pick._replace(stake=pick.stake + fallbacks[0].worth - fallbacks[1].worth)
            return _duel_bid(view, own, pick, dice)
        case orders.Fallback():
            spots = (each.spot.id for each in _pick_and_fallbacks(view, own, mine, None))
            return next(filter(prompt.choice, spots), orders.HIGHEST)
    return LATER


def _pick_and_fallbacks(
    view: View, own: OwnView, mine: str | None, spot: str | None
) -> list[Candidate]:
    """The seat's placement, or else its likely one, then the same Rockstar's free cards."""
    ranked = candidates(view, own)
    there = [each for each in ranked if spot in (None, each.spot.id)]
    pick = next((each for each in there if each.id == mine), there[0])
    others = (
        e for e in ranked if e.rockstar == pick.rockstar and not (e is pick or e.spot.guitars)
    )
    return [pick, *others]
