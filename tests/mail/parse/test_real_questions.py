from itertools import islice

import pytest

from backline_games import rock_star_legend, rockband_manager
from backline_games.orders import Given
from backline_games.testing.matches import occasions, play
from backline_mail.parse.commands import parse_commands
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import AnswerAhead, Move

NAMES = ["Ada", "Bo", "Cy"]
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


@games
def test_every_question_ahead_takes_each_id_and_a_plain_no_and_later(game):
    for turn in islice(play(game, 3, 1), 0, 120, 15):
        for occasion in occasions(game, turn.state, 0, Given()):
            question = occasion.ask(game.view(turn.state, 0), NAMES)
            label, choices = question.labels[0], question.prompt.choices
            no = next(each.id for each in choices if "no" in (each.id, *each.aliases))
            context = Context(None, find_ahead=lambda *_, found=question: found)
            typed = {each.id: each.id for each in choices} | {"No": no, "later": "later"}
            for word, choice in typed.items():
                read = parse_commands([f"{label}: {word}"], context).commands
                assert read == (AnswerAhead(question.id, choice, label),)
