"""Taking typed text out of a match. It is overwritten where it is stored, and can't be put back.

The export's seal covers neither talk nor names, so none of this changes a hash or a receipt.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

import msgspec

from backline_games.game import Fact
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.names import numbered_name
from backline_matches.notifications.rules import outbox
from backline_matches.talk.rules import transcript
from backline_matches.talk.rules.transcript import TalkLine
from backline_schemas.errors import Refusal
from backline_schemas.events import TALK_KINDS, NameReset, PlayedForYou, Talk
from backline_schemas.records.seat import NameKind, Seat

Pages = Callable[[Match], list[bytes]]
"""Reads the whole journal, with what this change has done to it so far."""


def hide(match: Match, pages: Pages, numbers: Iterable[int]) -> None:
    """Hiding the line that gave a band its present name resets that name."""
    lines = transcript.pick(transcript.read(match, pages(match)), numbers)
    _empty(match, pages, lines)
    for line in lines:
        if _gave_present_band(match, line):
            reset_band(match, pages, line.fact.seat)


def reset_name(match: Match, pages: Pages, number: int, name: str | None = None) -> None:
    seat = seat_at(match, number)
    name = name or numbered_name(number)
    if seat.name != name and seat.standing != "open":
        _replace_in_wording(match, pages, seat.name, name)
        seat.name = name
        _lock(seat, "name")
        _announce(match, "name", number)


def reset_band(match: Match, pages: Pages, number: int) -> None:
    seat = seat_at(match, number)
    if seat.band is None:
        return
    lines = transcript.read(match, pages(match))
    _empty(match, pages, [line for line in lines if line.names_band and line.fact.seat == number])
    _reword_mail(seat, renamer(match.names, seat.band, "…"))
    seat.band = None
    _lock(seat, "band")
    _announce(match, "band", number)


def reset_title(match: Match) -> None:
    if match.record.title:
        match.record.title = None
        match.record.edits += 1
        _announce(match, "title", None)


def erase(match: Match, pages: Pages, address: str, name: str) -> None:
    """Remove a person's lines, and put `name` for theirs in stored wording and in past seats."""
    lines = [line for line in transcript.read(match, pages(match)) if line.address == address]
    _empty(match, pages, lines)
    numbers = {line.number for line in lines}
    match.record.reports = tuple(each for each in match.record.reports if each.line not in numbers)
    for line in lines:
        if _gave_present_band(match, line):
            match.seats[line.fact.seat].band = None
    for seat in match.seats:
        for holder in seat.holders:
            if holder.address == address:
                for other in match.seats:
                    outbox.drop_talk(other, holder.name)
                _replace_in_wording(match, pages, holder.name, name)
                if holder is not seat:
                    holder.name, holder.address = name, None
        if seat.address == address:
            seat.talk.said, seat.talk.muted = (), ()


def renamer(in_use: Iterable[str], old: str, new: str) -> Callable[[str], str]:
    """Replaces whole words only, which spares links and receipts, and no part of a longer name."""
    longer = (name for name in in_use if old in name)
    names = "|".join(map(re.escape, sorted({old, *longer}, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\s(“])(?:{names})(?=[.?!]?(?:$|[\s,;:)”'’]))")
    return lambda text: pattern.sub(lambda found: new if found[0] == old else found[0], text)


def seat_at(match: Match, number: int) -> Seat:
    if not 0 <= number < len(match.seats):
        raise Refusal("not-found", f"This match has no seat {number}.")
    return match.seats[number]


def _lock(seat: Seat, what: NameKind) -> None:
    # Before a player has joined, it was the organiser who typed it.
    if (seat.in_play or seat.seating.has_left) and what not in seat.talk.locked:
        seat.talk.locked += (what,)


def _gave_present_band(match: Match, line: TalkLine) -> bool:
    return line.names_band and line.fact.text == match.seats[line.fact.seat].band


def _announce(match: Match, what: NameKind, number: int | None) -> None:
    if not match.over:
        journal.announce(match, NameReset(what, number))


def _empty(match: Match, pages: Pages, lines: Sequence[TalkLine]) -> None:
    doomed, numbers = {line.number for line in lines}, count(1)

    def empty(fact: Fact) -> Fact:
        return fact.emptied() if next(numbers) in doomed and isinstance(fact, Talk) else fact

    if doomed:
        journal.rewrite(match, pages(match), TALK_KINDS, empty)
    # By speaker, as a reset may have changed a name inside the unsent copy.
    for name in {line.name for line in lines if line.fact.text}:
        for seat in match.seats:
            outbox.drop_talk(seat, name)


def _replace_in_wording(match: Match, pages: Pages, old: str, new: str) -> None:
    """Events hold seat numbers, but a choice's label is stored as worded, and may name a rival."""
    rename = renamer(match.names, old, new)

    def reword(fact: Fact) -> Fact:
        assert isinstance(fact, PlayedForYou)
        return replace(fact, label=rename(fact.label), topic=rename(fact.topic))

    journal.rewrite(match, pages(match), {PlayedForYou.kind}, reword)
    for question in match.record.questions.values():
        question.plan_fault = question.plan_fault and rename(question.plan_fault)
    for seat in match.seats:
        _reword_mail(seat, rename)


def _reword_mail(seat: Seat, reword: Callable[[str], str]) -> None:
    seat.mail.owed = [
        msgspec.structs.replace(reason, lines=tuple(map(reword, reason.lines)))
        for reason in seat.mail.owed
    ]
