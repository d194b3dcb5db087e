"""The question that a seat's mail puts, a move or one asked ahead, and the orders that it lists."""

import re
from dataclasses import dataclass

from backline_games.game import LATER, Prompt
from backline_games.orders import Ahead
from backline_games.panels import Part, TwoLists
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, book

MAX_BUTTONS = 14
_MAX_LABEL_IN_PAIRS = 50
_MAX_TO_STACK = 3
_NAME_ENDS = re.compile(r"(?<=[:.,]) | (?=\()")


@dataclass(frozen=True, slots=True)
class Offer:
    """A choice, or half of one, as a mail lists it. `url` opens the page with it ticked."""

    id: str
    label: str
    url: str | None
    note: str = ""

    @property
    def name(self) -> str:
        """The start of the label, which a button sets above the rest."""
        return _NAME_ENDS.split(self.label, maxsplit=1)[0]


@dataclass(frozen=True, slots=True)
class Question:
    prompt: Prompt
    is_ahead: bool
    page: str
    offers: tuple[Offer, ...]
    lists: TwoLists | None
    """With these, `offers` is the first list."""

    @property
    def has_buttons(self) -> bool:
        return len(self.offers) <= MAX_BUTTONS and all(each.url for each in self.offers)

    @property
    def buttons_across(self) -> int:
        is_short = self.lists or all(len(e.label) <= _MAX_LABEL_IN_PAIRS for e in self.offers)
        return 2 if is_short and len(self.offers) > _MAX_TO_STACK else 1


@dataclass(frozen=True, slots=True)
class ListedOrder:
    """It never holds the order's answer."""

    words: str
    url: str


def question_for(
    asked: Prompt | Ahead, lists: TwoLists | None, link: str, *, preselect: bool
) -> Question:
    if isinstance(asked, Ahead):
        prompt, page = asked.prompt, f"{link}?question={asked.id}"
        ticked, more = f"{page}&ahead=", [Part(LATER, ahead.LATER_LABEL, LATER)]
    else:
        prompt, page, ticked, more = asked, link, f"{link}?choice=", []
    parts = lists.first if lists else [_whole(each.id, each.label) for each in prompt.choices]
    offers = tuple(
        Offer(each.id, each.label, ticked + each.choice if preselect else None, each.note)
        for each in (*parts, *more)
    )
    return Question(prompt, isinstance(asked, Ahead), page, offers, lists)


def _whole(choice_id: str, label: str) -> Part:
    return Part(choice_id, label, choice_id)


def orders_of(match: Match, number: int, link: str) -> list[ListedOrder]:
    """Each has its whole question in the first mail after it was given, and its title later."""
    listed = []
    for order in book.listed(match, number):
        words = f"{order.title} (standing)" if order.standing else order.title
        if order.question and order.given_at >= match.seats[number].mail.sent_at:
            words = order.question.prompt.question
        if order.choice == LATER:
            words = f"{order.title} (you will be asked)"
        listed.append(ListedOrder(words, f"{link}?order={order.id}"))
    return listed
