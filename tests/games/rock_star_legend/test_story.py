"""The news as each band is told it."""

import pytest

from backline_games.rock_star_legend import GAME
from tests.games.rock_star_legend.table import table
from tests.games.telling import BY_ORDER, story


def test_a_battle_is_told_once_to_each_side_and_in_brief_to_the_rest():
    turns = ("bergen", "skill creativity")
    told = [story(GAME, table("accra", "bergen cusco", "eilat"), s, *turns) for s in (0, 1, 2)]
    assert told == [
        [
            "*You won Bergen from Bo, with 1 fan base. Your Skill beat Bo's Creativity. "
            "You drew Street Team."
        ],
        [
            "*You lost Bergen to Ada. Your Creativity lost to Ada's Skill. "
            "You were forced back to Cusco."
        ],
        ["Ada won Bergen from Bo, with 1 fan base."],
    ]


@pytest.mark.parametrize(
    ("hands", "turns", "expected"),
    [
        ([], ["bergen", "skill skill"], "*Your Skill tied with Ada's."),
        (
            ["", "loyal-fans!"],
            ["bergen", "skill creativity"],
            "*You held Bergen against Ada. Your Creativity lost to Ada's Skill. "
            "Your Loyal Fans saved the city.",
        ),
    ],
)
def test_a_defender_is_told_why_the_cards_did_not_settle_it(hands, turns, expected):
    assert story(GAME, table("accra", "bergen eilat", hands=hands), 1, *turns) == [expected]


def test_each_move_that_an_order_made_says_so():
    def told(reader):
        match = table("accra", "cusco", "eilat", hands=["", "heckler!"])
        return story(GAME, match, reader, "bergen", "skill skill popularity", how=BY_ORDER)

    assert told(0) == [
        "*You went to Bergen (played by your order), but failed to win it. "
        "Bo's Heckler spoke up from the crowd. "
        "Nobody else matched your Skill (played by your order)."
    ]
    assert told(2)[-1] == "At a rival's concert you showed Popularity (played by your order)."
