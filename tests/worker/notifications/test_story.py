"""What a turn mail says, and what it leaves out once it has been said."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from backline_matches.core.service import change_match
from backline_matches.orders.rules import ahead, book
from tests.harness.replying import PLAYERS, SETTINGS, answer, choices_in, held, last, stored_answer
from tests.harness.scenes import TURN, concert, skip_to
from tests.harness.showcase import MANAGER, played
from tests.harness.visitors import asked, play_on

pytestmark = pytest.mark.settings(**SETTINGS)


def test_the_goal_and_a_questions_help_are_given_once_and_again_on_request(world):
    match = played(world, MANAGER, asked(0, "select-card"))
    first = last(world)
    play_on(world, match.id, asked(0, "select-card", after=match.record.turn))
    second = last(world)
    mails = (first, second, answer(world, second, "help"))

    for words in ("The band with the most Decibels wins.", "Each Rockstar plays once"):
        assert [words in mail.text for mail in mails] == [True, False, True]
    assert second.url("/rules/")


def test_a_card_and_a_rockstar_are_two_lists_from_which_a_reply_or_a_tap_makes_the_move(world):
    match = world.create(PLAYERS, options={"pace": "express"})
    skip_to(world, match, lambda prompt: prompt.kind == "select-card")
    mail, prompt = last(world), held(world, match).prompt(0)
    wanted = prompt.choices[-1]
    card, rockstar = wanted.details.card.name, wanted.details.rockstar

    halves = {half for choice in prompt.choices for half in choice.id.split("-")}
    assert sorted(re.findall(r"(?m)^\* .*\[(.+)\]$", mail.text)) == sorted(halves)
    for typed in (f"{card} with {rockstar}", f"{wanted.details.spot}, {rockstar}"):
        answer(world, mail, choices_in(mail)[0])
        answer(world, mail, typed)
        assert stored_answer(world, match) == wanted.id
    for link in LexborHTMLParser(mail.html).css("a[href*=choice]"):
        meant = prompt.choice(link.attributes["href"].partition("?choice=")[2])
        assert meant.details.card.name in link.text()


def test_a_reply_that_is_not_understood_gets_the_reason_and_the_question_alone(world):
    match = played(world, MANAGER, asked(0, "select-card"))
    question = last(world)

    receipt = answer(world, question, "flibbertigibbet")

    assert "flibbertigibbet" in receipt.text
    assert match.prompt(0).question in receipt.text
    assert choices_in(receipt) == choices_in(question)
    assert ("== " in receipt.text, "<img" in receipt.html) == (False, False)


def test_a_move_made_at_the_deadline_says_so_in_the_mail_and_on_the_page(world):
    concert(world, PLAYERS)
    world.wait(TURN + 1)

    for mail in (last(world, person) for person in PLAYERS):
        (told,) = re.findall(r"(?m)^\* (.*\(at the deadline\).*)", mail.text)
        assert told in world.open(mail.link).text
        assert "You missed a deadline" in mail.text
        assert "played for you" not in mail.text


def test_an_order_is_listed_and_its_link_changes_or_stops_it_while_a_move_is_due(world):
    match = played(world, MANAGER, asked(0, "auction-bid"))
    price = next(each for each in ahead.on_request(match, 0) if "beginner" in each.prompt.question)
    change_match(world.host, match.id, lambda now: book.give(now, 0, price.id, "bid-2000"))
    mail = answer(world, last(world), "status")

    def ordered():
        return [each.choice for each in held(world, match).seats[0].orders.given]

    assert f"* {price.prompt.question} {mail.link}?order={price.id}\n" in mail.text
    page = world.open(mail.url("?order="))
    assert (price.prompt.question in page.text, page.tree.css("[checked]")) == (True, [])
    assert "replaces your earlier answer" in page.submit(answer="bid-1000").text
    assert ordered() == ["bid-1000"]
    assert "That order is stopped" in page.reload().submit(answer="later").text
    assert ordered() == ["later"]
    assert "You have no order for this" in page.reload().text
    assert held(world, match).waiting_for == [0]


def test_standings_compare_like_with_like_and_an_ended_match_has_no_open_auction(world):
    match = world.create(PLAYERS)
    assert "You: 9 envelopes (25 secret Decibels" in last(world).text

    match.organise("end")
    world.work()

    assert last(world).text.count("The organiser ended it") == 1
    assert ("== Auction" in last(world).text, "== Yours" in last(world).text) == (False, False)
