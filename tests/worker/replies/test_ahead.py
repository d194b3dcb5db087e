"""Answering questions asked ahead by reply."""

import re

import pytest

from backline_matches.orders.rules import ahead
from tests.harness.replying import PLAYERS, SETTINGS, answer, asked, held, last, threaded
from tests.harness.scenes import ordered, skip_to
from tests.harness.world import ADA, BOT

pytestmark = pytest.mark.settings(**SETTINGS)


@pytest.mark.parametrize("game", ["rockband-manager", "rock-star-legend"])
def test_the_examples_in_a_mail_work_as_typed_under_the_move(world, game):
    match = world.create(PLAYERS, game)
    noted = 0
    for _ in range(8):
        question, now = asked(world), held(world, match)
        seat = [each["email"] for each in PLAYERS].index(question.message["To"])
        if seat not in now.waiting_for:
            break
        move = now.prompt(seat).choices[-1]
        labels = "|".join(re.escape(each.labels[0]) for each in ahead.questions(now, seat)) or "$^"
        examples = dict.fromkeys(re.findall(rf"“((?:{labels}): [^”]+)”", question.text))
        receipt = answer(world, question, "\n".join([move.id, "", *examples]))
        assert f"Your move for turn {question.turn}: {move.label.rstrip('.')}" in receipt.text
        assert receipt.text.count("Noted for") == len(examples)
        noted += len(examples)
    assert noted > 2


def examples_in(mail):
    return re.findall(r"For example: “([^”]+)”", mail.text)


def test_every_example_works_in_a_career_round_with_or_without_a_move(world):
    match = world.create(PLAYERS)
    skip_to(world, match, lambda prompt: prompt.kind == "select-card")
    first, second, third = held(world, match).view(None).turn_order

    def stores_all(seat, *move):
        mail = answer(world, last(world, PLAYERS[seat]), "status")
        receipt = answer(world, mail, "\n".join([*move, *examples_in(mail)]))
        return receipt.text.count("Noted for") == len(examples_in(mail)) > 1

    # The last to pick can be in no duel with this pick, but the mail couldn't know that.
    assert stores_all(third)
    assert stores_all(second)
    assert stores_all(first, held(world, match).prompt(first).choices[0].id)


def test_no_example_undoes_the_standing_answer_above_it(world):
    match = world.create(PLAYERS, "rock-star-legend")
    seat = next(n for n in range(3) if n not in match.read()["waiting_for"])
    mail = last(world, PLAYERS[seat])

    answer(world, mail, "\n".join(examples_in(mail)))

    assert ordered(held(world, match), seat).keys() == {"start-1", "random-cards", "random-throws"}


def test_an_answer_ahead_is_never_taken_for_the_move(world):
    match = world.create([ADA, BOT, BOT])
    while held(world, match).prompt(0).kind != "auction-bid":
        answer(world, last(world), held(world, match).prompt(0).choices[0].id)
    now = held(world, match)
    question = next(each for each in ahead.questions(now, 0) if each.id.startswith("total"))
    line = f"{question.labels[0]}: 9000"

    assert "After the colon, put" in answer(world, last(world), f"{line}1").text
    assert "Did you mean Pass?" in answer(world, last(world), f"pas\n\n{line}").text
    assert ordered(held(world, match), 0) == {}
    receipt = answer(world, last(world), f"{line}\nI pass")
    assert f"Your move for turn {now.record.turn}: Pass" in receipt.text
    assert f"Noted for “{question.labels[0]}”: $9,000" in receipt.text


def test_with_no_move_due_a_bare_choice_answers_the_question_at_the_top_once(world):
    match = world.create(PLAYERS)
    seat = next(n for n in range(3) if n not in match.read()["waiting_for"])
    mail, question = last(world, PLAYERS[seat]), ahead.questions(held(world, match), seat)[0]
    choice = question.prompt.choices[0]
    receipt = answer(world, mail, f"{choice.id} please", **threaded(mail))
    assert f"Noted for “{question.labels[0]}”: {choice.label}" in receipt.text
    assert "Noted for" not in answer(world, mail, "yes", **threaded(mail)).text
    assert "Noted for" not in answer(world, mail, "yes").text


def test_bare_choices_answer_one_question_after_another_if_a_relay_replaces_message_ids(world):
    match = world.create(PLAYERS)
    seat = next(n for n in range(3) if n not in match.read()["waiting_for"])
    mail = last(world, PLAYERS[seat])
    for _ in range(2):
        question = ahead.next_question(held(world, match), seat)
        references = f"{mail.message['References']} <new@relay.example>"
        relayed = {"In_Reply_To": "<new@relay.example>", "References": references}
        mail = answer(world, mail, question.prompt.choices[0].id, **relayed)
        assert f"Noted for “{question.labels[0]}”" in mail.text


def test_a_duel_bid_that_is_withdrawn_by_reply_is_not_paid_even_once_the_duel_is_open(world):
    match = world.create(PLAYERS, options={"pace": "express"})
    skip_to(world, match, lambda prompt: prompt.kind == "select-card")
    for seat, player in enumerate(PLAYERS):
        now = held(world, match)
        pick = next(each.id for each in now.prompt(seat).choices if each.id.endswith("-a1"))
        bid = f"\nDuel bid: {now.view(seat).own.envelopes[-1].worth}" if seat == 0 else ""
        answer(world, last(world, player), pick + bid)
    assert match.read()["waiting_for"] == [1, 2]

    receipt = answer(world, last(world), "Debut 1 duel bid: later")

    assert match.read()["waiting_for"] == [0, 1, 2]
    assert "That replaces your earlier order." in receipt.text


def test_one_line_stops_random_concert_cards(world):
    match = world.create(PLAYERS, "rock-star-legend")
    seat = next(n for n in range(3) if n not in match.read()["waiting_for"])

    for word, orders in (("yes", {"random-cards": "random"}), ("no", {})):
        answer(world, last(world, PLAYERS[seat]), f"Random concerts: {word}")
        assert ordered(held(world, match), seat) == orders
