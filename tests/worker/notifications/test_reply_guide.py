from backline_games.orders import Given
from backline_matches.orders.rules import ahead
from backline_worker.notifications.reply_guide import ahead_guide
from tests.harness.showcase import MANAGER, played
from tests.harness.visitors import asked


def test_an_example_is_never_an_answer_that_the_move_above_it_rules_out(world):
    match = played(world, MANAGER, asked(0, "select-card"), pace="express")
    examples = dict(line.example.split(": ") for line in ahead_guide(match, 0))
    checked = 0

    for move in match.prompt(0).choices:
        for occasion in match.game.orders.ahead(match.view(0), Given(move.id)):
            question = occasion.ask(match.view(0), match.names)
            names = {name for each in question.prompt.choices for name in (each.id, each.label)}
            assert examples[question.labels[0]] in names
            checked += 1

    assert checked > len(match.prompt(0).choices)
    assert len(examples) == len(ahead.questions(match, 0))
