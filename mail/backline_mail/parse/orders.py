"""The commands that a reply can give: reading those other than a move, and which conflict."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeAlias

from backline_games.game import Choice
from backline_games.words import listed
from backline_mail.parse.english import NUMBERS
from backline_mail.parse.matching import bare_words
from backline_mail.parse.spelling import UNFINISHED

SAY = re.compile(r"say[:,]? (.+)", re.IGNORECASE)
PLAN = re.compile(r"plan\b", re.IGNORECASE)
_BAND = re.compile(
    r"(?:(?:my |our )?band(?: name)? ?:|(?:my |our )?band name(?: is)?|(?:name|call) (?:my|our|the)"
    r" band:?|(?:my|our) band is called"
    # "Band practice tonight" is no name.
    r"|(?-i:band(?! (?:is|plays|will) )|B(?i:and)(?= [^a-z]))) (.+)",
    re.IGNORECASE,
)
_AWAY = "(?:vacation|holiday)"
_VACATION = re.compile(
    rf"(?:(?:im |i am )?on |take (?:a )?)?{_AWAY} (?:for |of )?(?P<count>\w+)(?: (?P<unit>days?"
    r"|weeks?))?"
)
_BACK = re.compile(
    rf"{_AWAY} (?:end|off|over|stop|none|0)|(?:end|stop|cancel) (?:my )?{_AWAY}"
    rf"|(?:im |i am )?back from (?:my )?{_AWAY}"
)
_PLAN_USAGE = (
    "Lines that begin with “plan” are no longer read. To give an order, answer its question as "
    "“LABEL: CHOICE”, and to stop one write “LABEL: later”. Reply “help” for your questions."
)
_VACATION_USAGE = "To take a vacation, write “vacation 5 days”. To end one, write “vacation end”."


class Word(StrEnum):
    """The commands that are one word."""

    ACCEPT = "accept"
    DECLINE = "decline"
    HELP = "help"
    REMATCH = "rematch"
    RESIGN = "resign"
    RULES = "rules"
    STATUS = "status"


_HARMLESS = (Word.HELP, Word.RULES, Word.STATUS)


@dataclass(frozen=True)
class Move:
    choice: str
    """The id of an offered choice."""


@dataclass(frozen=True)
class AnswerAhead:
    """The ids of a question asked ahead and of its choice, which may be `LATER`."""

    question: str
    choice: str
    label: str


@dataclass(frozen=True)
class SeatAction:
    """A command that runs the seat action of this name, with its fields as arguments."""

    action: ClassVar[str]


@dataclass(frozen=True)
class Say(SeatAction):
    action = "say"
    text: str
    """As typed, and so still to be checked like any table talk."""


@dataclass(frozen=True)
class NameBand(SeatAction):
    action = "name-band"
    name: str


@dataclass(frozen=True)
class Vacation(SeatAction):
    action = "vacation"
    days: int
    """0 ends one."""


Command: TypeAlias = Move | AnswerAhead | Say | NameBand | Vacation | Word


def other_commands(line: str) -> list[Command]:
    """Every reading of a line as a command that needs no question."""
    found: list[Command] = []
    if not UNFINISHED.search(line):
        words = " ".join(bare_words(line))
        found += [word for word in Word if words in (word, f"i {word}")]
        found += [word for word in _HARMLESS if words == f"{word}?"]
        found += _vacation(words)
    if said := SAY.fullmatch(line):
        found.append(Say(said[1]))
    if named := _BAND.fullmatch(line):
        found.append(NameBand(named[1]))
    return found


def usage(line: str) -> str | None:
    """Advice for a line that begins like a command, but isn't one."""
    if PLAN.match(line):
        return f"“{line}” changed nothing. {_PLAN_USAGE}"
    if re.match(rf"{_AWAY}\b", line, re.IGNORECASE):
        return f"“{line}” was not understood. {_VACATION_USAGE}"
    return None


def _vacation(words: str) -> list[Vacation]:
    if _BACK.fullmatch(words):
        return [Vacation(0)]
    if not (found := _VACATION.fullmatch(words)):
        return []
    typed, unit = found["count"], found["unit"] or ""
    count = int(typed) if re.fullmatch("[0-9]{1,3}", typed) else NUMBERS.get(typed)
    count = 1 if typed == "a" and unit else count
    return [] if count is None else [Vacation(count * 7 if "week" in unit else count)]


def conflict(first: Command, second: Command) -> bool:
    if first == second:
        return False
    if isinstance(first, AnswerAhead) and isinstance(second, AnswerAhead):
        return first.question == second.question
    one_only = type(first) is type(second) and isinstance(first, Move | NameBand | Vacation)
    return one_only or {first, second} == {Word.ACCEPT, Word.DECLINE}


def either(commands: Iterable[Command], choices: Sequence[Choice]) -> str:
    labels = {choice.id: choice.label for choice in choices}
    return listed((_in_words(command, labels) for command in commands), "or")


def _in_words(command: Command, labels: dict[str, str]) -> str:
    match command:
        case Move():
            return f"“{command.choice}” ({labels[command.choice]})"
        case AnswerAhead():
            return f"“{command.label}: {command.choice}”"
        case Say():
            return "table talk"
        case NameBand():
            return f"naming your band “{command.name}”"
        case Vacation():
            return f"“vacation {command.days}”"
    return f"the command “{command}”"
