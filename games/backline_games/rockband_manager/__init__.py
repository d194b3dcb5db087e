"""Rockband Manager. `turns` shows how the rulebook's steps follow one another."""

from backline_games.content import packaged_text
from backline_games.game import Game, Option, pick_at_random
from backline_games.rockband_manager import (
    bot,
    card_set,
    details,
    facts,
    panels,
    plan_slots,
    plans,
    questions,
    scoring,
    turns,
    view,
)
from backline_games.rockband_manager.cards import CardSet
from backline_games.rockband_manager.state import Pace, State

GAME: Game[State, view.View, CardSet] = Game(
    id=card_set.GAME_ID,
    title="Rockband Manager",
    blurb="Bid for five Rockstars, then duel over concerts, albums and dirty tricks.",
    points="Decibels",
    seats=card_set.SEATS,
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
    rules_version=1,
    rules_text=packaged_text(__name__, "rules.md"),
    state_type=State,
    view_type=view.View,
    fact_types=facts.FACT_TYPES,
    details_types=details.DETAILS_TYPES,
    content_text=packaged_text(__name__, "cards.toml"),
    read_content=card_set.read_card_set,
    content_seats=card_set.seat_counts,
    start=turns.start,
    prompts=questions.prompts,
    resolve=turns.resolve,
    view=view.view,
    playing=turns.playing,
    scores=scoring.scores,
    outcome=scoring.outcome,
    stage=view.stage,
    panels=panels.panels,
    plan_slots=plan_slots.plan_slots,
    follow_plan=plans.follow_plan,
    bots={"random": pick_at_random, "sensible": bot.sensible},
    bot_plan=bot.bot_plan,
)
