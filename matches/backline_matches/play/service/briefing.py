"""A match in words for one reader: what a turn mail says and its page shows."""

from dataclasses import dataclass

from backline_games.game import Outcome, Prompt, Score
from backline_games.panels import Panel
from backline_games.words import counted, listed
from backline_matches.core.rules import clock, results
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.model.times import in_words
from backline_matches.store.rate_limits import Limit
from backline_matches.talk.rules.lines import bands_heard
from backline_schemas.events import REASONS

PICTURES = Limit("pictures", "120 per minute", "pictures from your network")


@dataclass(frozen=True, slots=True)
class Placing:
    name: str
    band: str | None
    won: bool
    score: Score
    rank: int
    forfeited: bool

    @property
    def place(self) -> str:
        return results.ordinal(self.rank)


@dataclass(frozen=True, slots=True)
class Results:
    verdict: str
    note: str | None
    points: str
    placings: tuple[Placing, ...]


@dataclass(frozen=True, kw_only=True)
class Briefing:
    """It never holds a pending answer or an order, since mail and its links get forwarded."""

    title: str
    stage: str
    turn: int
    situation: str
    """Whom the match waits for, or why it has stopped."""
    deadline: str | None
    last_day: str | None
    prompt: Prompt | None
    answered: bool
    out: bool
    """The reader has been eliminated from a match that goes on."""
    plan_fault: str | None
    panels: tuple[Panel, ...]
    results: Results | None


def brief(match: Match, reader: int | None, zone: str, listener: int | None = None) -> Briefing:
    """`listener` is a seat that reads as a spectator, and whose mutes hold all the same."""
    listener = reader if listener is None else listener
    record, game = match.record, match.game
    view = match.view(reader)
    question = None if reader is None else record.questions.get(reader)
    deadline = clock.answer_by(match)
    return Briefing(
        title=match.full_title,
        stage=game.stage(view) if match.started else "Gathering players",
        turn=record.turn,
        situation=situation(match),
        deadline=in_words(deadline, zone) if deadline else None,
        last_day=last_day(match, zone),
        prompt=match.prompt(reader) if record.status == "active" else None,
        answered=bool(question and question.answer),
        plan_fault=question.plan_fault if question and not question.answer else None,
        out=_is_out(match, reader),
        panels=game.panels(view, names_with_bands(match, listener)) if match.started else (),
        results=_results(match, record.outcome, listener) if record.outcome else None,
    )


def names_with_bands(match: Match, listener: int | None) -> list[str]:
    """Each player's name with their band's."""
    pairs = zip(match.names, bands_heard(match, listener), strict=True)
    return [f"{name} ({band})" if band else name for name, band in pairs]


def zone_of(host: Host, match: Match, number: int) -> str:
    """The player's own setting, else what was given for the seat, else the match's."""
    seat = match.seats[number]
    own = host.people.get(seat.address).time_zone if seat.address else None
    return own or seat.time_zone or match.record.time_zone


def last_day(match: Match, zone: str) -> str | None:
    """A warning, at a table whose season limits the round."""
    if (stop := clock.stop_time(match)) is None:
        return None
    return (
        f"The round ends on {in_words(stop, zone)}, whatever pauses or vacations there are. "
        "If this match is not over by then, it is stopped and ranked by its scores."
    )


def situation(match: Match) -> str:
    record = match.record
    reason = f" {REASONS[record.status_reason]}" if record.status_reason else ""
    if record.status == "inviting":
        absent = [seat.name for seat in match.seats if seat.standing in ("invited", "declined")]
        if unnamed := sum(seat.standing == "open" for seat in match.seats):
            absent.append(counted(unnamed, "more player"))
        return f"The match starts when every seat is taken. To come: {listed(absent)}.{reason}"
    if record.status == "paused":
        return f"The match is paused.{reason}"
    if record.status == "abandoned":
        return results.verdict(match)
    if record.status == "finished":
        return "The match is over."
    if record.closed:
        return "A bot is thinking." if record.searching else "All answers are in."
    return f"Waiting for {listed(match.names[number] for number in match.waiting_for)}."


def _is_out(match: Match, reader: int | None) -> bool:
    in_play = reader is not None and match.started and not match.over
    return in_play and reader not in match.game.playing(match.state)


def _results(match: Match, outcome: Outcome, listener: int | None) -> Results:
    bands = bands_heard(match, listener)
    placings = tuple(
        Placing(
            seat.name, bands[number], each.won, outcome.scores[number], each.rank, each.forfeited
        )
        for number, each in results.best_first(results.places(match))
        for seat in [match.seats[number]]
    )
    return Results(results.verdict(match), results.note(match), match.game.points, placings)


def count_picture(host: Host, client: str) -> None:
    host.limits.spend(PICTURES, client)
