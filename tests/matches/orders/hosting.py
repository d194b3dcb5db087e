"""Matches that start from positions set out by hand."""

from dataclasses import replace

from backline_games.game import Step
from backline_games.rockband_manager.state import Pace
from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.rules import turns
from backline_matches.model import journal
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Move
from backline_matches.model.times import DAY
from backline_matches.orders.rules import ahead, book, plans
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from tests.games.rock_star_legend.table import table
from tests.games.rockband_manager.table import (
    band,
    concert,
    in_career,
    manager,
)

KEY = "this-sitting"


def hosted(position, game="rockband-manager", seats=3):
    """A match of people by mail, whose first turn starts from a position."""
    people = [SeatRequest(name=f"P{n}", email=f"p{n}@example.org") for n in range(seats)]
    request = MatchRequest(game=game, seats=people, invite=False)
    match = new_match(request, OPERATOR, 20_000 * DAY, Downtime(), secret="tests")
    match.game = replace(match.game, start=lambda *_: Step(position.state, ()))
    turns.start(match)
    return match


def legend(*bands, **more):
    return hosted(table(*bands, **more), "rock-star-legend", len(bands))


def express():
    """Only Ada's drummer reaches past column 2."""
    ada = manager(band=band(drums=(4, 2, 2)))
    rows = [concert(value) for value in (2, 3, 4, 5)]
    return hosted(in_career(ada, a=rows, pace=Pace.EXPRESS))


def move(match, seat, choice, key=KEY):
    make_move(match, Move(seat, match.record.turn, choice), sitting=key)
    advance(match)


def say(match, seat, *choices, key=KEY):
    """Answer the questions as they come, and return them."""
    asked = []
    for choice in choices:
        asked.append(ahead.next_question(match, seat, key))
        assert book.give(match, seat, asked[-1].id, choice, key).result != "stale"
    return asked


def plan(match, seat):
    return plans.plan_of(match, seat)


def ids(question):
    return [choice.id for choice in question.prompt.choices]


def open_kind(match, seat):
    return match.prompt(seat).kind if seat in match.waiting_for else None


def told(match, seat):
    """The orders that a seat has been told have lapsed, with why."""
    facts = (each.fact for each in journal.seen_events(match, match.page, seat, 0))
    return {fact.order: fact.reason for fact in facts if fact.kind == "order-lapsed"}
