"""Each kind of reply that people write, against the mail that it answers."""

import pytest

from backline_games.game import LATER
from backline_mail.parse.orders import AnswerAhead
from backline_matches.auth.purposes import Link
from backline_matches.orders.rules import ahead
from backline_worker.replies.order_lines import OrderReader
from benchmarks.replies import conversations, situations
from benchmarks.replies.conversations import Case, Verdict
from benchmarks.replies.scoring import SETS
from tests.harness.replying import SETTINGS, answer, held, last, stored_answer, threaded
from tests.harness.scenes import ordered
from tests.harness.world import ADA, BOT

pytestmark = pytest.mark.settings(**SETTINGS)


def reply(world, mail, typed):
    return answer(world, mail, typed, **threaded(mail))


def test_each_kind_is_done_at_once_or_asked_about_or_held(world):
    cases = conversations.load(SETS / "whole" / "kinds.jsonl")
    verdicts = {case.typed: verdict for case, verdict, *_ in conversations.judge_all(world, cases)}
    expected = {case.typed: Verdict.HELD if case.trap else Verdict.DONE for case in cases}
    assert verdicts == expected | dict.fromkeys(["Say 8000", "5000 I guess?"], Verdict.SUGGESTED)


def test_a_wish_in_the_players_own_words_needs_only_a_yes(world):
    cases = [
        Case("duel", "I'm off for two weeks, pause me if you can", {"vacation": 14}),
        Case("duel", "I live in Oslo, could deadlines follow that?", {"time_zone": "Europe/Oslo"}),
        Case("duel", "Ben's messages are a bore, can I hide them?", {"mute": "Ben"}),
        Case(
            "auction",
            "6000 for Thunder and 5000 for Shredwina if I must",
            {"move": "bid-6000", "orders": {"price-shredwina-blaze": "bid-5000"}},
        ),
    ]
    assert {verdict for _, verdict, *_ in conversations.judge_all(world, cases)} == {
        Verdict.SUGGESTED
    }


def test_a_doubtful_order_is_asked_about_alone_and_a_doubtful_move_keeps_its_orders(world):
    at = situations.set_up(world, "duel")
    receipt = reply(world, at.mail, "7000\nIf I lose, Neon Porridge\nMy finger slipped")
    assert (stored_answer(world, at.match, at.seat), ordered(at.match, at.seat)) == (None, {})
    receipt = reply(world, receipt, "yes")
    assert ordered(at.match, at.seat) == {"debut-1-fallbacks": "b2"}
    listing = reply(world, receipt, "What are my orders?").text
    assert "* Debut 1 if I lose" in listing
    assert "Noted for" not in listing

    receipt = reply(world, receipt, "8000\nIf I lose, maybe Cheap Strings?")
    assert stored_answer(world, at.match, at.seat) == "bid-8000"
    assert "Did you mean “Debut 1 if I lose: Cheap Strings”?" in receipt.text
    assert "orders stay as they were" in reply(world, receipt, "no").text

    assert "reply with another to replace it" in reply(world, receipt, "undo").text
    assert "Bid nothing, Bid $6,000" in reply(world, receipt, "I bid 3k").text
    reporting = reply(world, receipt, "I want to report Ben")
    report = reporting.url("/talk")
    assert f'href="{report}"' in reporting.html
    settings = reply(world, receipt, "How do I get fewer mails?").url("/mail/")
    assert (world.open(report).status, world.open(settings).status) == (200, 200)


def test_a_correction_is_not_played_as_the_next_move(world):
    match, mail = world.create([ADA, BOT, BOT]), None
    while not (mail and held(world, match).prompt(0).kind == "auction-bid"):
        mail = reply(world, last(world), held(world, match).prompt(0).choices[0].id)
    turn = held(world, match).record.turn
    assert "may be meant to change your last" in reply(world, mail, "Actually, pass").text
    assert held(world, match).record.turn == turn


@pytest.mark.parametrize("name", ["auction", "card", "start-ahead", "power-up"])
def test_every_question_ahead_takes_each_id_and_a_plain_no_and_later(world, name):
    at = situations.set_up(world, name)
    match = at.match
    reader = OrderReader(match, Link(match.id, at.seat, 1, match.record.turn), "key")
    questions = ahead.answerable(match, at.seat)
    assert questions
    for question in questions:
        label, choices = question.labels[0], question.prompt.choices
        no = next(each.id for each in choices if "no" in (each.id, *each.aliases))
        for word, choice in ({c.id: c.id for c in choices} | {"No": no, "later": LATER}).items():
            read = reader.read(f"{label}: {word}", (), ())
            assert read.orders == (AnswerAhead(question.id, choice, label),)
