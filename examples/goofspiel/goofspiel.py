"""Goofspiel, a traditional game of sealed bids, as a Backline plug-in."""

from dataclasses import dataclass
from typing import ClassVar

from backline_games.dice import Dice
from backline_games.game import (
    Answers,
    Choice,
    Game,
    Names,
    Option,
    Options,
    Outcome,
    Prompt,
    Score,
    ScorePart,
    Step,
)
from backline_games.log import Log
from backline_games.panels import Panel, Row
from backline_games.words import counted, listed

RULES = """\
Everyone holds the same cards, numbered from 1 up to the number of rounds. One more such set is
shuffled to make the prizes.

In each round a prize is turned up, and everyone bids one card in secret. The highest bid scores the
prize's number. If the highest bid is tied, nobody scores. Every card that was bid is spent.

The most points after the last prize wins. Level players share the win.
"""


@dataclass(frozen=True)
class State:
    """The first of `prizes` is face up. The order of the others is the only secret."""

    prizes: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    points: tuple[int, ...]


@dataclass(frozen=True)
class View:
    """Goofspiel as `seat` sees it. `prize` is null at the end; `hands` and `points` are by seat."""

    seat: int | None
    prize: int | None
    prizes_to_come: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    points: tuple[int, ...]


@dataclass(frozen=True)
class PrizeShown:
    """A prize was turned up."""

    kind: ClassVar[str] = "prize-shown"
    prize: int

    def tell(self, names: Names) -> str:
        return f"A prize of {counted(self.prize, 'point')} was turned up."


@dataclass(frozen=True)
class BidsShown:
    """The bids, by seat, were turned over. `winner` is null if the highest was tied."""

    kind: ClassVar[str] = "bids-shown"
    bids: tuple[int, ...]
    winner: int | None

    def tell(self, names: Names) -> str:
        bids = listed(f"{names[seat]} bid {bid}" for seat, bid in enumerate(self.bids))
        return f"{bids}. {'Nobody' if self.winner is None else names[self.winner]} won the prize."


def start(seats: int, options: Options, content: None, dice: Dice) -> Step[State]:
    cards = tuple(range(1, int(options["rounds"]) + 1))
    state, log = State(dice.shuffled(cards), (cards,) * seats, (0,) * seats), Log()
    log.public(PrizeShown(state.prizes[0]))
    return log.step(state)


def prompts(state: State, names: Names) -> dict[int, Prompt]:
    return {
        seat: Prompt(
            kind="bid",
            topic=f"Bid for a prize of {state.prizes[0]}",
            question=f"Which card do you bid for the prize of {state.prizes[0]}?",
            help="The highest bid wins. Your card is spent whether you win or lose.",
            choices=tuple(Choice(f"bid-{n}", f"Bid {n}", aliases=(str(n),)) for n in hand),
            default=f"bid-{hand[0]}",
            sealed=True,
        )
        for seat, hand in enumerate(state.hands)
        if hand
    }


def resolve(state: State, answers: Answers, dice: Dice) -> Step[State]:
    log = Log()
    bids = tuple(int(answers[seat].removeprefix("bid-")) for seat in sorted(answers))
    state = _play_round(state, bids, log)
    if len(state.prizes) == 1:
        # Everyone can see that each hand has one card left, so nobody is asked.
        state = _play_round(state, tuple(hand[0] for hand in state.hands), log)
    return log.step(state)


def _play_round(state: State, bids: tuple[int, ...], log: Log) -> State:
    prize, prizes = state.prizes[0], state.prizes[1:]
    winner = bids.index(max(bids)) if bids.count(max(bids)) == 1 else None
    log.public(BidsShown(bids, winner), reveal=True)
    if prizes:
        log.public(PrizeShown(prizes[0]))
    hands = (tuple(n for n in hand if n != bids[seat]) for seat, hand in enumerate(state.hands))
    points = (had + (prize if seat == winner else 0) for seat, had in enumerate(state.points))
    return State(prizes, tuple(hands), tuple(points))


def view(state: State, seat: int | None) -> View:
    prize = state.prizes[0] if state.prizes else None
    # Sorted, because their order is secret.
    return View(seat, prize, tuple(sorted(state.prizes[1:])), state.hands, state.points)


def imagine(view: View, content: None, dice: Dice) -> State:
    face_up = (view.prize,) if view.prize else ()
    return State(face_up + dice.shuffled(view.prizes_to_come), view.hands, view.points)


def panels(view: View, names: Names) -> tuple[Panel, ...]:
    rows = tuple(
        Row(names[seat], counted(view.points[seat], "point"), f"Cards: {_numbers(hand)}.")
        for seat, hand in enumerate(view.hands)
    )
    face_up = f"Face up: {view.prize}. " if view.prize else ""
    return (Panel("Players", rows, f"{face_up}Prizes to come: {_numbers(view.prizes_to_come)}."),)


def _numbers(cards: tuple[int, ...]) -> str:
    return listed(map(str, cards)) or "none"


def scores(state: State) -> tuple[Score, ...]:
    return tuple(
        Score(seat, points, (ScorePart("Prizes", points),))
        for seat, points in enumerate(state.points)
    )


def outcome(state: State) -> Outcome | None:
    if state.prizes:
        return None
    winners = (seat for seat, points in enumerate(state.points) if points == max(state.points))
    return Outcome(tuple(winners), scores(state))


GAME: Game[State, View, None] = Game(
    id="goofspiel",
    title="Goofspiel",
    blurb="Bid your cards in secret for prizes, and use each card once.",
    seats=range(2, 5),
    options=(Option("rounds", "How many prizes there are, and cards in a hand.", 7, range(3, 14)),),
    rules_text=RULES,
    state_type=State,
    view_type=View,
    fact_types=(PrizeShown, BidsShown),
    start=start,
    prompts=prompts,
    resolve=resolve,
    view=view,
    panels=panels,
    scores=scores,
    outcome=outcome,
    imagine=imagine,
)
