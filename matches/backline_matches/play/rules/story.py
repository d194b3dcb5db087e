"""One reader's news: the game's story of their events, with the host's own lines in between."""

from collections.abc import Sequence
from dataclasses import replace

from backline_games.game import Fact
from backline_games.story import OwnAnswer, Teller
from backline_games.words import counted
from backline_matches.model import journal
from backline_matches.model.journal import Line, SeenEvent
from backline_matches.model.match import Match
from backline_schemas.events import (
    HOST_FACT_TYPES,
    BandNamed,
    NameReset,
    PlayedForYou,
    Said,
    SeatMinded,
    SeatTaken,
    SeatTakenBack,
    Substituted,
    VacationTaken,
)

KIND = "story"
_AT_THE_DEADLINE = "at the deadline"


def tell(match: Match, events: Sequence[SeenEvent], reader: int | None) -> list[Line]:
    """In order of events. A game with no story of its own has each fact told by itself."""
    lines = {line.number: line for line in journal.lines_of(match, events, reader)}
    for event in events:
        words = _about_reader(event.fact, reader, match.game.side_word)
        is_own = words and not journal.handovers_since(match, reader, reader, event.number)
        if is_own and event.number in lines:
            lines[event.number] = replace(lines[event.number], text=words)
    story = match.game.story
    if story is None or not match.started:
        return list(lines.values())

    heard: list[Fact | OwnAnswer] = []
    sources: list[SeenEvent] = []
    turn = None
    for event in events:
        if event.choice and event.turn != turn:
            turn = event.turn
            heard.append(OwnAnswer(event.choice, _how(event.fact)))
            sources.append(event)
        if not isinstance(event.fact, HOST_FACT_TYPES):
            heard.append(event.fact)
            sources.append(event)
    teller = Teller(heard, match.names, reader)
    story(teller, match.view(reader))

    # Even a pass is news to someone who didn't choose it.
    for each in teller.passages:
        each.yours |= f"({_AT_THE_DEADLINE})" in each.text

    told = {event.number for place, event in enumerate(sources) if place not in teller.untold}
    told |= {event.number for event in events if not isinstance(event.fact, HOST_FACT_TYPES)}
    passages = (
        Line(each.text, KIND, False, False, each.yours, number=sources[each.place].number)
        for each in teller.passages
    )
    rest = (line for number, line in lines.items() if number not in told)
    return sorted((*rest, *passages), key=lambda line: line.number)


def _about_reader(fact: Fact, reader: int | None, side: str) -> str:
    """One of the host's lines in the second person, or nothing if it is about someone else."""
    if reader is None or getattr(fact, "seat", None) != reader:
        return ""
    words = ""
    match fact:
        case SeatTaken(gone=False):
            words = "You joined."
        case SeatMinded(banned=False):
            words = "You missed two deadlines in a row, so a bot minds your seat."
        case SeatTakenBack():
            words = "You took your seat back."
        case Substituted():
            words = "The organiser gave you this seat."
        case VacationTaken(days=0):
            words = "You are back from vacation."
        case VacationTaken(days=days):
            words = f"You are on vacation for {counted(days, 'day')}."
        case BandNamed(band=band):
            words = f"You named your {side} “{band}”."
        case Said(line=line):
            words = f"You said: “{line}”"
        case NameReset(what=what):
            words = f"Your {side}'s name was reset." if what == "band" else "Your name was reset."
    return words


def _how(fact: Fact) -> str:
    """An answer that was played for the reader is the first event of its turn."""
    if not isinstance(fact, PlayedForYou):
        return ""
    order = f"played by your {'standing ' * fact.standing}order"
    return {"plan": order, "deadline": _AT_THE_DEADLINE, "bot": "played by the bot"}[fact.by]
