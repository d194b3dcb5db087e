"""The contract's own logic: rules versions, defaults and the marker for wording."""

from dataclasses import replace

from backline_games.game import Outcome, Score, ScorePart, pick_default, prose_fields
from backline_games.rockband_manager import GAME


def test_a_game_is_found_under_each_rules_version_that_it_keeps():
    newer = replace(GAME, rules_version=2, earlier_rules=(GAME,))

    assert [newer.under_rules(version) for version in (1, 2, 3)] == [GAME, newer, None]


def test_every_game_has_a_random_and_a_sensible_bot():
    bots = replace(GAME, bots={"greedy": pick_default}).bots

    assert list(bots) == ["random", "sensible", "tough", "greedy"]
    assert GAME.bots["sensible"] is not pick_default


def test_wording_is_marked():
    assert [prose_fields(each) for each in (ScorePart, Outcome, Score)] == [
        {"label"},
        {"note"},
        set(),
    ]
