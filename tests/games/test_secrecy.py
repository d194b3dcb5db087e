"""Redraw all that a reader may not know, and nothing that they are shown may change."""

import random
from itertools import zip_longest

import pytest

from backline_games.catalog import GAMES
from backline_games.game import hears
from tests.games.playing import dice, every_set_up, kit, recorded

SET_UPS = every_set_up(GAMES.values())


@pytest.fixture(scope="module", params=SET_UPS)
def match(request):
    return recorded(*SET_UPS[request.param])


@pytest.fixture(scope="module")
def redraws(match):
    return redraws_of(match)


def redraws_of(match):
    """(turn, reader, a state that this reader can't tell from the turn's)"""
    rng, redraw = random.Random(match.seed), kit(match.game).redraw
    return [
        (turn, reader, redraw(turn.state, reader, rng))
        for turn in match.sample(3)
        for reader in match.readers
    ]


def shown(match, state, reader):
    view = match.game.view(state, reader)
    return {
        "view": view,
        "prompt": match.game.prompts(state, match.names).get(reader),
        "panels": match.game.panels(view, match.names),
        "plan slots": match.game.plan_slots(view, match.names),
        "playing": match.game.playing(state),
    }


def test_a_redraw_is_another_legal_state(match, redraws):
    for _, _, other in redraws:
        kit(match.game).check_invariants(other)
    assert sum(other != turn.state for turn, _, other in redraws) > len(redraws) / 2


def test_a_readers_view_prompt_panels_and_plan_slots_hold_no_secrets(match, redraws):
    for turn, reader, other in redraws:
        assert shown(match, other, reader) == shown(match, turn.state, reader)


def test_who_is_asked_and_the_subject_of_their_mail_hold_no_secrets(match, redraws):
    def outline(prompts):
        return {seat: (each.kind, each.topic, each.sealed) for seat, each in prompts.items()}

    for turn, _, other in redraws:
        assert outline(match.game.prompts(other, match.names)) == outline(turn.prompts)


def is_deliberate(game, event, reader):
    return event.reveal or event.audience == (reader,) or type(event.fact) in kit(game).DISCLOSURES


def test_a_reader_hears_the_same_events_until_one_discloses_a_secret_on_purpose(match, redraws):
    """Play the same answers on both states, and find the first event that differs.

    It must be a reveal, or meant for this reader alone, or a type of fact that the game's kit lists
    in `DISCLOSURES`. So a private fact that reaches another seat fails here.
    """
    game, compared = match.game, 0
    for turn, reader, other in redraws:
        prompts = game.prompts(other, match.names)
        if not prompts or not all(prompts[seat].choice(id_) for seat, id_ in turn.answers.items()):
            continue
        steps = (
            match.turns[turn.number].step,
            game.resolve(other, turn.answers, dice(match.seed, turn.number)),
        )
        compared += 1
        heard = ([each for each in step.events if hears(each.audience, reader)] for step in steps)
        if differing := [pair for pair in zip_longest(*heard) if pair[0] != pair[1]]:
            events = [event for event in differing[0] if event]
            assert any(is_deliberate(game, event, reader) for event in events), events
        else:
            one, two = ([n for n in step.notices if hears(n.seats, reader)] for step in steps)
            assert one == two
    assert compared
