"""Fan bases as scores, and who has won."""

from backline_games.game import Outcome, Score, ScorePart
from backline_games.rock_star_legend.state import Ending, Phase, State, playing
from backline_games.rock_star_legend.world import standing


def scores(state: State) -> tuple[Score, ...]:
    standings = (standing(state.cities, seat) for seat in range(len(state.bands)))
    return tuple(
        Score(
            seat, fans, (ScorePart("Cities", cities), ScorePart("Extra fan bases", fans - cities))
        )
        for seat, (fans, cities) in enumerate(standings)
    )


def cities_in(score: Score) -> int:
    """Finished matches keep their scores, so cities must stay the first part."""
    return score.breakdown[0].points


def outcome(state: State) -> Outcome | None:
    if state.phase is not Phase.OVER:
        return None
    standings = {seat: standing(state.cities, seat) for seat in playing(state)}
    best = max(standings.values())
    winners = tuple(seat for seat in standings if standings[seat] == best)
    notes = []
    if len(standings) == 1:
        notes.append("Every other band was eliminated.")
    elif state.ending is Ending.CONQUEST:
        notes.append(f"The conquest reached {state.last_round:,} rounds, so fan bases decided it.")
    if len(winners) > 1:
        notes.append("Level on fan bases and on cities, so the win is shared.")
    elif sum(fans == best[0] for fans, _ in standings.values()) > 1:
        notes.append("Level on fan bases, so the band with more cities won.")
    return Outcome(winners, scores(state), " ".join(notes) or None)
