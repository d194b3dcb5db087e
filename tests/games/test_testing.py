"""The suites fail a game that has the faults they look for."""

from dataclasses import replace

import pytest

from backline_games.game import EVERYONE, Notice
from backline_games.rockband_manager import GAME
from backline_games.testing import check_game
from backline_games.testing.matches import dice
from tests.games.rockband_manager.kit import KIT


def leaky_view(state, seat):
    return replace(GAME.view(state, seat), deck_size=state.deck[0].value if state.deck else 0)


def leaky_resolve(state, answers, dice):
    step = GAME.resolve(state, answers, dice)
    return replace(step, events=tuple(replace(each, audience=EVERYONE) for each in step.events))


def prompts_with_no_default(state, names):
    return {seat: replace(p, default="x") for seat, p in GAME.prompts(state, names).items()}


def tell_tale_mail(state, answers, dice):
    step = GAME.resolve(state, answers, dice)
    hint = Notice("summary", EVERYONE, f"Next is {state.apex_deck[:1]}")
    return replace(step, notices=(*step.notices, hint))


def imagine_with(**changes):
    return lambda view, cards, dice: replace(GAME.imagine(view, cards, dice), **changes)


def imagine_one_deal(view, cards, _):
    return GAME.imagine(view, cards, dice("always"))


def peeking():
    """A view that leaves the real state where the hook can read it."""
    seen = []

    def view(state, seat):
        seen[:] = [state]
        return GAME.view(state, seat)

    def imagine(view, cards, dice):
        state = GAME.imagine(view, cards, dice)
        real = seen[0].apex_deck
        return replace(state, apex_deck=real) if len(real) == len(state.apex_deck) else state

    return {"view": view, "imagine": imagine}


def undeclared_orders():
    return replace(GAME.orders, kinds=())


@pytest.mark.parametrize(
    ("changes", "check"),
    [
        ({"view": leaky_view, "imagine": None}, "a_readers_view"),
        ({"resolve": leaky_resolve}, "a_reader_hears"),
        (
            {"prompts": prompts_with_no_default, "bots": {"sensible": GAME.bots["random"]}},
            "choices",
        ),
        ({"resolve": tell_tale_mail}, "a_reader_hears"),
        ({"orders": undeclared_orders()}, "questions_asked_ahead_can"),
        ({"round": lambda state: 0}, "a_game_with_orders_counts"),
        ({"fact_types": GAME.fact_types[1:]}, "facts_are_declared"),
        ({"imagine": imagine_with(apex_deck=())}, "check_invariants"),
        ({"imagine": imagine_with(victims=(0,))}, "an_imagined_state"),
        ({"imagine": imagine_one_deal}, "an_imagined_state"),
        (peeking(), "what_tough_imagines"),
    ],
)
def test_a_fault_fails_its_check_and_the_match_is_named(changes, check):
    with pytest.raises(AssertionError) as failure:
        check_game(replace(GAME, **changes), KIT)

    assert failure.traceback[-1].name.startswith(check)
    rule, match = failure.value.__notes__
    assert rule.startswith("This check failed: ")
    assert check == "check_invariants" or check.replace("_", " ") in rule
    assert match.startswith("rockband-manager, 3 seats")
