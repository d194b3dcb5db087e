"""Is Rock Star Legend fair, does skill count, and is every Power Up worth playing?

    python -m benchmarks.rock_star_legend_balance STUDY [--bands N] [--pace P] [--matches N]

    fairness     knock-outs, bands left behind, and wins by order of play
    genres       wins by genre, and by order of play if nobody chooses a genre
    strategies   one single-minded band against the rivals
    luck         the same set-up and deck, played again with other throws
    bot          one --bot against the rivals
    power-ups    what playing each card gains
    conquest     how long a conquest takes

--rivals names the bot in every other seat. Matches are seeded, so the same command gives the same
figures. A shared win is split evenly, and ± is a 95% interval. --content FILE tries your own map.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean, median, stdev, variance

from backline_games.dice import Dice
from backline_games.game import Options, Prompt, pick_at_random, pick_default
from backline_games.rock_star_legend import GAME
from backline_games.rock_star_legend.cards import ConcertCard, PowerUp, title
from backline_games.rock_star_legend.choices import CityChoice
from backline_games.rock_star_legend.content import MAX_COPIES, Content
from backline_games.rock_star_legend.evaluation import best_move, evaluate
from backline_games.rock_star_legend.state import Decision, State
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY, City, held_by

Bot = Callable[[View, Prompt, Dice], str]

NAMES = tuple("ABCDEF")
SENSIBLE = GAME.bots["sensible"]
ROUNDS, REPLAYS = 12, 8


def always_skill(view: View, prompt: Prompt, dice: Dice) -> str:
    return ConcertCard.SKILL if view.contest else SENSIBLE(view, prompt, dice)


def states(
    box: Content, bots: Sequence[Bot], seed: str, pace: str, ending: str = "tour", replay: int = 0
) -> Iterator[State]:
    """Another `replay` has the same set-up and deck, and other Concert Cards."""
    dice, choosing = Dice(seed.encode(), "balance"), Dice(seed.encode(), "bots")
    throws = Dice(seed.encode(), f"throws/{replay}")
    options: Options = {"ending": ending, "pace": pace, "rounds": ROUNDS}
    state = GAME.start(len(bots), options, box, dice).state
    while prompts := GAME.prompts(state, NAMES):
        # The bots pick Concert Cards at random, and building their views would double the time.
        answers = {
            seat: throws.pick(prompt.choices).id
            if state.contest and bots[seat] is not always_skill
            else bots[seat](GAME.view(state, seat), prompt, choosing)
            for seat, prompt in prompts.items()
        }
        yield (state := GAME.resolve(state, answers, dice).state)


def wins(state: State) -> list[float]:
    outcome = GAME.outcome(state)
    assert outcome is not None
    return [(seat in outcome.winners) / len(outcome.winners) for seat in range(len(state.bands))]


def fans(state: State) -> list[int]:
    return [score.total for score in GAME.scores(state)]


def share(samples: Sequence[float]) -> str:
    return f"{100 * fmean(samples):.1f} ± {196 * stdev(samples) / len(samples) ** 0.5:.1f}%"


def except_for(question: Decision, instead: Bot, bot: Bot = SENSIBLE) -> Bot:
    return lambda view, prompt, dice: (instead if prompt.kind == question else bot)(
        view, prompt, dice
    )


def tables(box: Content, args: argparse.Namespace, usual: int) -> Iterator[tuple[int, range]]:
    for bands in [args.bands] if args.bands else GAME.content_seats(box):
        matches = args.matches or usual
        print(f"{bands} bands, {matches} matches, a fair share {1 / bands:.1%}", flush=True)
        yield bands, range(matches)


def fairness(box: Content, args: argparse.Namespace) -> None:
    """`genres` deals them at random, so that no genre is tied to a place in the order of play."""
    bot, dealt = GAME.bot(args.rivals, box), args.study == "genres"
    if dealt:
        bot = except_for(Decision.GENRE, pick_at_random, bot)
    for bands, matches in tables(box, args, 1000):
        found: dict[str, list[float]] = defaultdict(list)
        by_place: dict[str, list[float]] = defaultdict(list)
        by_genre: dict[str, list[float]] = defaultdict(list)
        for number in matches:
            tour = list(states(box, [bot] * bands, f"fairness/{bands}/{number}", args.pace))
            end, won = tour[-1], wins(tour[-1])
            late = fans(next((state for state in tour if state.round > ROUNDS - 3), end))
            cities = [len(held_by(end.cities, seat)) for seat in range(bands)]
            found["tours with a band knocked out"].append(0 in cities)
            found["tours that a band ends on one city"].append(1 in cities)
            found["bands that end on two or fewer"].append(fmean(n <= 2 for n in cities))
            found["bands within 4 fan bases of the lead, 3 rounds out"].append(
                fmean(0 < each >= max(late) - 4 for each in late)
            )
            for place, seat in enumerate(end.order_of_play, 1):
                by_place[f"{place}:"].append(won[seat])
                by_genre[str(end.bands[seat].genre)].append(won[seat])
        for what, samples in found.items():
            print(f"  {what}: {share(samples)}")
        for what, groups in (("order of play", by_place), ("genre", by_genre))[: 1 + dealt]:
            figures = (f"{key} {share(won)}" for key, won in sorted(groups.items()) if won[1:])
            print(f"  wins by {what}:", ", ".join(figures))


def only(wanted: Callable[[View, City], bool]) -> Bot:
    """A band that goes for other cities only if none that it wants is near."""

    def move(view: View, prompt: Prompt, dice: Dice) -> str:
        position, stay = evaluate(view), prompt.choices[-1].details
        assert view.order
        assert isinstance(stay, CityChoice)
        prize = {
            city: worth if wanted(view, view.city(city)) else worth / 1000
            for city, worth in position.prize.items()
        }
        moves = (choice.id for choice in prompt.choices if choice.id != STAY)
        return best_move(replace(position, prize=prize), stay.city, moves, view.order.power_up)[1]

    return except_for(Decision.MOVE, move)


def any_power_up(view: View, prompt: Prompt, dice: Dice) -> str:
    usual, uses = SENSIBLE(view, prompt, dice), [c.id for c in prompt.choices if c.details]
    return dice.pick(uses) if uses and usual not in uses else usual


STRATEGIES = {
    "free cities": only(lambda view, city: city.owner is None),
    "attacks": only(lambda view, city: city.owner is not None),
    "its own genre": only(lambda view, city: bool(view.band and city.genre == view.band.genre)),
    "stays": except_for(Decision.MOVE, pick_default),
    "hoards Power Ups": except_for(Decision.POWER_UP, pick_default),
    "always plays one": except_for(Decision.POWER_UP, any_power_up),
    "always Skill": always_skill,
}


def against(box: Content, bot: Bot, rival: Bot, bands: int, seed: str, pace: str) -> State:
    """The bot has seat 0. The order of play is drawn, so the seat gains nothing."""
    *_, end = states(box, [bot, *[rival] * (bands - 1)], seed, pace)
    return end


def lead(ends: Sequence[State]) -> str:
    leads = [first - fmean(rest) for first, *rest in map(fans, ends)]
    return f"{fmean(leads):+.1f} ± {1.96 * stdev(leads) / len(leads) ** 0.5:.1f} fan bases"


def report(what: str, ends: Sequence[State]) -> None:
    print(f"  {what}: wins {share([wins(end)[0] for end in ends])}, {lead(ends)}", flush=True)


def strategies(box: Content, args: argparse.Namespace) -> None:
    rival = GAME.bot(args.rivals, box)
    for bands, matches in tables(box, args, 300):
        for name, bot in STRATEGIES.items():
            seeds = (f"{name}/{bands}/{number}" for number in matches)
            report(name, [against(box, bot, rival, bands, seed, args.pace) for seed in seeds])


def luck(box: Content, args: argparse.Namespace) -> None:
    """Variance within one set-up's replays is the throws'. The rest is the set-up's and deck's."""
    for bands, matches in tables(box, args, 400):
        bots = [GAME.bot(args.rivals, box)] * bands
        within, between, same_winner = [], [], []
        for number in matches[::REPLAYS]:
            seed = f"luck/{bands}/{number}"
            ends = [[*states(box, bots, seed, args.pace, replay=n)][-1] for n in range(REPLAYS)]
            for totals in zip(*map(fans, ends), strict=True):
                within.append(variance(totals))
                between.append(fmean(totals))
            pairs = combinations(map(wins, ends), 2)
            same_winner.append(fmean(sum(a * b for a, b in zip(*p, strict=True)) for p in pairs))
        throws = fmean(within)
        total = throws + max(0, variance(between) - throws / REPLAYS)
        print(
            f"  throws move a band's {fmean(between):.1f} fan bases by {throws**0.5:.2f} "
            f"(standard deviation), which is {throws / total:.0%} of the variance; "
            f"two replays have one winner in {share(same_winner)}"
        )


def bot_strength(box: Content, args: argparse.Namespace) -> None:
    bot, rival = GAME.bot(args.bot, box), GAME.bot(args.rivals, box)
    seconds: list[float] = []

    def timed(view: View, prompt: Prompt, dice: Dice) -> str:
        began = time.process_time()
        choice = bot(view, prompt, dice)
        seconds.append(time.process_time() - began)
        return choice

    for bands, matches in tables(box, args, 1000):
        ends = [against(box, timed, rival, bands, f"bot/{n}", args.pace) for n in matches]
        report(f"{args.bot} against {args.rivals}", ends)
    print(f"CPU a decision: mean {fmean(seconds) * 1e3:.2f} ms, worst {max(seconds) * 1e3:.1f} ms")


def power_ups(box: Content, args: argparse.Namespace) -> None:
    """With a deck of one card only, how far does a band that plays it lead three that never do?"""
    for card in PowerUp:
        one_card = replace(box, deck=(card,) * MAX_COPIES * 3)
        abstainer = except_for(Decision.POWER_UP, pick_default, GAME.bot(args.rivals, one_card))
        ends = [
            against(one_card, SENSIBLE, abstainer, args.bands or 4, f"{card}/{number}", args.pace)
            for number in range(args.matches or 300)
        ]
        print(f"{title(card)}: {lead(ends)}", flush=True)


def conquest(box: Content, args: argparse.Namespace) -> None:
    for bands, matches in tables(box, args, 20):
        bots, won, rounds = [GAME.bot(args.rivals, box)] * bands, 0, []
        for number in matches:
            *_, end = states(box, bots, f"conquest/{bands}/{number}", args.pace, "conquest")
            won += len(GAME.playing(end)) == 1
            rounds.append(end.round)
        print(f"  {won} won outright, median {median(rounds):.0f} rounds")


def main() -> None:
    studies = {
        "fairness": fairness,
        "genres": fairness,
        "strategies": strategies,
        "luck": luck,
        "bot": bot_strength,
        "power-ups": power_ups,
        "conquest": conquest,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("study", choices=studies)
    parser.add_argument("--bands", type=int, choices=GAME.seats)
    parser.add_argument("--matches", type=int)
    parser.add_argument("--pace", choices=("classic", "express"), default="classic")
    parser.add_argument("--bot", choices=GAME.bots, default="sensible")
    parser.add_argument("--rivals", choices=GAME.bots, default="sensible")
    parser.add_argument("--content", type=Path)
    args = parser.parse_args()
    if args.matches is not None and args.matches < 2 * (REPLAYS if args.study == "luck" else 1):
        parser.error("--matches is too few for an interval")
    text = args.content.read_text(encoding="utf-8") if args.content else GAME.content_text
    studies[args.study](GAME.read_content(text), args)


if __name__ == "__main__":
    main()
