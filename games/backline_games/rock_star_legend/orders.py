"""Each kind of order: its question, how long it holds, and what it plays.

Only Concert Cards have standing orders, so orders can't carry a match on for ever.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from backline_games.game import LATER, Choice, Names, Prompt
from backline_games.orders import NO, Ahead, Lapse, Moment, Occasion
from backline_games.rock_star_legend import power_ups, prompts, state
from backline_games.rock_star_legend.cards import HAND_LIMIT, PowerUp, title
from backline_games.rock_star_legend.hands import discard_id
from backline_games.rock_star_legend.power_ups import Use
from backline_games.rock_star_legend.state import Decision, Phase
from backline_games.rock_star_legend.view import BandOnTour, View
from backline_games.rock_star_legend.world import STAY, City

RANDOM, NEWEST = "random", "newest"
NO_POWER_UP = "no-power-up"
"""The pick in the API's plan for the choice `none`."""
TRANSPORT = (PowerUp.TOUR_BUS, PowerUp.PRIVATE_JET)


def band_of(view: View) -> BandOnTour:
    assert view.band is not None
    return view.band


def uses(view: View) -> tuple[Use, ...]:
    band = band_of(view)
    return power_ups.uses(view.cities, band.seat, band.city, view.held)


@dataclass(frozen=True)
class Start(Occasion[View]):
    """Where to start, and so which genre to play, if the cities `before` it are taken."""

    kind: ClassVar[str] = "start"
    before: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"start-{self.rank + 1}"

    @property
    def rank(self) -> int:
        return len(self.before)

    @property
    def built_on(self) -> tuple[str, ...]:
        return (f"start-{self.rank}",) if self.before else ()

    def ask(self, view: View, names: Names) -> Ahead:
        offered = []
        for city in (view.city(each) for each in view.reachable if each not in self.before):
            choice = prompts.start_choice(view.cities, city)
            offered.append(replace(choice, label=f"{choice.label} ({title(city.genre)})"))
        question = "Where will your band start?"
        if self.before:
            question = f"If {view.city(self.before[-1]).name} is taken by then, where instead?"
        return self.worded(
            (("Start in", "Or start in", "Or else start in")[self.rank],),
            Decision.STARTING_CITY,
            question,
            "Your band plays that city's genre, and each such city gives you two fan bases.",
            offered,
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        return Lapse.OVER if band_of(view).city else None

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind in (Decision.GENRE, Decision.STARTING_CITY)

    def play(self, choice: str, now: Moment[View]) -> str | Lapse:
        if choice not in now.view.reachable:
            return Lapse.TAKEN
        return now.view.city(choice).genre.value if now.prompt.kind == Decision.GENRE else choice

    def is_spent_by(self, prompt: Prompt) -> bool:
        return prompt.kind == Decision.STARTING_CITY

    def entry(self, choice: str) -> tuple[str, str]:
        return self.kind, choice


@dataclass(frozen=True)
class _OnATurn(Occasion[View]):
    """For the band's turn in a `round`, which it begins in `city`: None if that can't be known."""

    round: int
    city: str | None

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.round}"

    def _labels(self, *labels: str) -> tuple[str, ...]:
        return f"Round {self.round} {labels[0]}", *labels

    def check(self, view: View, choice: str) -> Lapse | None:
        if self.round < view.next_round:
            return Lapse.UNPLAYABLE
        is_next = self.round == view.next_round
        return Lapse.MOVED if is_next and self.city not in (None, band_of(view).city) else None


@dataclass(frozen=True)
class PlayPowerUp(_OnATurn):
    kind: ClassVar[str] = "power-up"

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            self._labels("Power Up"),
            Decision.POWER_UP,
            f"Will you play a Power Up in round {self.round}?",
            "It stays secret until then. If it can no longer be played, you are asked.",
            prompts.power_up_choices(uses(view)),
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.POWER_UP and view.round == self.round

    def entry(self, choice: str) -> tuple[str, str]:
        return self.kind, NO_POWER_UP if choice == power_ups.NONE else choice


@dataclass(frozen=True)
class Move(_OnATurn):
    """A move that is to follow a `power_up`, played on `target`.

    A `plain` one also declines to play a Power Up, unless one is ordered. An `onward` one is a
    later stop of a route. Naming the stop before it again tries that again. The stop `after_retry`
    comes a round earlier if there was no need to.
    """

    kind: ClassVar[str] = "move"
    power_up: PowerUp | None = None
    target: str | None = None
    plain: bool = False
    onward: bool = False
    after_retry: bool = False

    @property
    def rank(self) -> int:
        return self.round

    @property
    def built_on(self) -> tuple[str, ...]:
        if self.onward:
            return Decision.MOVE, f"move-{self.round - 1}"
        return Decision.POWER_UP, f"power-up-{self.round}"

    @property
    def origin(self) -> str | None:
        return self.target if self.power_up is PowerUp.TOUR_BUS else self.city

    def then(self, stop: str) -> "Move":
        """The next stop of a route, once this one has been made."""
        here, retried = self.origin if stop == STAY else stop, self.onward and stop == self.city
        return Move(self.round + 1, here, plain=True, onward=True, after_retry=retried)

    def ask(self, view: View, names: Names) -> Ahead:
        band = band_of(view)
        here = view.city(self.origin or band.city)
        cities = view.destinations(here.id, flying=self.power_up is PowerUp.PRIVATE_JET)
        order = state.Order(band.seat, True, self.power_up, self.target)
        offered = [prompts.city_choice(city, order, band.genre, names) for city in cities]
        labels, stay = self._labels("move", "Go to", "Next"), prompts.stay(here)
        if self.onward:
            offered.append(Choice(here.id, f"Try {here.name} again, if I failed there"))
            labels, stay = labels[:1], replace(stay, aliases=())
        elif self.city:
            labels = (f"{labels[0]} from {view.city(self.city).name}", *labels)
        boost = f", with {title(self.power_up)}" if self.power_up else ""
        plain = ", with no Power Up unless you order one" if self.plain else ""
        sooner = " It is played a round sooner if you needn't try again." * self.after_retry
        return self.worded(
            labels,
            Decision.MOVE,
            f"Where do you go from {here.name} in round {self.round}{boost}?",
            f"You go there whoever holds it by then{plain}. If you are elsewhere, you are asked."
            + sooner,
            (*offered, stay),
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        retries = choice == self.city and self.round >= view.next_round
        return None if retries else super().check(view, choice)

    def covers(self, view: View, prompt: Prompt) -> bool:
        declines = self.plain and prompt.kind == Decision.POWER_UP
        is_due = view.round in (self.round, self.round - self.after_retry)
        return is_due and (declines or prompt.kind == Decision.MOVE)

    def play(self, choice: str, now: Moment[View]) -> str | Lapse | None:
        order, here = now.view.order, band_of(now.view).city
        assert order is not None
        matters = self.power_up or order.power_up in TRANSPORT
        if matters and (order.power_up, order.target) != (self.power_up, self.target):
            return Lapse.CHANGED
        if choice == (order.target if order.power_up is PowerUp.TOUR_BUS else here):
            return None
        if self.city not in (None, here, choice):
            return Lapse.MOVED
        if choice != STAY and choice not in now.view.reachable:
            return Lapse.UNPLAYABLE
        return power_ups.NONE if now.prompt.kind == Decision.POWER_UP else choice

    def is_spent_by(self, prompt: Prompt) -> bool:
        return prompt.kind == Decision.MOVE

    def entry(self, choice: str) -> tuple[str, str]:
        return "moves", choice


@dataclass(frozen=True)
class Encore(_OnATurn):
    """Where to play an Encore after winning `city`."""

    kind: ClassVar[str] = "encore"
    telling: ClassVar[bool] = True

    @property
    def rank(self) -> int:
        return self.round

    @property
    def built_on(self) -> tuple[str, ...]:
        return Decision.POWER_UP, Decision.MOVE, f"power-up-{self.round}", f"move-{self.round}"

    def cities(self, view: View) -> list[City]:
        return [city for city in view.destinations(self.city) if city.owner != view.seat]

    def ask(self, view: View, names: Names) -> Ahead:
        band, won = band_of(view), view.city(self.city)
        order = state.Order(band.seat)
        offered = [prompts.city_choice(c, order, band.genre, names) for c in self.cities(view)]
        return self.worded(
            self._labels("Encore"),
            Decision.ENCORE,
            f"If you win {won.name}, where do you play your Encore?",
            "If you don't win, this is forgotten.",
            (*offered, replace(prompts.stay(won), aliases=(won.name, NO))),
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        if self.round < view.next_round:
            return Lapse.OVER
        elsewhere = view.phase is Phase.ENCORE and band_of(view).city != self.city
        return Lapse.MOVED if elsewhere and view.mover == view.seat else None

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.ENCORE and view.round == self.round

    def entry(self, choice: str) -> tuple[str, str]:
        return "moves", choice


@dataclass(frozen=True)
class Discard(Occasion[View]):
    """Which card goes if a full hand draws another."""

    kind: ClassVar[str] = "discard"

    def ask(self, view: View, names: Names) -> Ahead:
        return self.worded(
            ("Next discard", "discard"),
            Decision.DISCARD,
            "Your hand is full. If you win another Power Up, which one goes?",
            f"You may end your turn with {HAND_LIMIT} at most, armed ones included.",
            (*prompts.discard_choices(view.held), Choice(NEWEST, "Discard the one I draw")),
        )

    def check(self, view: View, choice: str) -> Lapse | None:
        return None if choice in (LATER, NEWEST, *map(discard_id, view.held)) else Lapse.GONE

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == Decision.DISCARD and len(view.hand) > HAND_LIMIT

    def play(self, choice: str, now: Moment[View]) -> str:
        return discard_id(now.view.held[-1]) if choice == NEWEST else choice


@dataclass(frozen=True)
class RandomCards(Occasion[View]):
    """Pick at random at every concert or, as an order of its own, in every battle."""

    kind: ClassVar[str] = "random-cards"
    standing: ClassVar[bool] = True
    battles: bool = False

    @property
    def id(self) -> str:
        return "random-throws" if self.battles else self.kind

    def ask(self, view: View, names: Names) -> Ahead:
        yes = [Choice(RANDOM, "Yes, pick at random for me", aliases=("yes",))]
        if self.battles:
            question = "From now on, throw for you at random in battles?"
            help_text = "You would not be asked when you attack or defend a city."
            return self.worded(("Random battles",), Decision.BATTLE, question, help_text, yes)
        return self.worded(
            ("Random concerts", "Random cards", "Random"),
            Decision.CONCERT,
            "From now on, pick your Concert Card at random at concerts?",
            "Every band puts down a card at every concert, so this saves the most waiting. "
            "It doesn't cover battles.",
            yes,
        )

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind == (Decision.BATTLE if self.battles else Decision.CONCERT)

    def play(self, choice: str, now: Moment[View]) -> str:
        return now.dice.pick(now.prompt.choices).id

    def entry(self, choice: str) -> tuple[str, str]:
        return "cards", choice


@dataclass(frozen=True)
class NextCard(Occasion[View]):
    """One Concert Card in a queue. Numbers go on rising until the queue is empty."""

    kind: ClassVar[str] = "card"
    number: int = 1

    @property
    def id(self) -> str:
        return f"card-{self.number}"

    @property
    def rank(self) -> int:
        return self.number

    @property
    def settled_by(self) -> tuple[str, ...]:
        return (RandomCards.kind,)

    def ask(self, view: View, names: Names) -> Ahead:
        label, question = (
            "Next card",
            "Which card will you put down at your next concert or battle?",
        )
        if self.number > 1:
            label = f"Queued card {self.number}"
            question = "Which card will you put down after those that you queued before it?"
        help_text = "Skill beats Creativity, which beats Popularity, which beats Skill."
        return self.worded((label,), Decision.CONCERT, question, help_text, prompts.CONCERT_CARDS)

    def covers(self, view: View, prompt: Prompt) -> bool:
        return prompt.kind in (Decision.CONCERT, Decision.BATTLE)

    def entry(self, choice: str) -> tuple[str, str]:
        return "cards", choice
