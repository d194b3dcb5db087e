"""What a mail says about replying: questions asked ahead, and "Did you mean"."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from backline_games.game import LATER, Choice
from backline_games.orders import Given, Order
from backline_games.words import listed, slug
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead
from backline_matches.replies import rules as replies_rules
from backline_schemas.records.notifications import Action
from backline_schemas.records.people import Person

_CHOICES_SHOWN = 12
_MAX_TYPED_LABEL = 20

MAX_LISTED = 6


@dataclass(frozen=True, slots=True)
class AheadLine:
    """A question asked ahead, with a line that answers it and what else could end that line."""

    question: str
    example: str
    meaning: str
    """The example's choice in words, if its id was used."""
    others: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SuggestionText:
    question: str
    actions: tuple[Action, ...]


def ahead_guide(match: Match, number: int) -> list[AheadLine]:
    """The line above can rule answers out, so each example fits after as many as possible.

    That line is any move, or else the first example.
    """
    questions = ahead.questions(match, number)
    if not (questions and match.game.orders):
        return []
    move = match.prompt(number) if number in match.waiting_for else None
    opening = (Order(questions[0].occasion, questions[0].prompt.choices[0].id),)
    above = [Given(each.id) for each in move.choices] if move else [Given(None, opening)]
    view, names = match.view(number), match.names
    fits = Counter(
        (occasion.id, choice.id)
        for given in above
        for occasion in match.game.orders.ahead(view, given)
        for choice in occasion.ask(view, names).prompt.choices
    )
    lines = []
    for question in questions:
        first = max(
            question.prompt.choices, key=lambda choice: fits[question.occasion.id, choice.id]
        )
        rest = [choice for choice in question.prompt.choices if choice is not first]
        others = [_described(choice) for choice in rest[:_CHOICES_SHOWN]]
        if len(rest) > _CHOICES_SHOWN:
            others.append(f"{len(rest) - _CHOICES_SHOWN} more like these")
        example = f"{question.labels[0]}: {_typed(first)}"
        meaning = "" if first.label.startswith(_typed(first)) else first.label
        lines.append(AheadLine(question.prompt.question, example, meaning, (*others, LATER)))
    return lines


def _typed(choice: Choice) -> str:
    """A short label, or else the id, spelt as a name if it is one."""
    if len(choice.label) <= _MAX_TYPED_LABEL and ":" not in choice.label:
        return choice.label
    return next((alias for alias in choice.aliases if slug(alias) == choice.id), choice.id)


def _described(choice: Choice) -> str:
    typed = _typed(choice)
    return typed if typed == choice.label else f"{choice.label} [{choice.id}]"


def suggestion_text(host: Host, match: Match, number: int, person: Person) -> SuggestionText | None:
    """Only for the receipt that makes the suggestion, and only while its question is open."""
    mail = match.seats[number].mail
    suggestion, prompt = replies_rules.current(match, number), replies_rules.question(match, number)
    if not (suggestion and prompt and any(r.serial == suggestion.serial for r in mail.queued)):
        return None
    choices = [choice for choice in prompt.choices if choice.id in suggestion.choices]
    link = host.urls.play(match, number, suggestion.turn)
    question, names = _question([choice.label.rstrip(".") for choice in choices])
    if person.preselect:
        urls = (f"{link}?choice={choice.id}" for choice in choices)
        actions = list(map(Action, names[:MAX_LISTED], urls))
        others = [Action("Another", link)] if len(names) > MAX_LISTED else []
        return SuggestionText(question, (*actions, *others))
    if len(names) > 1:
        question += f" {listed(names[:MAX_LISTED], 'or')}{'…' * (len(names) > MAX_LISTED)}"
    return SuggestionText(question, (Action("Or choose on the page", link),))


def _question(labels: list[str]) -> tuple[str, list[str]]:
    """The question, and a name for each choice. It asks only for what the choices don't share."""
    if len(labels) == 1:
        return f"Did you mean {labels[0]}? Reply yes, or use this link.", labels
    columns = zip(*(label.split()[:-1] for label in labels), strict=False)
    shared = " ".join(column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns))
    opening = f"{shared} which of these" if shared else "Which of these did you mean"
    endings = [label.removeprefix(shared).strip() for label in labels]
    return f"{opening}? Reply with just that one.", endings
