"""What one typed line means, given what the player was asked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from backline_games.game import LATER, Choice, Prompt
from backline_games.orders import Ahead
from backline_games.words import listed, slug
from backline_mail.parse import english
from backline_mail.parse.matching import (
    bare_words,
    fitting_choices,
    named_exactly,
    names_only_its_object,
    object_of,
)
from backline_mail.parse.orders import AnswerAhead, Command, Move, Word, other_commands
from backline_mail.parse.spelling import sentence, spelling

_CHOICES_NAMED = 12
_LABELLED = re.compile(r"([^:]{2,80}): ?(.+)")
_LATER = Choice(LATER, "Ask me when it comes up", aliases=("ask me", "ask me later"))
_YES = Choice("yes", "Yes", aliases=(*english.AGREEING, "yes thats right", "yes i did"))
_NO = Choice("none", "No", aliases=("wrong",))
_CONFIRMING = Prompt("confirm", "", "Did you mean that?", "", (_YES, _NO), _NO.id)
_THUMBS_UP = re.compile("[👍👌✅✔][\ufe0f\U0001f3fb-\U0001f3ff]?")


@dataclass(frozen=True)
class Asked:
    """The choices of a "Did you mean" that this reply may be answering."""

    choices: tuple[str, ...]
    is_answered: bool
    """The reply's headers show that it answers the mail that asked."""
    is_contested: bool = False
    """It may be answering something else instead."""


@dataclass(frozen=True)
class Context:
    """With no prompt, nothing is a move."""

    prompt: Prompt | None = None
    asked: Asked | None = None
    writer: str = ""
    """The names that the player may sign with."""
    find_ahead: Callable[[str, Sequence[Command]], Ahead | None] = lambda label, earlier: None
    """The question with a label, as it will be once the earlier commands are carried out."""


@dataclass(frozen=True)
class Meaning:
    """More than one command is an ambiguity. `maybe` are choices to ask about, not to play."""

    commands: tuple[Command, ...] = ()
    maybe: tuple[Choice, ...] = ()
    problem: str | None = None

    def __bool__(self) -> bool:
        return bool(self.commands or self.maybe or self.problem)


def meaning_of(line: str, context: Context, earlier: Sequence[Command]) -> Meaning:
    prompt = context.prompt
    others = tuple(other_commands(line))
    if prompt is None:
        return _ahead(line, context, earlier, ()) or Meaning(others)
    exact = named_exactly(line, prompt)
    if context.asked and (answer := _confirmation(line, prompt, context.asked)):
        return answer
    if exact and line.lower().strip("[]") == exact[0].id:
        return Meaning((as_command(exact[0]),))
    fits = tuple(exact if others else fitting_choices(line, prompt))
    if answer := _ahead(line, context, earlier, fits):
        return answer
    if context.asked and not others and (answer := _narrowed(fits, context.asked)):
        return answer
    if others or (len(fits) == 1 and (exact or not names_only_its_object(line, fits[0], prompt))):
        return Meaning(tuple(dict.fromkeys((*map(as_command, fits), *others))))
    return Meaning(maybe=fits)


def as_command(choice: Choice) -> Command:
    """An invitation's choices are commands of their own."""
    return Word(choice.id) if choice.id in (Word.ACCEPT, Word.DECLINE) else Move(choice.id)


def is_yes_or_no(line: str) -> bool:
    return sentence(line).words in english.YES | english.NO


def with_later(question: Ahead) -> Prompt:
    return replace(question.prompt, choices=(*question.prompt.choices, _LATER))


def _confirmation(line: str, prompt: Prompt, asked: Asked) -> Meaning | None:
    """A bare yes or no, which the question itself may also take."""
    said = [_YES] if _THUMBS_UP.fullmatch(line) else fitting_choices(line, _CONFIRMING)
    suggested = _suggested(prompt, asked)
    if said == [_YES]:
        by_itself = fitting_choices(line, prompt)
        # To "Did you mean Decline?", "Yes, I want to play" is no agreement.
        only_agrees = asked.is_answered and not (by_itself and bare_words(line))
        meant = suggested if only_agrees else _union(suggested, by_itself)
        if len(meant) == 1 and (asked.is_answered or not asked.is_contested):
            return Meaning((as_command(meant[0]),))
        return Meaning(maybe=meant)
    is_bare_no = bare_words(line) in english.NO or bare_words(line) == ("wrong",)
    if said == [_NO] and is_bare_no:
        return Meaning(problem="Then no move was made. Reply with the choice that you want.")
    return None


def _narrowed(fits: tuple[Choice, ...], asked: Asked) -> Meaning | None:
    """After "with which Rockstar?", a name is read among the choices that were listed."""
    listed_too = tuple(choice for choice in fits if choice.id in asked.choices)
    if len(asked.choices) < 2:
        return None
    if not listed_too:
        # A Rockstar who wasn't listed must not bring another card with them.
        return Meaning(maybe=fits) if len(fits) == 1 and object_of(fits[0]) else None
    if len(listed_too) == 1 and (asked.is_answered or not asked.is_contested):
        return Meaning((as_command(listed_too[0]),))
    return Meaning(maybe=listed_too) if len(fits) > 1 else None


def _suggested(prompt: Prompt, asked: Asked) -> tuple[Choice, ...]:
    return tuple(choice for choice in prompt.choices if choice.id in asked.choices)


def _union(first: Sequence[Choice], second: Sequence[Choice]) -> tuple[Choice, ...]:
    return (*first, *(choice for choice in second if choice not in first))


def _ahead(
    line: str, context: Context, earlier: Sequence[Command], as_move: tuple[Choice, ...]
) -> Meaning | None:
    """`LABEL: CHOICE` answers a question asked ahead."""
    found = _LABELLED.fullmatch(line)
    question = found and context.find_ahead(found[1], earlier)
    if not (found and question):
        return None
    label = question.labels[0]
    # A short label, as in "Go to: Oslo" or "Instead: B2", may be about the move.
    if slug(found[1]) != slug(label) and context.prompt:
        if as_move:
            return Meaning(maybe=as_move)
        if not english.RETRACTIONS.isdisjoint(spelling(found[1])):
            return None
    prompt = with_later(question)
    fits = fitting_choices(found[2], prompt)
    if len(fits) == 1:
        return Meaning((AnswerAhead(question.id, fits[0].id, label),))
    ids = [choice.id for choice in fits or prompt.choices]
    options = listed([*ids[: len(ids) - 1][:_CHOICES_NAMED], ids[-1]], "or")
    return Meaning(problem=f"“{line}” was not stored. After the colon, put {options}.")
