"""Rockband Manager: auctions for Rockstars, then duels for career cards. Start at `flow.py`."""

from backline_games.content import packaged_text
from backline_games.game import Game, Option, kinds_in
from backline_games.orders import Ordering
from backline_games.rockband_manager import (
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
    practice,
    prompts,
    scoring,
    slots,
    story,
    view,
)
from backline_games.rockband_manager.cards import CardSet
from backline_games.rockband_manager.state import ROUNDS, Pace, Phase, State, playing


def _round(state: State) -> int:
    """In recruitment, a round is as many signings as there are bands."""
    signed = sum(len(manager.band) for manager in state.managers)
    return signed // len(state.managers) + state.round + ROUNDS * (state.phase is Phase.APEX)


GAME: Game[State, view.View, CardSet] = Game(
    id=content.GAME_ID,
    title="Rockband Manager",
    blurb="Bid for five Rockstars, then duel over concerts, albums and dirty tricks.",
    points="Decibels",
    side="band",
    bot_names=("Roadie", "Feedback", "Wah-Wah", "Metronome", "Fuzzbox", "Reverb"),
    seats=content.SEATS,
    options=(
        Option(
            name="pace",
            description=(
                "Classic is the printed game. Express is a variant in which everyone picks a card "
                "at once: less waiting, more duels."
            ),
            default=Pace.CLASSIC.value,
            allowed=tuple(pace.value for pace in Pace),
        ),
    ),
    usual_days=lambda options: (7, 35),
    rules_version=1,
    rules_text=packaged_text(__name__, "rules.md"),
    state_type=State,
    view_type=view.View,
    fact_types=kinds_in(facts),
    details_types=kinds_in(choices),
    content_text=packaged_text(__name__, "cards.toml"),
    read_content=content.read_content,
    content_seats=content.seat_counts,
    start=flow.start,
    prompts=prompts.prompts,
    resolve=flow.resolve,
    view=view.view,
    playing=playing,
    scores=scoring.scores,
    outcome=scoring.outcome,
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
    round=_round,
    practice=practice.PRACTICE,
    imagine=imagining.imagine,
    chances=chances.chances,
    bots={"sensible": bot.sensible},
)
