"""Unclear replies, and answering the receipt's "Did you mean"."""

import pytest

from backline_matches.replies import rules as replies_rules
from tests.harness.incoming_mail import multipart, part
from tests.harness.replying import (
    PLAYERS,
    SETTINGS,
    answer,
    choices_in,
    held,
    last,
    stored_answer,
    threaded,
)
from tests.harness.world import ADA, BEN, BOT, CLEO

pytestmark = pytest.mark.settings(**SETTINGS)


def until(world, match, kind):
    while (prompt := held(world, match).prompt(0)).kind != kind or len(prompt.choices) < 2:
        answer(world, last(world), prompt.choices[-1].id)
    return prompt


def test_a_likely_move_is_asked_about_with_its_link_and_yes_plays_it(world, sealed):
    receipt = answer(world, last(world), "skil, I guess")
    assert stored_answer(world, sealed) is None
    assert receipt.text.startswith("Did you mean Skill? Reply yes")
    assert "skill" not in receipt.subject.lower()
    assert f'href="{receipt.urls[0]}"' in receipt.html
    assert world.open(receipt.urls[0]).tree.css_first("input[checked]").attrs["value"] == "skill"
    assert "Did you mean" not in answer(world, receipt, "status").text
    assert ": Skill" in answer(world, receipt, "Yes!", **threaded(receipt)).text
    assert stored_answer(world, sealed) == "skill"


def test_yes_counts_only_for_that_turn(world, sealed):
    receipt = answer(world, last(world), "skill?")
    for player in (ADA, BEN, CLEO):
        world.post(last(world, player).link, choice="creativity")
    world.work()
    moves = held(world, sealed).seats[0].play.sequence
    assert "which has closed" in answer(world, receipt, "yes", **threaded(receipt)).text
    answer(world, last(world), "yes")
    assert held(world, sealed).seats[0].play.sequence == moves
    assert replies_rules.current(held(world, sealed), 0) is None


def test_yes_to_an_earlier_suggestion_does_not_play_a_later_one(world, sealed):
    first = answer(world, last(world), "skill?")
    answer(world, first, "creativity?")
    for headers in ({}, threaded(first)):
        again = answer(world, first, "yes", **headers)
        assert stored_answer(world, sealed) is None
    relayed = {"In_Reply_To": "<new@relay.example>", "References": again.message["References"]}
    answer(world, again, "yes", **relayed)
    assert stored_answer(world, sealed) == "creativity"


def test_a_card_without_its_rockstar_asks_only_for_the_rockstar(world):
    match = world.create([ADA, BOT, BOT])
    prompt = until(world, match, "select-card")
    wanted = [choice for choice in prompt.choices if choice.details.spot == "a1"][-1]
    receipt = answer(world, last(world), "I'll take A1")
    asking = receipt.text.partition("\n\n")[0]
    assert asking.count(wanted.details.card.name) == 1
    assert wanted.details.rockstar in asking
    assert wanted.label in answer(world, receipt, wanted.details.rockstar).text


def test_a_second_thought_does_nothing_and_both_moves_are_offered(world, sealed):
    receipt = answer(world, last(world), "skill\nsay hi\n\nActually no, popularity.")
    assert stored_answer(world, sealed) is None
    assert [url.rpartition("=")[2] for url in receipt.urls[:2]] == ["skill", "popularity"]
    assert "may be a second thought, so nothing was done" in receipt.text


def test_a_receipt_names_what_was_not_read(world, sealed):
    receipt = answer(world, last(world), "skill\n\nsee you on Friday\n\nAda\nsay hello")
    assert stored_answer(world, sealed) == "skill"
    assert "Friday”" not in receipt.text
    assert "“say hello” was not read" in receipt.text


def test_an_invitation_takes_own_words_and_asks_about_the_rest(world):
    match = world.create(PLAYERS, invite=True)
    answer(world, last(world, ADA), "Yes please, count me in!")
    receipt = answer(world, last(world, BEN), "I don't have the time")
    assert "Did you mean Decline?" in receipt.text
    answer(world, receipt, "yes", **threaded(receipt))
    assert [seat.standing for seat in held(world, match).seats[:2]] == ["playing", "declined"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (part("MIAG", "application/pkcs7-mime"), "S/MIME"),
        (multipart("mixed", part("\n"), part("x", "application/ms-tnef")), "winmail.dat"),
        (part("-----BEGIN PGP MESSAGE-----\n\nhQEM"), "PGP"),
    ],
    ids=["smime", "tnef", "pgp"],
)
def test_a_mail_that_hides_its_text_gets_the_cause_and_the_link(world, sealed, body, cause):
    receipt = answer(world, last(world), body)
    assert cause in receipt.text
    assert receipt.link
    assert choices_in(receipt)


def test_no_to_a_suggestion_is_not_read_as_an_answer_to_a_question_ahead(world, sealed):
    answer(world, last(world), "skill")
    receipt = answer(world, last(world), "popularity?")
    assert "Then no move was made" in answer(world, receipt, "no", **threaded(receipt)).text
    assert stored_answer(world, sealed) == "skill"
