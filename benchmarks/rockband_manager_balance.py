"""Checks a Rockband Manager card set, and the sensible bot, by playing bots against each other.

    python -m benchmarks.rockband_manager_balance [--matches 1000] [--content FILE]

A shared win is split among its winners. Each figure has its 95% interval. Seeds count from 0, so a
run can be repeated exactly.
"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count, product
from pathlib import Path
from statistics import fmean, stdev
from unittest.mock import patch

from backline_games.catalog import GAMES
from backline_games.game import LATER
from backline_games.rockband_manager import GAME, bot, facts
from backline_games.rockband_manager.cards import CHARACTERISTICS, CardSet, CardType, Opportunity
from backline_games.rockband_manager.choices import PASS, PlaceGuitar, bid_id
from backline_games.rockband_manager.content import MAX_CHARACTERISTIC
from backline_games.rockband_manager.scoring import decibels
from backline_games.rockband_manager.state import Decision, Pace, Phase
from backline_games.testing.matches import NAMES, dice, play
from backline_matches.play.rules.simulation import Trial, simulate


@dataclass(frozen=True)
class Table:
    seats: int
    pace: str
    cards: CardSet
    rivals: str
    seeds: range

    def play(self, seed, bots=None):
        seated = bots or [GAME.bot(self.rivals, self.cards)] * self.seats
        return play(GAME, self.seats, seed, {"pace": self.pace}, seated, self.cards)

    def share(self, player):
        """One player's share of wins against the rivals, moving a seat along after each match."""
        results = []
        for seed in self.seeds:
            bots = [GAME.bot(self.rivals, self.cards)] * self.seats
            bots[seed % self.seats] = player
            *_, last = self.play(seed, bots)
            results.append(win(last.state, seed % self.seats))
        return f"{interval(results, 1)}%"

    def finish(self, state, seed, answers=None):
        """Play on from a state, with these answers to its questions. Returns the Decibels."""
        player, bot_dice = GAME.bot(self.rivals, self.cards), dice(seed, "bots")
        turns = count()
        while prompts := GAME.prompts(state, NAMES):
            answers = answers or {
                seat: player(GAME.view(state, seat), prompt, bot_dice)
                for seat, prompt in prompts.items()
            }
            state, answers = GAME.resolve(state, answers, dice(seed, next(turns))).state, None
        return [decibels(manager) for manager in state.managers]


def win(state, seat):
    winners = GAME.outcome(state).winners
    return 100 * (seat in winners) / len(winners)


def interval(samples, places=2):
    if len(samples) < 2:
        return "too few cases"
    margin = 1.96 * stdev(samples) / len(samples) ** 0.5
    return f"{fmean(samples):.{places}f} ± {margin:.{places}f}"


def answering(decisions, choose):
    """The sensible bot, but for its answer to these decisions."""

    def player(view, prompt, dice):
        return choose(prompt) if view.decision in decisions else bot.sensible(view, prompt, dice)

    return player


def preferring(is_wanted):
    """The sensible bot, but it goes for a spot that `is_wanted` whenever one is in reach."""

    def player(view, prompt, dice):
        if view.decision in (Decision.SELECT_CARD, Decision.PLACE_AGAIN):
            for each in bot.candidates(view, view.own):
                choice = prompt.choice(each.id) or prompt.choice(each.spot.id)
                if choice and is_wanted(each.spot):
                    return choice.id
        return bot.sensible(view, prompt, dice)

    return player


AUCTION = (Decision.AUCTION_BID, Decision.MATCH_BID)
STRATEGIES = {
    "never bids": answering(AUCTION, lambda prompt: PASS),
    "always bids high": answering(AUCTION, lambda prompt: prompt.choices[-1].id),
    "only matches": answering([Decision.AUCTION_BID], lambda prompt: PASS),
    "never dismisses": answering([Decision.UNOPPOSED], lambda prompt: prompt.default),
    "only Concerts": preferring(lambda spot: spot.card.type is CardType.CONCERT),
    "only Albums": preferring(lambda spot: spot.card.type is CardType.ALBUM),
    "only Opportunities": preferring(lambda spot: spot.card.type is CardType.OPPORTUNITY),
    "always contests": preferring(lambda spot: spot.guitars),
    "never contests": preferring(lambda spot: not spot.guitars),
    "hoards in duels": answering([Decision.DUEL_BID], lambda prompt: bid_id(0)),
    "all in in duels": answering([Decision.DUEL_BID], lambda prompt: prompt.choices[-1].id),
}


def strength(table):
    def timed(view, prompt, dice):
        began = time.thread_time()
        choice = bot.sensible(view, prompt, dice)
        timings.append(1e6 * (time.thread_time() - began))
        return choice

    timings = []
    yield f"sensible wins {replace(table, rivals='random').share(timed)} against random bots"
    yield f"a decision takes {fmean(timings):.0f} µs of CPU on average"


def auctions(table):
    for name in list(STRATEGIES)[:2]:
        yield f"{name}: wins {table.share(STRATEGIES[name])}"


def strategies(table):
    for name in list(STRATEGIES)[2:]:
        yield f"{name}: wins {table.share(STRATEGIES[name])}"


def order(table):
    """Matches among the rivals alone: who wins, and how much is contested."""
    wins, counts = [], []
    for seed in table.seeds:
        turns = list(table.play(seed))
        wins.append([win(turns[-1].state, seat) for seat in turns[-1].state.order])
        counts.append(Counter(type(event.fact) for turn in turns for event in turn.step.events))
        counts[-1].update(turn.state.decision for turn in turns)
    shares = (f"{interval(place, 1)}%" for place in zip(*wins, strict=True))
    yield f"wins by order of play: {', '.join(shares)}"
    counted = {
        "auctions": facts.AuctionOpened,
        "contested": Decision.MATCH_BID,
        "duels": facts.DuelFought,
    }
    means = (f"{name} {interval([e[key] for e in counts], 1)}" for name, key in counted.items())
    yield f"in a match: {', '.join(means)}"


def characteristics(table):
    """Each career is played as dealt, and again with a point added to each Rockstar of one band."""
    gains = {name: [] for name in CHARACTERISTICS.values()}
    for seed in table.seeds:
        state = next(each.state for each in table.play(seed) if each.state.phase is Phase.DEBUT)
        seat = seed % table.seats
        manager, as_dealt = state.managers[seat], table.finish(state, seed)[seat]
        for name, samples in gains.items():
            figure = name.lower()
            band = tuple(
                replace(each, **{figure: min(getattr(each, figure) + 1, MAX_CHARACTERISTIC)})
                for each in manager.band
            )
            better = replace(manager, band=band)
            if added := better.band_total() - manager.band_total():
                score = table.finish(state.with_manager(seat, better), seed)[seat]
                samples.append((score - as_dealt) / added)
    for name, samples in gains.items():
        yield f"a point of {name} is worth {interval(samples)} Decibels"


def overdose(table):
    """Where a bot goes for an Overdose and has a choice, the match is also played without."""

    def is_overdose(choice):
        details = choice.details
        return isinstance(details, PlaceGuitar) and details.card.opportunity is Opportunity.OVERDOSE

    def lead(scores, seat):
        return scores[seat] - fmean(scores[:seat] + scores[seat + 1 :])

    gains, other_card = [], preferring(lambda e: e.card.opportunity is not Opportunity.OVERDOSE)
    for seed in table.seeds:
        for turn in table.play(seed):
            for seat, prompt in turn.prompts.items():
                chosen = prompt.choice(turn.answers[seat])
                if is_overdose(chosen) and not all(map(is_overdose, prompt.choices)):
                    instead = other_card(GAME.view(turn.state, seat), prompt, dice(seed))
                    taken = table.finish(turn.state, seed, turn.answers)
                    left = table.finish(turn.state, seed, turn.answers | {seat: instead})
                    gains.append(lead(taken, seat) - lead(left, seat))
    yield (
        f"Overdose is chosen {len(gains) / len(table.seeds):.2f} times a match, and gains "
        f"{interval(gains)} Decibels on the mean rival, against the next best card"
    )


def without_standing_orders(view, question, given, dice):
    is_cautious = question.standing and question.prompt.kind != Decision.UNOPPOSED
    return LATER if is_cautious else GAME.orders.bot(view, question, given, dice)


def simulated(habits, table, orders=GAME.orders):
    trial = Trial(game=GAME.id, habits=habits, options={"pace": table.pace})
    game = replace(GAME, orders=orders, read_content=lambda _: table.cards)
    with patch.dict(GAMES, {GAME.id: game}):
        return [simulate(trial, f"0/{number}") for number in table.seeds]


def waits(table):
    """As `backline simulate`, for people who price only the Rockstars that they can see."""
    cautious = replace(GAME.orders, bot=without_standing_orders)
    played = simulated(("keen",) * table.seats, table, cautious)
    stops, days = fmean(len(each.waits) for each in played), fmean(each.days for each in played)
    yield f"{stops:.1f} waits and {days:.1f} days with no standing price and no planned opening"


def orders(table):
    """Each deal is played twice: half of the seats answer ahead, and then the other half."""
    half, rest = table.seats // 2, (table.seats + 1) // 2
    first = simulated(("guided",) * half + ("none",) * rest, table)
    second = simulated(("none",) * half + ("guided",) * rest, table)

    def lead(played):
        return fmean(played.scores[:half]) - fmean(played.scores[half:])

    costs = [(lead(two) - lead(one)) / 2 for one, two in zip(first, second, strict=True)]
    yield f"answering ahead costs {interval(costs)} Decibels"


PARTS = {
    part.__name__: part
    for part in (strength, auctions, strategies, order, characteristics, overdose, waits, orders)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--pace", choices=list(map(str, Pace)), action="append")
    parser.add_argument("--seats", type=int, choices=GAME.seats, action="append", help="default: 4")
    parser.add_argument(
        "--rivals", choices=GAME.bots, default="sensible", help="not for strength, waits or orders"
    )
    parser.add_argument("--matches", type=int, default=1000, help="for each figure")
    parser.add_argument("--content", type=Path, help="a card set other than the built-in one")
    arguments = parser.parse_args()
    text = arguments.content.read_text(encoding="utf-8") if arguments.content else GAME.content_text
    cards = GAME.read_content(text)
    if unseated := set(arguments.seats or [4]) - set(GAME.content_seats(cards)):
        parser.error(f"this card set is too small for {min(unseated)} players; try --seats 3")
    for seats, pace in product(arguments.seats or [4], arguments.pace or map(str, Pace)):
        table = Table(seats, pace, cards, arguments.rivals, range(arguments.matches))
        for part in arguments.part or PARTS:
            for line in PARTS[part](table):
                print(f"{seats} players, {pace}: {line}", flush=True)


if __name__ == "__main__":
    main()
