"""What has happened since a reader last looked: as a story, and event by event."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from backline_matches.core.store import history
from backline_matches.host import Host
from backline_matches.model import journal
from backline_matches.model.journal import Line
from backline_matches.model.match import Match
from backline_matches.play.rules import story
from backline_matches.talk.rules import lines
from backline_schemas.events import MatchAbandoned, MatchFinished, OrderLapsed, PlayedForYou

MAX_LINES = 60
_EVENTS_SEARCHED = 560
_FIRST_LINES, _FIRST_WORDS = 3, 60


@dataclass(frozen=True, slots=True)
class News:
    """Each fact is in one of these.

    `first` is the latest of what happened to the reader, as much as fits above a question on a
    phone. `rest` begins with what else did. `left_out` counts the lines that were too many.
    """

    first: tuple[Line, ...]
    rest: tuple[Line, ...]
    lapsed: tuple[Line, ...]
    left_out: int
    retold: frozenset[str]
    """The host's lines about moves played for the reader that the story tells in its own words."""

    def without(self, said: Collection[str | None]) -> "News":
        """Less the lines that are said elsewhere."""
        rest, lapsed = (
            tuple(line for line in part if line.text not in said)
            for part in (self.rest, self.lapsed)
        )
        return replace(self, rest=rest, lapsed=lapsed)


def news_since(host: Host, match: Match, reader: int | None, after: int) -> News:
    """`after` is how many of the reader's events they have had already."""
    start = max(after, journal.event_count(match, reader) - _EVENTS_SEARCHED)
    events = history.events(host.redis, match, reader, start, _EVENTS_SEARCHED)
    # The final score says who won, and the situation says why a match was stopped.
    events = [each for each in events if not isinstance(each.fact, MatchFinished | MatchAbandoned)]
    told = lines.heard(match, reader, story.tell(match, events, reader))
    lapsed = [line for line in told if line.kind == OrderLapsed.kind]
    yours = [line for line in told if line.yours]
    others = [line for line in told if not line.yours and line not in lapsed]
    first: list[Line] = []
    while yours and (not first or _fit_before_the_question(yours[-1], *first)):
        first.insert(0, yours.pop())
    # However much is said at the table, it doesn't push out the play.
    talk = [line for line in others if line.speaker is not None][-MAX_LINES:]
    play = [line for line in others if line.speaker is None][-MAX_LINES:]
    rest = (*yours[-MAX_LINES:], *sorted((*play, *talk), key=lambda line: line.number))
    left_out = start - after + len(yours) + len(others) - len(rest)
    played = {each.fact.tell(()) for each in events if isinstance(each.fact, PlayedForYou)}
    retold = frozenset(() if left_out else played - {line.text for line in told})
    return News(tuple(first), rest, tuple(lapsed), left_out, retold)


def last_events(host: Host, match: Match, reader: int | None, count: int) -> tuple[Line, ...]:
    after = max(0, journal.event_count(match, reader) - count)
    events = history.events(host.redis, match, reader, after, count)
    return lines.heard(match, reader, journal.lines_of(match, events, reader))


def _fit_before_the_question(*told: Line) -> bool:
    words = sum(len(line.text.split()) for line in told)
    return len(told) <= _FIRST_LINES and words <= _FIRST_WORDS
