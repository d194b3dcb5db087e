"""One reader's news: the game's story of their events, with the host's own lines in between."""

from collections.abc import Sequence

from backline_games.game import Fact
from backline_games.story import OwnAnswer, Teller
from backline_matches.model import journal
from backline_matches.model.journal import Line, SeenEvent
from backline_matches.model.match import Match
from backline_schemas.events import HOST_FACT_TYPES, PlayedForYou

KIND = "story"


def tell(match: Match, events: Sequence[SeenEvent], reader: int | None) -> list[Line]:
    """In order of events. A game with no story of its own has each fact told by itself."""
    lines = {line.number: line for line in journal.lines_of(match, events, reader)}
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

    told = {event.number for place, event in enumerate(sources) if place not in teller.untold}
    told |= {event.number for event in events if not isinstance(event.fact, HOST_FACT_TYPES)}
    passages = (
        Line(each.text, KIND, False, False, each.yours, number=sources[each.place].number)
        for each in teller.passages
    )
    rest = (line for number, line in lines.items() if number not in told)
    return sorted((*rest, *passages), key=lambda line: line.number)


def _how(fact: Fact) -> str:
    """An answer that was played for the reader is the first event of its turn."""
    if not isinstance(fact, PlayedForYou):
        return ""
    order = f"played by your {'standing ' * fact.standing}order"
    return {"plan": order, "deadline": "at the deadline", "bot": "played by the bot"}[fact.by]
