"""What can happen in a match. Facts give cities by name, so each can be told on its own."""

from dataclasses import dataclass
from typing import ClassVar

from backline_games.game import Names
from backline_games.rock_star_legend.cards import EFFECTS, ConcertCard, Genre, PowerUp, title
from backline_games.words import counted, listed


def fan_bases(count: int) -> str:
    return counted(count, "fan base")


@dataclass(frozen=True, slots=True)
class RunningOrder:
    """The order of play was drawn."""

    kind: ClassVar[str] = "running-order"
    seats: tuple[int, ...]

    def tell(self, names: Names) -> str:
        return f"The order of play was drawn: {listed(names[seat] for seat in self.seats)}."


@dataclass(frozen=True, slots=True)
class BandFormed:
    """A band took its genre and its starting city."""

    kind: ClassVar[str] = "band-formed"
    seat: int
    genre: Genre
    city: str

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} started out in {self.city}, playing {title(self.genre)}."


@dataclass(frozen=True, slots=True)
class TourRound:
    """A round began."""

    kind: ClassVar[str] = "tour-round"
    round: int
    last: bool

    def tell(self, names: Names) -> str:
        return f"Round {self.round}{', the last,' if self.last else ''} began."


@dataclass(frozen=True, slots=True)
class BandStayed:
    """A band didn't move."""

    kind: ClassVar[str] = "band-stayed"
    seat: int
    city: str

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} stayed in {self.city}."


@dataclass(frozen=True, slots=True)
class MoveLapsed:
    """An express move was no longer possible. Only its band is told: it could betray a card."""

    kind: ClassVar[str] = "move-lapsed"
    city: str

    def befalls(self, seat: int) -> bool:
        return True

    def tell(self, names: Names) -> str:
        return f"By the time your turn came, you could no longer go to {self.city}."


@dataclass(frozen=True, slots=True)
class BandMoved:
    """A band went to a city of its own."""

    kind: ClassVar[str] = "band-moved"
    seat: int
    city: str

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} moved to {self.city}."


@dataclass(frozen=True, slots=True)
class CityContested:
    """A band went to a free city for a concert, or to the `defender`'s for a battle."""

    kind: ClassVar[str] = "city-contested"
    seat: int
    city: str
    defender: int | None

    def tell(self, names: Names) -> str:
        if self.defender is None:
            return f"{names[self.seat]} put on a concert in {self.city}."
        return f"{names[self.seat]} challenged {names[self.defender]} for {self.city}."


@dataclass(frozen=True, slots=True)
class ConcertCardsShown:
    """A concert's cards were turned over. `cards` is by seat, with null for a band that is out."""

    kind: ClassVar[str] = "concert-cards-shown"
    seat: int
    cards: tuple[ConcertCard | None, ...]
    matches: int
    needed: int

    def tell(self, names: Names) -> str:
        shown = {
            seat: f"{names[seat]} showed {title(card)}"
            for seat, card in enumerate(self.cards)
            if card
        }
        first = shown.pop(self.seat)
        count = f"That made {self.matches} alike"
        if heckled := self.cards.count(self.cards[self.seat]) - self.matches:
            whose = "a Heckler's card" if heckled == 1 else f"{heckled} Hecklers' cards"
            count = f"Leaving out {whose}, that made {self.matches} alike"
        return f"{first}; {listed(shown.values())}. {count}, with {self.needed} needed."


@dataclass(frozen=True, slots=True)
class BattleCardsShown:
    """One throw of a battle was turned over. `winner` is null if it settled nothing."""

    kind: ClassVar[str] = "battle-cards-shown"
    attacker: int
    attack: ConcertCard
    defender: int
    defence: ConcertCard
    winner: int | None

    def tell(self, names: Names) -> str:
        attacker, defender = names[self.attacker], names[self.defender]
        attack, defence = title(self.attack), title(self.defence)
        if self.attack == self.defence:
            result = "called for another throw"
            if self.winner is not None:
                result = f"went to {names[self.winner]}"
            return f"{attacker} and {defender} both showed {attack}, and the tie {result}."
        if self.winner == self.attacker:
            return f"{attacker}'s {attack} beat {defender}'s {defence}."
        return f"{defender}'s {defence} beat {attacker}'s {attack}."


@dataclass(frozen=True, slots=True)
class CityWon:
    """A band claimed a city, from the `loser` if it had an owner."""

    kind: ClassVar[str] = "city-won"
    seat: int
    city: str
    fans: int
    loser: int | None

    def befalls(self, seat: int) -> bool:
        return seat in (self.seat, self.loser)

    def tell(self, names: Names) -> str:
        taken = "" if self.loser is None else f" from {names[self.loser]}"
        return f"{names[self.seat]} won {self.city}{taken}, with {fan_bases(self.fans)}."


@dataclass(frozen=True, slots=True)
class BandTurnedBack:
    """A band failed to win a city, and went back to `home`."""

    kind: ClassVar[str] = "band-turned-back"
    seat: int
    city: str
    home: str

    def befalls(self, seat: int) -> bool:
        return seat == self.seat

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} failed to win {self.city}, and went back to {self.home}."


@dataclass(frozen=True, slots=True)
class BandRetreated:
    """A band lost the city it stood in, and fell back to this one."""

    kind: ClassVar[str] = "band-retreated"
    seat: int
    city: str

    def befalls(self, seat: int) -> bool:
        return seat == self.seat

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} retreated to {self.city}."


@dataclass(frozen=True, slots=True)
class BandEliminated:
    """A band lost its last city."""

    kind: ClassVar[str] = "band-eliminated"
    seat: int

    def befalls(self, seat: int) -> bool:
        return seat == self.seat

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} had no city left, and went out of the game."


@dataclass(frozen=True, slots=True)
class PowerUpPlayed:
    """A Power Up was played in the open, on `city` if it needs one."""

    kind: ClassVar[str] = "power-up-played"
    seat: int
    card: PowerUp
    city: str | None

    @property
    def effect(self) -> str:
        return {
            PowerUp.TOUR_BUS: f" and rode to {self.city}",
            PowerUp.STREET_TEAM: f", raising {self.city} to two fan bases",
            PowerUp.BAD_PRESS: f", cutting {self.city} to one fan base",
        }.get(self.card, "")

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} played {title(self.card)}{self.effect}."


@dataclass(frozen=True, slots=True)
class PowerUpArmed:
    """A Power Up was armed. Only its holder is told."""

    kind: ClassVar[str] = "power-up-armed"
    card: PowerUp

    def tell(self, names: Names) -> str:
        return f"You armed {title(self.card)} in secret."


@dataclass(frozen=True, slots=True)
class PowerUpKept:
    """A chosen Power Up had nothing to act on. Only its holder is told."""

    kind: ClassVar[str] = "power-up-kept"
    card: PowerUp

    def befalls(self, seat: int) -> bool:
        return True

    def tell(self, names: Names) -> str:
        return f"Your {title(self.card)} had nothing to act on, so you kept it."


@dataclass(frozen=True, slots=True)
class PowerUpTriggered:
    """A Heckler, Loyal Fans or a Second Take came into effect during a contest."""

    kind: ClassVar[str] = "power-up-triggered"
    seat: int
    card: PowerUp

    @property
    def effect(self) -> str:
        return {
            PowerUp.LOYAL_FANS: "saved the city",
            PowerUp.SECOND_TAKE: "earned one more try",
        }.get(self.card, "spoke up from the crowd")

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]}'s {title(self.card)} {self.effect}."


@dataclass(frozen=True, slots=True)
class PowerUpDrawn:
    """A band drew a Power Up. `card` is null for everyone else."""

    kind: ClassVar[str] = "power-up-drawn"
    seat: int
    card: PowerUp | None

    def tell(self, names: Names) -> str:
        if self.card is None:
            return f"{names[self.seat]} drew a Power Up."
        return f"Your new card was {title(self.card)}. {EFFECTS[self.card]}"


@dataclass(frozen=True, slots=True)
class DiscardRequested:
    """A band asked to discard at the end of its turn."""

    kind: ClassVar[str] = "power-up-discard-requested"
    seat: int

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} asked to discard at the end of the turn."


@dataclass(frozen=True, slots=True)
class PowerUpDiscarded:
    """A band discarded a Power Up face down. `card` is null for everyone else."""

    kind: ClassVar[str] = "power-up-discarded"
    seat: int
    card: PowerUp | None

    def tell(self, names: Names) -> str:
        if self.card is None:
            return f"{names[self.seat]} discarded a Power Up."
        return f"The card you let go was {title(self.card)}."
