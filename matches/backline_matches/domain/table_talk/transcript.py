"""All that players have typed into a match's journal: table talk, and the naming of bands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from backline_matches.domain import journal
from backline_matches.domain.match import Match
from backline_matches.domain.seats.names import EARLIER_PLAYER
from backline_schemas.errors import Refusal
from backline_schemas.events import TALK_KINDS, BandNamed, Substituted, Talk


@dataclass(frozen=True, slots=True)
class TalkLine:
    """Lines are numbered from 1, alike for every reader. A hidden one keeps its number."""

    number: int
    at: int
    fact: Talk
    handovers: int
    """How often its seat has changed hands since."""
    name: str
    address: str | None

    @property
    def mark(self) -> str:
        """Unlike its number, a line said after a restore doesn't share it."""
        return f"{self.number}:{self.at}"

    @property
    def names_band(self) -> bool:
        return isinstance(self.fact, BandNamed)


def read(match: Match, pages: Iterable[bytes]) -> list[TalkLine]:
    spoken: list[tuple[int, Talk, int]] = []
    handovers: Counter[int] = Counter()
    for at, fact in journal.facts(match, pages, {*TALK_KINDS, Substituted.kind}):
        if isinstance(fact, Substituted):
            handovers[fact.seat] += 1
        elif isinstance(fact, Talk):
            spoken.append((at, fact, handovers[fact.seat]))
    lines = []
    for number, (at, fact, before) in enumerate(spoken, 1):
        since = handovers[fact.seat] - before
        lines.append(TalkLine(number, at, fact, since, *_speaker(match, fact.seat, since)))
    return lines


def pick(lines: Sequence[TalkLine], numbers: Iterable[int]) -> list[TalkLine]:
    picked = []
    for number in sorted(set(numbers)):
        if not 1 <= number <= len(lines):
            raise Refusal("not-found", f"This match's table talk has no line {number}.")
        picked.append(lines[number - 1])
    if not picked:
        raise Refusal("invalid", "Pick at least one line.", field="lines")
    return picked


def _speaker(match: Match, number: int, handovers: int) -> tuple[str, str | None]:
    holders = match.seats[number].holders
    # The first release kept no predecessors.
    holder = holders[handovers] if handovers < len(holders) else None
    return (holder.name, holder.address) if holder and holder.name else (EARLIER_PLAYER, None)
