"""A reply made of one entry from each of a mail's two lists."""

import pytest

from backline_mail.parse.commands import parse_commands
from backline_mail.parse.lines import Context
from backline_matches.orders.rules import ahead
from tests.harness.replying import SETTINGS, answer, choices_in, held, last
from tests.harness.showcase import LEGEND, MANAGER, played

pytestmark = pytest.mark.settings(**SETTINGS)


def test_every_pair_of_a_power_up_and_its_city_can_be_typed(world):
    def has_two_lists(match):
        prompt = match.prompt(0) if 0 in match.waiting_for else None
        return prompt and match.game.glance(match.view(0), match.names, prompt).lists

    match, mail = played(world, LEGEND, has_two_lists, ending="conquest"), last(world)
    prompt = match.prompt(0)

    read = [parse_commands([typed], Context(prompt)).commands for typed in choices_in(mail)]
    assert "\nWhere:\n" in mail.text
    assert sorted(move.choice for (move,) in read) == sorted(each.id for each in prompt.choices)


def test_a_question_asked_ahead_takes_one_from_each_list_too(world):
    def asks_for_a_card(match):
        question = ahead.next_question(match, 0)
        return question and question.prompt.kind == "select-card"

    match = played(world, MANAGER, asks_for_a_card)
    question, mail = ahead.next_question(match, 0), last(world)

    answer(world, mail, f"{question.labels[0]}: {choices_in(mail)[0]}")

    (order,) = held(world, match).seats[0].orders.given
    assert sorted(order.choice.split("-")) == sorted(choices_in(mail)[0].split())
