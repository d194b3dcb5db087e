"""Everything about a match in progress, secrets included."""

from dataclasses import dataclass, replace
from enum import StrEnum

from backline_games.rock_star_legend.cards import ConcertCard, Genre, Held, PowerUp
from backline_games.rock_star_legend.world import EARLY_SAFETY, City, Safety, find


class Ending(StrEnum):
    TOUR = "tour"
    CONQUEST = "conquest"


class Pace(StrEnum):
    CLASSIC = "classic"
    EXPRESS = "express"


class Phase(StrEnum):
    SET_UP = "set-up"
    ORDERS = "orders"
    CONTEST = "contest"
    ENCORE = "encore"
    DISCARD = "discard"
    OVER = "over"


class Decision(StrEnum):
    """The kind of each prompt."""

    GENRE = "genre"
    STARTING_CITY = "starting-city"
    POWER_UP = "power-up"
    MOVE = "move"
    CONCERT = "concert"
    BATTLE = "battle"
    ENCORE = "encore"
    DISCARD = "discard"


@dataclass(frozen=True, slots=True)
class Band:
    """`city` is always one of its own: during a contest, the one it came from.

    `hand` runs from the oldest card to the newest. `default_card` is the Concert Card put down
    for it if it misses a contest's deadline, and is as secret as the hand.
    """

    genre: Genre | None = None
    city: str | None = None
    hand: tuple[Held, ...] = ()
    out: bool = False
    default_card: ConcertCard = ConcertCard.SKILL


@dataclass(frozen=True, slots=True)
class Order:
    """A band's Power Up and move for one turn, which stay secret until they are carried out.

    `target` is the city that the Power Up is played on. `move` is a city's id or `stay`, and null
    until it is given. `discarding` means that the band asked to discard at the end of the turn.
    """

    seat: int
    power_up_chosen: bool = False
    power_up: PowerUp | None = None
    target: str | None = None
    move: str | None = None
    discarding: bool = False


@dataclass(frozen=True, slots=True)
class Contest:
    """A concert, or a battle if there is a `defender`. Everything here has been shown to all.

    `mover` is the band that wants the city, and `power_up` the card still working for it.
    `throw` counts a battle's throws from 1.
    """

    city: str
    mover: int
    defender: int | None
    power_up: PowerUp | None = None
    throw: int = 1


@dataclass(frozen=True, slots=True)
class State:
    """`to_play` holds the seats that have yet to finish a turn in this round, which `first` began.

    Set-up is round 0, and has no `first`.
    """

    ending: Ending
    pace: Pace
    last_round: int
    cities: tuple[City, ...]
    bands: tuple[Band, ...]
    order_of_play: tuple[int, ...]
    to_play: tuple[int, ...]
    deck: tuple[PowerUp, ...]
    discards: tuple[PowerUp, ...] = ()
    round: int = 0
    first: int | None = None
    phase: Phase = Phase.SET_UP
    orders: tuple[Order, ...] = ()
    contest: Contest | None = None
    safety: Safety = EARLY_SAFETY

    @property
    def mover(self) -> int:
        """The seat whose turn it is."""
        return self.to_play[0]

    def city(self, city_id: str | None) -> City:
        return find(self.cities, city_id)

    def order(self, seat: int | None) -> Order | None:
        return next((order for order in self.orders if order.seat == seat), None)

    def with_band(self, seat: int, band: Band) -> "State":
        return replace(self, bands=(*self.bands[:seat], band, *self.bands[seat + 1 :]))

    def with_band_in(self, seat: int, city_id: str) -> "State":
        return self.with_band(seat, replace(self.bands[seat], city=city_id))

    def with_hand(self, seat: int, hand: tuple[Held, ...]) -> "State":
        return self.with_band(seat, replace(self.bands[seat], hand=hand))

    def with_fans(self, city: City, owner: int | None, fans: int) -> "State":
        changed = replace(city, owner=owner, fans=fans)
        return replace(self, cities=tuple(changed if c.id == city.id else c for c in self.cities))

    def with_order(self, order: Order) -> "State":
        return replace(
            self, orders=tuple(order if old.seat == order.seat else old for old in self.orders)
        )


def playing(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, band in enumerate(state.bands) if not band.out)
