"""The simulator against the product. benchmarks/pace_by_pages.py does so for each game and pace."""

from backline_matches.play.rules.simulation import Trial, simulate
from tests.harness.guided import SETTINGS, play_by_pages


def test_a_match_played_through_the_pages_goes_just_as_simulated(make_world):
    trial = Trial(game="rock-star-legend", habits=("guided",) * 3, options={"rounds": 3})

    real, simulated = play_by_pages(make_world(**SETTINGS), trial, "0/0"), simulate(trial, "0/0")

    assert real.sittings == simulated.sittings
    assert sum(real.sittings) > 5
    assert (real.days, real.mails) == (simulated.days, simulated.mails)
    assert real.winners == simulated.winners
