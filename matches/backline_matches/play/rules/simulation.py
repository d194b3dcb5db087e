"""Simulated matches, and means over many of them.

Three times daily, at random moments, each person opens their inbox. They act only on mail that the
server would have sent by then, and go on for as long as its page leads on to another question.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal, TypeAlias, get_args

from backline_games.dice import Dice
from backline_games.game import LATER
from backline_games.orders import Ahead
from backline_matches.auth import links, purposes
from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.rules import orders
from backline_matches.core.rules.turns import STAND_IN_BOT, due_at, resolve
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Match, Move
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead, book, sittings
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.settings import DEFAULT_MAIL_HOLD_SECONDS

Habit: TypeAlias = Literal["keen", "guided", "none"]
"""Gives every order worth giving; answers what the pages ask ahead; only ever moves."""
HABITS: tuple[Habit, ...] = get_args(Habit)

Source: TypeAlias = Literal["asked", "ahead", "standing"]
"""A decision is made when it comes up, by an answer given for it, or by one that stays in force."""

CHECKS_PER_DAY = 3
START = 20_000 * DAY


@dataclass(frozen=True, kw_only=True)
class Trial:
    """`habits` has one for each seat."""

    game: str
    habits: tuple[Habit, ...]
    options: Mapping[str, object]
    content: str | None = None


@dataclass(kw_only=True)
class Played:
    """What one match came to."""

    days: float = 0
    mails: int = 0
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    waits: list[str] = field(default_factory=list)
    """The kind of question, for each time that the match stood still for people."""
    sittings: list[int] = field(default_factory=list)
    """How many questions were asked ahead, for each visit in which someone answered anything."""
    decisions: Counter[tuple[Source, str]] = field(default_factory=Counter)
    """By source and kind of question."""


@dataclass
class _Simulation:
    match: Match
    habits: tuple[Habit, ...]
    dice: Dice
    played: Played = field(default_factory=Played)
    unread: dict[int, int] = field(default_factory=dict)
    """The turn of the link in each person's newest unread mail."""
    counted_turn: int = 0


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Its fields are the keys of `backline simulate --json`. Shares are of all decisions made."""

    games: int
    mean_waits: float
    mean_days: float
    mean_mails_per_player: float
    mean_ahead_per_sitting: float
    most_ahead_in_a_sitting: int
    ahead_share: float
    standing_share: float
    waits_by_kind: dict[str, float]
    standing_share_by_kind: dict[str, float]
    win_shares: list[float]


def simulate(trial: Trial, seed: str) -> Played:
    players = len(trial.habits)
    seats = [SeatRequest(name=f"P{n}", email=f"p{n}@example.org") for n in range(players)]
    request = MatchRequest(
        game=trial.game, seats=seats, options=trial.options, content=trial.content, invite=False
    )
    match = new_match(request, OPERATOR, START, Downtime(), secret=seed)
    run = _Simulation(match, trial.habits, peoples_dice(seed))
    for moment, number in inbox_checks(players, seed):
        _count_wait(run)
        _pass_time(run, moment)
        if number in run.unread:
            _read_mail(run, number, run.unread.pop(number))
        if match.over:
            break
    run.played.days = (match.now - START) / DAY
    _pass_time(run, match.now)
    if outcome := match.record.outcome:
        run.played.winners = outcome.winners
        run.played.scores = tuple(score.total for score in outcome.scores)
    return run.played


def inbox_checks(players: int, seed: str) -> Iterator[tuple[float, int]]:
    """When each person next opens their inbox, for ever."""
    day, dice = START, Dice(seed.encode(), "readings")
    while True:
        times = [(day + dice.below(DAY), n) for n in range(players) for _ in range(CHECKS_PER_DAY)]
        yield from sorted(times)
        day += DAY


def peoples_dice(seed: str) -> Dice:
    """The dice for the simulated people's choices."""
    return Dice(seed.encode(), "people")


def _advance(run: _Simulation) -> None:
    """As `advance`, counting what orders answer in each turn."""
    match = run.match
    advance(match, max_turns=0)
    while match.record.resolving:
        for number, question in match.record.questions.items():
            by_order = question.answer is not None and question.answer.by == "plan"
            if by_order and (order := orders.that_answered(match, number)):
                kind = match.game.prompts(match.state, match.names)[number].kind
                run.played.decisions["standing" if order.occasion.standing else "ahead", kind] += 1
        resolve(match)


def _pass_time(run: _Simulation, until: float) -> None:
    """Do as the worker would: fire each timer and send each mail when it is due."""
    match, record = run.match, run.match.record
    while True:
        mail = (outbox.mail_due(record, seat, DEFAULT_MAIL_HOLD_SECONDS) for seat in match.seats)
        work = [(due_at(record, match.now), -1), *((due, n) for n, due in enumerate(mail))]
        ready = [(due, n) for due, n in work if due is not None and due <= until]
        if not ready:
            break
        due, number = min(ready)
        match.now = max(match.now, due)
        if number < 0:
            _advance(run)
            _count_wait(run)
        else:
            seat = match.seats[number]
            outbox.mark_sent(seat, seat.mail.serial, 0, match.now)
            run.unread[number] = record.turn
            run.played.mails += 1
    match.now = until


def _read_mail(run: _Simulation, number: int, turn: int) -> None:
    match = run.match
    key, moves, asked_ahead = f"{number}/{match.now}", 0, 0
    while links.is_live(match, purposes.Link(match.id, number, 0, turn)):
        view = match.view(number)
        asked = turn == match.record.turn and number in match.waiting_for
        prompt = match.prompt(number) if asked else None
        choice = match.game.bots[STAND_IN_BOT](view, prompt, run.dice) if prompt else None
        if prompt and choice:
            make_move(match, Move(number, turn, choice), by_link=True, sitting=key)
            run.played.decisions["asked", prompt.kind] += 1
            moves += 1
        while match.record.closed:
            _advance(run)
        _pass_time(run, match.now)
        if choice is None:
            asked_ahead = _give_orders(run, number, key)
            break
        turn = match.record.turn
    if moves or asked_ahead:
        run.played.sittings.append(asked_ahead)


def _give_orders(run: _Simulation, number: int, key: str) -> int:
    """Answer what the page puts, and count that. A keen player then asks for more."""
    match, habit, asked = run.match, run.habits[number], 0
    while habit != "none" and (question := ahead.next_question(match, number, key)):
        book.give(match, number, question.id, _choose(run, number, key, question), key)
        asked += 1
    seen: set[str] = set()
    while habit == "keen" and number not in match.waiting_for and not match.record.closed:
        more = (each for each in ahead.on_request(match, number, key) if each.id not in seen)
        if (question := next(more, None)) is None:
            break
        seen.add(question.id)
        if (choice := _choose(run, number, key, question)) != LATER:
            book.give(match, number, question.id, choice, key)
    return asked


def _choose(run: _Simulation, number: int, key: str, question: Ahead) -> str:
    match = run.match
    assert match.game.orders is not None
    given = sittings.given(match, number, key)
    return match.game.orders.bot(match.view(number), question, given, run.dice)


def _count_wait(run: _Simulation) -> None:
    match = run.match
    if match.waiting_for and run.counted_turn != match.record.turn:
        run.counted_turn = match.record.turn
        prompt = match.prompt(match.waiting_for[0])
        run.played.waits.append(prompt.kind if prompt else "")


def summarise(played: Sequence[Played], players: int) -> Summary:
    games = len(played)
    waits = Counter(kind for match in played for kind in match.waits)
    sittings = [asked for match in played for asked in match.sittings] or [0]
    decisions = sum((match.decisions for match in played), Counter[tuple[Source, str]]())

    def share(source: Source, kind: str | None = None) -> float:
        among = {key: count for key, count in decisions.items() if kind in (None, key[1])}
        made = sum(count for key, count in among.items() if key[0] == source)
        return round(made / max(1, sum(among.values())), 3)

    return Summary(
        games=games,
        mean_waits=round(waits.total() / games, 2),
        mean_days=round(fmean(match.days for match in played), 2),
        mean_mails_per_player=round(fmean(match.mails for match in played) / players, 2),
        mean_ahead_per_sitting=round(fmean(sittings), 2),
        most_ahead_in_a_sitting=max(sittings),
        ahead_share=share("ahead"),
        standing_share=share("standing"),
        waits_by_kind={kind: round(count / games, 2) for kind, count in waits.most_common()},
        standing_share_by_kind={
            kind: share(source, kind) for source, kind in sorted(decisions) if source == "standing"
        },
        win_shares=[
            round(fmean((seat in m.winners) / max(1, len(m.winners)) for m in played), 4)
            for seat in range(players)
        ],
    )
