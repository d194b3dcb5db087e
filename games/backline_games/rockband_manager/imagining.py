"""A whole state that agrees with a view, with all that the view hides dealt afresh."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from backline_games.dice import Dice
from backline_games.rockband_manager.cards import (
    ENVELOPES,
    IMMEDIATE,
    THOUSAND,
    Card,
    CardSet,
    CardType,
    Opportunity,
    Rockstar,
)
from backline_games.rockband_manager.opportunities import GOLDEN_DRAW
from backline_games.rockband_manager.state import (
    MAX_DISMISSALS,
    Auction,
    Decision,
    Guitar,
    Manager,
    Phase,
    State,
)
from backline_games.rockband_manager.view import BandView, CardView, View


def imagine(view: View, cards: CardSet, dice: Dice) -> State:
    rockstars = {each.name: each for each in cards.rockstars}
    managers = [_manager(view, band, rockstars, dice) for band in view.bands]
    spares = [rockstars.pop(each.name) for each in view.face_up]
    wanted = {each.instrument: each.count - bool(view.face_up) for each in view.spares}
    overdosed: list[Rockstar] = []
    for each in dice.shuffled(rockstars.values()):
        (spares if wanted[each.instrument] > 0 else overdosed).append(each)
        wanted[each.instrument] -= 1
    spots = {seat: spot.id for spot in view.spots() for seat in spot.guitars}
    # Guitars on one card keep the order in which they were placed.
    placed = dict.fromkeys((*spots, *view.turn_order))
    auction = view.auction
    state = State(
        pace=view.pace,
        order=view.turn_order,
        managers=tuple(managers),
        rockstars=tuple(spares),
        deck=(),
        apex_deck=() if view.phase is Phase.APEX else dice.shuffled(cards.apex),
        recruitment_awards=cards.recruitment_awards,
        first_player=view.turn_order[0],
        decision=view.decision,
        queue=_queue(view),
        phase=view.phase,
        round=view.round,
        auction=Auction(auction.rockstar.instrument, auction.bids) if auction else None,
        completed=view.completed,
        rows=tuple(_printed(spot.card for spot in row.spots) for row in view.rows),
        guitars=tuple(
            Guitar(seat, active.instrument, spots.get(seat))
            for seat in placed
            if (active := view.active(seat))
        ),
        immediates=view.immediates,
        drawn=_printed(view.own.drawn if view.own else ()),
        victims=view.victims,
        overdosed=tuple(overdosed),
    )
    return _deal_unseen_cards(state, view, cards, dice)


def _printed(cards: Iterable[CardView | None]) -> tuple[Card, ...]:
    return tuple(card.printed() for card in cards if card)


def _manager(view: View, band: BandView, rockstars: dict[str, Rockstar], dice: Dice) -> Manager:
    """A rival's stacks have only their top cards so far. The band is taken from `rockstars`."""
    opportunities = tuple(card.opportunity for card in band.opportunities if card.opportunity)
    if (own := view.own) and own.seat == band.seat:
        bonus = THOUSAND * (Opportunity.CONTACTS in opportunities)
        envelopes = [each.worth - bonus for each in own.envelopes]
        concerts, albums = _printed(own.concerts), _printed(own.albums)
    else:
        envelopes = list(dice.shuffled(ENVELOPES)[: band.envelope_count])
        for bid in view.auction.bids if view.auction else ():
            if bid.seat == band.seat and bid.amount > max(envelopes):
                envelopes[0] = dice.pick([each for each in ENVELOPES if each >= bid.amount])
        concerts, albums = _printed([band.top_concert]), _printed([band.top_album])
    return Manager(
        envelopes=tuple(sorted(envelopes)),
        spent=tuple(each for each in ENVELOPES if each not in envelopes),
        dismissals=MAX_DISMISSALS - band.dismissals_left,
        band=tuple(rockstars.pop(each.name) for each in band.rockstars),
        used=tuple(each.instrument for each in band.rockstars if each.used),
        concerts=concerts,
        albums=albums,
        opportunities=opportunities,
        awards=band.awards,
    )


def _queue(view: View) -> tuple[int, ...]:
    guitars = [spot.guitars for spot in view.spots()]
    match view.decision:
        case Decision.AUCTION_BID if view.auction:
            return view.auction.to_speak[:-1]
        case Decision.SELECT_CARD:
            return tuple(seat for seat in view.turn_order if not view.active(seat))
        case Decision.DUEL_BID:
            duels = [seats for seats in guitars if len(seats) > 1]
            return tuple(seat for seat in view.turn_order if any(seat in each for each in duels))
        case Decision.PLACE_AGAIN:
            later = view.turn_order[view.turn_order.index(view.asked[0]) :]
            return tuple(seat for seat in later if not any(seat in each for each in guitars))
    return view.asked


def _deal_unseen_cards(state: State, view: View, cards: CardSet, dice: Dice) -> State:
    """Fill the rivals' stacks, a rival's Golden Opportunity and the deck. The rest is boxed."""
    in_apex = view.phase is Phase.APEX
    # In the Apex, `old` is what is unseen of the Debut deck.
    new, old = Counter(cards.apex if in_apex else cards.debut), Counter(cards.debut * in_apex)
    new.subtract((*state.spots().values(), *state.drawn))
    taken = [len(manager.used) for manager in state.managers]
    for seat, manager in enumerate(state.managers):
        for shown in (
            *manager.concerts,
            *manager.albums,
            *_printed(view.bands[seat].opportunities),
        ):
            taken[seat] -= not old[shown]
            (old if old[shown] else new)[shown] -= 1
    unseen, box = list(dice.shuffled(new.elements())), list(dice.shuffled(old.elements()))
    drawing = view.decision is Decision.GOLDEN_OPPORTUNITY and not state.drawn

    def take(pile: list[Card], card_type: CardType) -> Card | None:
        place = next((n for n, card in enumerate(pile) if card.type is card_type), None)
        return None if place is None else pile.pop(place)

    stacks = {
        (band.seat, card_type): (list(stack), count - len(stack))
        for band, manager in zip(view.bands, state.managers, strict=True)
        for card_type, stack, count in (
            (CardType.CONCERT, manager.concerts, band.concert_count),
            (CardType.ALBUM, manager.albums, band.album_count),
        )
    }
    # Debut cards go first, since those can't leave the deck short.
    for (_, card_type), (stack, hidden) in stacks.items():
        for _ in range(hidden):
            card = take(box, card_type) or take(unseen, card_type)
            assert card, "the view is of another card set"
            stack.insert(-1, card)
    # Then, from the top down, Apex cards replace them while a band has Apex rounds to account for.
    kept = view.deck_size + GOLDEN_DRAW * drawing
    for depth in range(2, 2 + max(hidden for _, hidden in stacks.values())):
        for (seat, card_type), (stack, hidden) in dice.shuffled(stacks.items()):
            if (
                in_apex
                and depth - 1 <= hidden
                and taken[seat] > 0
                and len(unseen) > kept
                and stack[1 - depth] in new
                and stack[-depth] not in new
                and (card := take(unseen, card_type))
            ):
                box.append(stack[-depth])
                stack[-depth] = card
                taken[seat] -= 1
    # An unseen lasting card is seldom anywhere but in the deck.
    unseen.sort(key=lambda card: card.opportunity in (None, *IMMEDIATE))
    dealt = dice.shuffled(unseen[:kept])
    return replace(
        state,
        managers=tuple(
            replace(
                manager,
                concerts=tuple(stacks[seat, CardType.CONCERT][0]),
                albums=tuple(stacks[seat, CardType.ALBUM][0]),
            )
            for seat, manager in enumerate(state.managers)
        ),
        deck=dealt[: view.deck_size],
        drawn=state.drawn or dealt[view.deck_size :],
        box=(*box, *unseen[kept:]),
    )
