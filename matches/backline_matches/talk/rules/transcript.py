"""All that players have typed into a match's journal, and their reports of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.names import EARLIER_PLAYER
from backline_schemas.errors import Refusal
from backline_schemas.events import TALK_KINDS, BandNamed, Substituted, Talk
from backline_schemas.records.match import Report

MAX_OPEN_REPORTS = 20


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
    if not handovers:
        return match.seats[number].name, match.seats[number].speaker
    holders = match.seats[number].holders
    # A seat may have changed hands more often than it has predecessors on record.
    holder = holders[handovers] if handovers < len(holders) else None
    return (holder.name, holder.address) if holder and holder.name else (EARLIER_PLAYER, None)


def report_lines(match: Match, pages: Iterable[bytes], by: int, numbers: Iterable[int]) -> None:
    """Reporting a line again adds nothing."""
    record = match.record
    for line in pick(read(match, pages), numbers):
        if line.fact.seat == by and not line.handovers:
            raise Refusal("invalid", f"Line {line.number} is your own.", field="lines")
        if line.fact.text and line.number not in reported_by(match, by):
            earlier = len(match.seats[by].seating.predecessors)
            record.reports += (Report(line.number, line.fact.text, by, match.now, earlier),)
    if len(reported_by(match, by)) > MAX_OPEN_REPORTS:
        detail = f"You can have {MAX_OPEN_REPORTS} reports open in a match."
        raise Refusal("invalid", detail, field="lines")


def reported_by(match: Match, by: int) -> tuple[int, ...]:
    """By the seat's present player."""
    player = by, len(match.seats[by].seating.predecessors)
    return tuple(
        each.line for each in match.record.reports if (each.by, each.predecessors) == player
    )


def close_reports(match: Match, numbers: Collection[int] | None) -> int:
    """Those of some lines, or with None all. Returns how many were open."""
    before = match.record.reports
    left = tuple(each for each in before if numbers is not None and each.line not in numbers)
    match.record.reports = left
    return len(before) - len(left)
