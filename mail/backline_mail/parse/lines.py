"""What one typed line means, given what the player was asked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from backline_games.game import Choice, Prompt
from backline_mail.parse import english, orders
from backline_mail.parse.asides import SENTENCE_END
from backline_mail.parse.likely import respelt
from backline_mail.parse.matching import (
    bare_words,
    fitting_choices,
    named_exactly,
    names_only_its_object,
    object_of,
)
from backline_mail.parse.orders import Command, Move, Proposal, Request, Say, Word
from backline_mail.parse.spelling import MAX_WORDS, sentence

_UNSAYING = (
    r"actually|oops|whoops|wait|no(?=[,.!…]| wait| sorry| hang)|hang on|correction|typo|my mistake"
    r"|i mean|(?:i )?meant(?: to say)?|(?:scratch|scrap|cancel|forget|ignore) that|make (?:that|it)"
    r"|on second thoughts?|(?:i['’]ve |i )?changed? (?:my|of) mind|oh go on(?: then)?"
    r"|(?:(?:it |that )?should be|that should have been)(?!.* well)"
)
_PAUSE = r"\b[\s,.:;!…–—-]*"
UNSAYS = re.compile(
    rf"(?i)(?:[\n,.;!…]+| [-–—])\s*(?:(?:sorry|oh|hmm){_PAUSE})*(?:(?:{_UNSAYING}){_PAUSE})"
    rf"(?:(?:{_UNSAYING}|sorry){_PAUSE})*"
)
"""What stands between an answer and the one that replaces it."""
_CORRECTING = re.compile(
    rf"(?:not (?P<was>\S+), )?(?:(?:{_UNSAYING}|sorry|no|oh|hmm|i(?:['’]d like| want) to|please"
    r"|let['’]?s|i['’]d rather|(?:can|could) you"
    r"|(?:change|switch|raise|lower|bump|drop|up|put)(?: (?:it|that|me|my \w+))?(?: up| down)?"
    rf"(?: from \S+)? to){_PAUSE})*(?P<new>.*?)(?:,? (?:instead of|rather than|not) (?P<old>.+))?",
    re.IGNORECASE,
)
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
class Meaning:
    """More than one command is an ambiguity, but all `orders` are meant."""

    commands: tuple[Command, ...] = ()
    maybe: tuple[Choice, ...] = ()
    """Moves to ask about, not to play."""
    problem: str | None = None
    orders: tuple[Proposal, ...] = ()
    proposed: tuple[Proposal, ...] = ()
    """Orders and settings to ask about."""

    def __bool__(self) -> bool:
        return bool(self.commands or self.maybe or self.problem or self.orders or self.proposed)


@dataclass(frozen=True)
class Context:
    """With no prompt, nothing is a move."""

    prompt: Prompt | None = None
    asked: Asked | None = None
    writer: str = ""
    """The names that the player may sign with."""
    rivals: tuple[str, ...] = ()
    side: str = "band"
    """What the game calls the thing that a player can name."""
    has_moved: bool = False
    """The prompt has a sealed answer, which the reply may correct."""
    proposed: tuple[Proposal, ...] = ()
    """What the answered mail asked about."""
    leading: Prompt | None = None
    """The question asked ahead that opened the answered mail."""
    read_order: Callable[[str, Sequence[Command], Sequence[Choice]], Meaning] = lambda *_: Meaning()
    """It is given the line, the commands before it, and the moves that the line fits."""
    read_setting: Callable[[str], Sequence[Command]] = lambda line: ()
    read_request: Callable[[str], Word | Request | None] = lambda line: None
    guess: Callable[[str, Sequence[Command]], Meaning] = lambda *_: Meaning()
    """For an unclear line: the requests that it may make, and what to ask about."""


def meaning_of(line: str, context: Context, earlier: Sequence[Command]) -> Meaning:
    """A slip is mended only in a reply's first answer. Further down, it may be a signature."""
    if (meaning := _as_typed(line, context, earlier)) or earlier or line.count(" ") > MAX_WORDS:
        return meaning
    people = " ".join((context.writer, *context.rivals))
    mended = respelt(line, [*filter(None, (context.prompt, context.leading))], people)
    return meaning if mended == line else _as_typed(mended, context, earlier)


def _as_typed(line: str, context: Context, earlier: Sequence[Command]) -> Meaning:
    prompt = context.prompt
    others = (*orders.other_commands(line, context.side), *context.read_setting(line))
    if not earlier and (answer := _confirmation(line, context)):
        return answer
    exact = named_exactly(line, prompt) if prompt else []
    # "Say 8000" is as likely to mean "let's say".
    for said in (SENTENCE_END.split(each.text)[0] for each in others if isinstance(each, Say)):
        moves = tuple(fitting_choices(said, prompt)) if prompt else ()
        given = () if moves else context.read_order(said, earlier, ()).orders
        if moves or given:
            problem = "Your line was not passed on, as it may be meant as an answer."
            return Meaning((), (*moves, *exact), problem, (), given)
    if prompt is None:
        return Meaning(others) or context.read_order(line, earlier, ())
    if exact and line.lower().strip("[]") == exact[0].id:
        return Meaning((as_command(exact[0]),))
    fits = tuple(exact if others else fitting_choices(line, prompt))
    if context.has_moved and not (fits or others or any(isinstance(c, Move) for c in earlier)):
        fits = tuple(corrected_to(line, prompt))
    if not others and (answer := context.read_order(line, earlier, fits)):
        return answer
    if context.asked and not others and (answer := _narrowed(fits, context.asked)):
        return answer
    if others or (len(fits) == 1 and (exact or not names_only_its_object(line, fits[0], prompt))):
        return Meaning(tuple(dict.fromkeys((*map(as_command, fits), *others))))
    return Meaning(maybe=fits)


def correction(line: str) -> tuple[str, str]:
    """The new answer and the old, if named, in "Oops, make that 8000, not 7000"."""
    found = _CORRECTING.fullmatch(orders.as_imperative(line))
    return (found["new"], found["old"] or found["was"] or "") if found else (line, "")


def corrected_to(line: str, prompt: Prompt) -> list[Choice]:
    new, old = correction(line)
    fits = fitting_choices(new, prompt)
    return [] if old and fitting_choices(old, prompt) in ([], fits) else fits


def as_command(choice: Choice) -> Command:
    """An invitation's choices are commands of their own."""
    return Word(choice.id) if choice.id in (Word.ACCEPT, Word.DECLINE) else Move(choice.id)


def is_yes_or_no(line: str) -> bool:
    return sentence(line).words in english.YES | english.NO


def _confirmation(line: str, context: Context) -> Meaning | None:
    """A bare yes or no to "Did you mean", which the question itself may also take."""
    prompt, asked = context.prompt, context.asked
    if not (asked or context.proposed):
        return None
    said = [_YES] if _THUMBS_UP.fullmatch(line) else fitting_choices(line, _CONFIRMING)
    if said == [_NO] and bare_words(line) in english.NO | {("wrong",)}:
        lead = "no move was made" if asked else "your settings and orders stay as they were"
        return Meaning(problem=f"Then {lead}. Reply with the choice that you want.")
    if said != [_YES]:
        return None
    if not (prompt and asked):
        return Meaning(orders=context.proposed)
    suggested = [choice for choice in prompt.choices if choice.id in asked.choices]
    by_itself = fitting_choices(line, prompt)
    # To "Did you mean Decline?", "Yes, I want to play" is no agreement.
    only_agrees = asked.is_answered and not (by_itself and bare_words(line))
    meant = suggested + [each for each in by_itself if not (only_agrees or each in suggested)]
    if len(meant) == 1 and (asked.is_answered or not asked.is_contested):
        return Meaning((as_command(meant[0]),), orders=context.proposed)
    return Meaning(maybe=tuple(meant))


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
