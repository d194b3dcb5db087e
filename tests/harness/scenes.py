"""Matches brought to the moments that many tests start from."""

from backline_matches.core.service import change_match
from backline_matches.model.match import Move
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.talk.rules import lines
from tests.harness.world import ADA, BOT, clients

TURN = 48 * 3600


def concert(world, seats=None, **more):
    """A sealed turn that waits for every person: Rock Star Legend's first concert."""
    match = world.create(seats or clients(3), "rock-star-legend", **more)
    skip_to(world, match, lambda prompt: prompt.kind == "concert", pick=_go_somewhere)
    return match


def duel(world, seats=None, **more):
    """Rockband Manager's first duel, which everyone goes out of their way to be in."""
    match = world.create(seats or clients(3), **more)
    skip_to(world, match, lambda prompt: prompt.kind == "duel-bid", pick=_seek_a_duel)
    return match


def skip_to(world, match, reached, pick=lambda prompt: prompt.default):
    """Answer for everyone, without mail on the way, until an open prompt is the one wanted."""

    def step(held):
        assert not held.over, "the match ended first"
        prompts = {seat: held.prompt(seat) for seat in held.waiting_for}
        if any(map(reached, prompts.values())):
            return True
        for seat, prompt in prompts.items():
            make_move(held, Move(seat, held.record.turn, pick(prompt)))
        advance(held)
        return False

    def play(held):
        while not step(held):
            pass

    change_match(world.host, match.id, play)
    world.work()


def awaited(match):
    return match.read()["waiting_for"][0]


def _go_somewhere(prompt):
    moves = [choice.id for choice in prompt.choices if choice.id != "stay"]
    return moves[0] if prompt.kind == "move" else prompt.default


def _seek_a_duel(prompt):
    if prompt.kind != "select-card":
        return prompt.default
    return next(choice.id for choice in prompt.choices if choice.id.endswith("-a1"))


def is_mailed_a_new_match(world):
    before = len(world.inbox(ADA))
    world.create([ADA, BOT, BOT])
    return len(world.inbox(ADA)) > before


def say(host, match_id, seat, line):
    change_match(host, match_id, lambda match: lines.say(match, seat, line))


def ordered(match, seat):
    """The choice of each order that a seat of a loaded match has to play, by its id."""
    return {e.id: e.choice for e in match.seats[seat].orders.given if e.choice != "later"}
