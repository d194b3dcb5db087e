"""Taking typed text out of a match. It is overwritten where it is stored, and can't be put back.

The export's seal covers neither talk nor names, so none of this changes a hash or a receipt.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

import msgspec

from backline_games.game import Fact
from backline_matches.core.rules.replay import prompts_by_turn
from backline_matches.core.rules.turns import played_for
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
        _remove_from_old_history(match, pages, seat.name)
        seat.name = name
        _lock(seat, "name")
        _announce(match, "name", number)


def reset_band(match: Match, pages: Pages, number: int) -> None:
    seat = seat_at(match, number)
    if seat.band is None:
        return
    lines = transcript.read(match, pages(match))
    _empty(match, pages, [line for line in lines if line.names_band and line.fact.seat == number])
    _remove_from_old_mail(match, f"“{seat.band}”")
    seat.band = None
    _lock(seat, "band")
    _announce(match, "band", number)


def reset_title(match: Match) -> None:
    if match.record.title:
        match.record.title = None
        match.record.edits += 1
        _announce(match, "title", None)


def erase(match: Match, pages: Pages, address: str, name: str) -> None:
    """Remove a person's lines, and put `name` for theirs in the seats that they once held."""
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
                _remove_from_old_history(match, pages, holder.name)
                if holder is not seat:
                    holder.name, holder.address = name, None
        if seat.seating.left_by == address:
            seat.name, seat.band, seat.seating.left_by = name, None, None
        if seat.address == address:
            seat.talk.said, seat.talk.muted = (), ()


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
    for line in lines:
        for seat in match.seats:
            outbox.drop_talk(seat, line.fact.seat, line.fact.text)


def _remove_from_old_history(match: Match, pages: Pages, name: str) -> None:
    """Earlier releases stored a choice's label with names in it, where a city may be spelt alike.

    A replay words such a label again, with references. Without one, the choice's id stands for it.
    """
    _remove_from_old_mail(match, name)
    if not match.record.turns_with_names:
        return
    entries = [entry for page in pages(match) for entry in journal.entries(page)]
    resolved = enumerate((entry for entry in entries if entry.answers), 1)
    # The replay stops where a damaged page has lost a turn.
    answers = [entry.answers for turn, entry in resolved if entry.turn == turn]
    turns = iter([e.turn for e in entries for each in e.events if each.kind == PlayedForYou.kind])
    replayed = cache(lambda: prompts_by_turn(match, answers[: match.record.turns_with_names]))

    def reword(fact: Fact) -> Fact:
        assert isinstance(fact, PlayedForYou)
        turn = next(turns)
        if turn >= match.record.turns_with_names or name not in f"{fact.label}\n{fact.topic}":
            return fact
        if prompt := replayed().get(turn, {}).get(fact.seat):
            return played_for(fact.seat, prompt, fact.choice, fact.by)
        return replace(fact, label=fact.choice, topic="")

    journal.rewrite(match, pages(match), {PlayedForYou.kind}, reword)


def _remove_from_old_mail(match: Match, text: str) -> None:
    """Earlier releases queued finished lines. One that holds the text is left out."""
    for seat in match.seats:
        for place, each in enumerate(seat.mail.queued):
            if each.worded:
                lines = tuple(line for line in each.worded.lines if text not in line)
                worded = msgspec.structs.replace(each.worded, lines=lines)
                seat.mail.queued[place] = msgspec.structs.replace(each, worded=worded)
