"""The commands that a reply can give: reading those other than a move, and which conflict."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, TypeAlias

from backline_games.game import Prompt
from backline_mail.parse.matching import bare_words
from backline_mail.parse.spelling import UNFINISHED

_TABLE = r"(?:the table|everyone|everybody|(?:\w+ and )?the other(?:s| players)|them all)"
SAY = re.compile(
    rf"(?:please )?(?:(?:say to|tell) {_TABLE}|table talk(?=:)"
    r"|say(?!,? (?:what|again)\?|, (?:is|are|do|does|can|how|what) "
    r"| (?:I|we) .*, (?:does|do|what|would|will|can) ))[:,]? (.+)",
    re.I,
)
PLAN = re.compile(r"plan\b", re.IGNORECASE)
_BAND = re.compile(
    r"(?:(?:my |our )?band(?: name)? ?:|(?:(?:change|set) )?(?:my |our |the )?band(?:['’]s)? name"
    r"(?: is(?: now)?(?-i:(?= [^a-z]))| to|(?! is ))"
    r"|(?:(?:re)?name|call) (?:my|our|the) band(?: to)?:?|(?:my|our) band is (?:now )?called"
    # "Band practice tonight" is no name.
    r"|(?-i:band(?! (?:is|plays|will) )|B(?i:and)(?= [^a-z]))) [\"“]?(.+?)[\"”]?(?:,? please)?\.?",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"(?:(?:oh|and|also|please|btw)[, ]+)*(?:(?P<asks>(?:can|could|would|will) you) (?:please )?"
    r"|i(?:['’]d| would) like (?:you )?to |i want (?:you )?to )?(?:also )?",
    re.IGNORECASE,
)
_ADVICE = {
    PLAN.pattern: "Lines that begin with “plan” are no longer read. Give an order in your own "
    "words, or as “LABEL: CHOICE”. Reply “help” for what you can order now, with an example.",
    r"(vacation|holiday)\b": "To take a vacation, write “vacation 5 days”. To end one, write "
    "“vacation end”.",
    r"tell (?!me\b)\w+ \w": "To speak to the table, begin the line with “say”. All will see it.",
}


class Word(StrEnum):
    """The commands that are one word."""

    ACCEPT = "accept"
    DECLINE = "decline"
    HELP = "help"
    REMATCH = "rematch"
    RESIGN = "resign"
    RULES = "rules"
    STATUS = "status"


class Request(StrEnum):
    """What is only ever asked for in a sentence, so that a game may still use the word."""

    ORDERS = "orders"
    REPORT = "report"
    SETTINGS = "settings"
    UNDO = "undo"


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
    prompt: Prompt | None = field(default=None, compare=False)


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


Command: TypeAlias = Move | AnswerAhead | SeatAction | Word | Request
Proposal: TypeAlias = AnswerAhead | SeatAction


def as_imperative(line: str) -> str:
    """ "Could you mute Ben?" is "mute Ben"."""
    found = _ASKING.match(line)
    rest = line[found.end() :] if found else line
    return rest.removesuffix("?") if found and found["asks"] else rest


def other_commands(line: str, side: str) -> list[Command]:
    """Every reading as a command that needs no question."""
    found: list[Command] = []
    line = as_imperative(line)
    if not UNFINISHED.search(line):
        words = " ".join(bare_words(line))
        found += [word for word in Word if words in (word, f"i {word}")]
        found += [each for each in (Word.HELP, Word.RULES, Word.STATUS) if words == f"{each}?"]
    if said := SAY.fullmatch(line):
        found.append(Say(said[1]))
    as_band = re.sub(rf"(?i)^(my |our )?{re.escape(side)}(['’]s)? name ?:", "band name:", line)
    if named_band := _BAND.fullmatch(as_band):
        found.append(NameBand(named_band[1]))
    return found


def usage(line: str) -> str | None:
    """Advice for a line that begins like a command, but isn't one."""
    found = (each for start, each in _ADVICE.items() if re.match(start, line, re.IGNORECASE))
    return next((f"“{line}” changed nothing. {each}" for each in found), None)


def needs_a_sentence(command: Command) -> bool:
    """What others see at once is never cut out of a longer one."""
    return isinstance(command, Say | NameBand) or command in (Word.RESIGN, Word.REMATCH)


def conflict(first: Command, second: Command) -> bool:
    if first == second:
        return False
    if isinstance(first, AnswerAhead) and isinstance(second, AnswerAhead):
        return first.question == second.question
    one_only = type(first) is type(second) and isinstance(first, Move | NameBand | Vacation)
    return one_only or {first, second} == {Word.ACCEPT, Word.DECLINE}
