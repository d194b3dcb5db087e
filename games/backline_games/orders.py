"""Orders: answers given before their question is open, in one shape for every game.

A game defines a kind of `Occasion` for each question that can be answered early. Its fields say
what it is about and what its player saw. An `Order` is an occasion with one of its choices.
"""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Any, ClassVar, Final, Generic, TypeVar

from backline_games.dice import Dice
from backline_games.game import LATER, Choice, Names, Prompt

V = TypeVar("V")

NO: Final = "no"
"""The id of the choice that gives no order, in a question whose own choices have no "no"."""
OPEN_MOVE: Final = "open-move"
"""Among the ids of orders that have changed, the seat's answer in the open turn."""


class Lapse(StrEnum):
    """Why an order ends unplayed. The values are stored and published."""

    OVER = "over"
    TAKEN = "taken"
    GONE = "gone"
    MOVED = "moved"
    CHANGED = "changed"
    UNPLAYABLE = "unplayable"
    UNCERTAIN = "uncertain"


LAPSE_WORDS: Mapping[Lapse, str] = {
    Lapse.OVER: "its question never came up",
    Lapse.TAKEN: "a rival got there first",
    Lapse.GONE: "what it needs is gone",
    Lapse.MOVED: "you are not where it expected you to be",
    Lapse.CHANGED: "an answer that it was built on no longer holds",
    Lapse.UNPLAYABLE: "it could not be played when its turn came",
    Lapse.UNCERTAIN: "it dates from before an upgrade, and might not do what you meant",
}
"""None says what the order was, as they are shown in mail."""


class Occasion(Generic[V]):
    """What an order answers. Subclasses are frozen dataclasses, stored as JSON by their `kind`."""

    kind: ClassVar[str]
    standing: ClassVar[bool] = False
    """It covers a kind of question, and goes on being played until it is stopped."""
    telling: ClassVar[bool] = False
    """That it exists gives another order away, so links and mail don't list it."""
    overlaps: ClassVar[tuple[str, ...]] = ()
    """The ids of single orders that cover the same prompts, and must not step in if it lapses."""

    @property
    def id(self) -> str:
        """Names the target, and nothing secret. A seat has one order for each id."""
        return self.kind

    @property
    def rank(self) -> int:
        """Among orders for one prompt the lowest is tried first, and of equals only the newest."""
        return 0

    @property
    def built_on(self) -> tuple[str, ...]:
        """The ids of orders with whose change or lapse this one lapses.

        A kind of prompt stands for the seat's answer to one that is open as the order is given.
        """
        return ()

    @property
    def settled_by(self) -> tuple[str, ...]:
        """The ids of the standing orders that make this not worth asking unprompted."""
        return ()

    def ask(self, view: V, names: Names) -> "Ahead":
        """The question, for as long as `check` passes. Build it with `worded`."""
        raise NotImplementedError

    def check(self, view: V, choice: str) -> Lapse | None:
        """Why the order no longer holds. Nobody is told of `OVER`.

        It is asked after every turn, or for a standing order after every round.
        """
        return None

    def covers(self, view: V, prompt: Prompt) -> bool:
        """Whether this prompt is the question that it answers."""
        raise NotImplementedError

    def play(self, choice: str, now: "Moment[V]") -> str | Lapse | None:
        """The id to play. None or `TAKEN` tries the next order; any other lapse asks the player."""
        return choice if now.prompt.choice(choice) else Lapse.UNPLAYABLE

    def is_spent_by(self, prompt: Prompt) -> bool:
        """False for a prompt that only leads up to its question."""
        return not self.standing

    def entry(self, choice: str) -> tuple[str, str]:
        """The slot and pick as which the API's plan shows it, in a game that has `Slots`."""
        return self.id, choice

    def worded(
        self, labels: Sequence[str], kind: str, question: str, help: str, choices: Iterable[Choice]
    ) -> "Ahead":
        """`kind` is the prompt's. Unless a choice has the alias "no", a `NO` is added."""
        offered = list(choices)
        if not any(NO in choice.aliases for choice in offered):
            label = "No" if self.standing else "No, and don't ask me this ahead again"
            offered.append(Choice(NO, label, aliases=("no thanks", "no thank you")))
        prompt = Prompt(str(kind), labels[0], question, help, tuple(offered), LATER, sealed=True)
        return Ahead(self, tuple(labels), prompt)


@dataclass(frozen=True, slots=True)
class Ahead:
    """A question asked ahead. `prompt` is drawn as a move's is, and its default is `LATER`.

    A reply answers it with a line `LABEL: CHOICE`. The first label names the occasion and nothing
    secret; shorter ones may follow.
    """

    occasion: Occasion[Any]
    labels: tuple[str, ...]
    prompt: Prompt

    @property
    def id(self) -> str:
        """It changes with the premise, so that an old page can't answer another question."""
        if not self.occasion.built_on:
            return self.occasion.id
        return f"{self.occasion.id}--{zlib.crc32(repr(self.occasion).encode()):08x}"

    @property
    def standing(self) -> bool:
        return self.occasion.standing


@dataclass(frozen=True, slots=True)
class Order:
    """A player's last word on an occasion: one of its choices, or `LATER` to be asked."""

    occasion: Occasion[Any]
    choice: str

    @property
    def id(self) -> str:
        return self.occasion.id


@dataclass(frozen=True, slots=True)
class Given:
    """What a reader may know of what the seat has said, which is all that a question builds on.

    `choice` answers the open prompt. `held` has the ids of all the seat's orders, known or not.
    """

    choice: str | None = None
    orders: tuple[Order, ...] = ()
    held: tuple[str, ...] = ()

    def said(self, order_id: str) -> str | None:
        """The choice of an order. None if there is none, or it is `LATER`."""
        found = (each.choice for each in self.orders if each.id == order_id)
        return next((choice for choice in found if choice != LATER), None)


@dataclass(frozen=True, slots=True)
class Moment(Generic[V]):
    """An open prompt, with all the orders that may answer it, oldest first."""

    view: V
    prompt: Prompt
    given: Given
    dice: Dice


@dataclass(frozen=True, slots=True)
class Followed:
    """With no `choice` the player is asked. `spent` names the orders that end with the turn."""

    choice: str | None = None
    by: Order | None = None
    spent: tuple[str, ...] = ()
    lapsed: tuple[tuple[Order, Lapse], ...] = ()


def follow(now: Moment[Any]) -> Followed:
    """Answer a prompt: by a word on that very question, or else by a standing order."""
    newest_first = reversed(now.given.orders)
    covering = [each for each in newest_first if each.occasion.covers(now.view, now.prompt)]
    single = sorted((each for each in covering if not each.occasion.standing), key=_rank)
    standing = sorted((e for e in covering if e.occasion.standing and e.choice != LATER), key=_rank)
    spent: list[str] = []
    lapsed: list[tuple[Order, Lapse]] = []
    for _, (order, *older) in groupby(single, _rank):
        spent += [each.id for each in (order, *older) if each.occasion.is_spent_by(now.prompt)]
        result = None if order.choice == LATER else order.occasion.play(order.choice, now)
        if isinstance(result, Lapse):
            lapsed.append((order, result))
        elif result:
            return Followed(result, order, tuple(spent))
        if order.choice == LATER or (result and result is not Lapse.TAKEN):
            return Followed(None, None, tuple(spent), tuple(lapsed))
    for order in () if lapsed else standing:
        result = order.occasion.play(order.choice, now)
        if result and not isinstance(result, Lapse):
            return Followed(result, order, tuple(spent))
    return Followed(None, None, tuple(spent), tuple(lapsed))


def _rank(order: Order) -> int:
    return order.occasion.rank


@dataclass(frozen=True, slots=True)
class Slot:
    """Orders as the API's `/plan` has them: up to `most` picks, in order of use."""

    id: str
    group: str
    question: str
    picks: tuple[Choice, ...]
    most: int = 1
    repeats: bool = False
    soon: bool = False


def slot_for(question: Ahead, group: str, **changes: Any) -> Slot:
    """The slot with a question's id, words and choices, but for any changes."""
    picks = tuple(choice for choice in question.prompt.choices if choice.id != NO)
    return replace(Slot(question.occasion.id, group, question.prompt.question, picks), **changes)


@dataclass(frozen=True, kw_only=True)
class Slots(Generic[V]):
    """For a game that was released with plans. A new game needs none."""

    offered: Callable[[V, Names], Iterable[Slot]]
    write: Callable[[V, str, tuple[str, ...], Given], Iterable[Order]]
    """The orders that a slot's picks stand for. There are none if its moment has passed."""
    inherit: Callable[[V, Sequence[Order], Sequence[str]], Iterable[Order]]
    """Of the orders in a person's stored plan, those that they surely meant.

    It is also given the ids of the questions that they had answered or put off.
    """


@dataclass(frozen=True, kw_only=True)
class Ordering(Generic[V]):
    """How a game is played by orders. Spectators' views are never passed."""

    kinds: tuple[type[Occasion[V]], ...]
    ahead: Callable[[V, Given], Iterable[Occasion[V]]]
    """What is worth asking unprompted, most pressing first, answered or not.

    If the seat has an open prompt, they are the questions that would follow its answer.
    """
    further: Callable[[V, Given], Iterable[Occasion[V]]] = lambda view, given: ()
    """What else can be ordered on request. It may repeat what `ahead` has."""
    bot: Callable[[V, Ahead, Given, Dice], str] = lambda view, question, given, dice: (
        dice.pick(question.prompt.choices).id
    )
    """A sensible player's choice, or `LATER`. Used in simulation."""
    slots: Slots[V] | None = None

    @cached_property
    def by_kind(self) -> Mapping[str, type[Occasion[V]]]:
        return {each.kind: each for each in self.kinds}

    def occasions(self, view: V, given: Given) -> list[Occasion[V]]:
        """All that can be ordered, once each."""
        found: dict[str, Occasion[V]] = {}
        for each in (*self.ahead(view, given), *self.further(view, given)):
            found.setdefault(each.id, each)
        return list(found.values())
