"""Rock Star Legend: bands win cities in concerts and battles. Start at `flow.py`."""

from backline_games.content import packaged_text
from backline_games.game import Game, Option, Options, kinds_in
from backline_games.orders import Ordering
from backline_games.rock_star_legend import (
    ahead,
    bot,
    chances,
    choices,
    content,
    facts,
    flow,
    glance,
    imagining,
    orders,
    panels,
    prompts,
    scoring,
    slots,
    story,
    view,
)
from backline_games.rock_star_legend.state import Ending, Pace, State, playing


def _usual_days(options: Options) -> tuple[float, float]:
    if options["ending"] == Ending.CONQUEST.value:
        return 42, 90
    rounds = int(options["rounds"])
    return 1 + rounds / 3, 2 + rounds * 2.5


GAME: Game[State, view.View, content.Content] = Game(
    id=content.GAME_ID,
    title="Rock Star Legend",
    blurb="Tour the world, win cities in concerts, and take your rivals' fans in battles.",
    points="fan bases",
    side="band",
    bot_names=("Roadie", "Feedback", "Wah-Wah", "Metronome", "Fuzzbox", "Reverb"),
    seats=content.SEATS,
    options=(
        Option(
            "ending",
            "A tour has a set number of rounds. A conquest, the printed game, goes on until one "
            "band is left, which takes months by mail.",
            Ending.TOUR.value,
            tuple(each.value for each in Ending),
        ),
        Option(
            "rounds",
            "The length of a tour. A conquest ignores it.",
            12,
            range(1, content.MAX_ROUNDS + 1),
        ),
        Option(
            "pace",
            "In classic, bands move in turn, which is the quicker by mail. In express, a variant, "
            "all choose their moves at once, in secret: fewer mails, but more days.",
            Pace.CLASSIC.value,
            tuple(each.value for each in Pace),
        ),
    ),
    usual_days=_usual_days,
    rules_version=1,
    rules_text=packaged_text(__name__, "rules.md"),
    state_type=State,
    view_type=view.View,
    fact_types=kinds_in(facts),
    details_types=kinds_in(choices),
    content_text=packaged_text(__name__, "world.toml"),
    read_content=content.read_content,
    content_seats=content.seat_counts,
    start=flow.start,
    prompts=prompts.prompts,
    resolve=flow.resolve,
    view=view.view,
    playing=playing,
    scores=scoring.scores,
    outcome=scoring.outcome,
    tie_break=scoring.cities_in,
    stage=view.stage,
    panels=panels.panels,
    story=story.story,
    glance=glance.glance,
    how_to_win=glance.how_to_win,
    orders=Ordering(
        kinds=kinds_in(orders),
        ahead=ahead.ahead,
        further=ahead.further,
        bot=bot.answer_ahead,
        slots=slots.SLOTS,
    ),
    round=lambda state: state.round,
    imagine=imagining.imagine,
    chances=chances.chances,
    bots={"sensible": bot.sensible},
)
