import msgspec

from backline_games.rock_star_legend import GAME
from backline_games.testing.matches import play


def test_the_state_stays_small_through_a_long_conquest_of_the_largest_map():
    turns = play(GAME, 6, 0, {"ending": "conquest", "pace": "express"})
    sizes = [len(msgspec.json.encode(next(turns).state)) for _ in range(1500)]
    assert max(sizes) < 6000
