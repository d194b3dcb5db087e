from itertools import islice

import pytest

from backline_games import rock_star_legend, rockband_manager
from backline_games.testing.matches import play
from backline_mail.parse.commands import parse_commands
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Move

games = pytest.mark.parametrize(
    "game", [rockband_manager.GAME, rock_star_legend.GAME], ids=lambda game: game.id
)


@games
def test_every_name_of_a_choice_plays_it_or_is_a_doubt_that_names_it(game):
    for turn in islice(play(game, 3, 1), 0, 120, 5):
        for prompt in turn.prompts.values():
            for choice in prompt.choices:
                assert parse_commands([choice.id], Context(prompt)).commands == (Move(choice.id),)
                for name in (choice.label, *choice.aliases):
                    read = parse_commands([name], Context(prompt))
                    assert read.commands == (Move(choice.id),) or (
                        not read.commands and choice.id in read.suggested
                    )
