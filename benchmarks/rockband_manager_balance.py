"""Checks a Rockband Manager card set, and the sensible bot, by playing bots against each other.

    python -m benchmarks.rockband_manager_balance [--matches 1000] [--content FILE]

A shared win is split among its winners. Seeds count from 0, so a run can be repeated exactly.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev
from unittest.mock import patch

from backline_games.catalog import GAMES
from backline_games.game import LATER
from backline_games.rockband_manager import GAME, bot
from backline_games.rockband_manager.cards import CardType
from backline_games.rockband_manager.state import Decision, Pace
from backline_games.testing.matches import final_state
from backline_matches.play.rules.simulation import Trial, simulate


def specialist(card_type):
    """The sensible bot, but it takes this type of card whenever one is in reach."""

    def choose(view, prompt, dice):
        if view.decision in (Decision.SELECT_CARD, Decision.PLACE_AGAIN):
            for each in bot.candidates(view, view.own):
                choice = prompt.choice(each.id) or prompt.choice(each.spot.id)
                if choice and each.spot.card.type is card_type:
                    return choice.id
        return bot.sensible(view, prompt, dice)

    return choose


def wins(state, seats):
    winners = GAME.outcome(state).winners
    return [(seat in winners) / len(winners) for seat in seats]


def percentages(results):
    return [f"{100 * sum(column) / len(results):.1f}%" for column in zip(*results, strict=True)]


def rotated(bots, matches, pace, cards):
    """Each bot's share of wins, moving everyone one seat along after each match."""
    results, seats = [], len(bots)
    for seed in range(matches):
        seated = [bots[(seat - seed) % seats] for seat in range(seats)]
        state = final_state(GAME, seats, seed, {"pace": pace}, seated, cards)
        results.append(wins(state, [(place + seed) % seats for place in range(seats)]))
    return percentages(results)


def strength(matches, pace, cards):
    def milliseconds(*arguments):
        began = time.thread_time()
        bot.sensible(*arguments)
        return 1000 * (time.thread_time() - began)

    def timed(view, prompt, dice):
        timings.append(first := milliseconds(view, prompt, dice))
        # A second try tells a hard decision from a pause of the machine or the collector.
        retimed.append(milliseconds(view, prompt, dice) if first > 1 else first)
        return bot.sensible(view, prompt, dice)

    timings, retimed = [], []
    share = rotated([timed, "random", "random", "random"], matches, pace, cards)[0]
    yield f"sensible wins {share} against three random bots"
    yield (
        f"a decision takes {fmean(timings):.2f} ms of CPU on average and {max(timings):.1f} ms at "
        f"most, or {max(retimed):.1f} ms when those over 1 ms are timed again"
    )


def strategies(matches, pace, cards):
    for card_type in (CardType.CONCERT, CardType.ALBUM):
        share = rotated([specialist(card_type), *["sensible"] * 3], matches, pace, cards)[0]
        yield f"all-{card_type.title()}s wins {share} against three sensible bots"
    concerts, albums = specialist(CardType.CONCERT), specialist(CardType.ALBUM)
    shares = rotated([concerts, albums, "sensible", "sensible"], matches, pace, cards)
    yield f"all-Concerts, all-Albums and two sensible bots at one table win {' '.join(shares)}"


def order(matches, pace, cards):
    for seats in GAME.content_seats(cards):
        states = (
            final_state(GAME, seats, seed, {"pace": pace}, "sensible", cards)
            for seed in range(matches)
        )
        shares = percentages([wins(state, state.order) for state in states])
        yield f"{seats} players, by order of play: {' '.join(shares)} (fair is {100 / seats:.1f}%)"


def without_standing_orders(view, question, given, dice):
    is_cautious = question.standing and question.prompt.kind != Decision.UNOPPOSED
    return LATER if is_cautious else GAME.orders.bot(view, question, given, dice)


def simulated(habits, pace, cards, seeds, orders=GAME.orders):
    trial = Trial(game=GAME.id, habits=habits, options={"pace": str(pace)})
    with patch.dict(GAMES, {GAME.id: replace(GAME, orders=orders, read_content=lambda _: cards)}):
        return [simulate(trial, f"0/{number}") for number in seeds]


def waits(matches, pace, cards):
    """As `backline simulate`, for people who price only the Rockstars that they can see."""
    cautious = replace(GAME.orders, bot=without_standing_orders)
    played = simulated(("keen",) * 4, pace, cards, range(matches), cautious)
    count, days = fmean(len(each.waits) for each in played), fmean(each.days for each in played)
    yield f"{count:.1f} waits and {days:.1f} days with no standing price and no planned opening"


def orders(matches, pace, cards):
    """Each deal is played twice: two seats answer ahead and two don't, and then the other two."""
    first = simulated(("guided", "guided", "none", "none"), pace, cards, range(matches))
    second = simulated(("none", "none", "guided", "guided"), pace, cards, range(matches))

    def lead(played):
        return fmean(played.scores[:2]) - fmean(played.scores[2:])

    costs = [(lead(two) - lead(one)) / 2 for one, two in zip(first, second, strict=True)]
    margin = 1.96 * stdev(costs) / len(costs) ** 0.5
    yield f"answering ahead costs {fmean(costs):.2f} ± {margin:.2f} Decibels"


PARTS = {part.__name__: part for part in (strength, strategies, order, waits, orders)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--pace", choices=list(map(str, Pace)), action="append")
    parser.add_argument("--matches", type=int, default=1000, help="for each figure")
    parser.add_argument("--content", type=Path, help="a card set other than the built-in one")
    arguments = parser.parse_args()
    text = arguments.content.read_text(encoding="utf-8") if arguments.content else GAME.content_text
    cards = GAME.read_content(text)
    for pace in arguments.pace or Pace:
        for part in arguments.part or PARTS:
            for line in PARTS[part](arguments.matches, pace, cards):
                print(f"{pace}: {line}", flush=True)


if __name__ == "__main__":
    main()
