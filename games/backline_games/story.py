"""Telling one reader what has happened, in the second person and each fact once."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

FORCED = "forced"


@dataclass(frozen=True, slots=True)
class OwnAnswer:
    """An answer of the reader's. `how` says who gave it, unless they did so themselves."""

    choice: str
    how: str = ""


@dataclass(slots=True)
class Passage:
    """A few sentences. It is `yours` if the reader won, lost or paid something in it."""

    text: str
    yours: bool
    place: int
    """That of the last fact that had been read when it was written."""


class Teller:
    """Hands a game the facts that one reader has heard, and collects what it says of them.

    In `heard`, each of the reader's answers stands before the facts of its turn. The host tells
    any that was played for the reader, if the game never asks `how` it was.
    """

    def __init__(self, heard: Sequence[object], names: Sequence[str], reader: int | None) -> None:
        self.names, self.reader = names, reader
        self.passages: list[Passage] = []
        self.untold: dict[int, OwnAnswer] = {}
        self._heard, self._place = heard, 0
        self._scenes: dict[Hashable, Passage] = {}

    def facts(self) -> Iterator[object]:
        for place, each in enumerate(self._heard):
            self._place = place
            if isinstance(each, OwnAnswer):
                self.untold[place] = each
            else:
                yield each

    def say(self, text: str, *, yours: bool = False, scene: Hashable = None) -> None:
        """Sentences of one `scene` make one passage."""
        if passage := self._scenes.get(scene):
            passage.text += f" {text}"
            passage.yours |= yours
            return
        self.passages.append(Passage(text, yours, self._place))
        if scene is not None:
            self._scenes[scene] = self.passages[-1]

    def how(self, *choices: str, otherwise: str = "") -> str:
        """` (played by your order)` or the like, to follow the words for a move of the reader's.

        `choices` are the ids that could have made the move, where `*` stands for anything.
        """
        for place, answer in reversed(self.untold.items()):
            if any(fnmatchcase(answer.choice, choice) for choice in choices):
                otherwise = self.untold.pop(place).how
                break
        return f" ({otherwise})" if otherwise else ""

    def who(self, seat: int) -> str:
        """To begin a sentence."""
        return "You" if seat == self.reader else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.reader else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.reader else f"{self.names[seat]}'s"
