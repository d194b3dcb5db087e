"""What the suites for all games need to know about Rockband Manager."""

from collections import Counter
from dataclasses import replace

from backline_games.rockband_manager import GAME, facts, recruitment
from backline_games.rockband_manager.cards import ENVELOPES, INSTRUMENTS, CardType, opportunity_card
from backline_games.rockband_manager.state import COLUMNS, MAX_DISMISSALS, Phase
from backline_games.testing.matches import Kit

CARDS = GAME.read_content(GAME.content_text)

# Facts that can show a card for the first time, as it comes off a deck or up from a stack.
DISCLOSURES = (
    facts.AuctionOpened,
    facts.CareerCardAcquired,
    facts.GuitarPlaced,
    facts.RockstarOverdosed,
    facts.TopCardLost,
)


def redraw(state, seat, rng):
    """The same table as `seat` (None for a spectator) sees it, with every secret drawn afresh."""
    for rival in range(len(state.managers)):
        if rival != seat:
            state = _redraw_envelopes(state, rival, rng)
            state = _redraw_buried_cards(state, rival, rng)
    return _redraw_rockstars(_redraw_decks(state, seat, rng), rng)


def _redraw_envelopes(state, seat, rng):
    manager = state.managers[seat]
    bids = state.auction.bids if state.auction else ()
    owed = sum(bid.amount for bid in bids if bid.seat == seat)
    held = rng.sample(ENVELOPES, len(manager.envelopes))
    if owed > max(held, default=0):
        held[0] = rng.choice([each for each in ENVELOPES if each >= owed])
    spent = tuple(each for each in ENVELOPES if each not in held)
    return state.with_manager(seat, replace(manager, envelopes=tuple(sorted(held)), spent=spent))


def _redraw_buried_cards(state, seat, rng):
    """Swap each card under the top of a stack with one of its type and phase that is unseen."""
    manager, unseen = state.managers[seat], [*state.deck, *state.box]
    stacks = {"concerts": list(manager.concerts), "albums": list(manager.albums)}
    for stack in stacks.values():
        for depth, card in enumerate(stack[:-1]):
            alike = [each for each in _deck_of(card) if each.type is card.type]
            if places := [place for place, each in enumerate(unseen) if each in alike]:
                place = rng.choice(places)
                stack[depth], unseen[place] = unseen[place], card
    manager = replace(manager, **{name: tuple(stack) for name, stack in stacks.items()})
    deck, box = tuple(unseen[: len(state.deck)]), tuple(unseen[len(state.deck) :])
    return replace(state.with_manager(seat, manager), deck=deck, box=box)


def _deck_of(card):
    return CARDS.debut if card in CARDS.debut else CARDS.apex


def _redraw_decks(state, seat, rng):
    piles = ["deck", "box"] if seat in state.asked() else ["deck", "drawn", "box"]
    unseen = [card for pile in piles for card in getattr(state, pile)]
    rng.shuffle(unseen)
    # What is left of the Debut stays in the box, which is dealt last.
    past = Counter(state.box) & Counter(CARDS.debut if state.phase is Phase.APEX else ())
    for card in past.elements():
        unseen.remove(card)
    unseen[:0] = past.elements()
    dealt = {pile: tuple(unseen.pop() for _ in getattr(state, pile)) for pile in piles}
    apex_deck = tuple(rng.sample(state.apex_deck, len(state.apex_deck)))
    return replace(state, apex_deck=apex_deck, **dealt)


def _redraw_rockstars(state, rng):
    shown = list(recruitment.face_up(state).values()) if state.phase is Phase.RECRUITMENT else []
    hidden = [each for each in state.rockstars if each not in shown]
    rng.shuffle(hidden)
    return replace(state, rockstars=(*shown, *hidden))


def check_invariants(state, cards=CARDS):
    """Every card, Rockstar and envelope of the set is in exactly one place, where it can be."""
    career = [*state.deck, *state.apex_deck, *state.spots().values(), *state.drawn, *state.box]
    rockstars = [*state.rockstars, *state.overdosed]
    for manager in state.managers:
        career += [*manager.concerts, *manager.albums]
        career += map(opportunity_card, manager.opportunities)
        rockstars += manager.band
        assert tuple(sorted(manager.envelopes + manager.spent)) == ENVELOPES
        assert manager.dismissals <= MAX_DISMISSALS
        assert len(manager.band) + len(manager.missing()) == len(INSTRUMENTS)
        assert all(card.type is CardType.CONCERT for card in manager.concerts)
        assert all(card.type is CardType.ALBUM for card in manager.albums)
        if state.phase is not Phase.RECRUITMENT:
            assert not manager.missing()
            assert len(set(manager.used)) == len(manager.used) in (state.round - 1, state.round)
    assert _sorted_cards(career) == _sorted_cards(cards.debut + cards.apex)
    in_apex = state.phase is Phase.APEX
    in_play = Counter([*state.deck, *state.spots().values(), *state.drawn])
    assert in_play <= Counter(cards.apex if in_apex else cards.debut)
    assert Counter(state.apex_deck) == Counter(() if in_apex else cards.apex)
    for bid in state.auction.bids if state.auction else ():
        assert bid.amount <= max(state.managers[bid.seat].envelopes)
    assert sorted(each.name for each in rockstars) == sorted(each.name for each in cards.rockstars)
    assert all(len(row) <= COLUMNS for row in state.rows)


def _sorted_cards(cards):
    return sorted((card.name, card.type, card.value) for card in cards)


KIT = Kit(redraw, check_invariants, DISCLOSURES)
