"""What one seat, or a spectator, may know."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from backline_games.rockband_manager import recruitment, scoring
from backline_games.rockband_manager.cards import (
    IMMEDIATE,
    INSTRUMENTS,
    Award,
    Card,
    CardType,
    Instrument,
    Opportunity,
    Rockstar,
    opportunity_card,
)
from backline_games.rockband_manager.state import (
    MAX_DISMISSALS,
    RECORDS,
    ROUNDS,
    ROW_LETTERS,
    Bid,
    Decision,
    Immediate,
    Manager,
    Pace,
    Phase,
    State,
)


@dataclass(frozen=True, slots=True)
class RockstarView:
    """A Rockstar, with the band's bonuses counted in.

    Charisma, Talent and Opportunism are the furthest column in which they can take a Concert, an
    Album and an Opportunity. An `active` Rockstar is playing this round; a `used` one has played
    in this phase.
    """

    name: str
    instrument: Instrument
    charisma: int
    talent: int
    opportunism: int
    total: int
    used: bool
    active: bool

    def reach(self, card_type: CardType) -> int:
        if card_type is CardType.CONCERT:
            return self.charisma
        return self.talent if card_type is CardType.ALBUM else self.opportunism


@dataclass(frozen=True, slots=True)
class CardView:
    """A career card. `value` is as printed: a Concert's Decibels, an Album's points, or 0.

    `label` is the name with the value. An `immediate` Opportunity acts once and is discarded.
    """

    name: str
    type: CardType
    value: int
    label: str
    effect: str
    opportunity: Opportunity | None
    immediate: bool

    def printed(self) -> Card:
        return Card(self.name, self.type, self.value)


@dataclass(frozen=True, slots=True)
class SpotView:
    """A card on the table. `id` is its row and column, such as `a3`; `guitars` are seats."""

    id: str
    column: int
    card: CardView
    guitars: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RowView:
    """Row `a` (the top one) or `b`, from column 1."""

    letter: str
    spots: tuple[SpotView, ...]


@dataclass(frozen=True, slots=True)
class BandView:
    """What everyone can see of a player's area. Of a stack, that is its size and its top card."""

    seat: int
    rockstars: tuple[RockstarView, ...]
    total: int
    envelope_count: int
    dismissals_left: int
    concert_count: int
    top_concert: CardView | None
    album_count: int
    top_album: CardView | None
    opportunities: tuple[CardView, ...]
    awards: tuple[Award, ...]


@dataclass(frozen=True, slots=True)
class EnvelopeView:
    """A cash envelope: its worth in dollars, Contacts included, and what it scores if kept."""

    worth: int
    decibels: int


@dataclass(frozen=True, slots=True)
class OwnView:
    """What only the reader knows.

    Stacks are oldest first. `decibels` is the score if the match ended now. `drawn` holds the
    cards that a Golden Opportunity is offering.
    """

    seat: int
    envelopes: tuple[EnvelopeView, ...]
    concerts: tuple[CardView, ...]
    albums: tuple[CardView, ...]
    album_points: int
    decibels: int
    drawn: tuple[CardView, ...]


@dataclass(frozen=True, slots=True)
class AuctionView:
    """The auction so far. `price` is the highest bid, or 0; `to_speak` ends with the opener."""

    rockstar: RockstarView
    opener: int
    bids: tuple[Bid, ...]
    price: int
    leader: int | None
    to_speak: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SpareCount:
    """How many Rockstars of an instrument are in no band, a face-up one included.

    In recruitment `totals` has their totals, lowest first, which follow from the card set.
    """

    instrument: Instrument
    count: int
    totals: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    """A match of Rockband Manager, as one reader may know it.

    `round` is 1 to 5, or 0 in recruitment. `decision` is what `asked` must decide now, and null
    at the end. `turn_order` goes clockwise from this round's first player, or this auction's
    opener. `bands` is in seat order. `own` is null for a spectator. `face_up` and `auction` belong
    to recruitment, `rows` to the career. `prizes` are the awards at the end of this phase.
    `completed` lists the seats with five Rockstars, earliest first. `immediates` have yet to take
    effect in this round, and `victims` are the seats that an Overdose has yet to hit.
    """

    pace: Pace
    phase: Phase
    round: int
    decision: Decision | None
    asked: tuple[int, ...]
    turn_order: tuple[int, ...]
    own: OwnView | None
    bands: tuple[BandView, ...]
    face_up: tuple[RockstarView, ...]
    spares: tuple[SpareCount, ...]
    auction: AuctionView | None
    rows: tuple[RowView, ...]
    deck_size: int
    prizes: tuple[Award, ...]
    completed: tuple[int, ...]
    immediates: tuple[Immediate, ...]
    victims: tuple[int, ...]

    def spots(self) -> list[SpotView]:
        return [spot for row in self.rows for spot in row.spots]

    def wanted(self, seat: int) -> list[RockstarView]:
        """The face-up Rockstars whose instrument a seat still lacks."""
        played = [rockstar.instrument for rockstar in self.bands[seat].rockstars]
        return [rockstar for rockstar in self.face_up if rockstar.instrument not in played]

    def unsigned(self, rockstars: Iterable[RockstarView]) -> list[int]:
        """The totals left to recruit on these Rockstars' instruments."""
        instruments = [each.instrument for each in rockstars]
        return [n for each in self.spares if each.instrument in instruments for n in each.totals]

    def active(self, seat: int) -> RockstarView | None:
        return next((each for each in self.bands[seat].rockstars if each.active), None)

    def unused(self, seat: int) -> list[RockstarView]:
        return [each for each in self.bands[seat].rockstars if not each.used]


def view(state: State, seat: int | None) -> View:
    recruiting = state.phase is Phase.RECRUITMENT
    return View(
        pace=state.pace,
        phase=state.phase,
        round=state.round,
        decision=state.decision,
        asked=state.asked(),
        turn_order=state.turn_order(),
        own=None if seat is None else _own(state, seat),
        bands=tuple(_band(state, each) for each in range(len(state.managers))),
        face_up=tuple(map(_rockstar, recruitment.face_up(state).values())) if recruiting else (),
        spares=_spares(state),
        auction=_auction(state),
        rows=_rows(state),
        deck_size=len(state.deck),
        prizes=state.recruitment_awards if recruiting else RECORDS[state.phase],
        completed=state.completed,
        immediates=state.immediates,
        victims=state.victims,
    )


def stage(view: View) -> str:
    if view.decision is None:
        return "Final score"
    if view.phase is Phase.RECRUITMENT:
        signed = sum(len(band.rockstars) for band in view.bands)
        return f"Recruitment, {signed} of {len(INSTRUMENTS) * len(view.bands)} signed"
    return f"{view.phase.heading}, round {view.round} of {ROUNDS}"


# Cached because the same few cards are shown in every turn.
@lru_cache(maxsize=512)
def card_view(card: Card) -> CardView:
    opportunity = card.opportunity
    immediate = opportunity in IMMEDIATE
    return CardView(
        card.name, card.type, card.value, card.label, card.effect, opportunity, immediate
    )


@lru_cache(maxsize=2048)
def _rockstar(
    rockstar: Rockstar,
    opportunities: tuple[Opportunity, ...] = (),
    used: bool = False,
    active: bool = False,
) -> RockstarView:
    manager = Manager(opportunities=opportunities)
    charisma, talent, opportunism = (manager.characteristic(rockstar, each) for each in CardType)
    total = charisma + talent + opportunism
    return RockstarView(
        rockstar.name, rockstar.instrument, charisma, talent, opportunism, total, used, active
    )


def _band(state: State, seat: int) -> BandView:
    manager = state.managers[seat]
    active = next((guitar.instrument for guitar in state.guitars if guitar.seat == seat), None)
    rockstars = tuple(
        _rockstar(
            each, manager.opportunities, each.instrument in manager.used, each.instrument is active
        )
        for each in manager.band
    )
    return BandView(
        seat=seat,
        rockstars=rockstars,
        total=sum(rockstar.total for rockstar in rockstars),
        envelope_count=len(manager.envelopes),
        dismissals_left=MAX_DISMISSALS - manager.dismissals,
        concert_count=len(manager.concerts),
        top_concert=card_view(manager.concerts[-1]) if manager.concerts else None,
        album_count=len(manager.albums),
        top_album=card_view(manager.albums[-1]) if manager.albums else None,
        opportunities=tuple(card_view(opportunity_card(each)) for each in manager.opportunities),
        awards=manager.awards,
    )


def _own(state: State, seat: int) -> OwnView:
    manager = state.managers[seat]
    worths = map(manager.worth, manager.envelopes)
    return OwnView(
        seat=seat,
        envelopes=tuple(EnvelopeView(each, scoring.envelope_decibels(each)) for each in worths),
        concerts=tuple(map(card_view, manager.concerts)),
        albums=tuple(map(card_view, manager.albums)),
        album_points=scoring.album_points(manager),
        decibels=scoring.decibels(manager),
        drawn=tuple(map(card_view, state.drawn)) if seat in state.asked() else (),
    )


def _spares(state: State) -> tuple[SpareCount, ...]:
    decks: dict[Instrument, list[int]] = {each: [] for each in INSTRUMENTS}
    for rockstar in state.rockstars:
        decks[rockstar.instrument].append(rockstar.total)
    recruiting = state.phase is Phase.RECRUITMENT
    return tuple(
        SpareCount(instrument, len(totals), tuple(sorted(totals)) if recruiting else ())
        for instrument, totals in decks.items()
    )


def _auction(state: State) -> AuctionView | None:
    if (auction := state.auction) is None:
        return None
    bidders = state.queue if state.decision is Decision.AUCTION_BID else ()
    return AuctionView(
        rockstar=_rockstar(recruitment.on_offer(state)),
        opener=state.first_player,
        bids=auction.bids,
        price=auction.price,
        leader=auction.highest.seat if auction.highest else None,
        to_speak=(*bidders, state.first_player),
    )


def _rows(state: State) -> tuple[RowView, ...]:
    return tuple(
        RowView(letter, tuple(_spot(state, letter, *each) for each in enumerate(row, 1)))
        for letter, row in zip(ROW_LETTERS, state.rows, strict=False)
    )


def _spot(state: State, letter: str, column: int, card: Card) -> SpotView:
    spot = f"{letter}{column}"
    return SpotView(spot, column, card_view(card), state.guitars_on(spot))
