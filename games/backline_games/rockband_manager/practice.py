"""The practice match: two auctions, then a duel by the second round, whatever the newcomer does.

Every band signs its singer, guitarist and bassist before the newcomer is asked. In
`practice.toml` those three reach any card, so a bot that picks later can always start a duel.
"""

from backline_games.content import packaged_text
from backline_games.dice import Dice
from backline_games.game import Practice, Prompt
from backline_games.rockband_manager import ahead, orders
from backline_games.rockband_manager.bot import sensible
from backline_games.rockband_manager.cards import Instrument, Opportunity
from backline_games.rockband_manager.choices import PlaceGuitar
from backline_games.rockband_manager.state import Decision, Phase
from backline_games.rockband_manager.view import View

_NEWCOMER = 0
_SIGNED_FOR_THEM = 3
_BOTS_PRICE = 5000
"""Low enough for the newcomer to beat."""
_SPARE = (Instrument.DRUMS, Instrument.KEYBOARD)
# A newcomer who lost their last envelope would not be asked for a bid.
_MAY_COST_AN_ENVELOPE = (Opportunity.TAX_AUDIT, Opportunity.GOLDEN_OPPORTUNITY)


def _skips(view: View) -> bool:
    return len(view.bands[_NEWCOMER].rockstars) < _SIGNED_FOR_THEM


def _spar(view: View, prompt: Prompt, dice: Dice) -> str:
    match view.decision:
        case Decision.OPEN_AUCTION:
            return prompt.choices[0 if _skips(view) else -1].id
        case Decision.AUCTION_BID | Decision.MATCH_BID:
            return orders.offer_up_to(view, 0 if _skips(view) else _BOTS_PRICE)
        case Decision.UNOPPOSED:
            return prompt.default
        case Decision.SELECT_CARD if view.phase is Phase.DEBUT and view.round <= 2:
            if wanted := _towards_a_duel(view, prompt):
                return wanted
    return sensible(view, prompt, dice)


def _towards_a_duel(view: View, prompt: Prompt) -> str | None:
    """Go for the newcomer's card or, if they have yet to pick, keep the three who reach any."""
    offered = {c.id: c.details for c in prompt.choices if isinstance(c.details, PlaceGuitar)}
    if view.active(_NEWCOMER):
        alone = [spot.id for spot in view.spots() if spot.guitars == (_NEWCOMER,)]
        fitting = [each for each, place in offered.items() if place.spot in alone]
        return fitting[-1] if fitting else None
    fitting = [
        each
        for each, place in offered.items()
        if place.instrument in _SPARE
        and not place.contested
        and place.card.opportunity not in _MAY_COST_AN_ENVELOPE
    ]
    return max(fitting, key=lambda each: offered[each].card.value, default=None)


def _content() -> str:
    """Its own Rockstars, with the built-in awards and decks."""
    usual = packaged_text(__package__, "cards.toml")
    return packaged_text(__package__, "practice.toml") + usual[usual.index("\n[awards]") :]


PRACTICE = Practice[View](
    seats=3,
    content_text=_content(),
    bot=_spar,
    skips=_skips,
    opening="You are building a band of five Rockstars. To save time, a bot has signed three.",
    ahead=lambda view, given: ahead.prices(view),
    lessons={
        Decision.AUCTION_BID: "This is an auction: everyone bids once, in turn, and the highest "
        "bid signs the Rockstar.",
        Decision.DUEL_BID: "This is a sealed duel: you and your rival each bid in secret, and the "
        "bids are turned over together.",
    },
)
