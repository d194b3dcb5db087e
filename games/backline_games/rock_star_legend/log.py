"""What one turn has to tell, gathered as the rules run."""

from dataclasses import dataclass, field

from backline_games.game import EVERYONE, Event, Fact, Notice, Step
from backline_games.rock_star_legend.state import State


@dataclass(frozen=True, slots=True)
class Log:
    events: list[Event] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def announce(self, fact: Fact) -> None:
        self.events.append(Event(fact, EVERYONE))

    def reveal(self, fact: Fact) -> None:
        self.events.append(Event(fact, EVERYONE, reveal=True))

    def whisper(self, seat: int, fact: Fact) -> None:
        self.events.append(Event(fact, (seat,)))

    def step(self, state: State) -> Step[State]:
        return Step(state, tuple(self.events), tuple(self.notices))
