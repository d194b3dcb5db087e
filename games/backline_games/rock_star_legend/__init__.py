"""Rock Star Legend: bands tour a world map, winning cities in concerts and battles.

`rounds.py` runs a match, and calls on one file for each part of the rules.
"""

from backline_games.content import packaged_text
from backline_games.game import Game, Option, pick_at_random
from backline_games.rock_star_legend import bot, box, ending, panels, plans, prompts, rounds, view
from backline_games.rock_star_legend.choices import DETAILS
from backline_games.rock_star_legend.facts import FACTS
from backline_games.rock_star_legend.state import Ending, Pace, State, playing

GAME: Game[State, view.View, box.Box] = Game(
    id=box.GAME_ID,
    title="Rock Star Legend",
    blurb="Tour the world, win cities in concerts, and take your rivals' fans in battles.",
    points="fan bases",
    seats=range(box.FEWEST_BANDS, box.MOST_BANDS + 1),
    options=(
        Option(
            "ending",
            "A tour has a set number of rounds. A conquest, the printed game, goes on until one "
            "band is left, which takes months by mail.",
            Ending.TOUR.value,
            tuple(each.value for each in Ending),
        ),
        Option("rounds", "The length of a tour. A conquest ignores it.", 12, range(1, 61)),
        Option(
            "pace",
            "In classic, bands move in turn. In express, a variant, all order their moves at once.",
            Pace.CLASSIC.value,
            tuple(each.value for each in Pace),
        ),
    ),
    rules_version=1,
    rules_text=packaged_text(__name__, "rules.md"),
    state_type=State,
    view_type=view.View,
    fact_types=FACTS,
    details_types=DETAILS,
    content_text=packaged_text(__name__, "world.toml"),
    read_content=box.read_box,
    content_seats=box.seat_counts,
    start=rounds.start,
    prompts=prompts.prompts,
    resolve=rounds.resolve,
    view=view.view,
    playing=playing,
    scores=ending.scores,
    outcome=ending.outcome,
    stage=view.stage,
    panels=panels.panels,
    plan_slots=plans.plan_slots,
    follow_plan=plans.follow_plan,
    bots={"random": pick_at_random, "sensible": bot.sensible},
    bot_plan=bot.bot_plan,
)
