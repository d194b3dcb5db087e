"""What one reader may know of a match."""

from dataclasses import dataclass

from backline_games.rock_star_legend import setup, touring
from backline_games.rock_star_legend.cards import EFFECTS, ConcertCard, Genre, Held, PowerUp, title
from backline_games.rock_star_legend.state import Contest, Ending, Order, Pace, Phase, State
from backline_games.rock_star_legend.world import City, Safety, World, find, standing


@dataclass(frozen=True, slots=True)
class BandOnTour:
    """What everyone knows of a band.

    `genre` and `city` are null until chosen, and `city` again once the band is `out`. During a
    contest `city` is where the mover came from. `hand_size` counts armed cards too. `place` is 1
    for the leader, and level bands share a place. A `safe` band can't be attacked at present.
    """

    seat: int
    genre: Genre | None
    city: str | None
    hand_size: int
    out: bool
    fans: int
    cities: int
    place: int
    safe: bool


@dataclass(frozen=True, slots=True)
class PowerUpInHand:
    """One of the reader's own Power Ups."""

    card: PowerUp
    name: str
    effect: str
    armed: bool


@dataclass(frozen=True, slots=True)
class View:
    """Rock Star Legend as one seat sees it, or a spectator if `seat` is null.

    `round` is 0 during set-up. `to_play` lists the seats that have yet to finish a turn in this
    round. `mover` is the one whose turn it is: null at the end, and while express orders are being
    given. `bands` is by seat. `hand` (oldest first), `order` and `reachable` are the reader's own;
    `reachable` holds the ids of the cities it could go to, or start in, if asked now. `first` began
    this round. In a contest, `default_card` is put down for the reader if it misses the deadline.
    """

    seat: int | None
    ending: Ending
    pace: Pace
    round: int
    last_round: int
    phase: Phase
    order_of_play: tuple[int, ...]
    to_play: tuple[int, ...]
    mover: int | None
    cities: tuple[City, ...]
    bands: tuple[BandOnTour, ...]
    contest: Contest | None
    deck_size: int
    hand: tuple[PowerUpInHand, ...]
    order: Order | None
    reachable: tuple[str, ...]
    first: int | None
    default_card: ConcertCard | None
    safety: Safety

    @property
    def band(self) -> BandOnTour | None:
        """The reader's own."""
        return None if self.seat is None else self.bands[self.seat]

    @property
    def held(self) -> tuple[Held, ...]:
        return tuple(Held(each.card, each.armed) for each in self.hand)

    @property
    def order_is_pending(self) -> bool:
        """Whether the reader has an order that is yet to be carried out."""
        return self.order is not None and (self.phase is Phase.ORDERS or self.mover != self.seat)

    @property
    def next_round(self) -> int:
        """The round of the reader's turn that is under way, or else of its next."""
        return self.round + (self.phase is Phase.SET_UP or self.seat not in self.to_play)

    def city(self, city_id: str | None) -> City:
        return find(self.cities, city_id)

    def destinations(self, here: str | None, *, flying: bool = False) -> World:
        """Where the reader could go from a city on its next move."""
        protected = self.next_round <= self.safety.rounds
        return tuple(
            city
            for city in self.cities
            if (city.id != here if flying else here in city.links)
            and not (protected and city.owner not in (None, self.seat) and self._is_safe(city))
        )

    def _is_safe(self, city: City) -> bool:
        return city.owner is not None and self.bands[city.owner].safe


def view(state: State, seat: int | None) -> View:
    all_ordering = state.pace is Pace.EXPRESS and state.phase is Phase.ORDERS
    hand = () if seat is None else state.bands[seat].hand
    return View(
        seat=seat,
        ending=state.ending,
        pace=state.pace,
        round=state.round,
        last_round=state.last_round,
        phase=state.phase,
        order_of_play=state.order_of_play,
        to_play=state.to_play,
        mover=state.mover if state.to_play and not all_ordering else None,
        cities=state.cities,
        bands=_bands(state),
        contest=state.contest,
        deck_size=len(state.deck),
        hand=tuple(PowerUpInHand(h.card, title(h.card), EFFECTS[h.card], h.armed) for h in hand),
        order=state.order(seat),
        reachable=() if seat is None else tuple(city.id for city in _reachable(state, seat)),
        first=state.first,
        safety=state.safety,
        default_card=state.bands[seat].default_card if seat is not None and state.contest else None,
    )


def stage(view: View) -> str:
    if view.phase is Phase.SET_UP:
        return "Set-up"
    if view.phase is Phase.OVER:
        return "Finished"
    if view.ending is Ending.TOUR:
        return f"Round {view.round} of {view.last_round}"
    return f"Round {view.round}"


def _bands(state: State) -> tuple[BandOnTour, ...]:
    standings = [standing(state.cities, seat) for seat in range(len(state.bands))]
    best_first = sorted(standings, reverse=True)
    return tuple(
        BandOnTour(
            seat=seat,
            genre=band.genre,
            city=band.city,
            hand_size=len(band.hand),
            out=band.out,
            fans=standings[seat][0],
            cities=standings[seat][1],
            place=1 + best_first.index(standings[seat]),
            safe=touring.is_safe(state, standings[seat][1]),
        )
        for seat, band in enumerate(state.bands)
    )


def _reachable(state: State, seat: int) -> World:
    band = state.bands[seat]
    if band.out or state.phase is Phase.OVER:
        return ()
    if band.city is None:
        return setup.starting_cities(state.cities, band.genre)
    if seat == state.mover and state.phase is Phase.ENCORE:
        return touring.encore_cities(state)
    order = state.order(seat)
    return touring.destinations(state, order if order and order.move is None else Order(seat))
