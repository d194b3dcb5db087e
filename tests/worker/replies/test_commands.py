import re

import pytest

from backline_matches.core.rules import status
from backline_matches.core.service import change_match
from backline_matches.model.times import DAY
from backline_matches.people.service.mail_settings import settings_url
from backline_matches.store import keys
from backline_matches.store.keys import TOTALS
from tests.harness.replying import (
    PLAYERS,
    SETTINGS,
    answer,
    asked,
    choices_in,
    deliver,
    held,
    last,
    let_pass,
    reply_to,
    stored_answer,
)
from tests.harness.scenes import TURN, ordered
from tests.harness.world import ADA, BEN, BOT, CLEO

pytestmark = pytest.mark.settings(**SETTINGS)


def test_an_invitation_is_accepted_or_declined_by_reply(world):
    match = world.create(PLAYERS, invite=True)
    assert "You are in the match" in answer(world, last(world, ADA), "Accept").text
    assert "mail you no more" in answer(world, last(world, BEN), "decline").text
    undecided = answer(world, last(world, CLEO), "who is this?")
    assert "Reply with “accept” or “decline”" in undecided.text
    assert "Ada" not in undecided.text
    assert [seat.standing for seat in held(world, match).seats] == [
        "playing",
        "declined",
        "invited",
    ]


def test_further_lines_give_orders_and_talk_to_the_table(world, sealed):
    typed = "[creativity]\nNext card: popularity\nsay <b>Good</b> luck\nAda"
    receipt = answer(world, last(world), typed)
    assert stored_answer(world, sealed) == "creativity"
    assert ordered(held(world, sealed), 0) == {"card-1": "popularity"}
    assert "Noted for “Next card”: Popularity." in receipt.text
    assert "not understood" not in receipt.text

    heard = answer(world, last(world, BEN), "status")
    assert "Ada says: “<b>Good</b> luck”" in heard.text
    assert "&lt;b&gt;Good" in heard.html
    answer(world, receipt, "Next card: later")
    assert ordered(held(world, sealed), 0) == {}


@pytest.mark.parametrize("game", ["rockband-manager", "rock-star-legend"])
def test_help_lists_the_questions_with_an_example_that_works(world, game):
    match = world.create(PLAYERS, game)
    waiting = next(p for n, p in enumerate(PLAYERS) if n not in match.read()["waiting_for"])
    guide = answer(world, last(world, waiting), "help")
    assert "It is not your move" in answer(world, guide, "hello?").text
    advice = answer(world, guide, "plan cards random").text
    assert "in your own words, or as “LABEL: CHOICE”. Reply “help”" in advice
    example = re.search(r"For example: “([^”]+)”", guide.text)[1]
    assert "Noted for" in answer(world, guide, example).text


def test_status_shows_the_table_but_not_a_sealed_answer_and_rules_sends_the_rules(world, sealed):
    answer(world, last(world), "creativity")
    table = answer(world, last(world), "status")
    assert "Waiting for Ben and Cleo" in table.text
    assert "== " in table.text
    assert "Your move for" not in table.text
    assert held(world, sealed).game.rules_text in answer(world, table, "rules").text


def test_resigning_is_confirmed_by_a_reply_to_a_fresh_mail(world, sealed):
    question = last(world)
    answer(world, question, "resign")
    confirmation = answer(world, question, "resign")
    assert "takes only the word" in answer(world, confirmation, "skill").text
    assert held(world, sealed).seats[0].standing == "playing"
    assert stored_answer(world, sealed) is None
    farewell = answer(world, confirmation, "Resign")
    assert held(world, sealed).seats[0].standing == "resigned"
    assert "/play/" not in farewell.text
    assert "/play/" not in answer(world, question, "status").text


def test_a_confirmation_expires(world):
    match = world.create(PLAYERS, turn_seconds=10 * DAY)
    confirmation = answer(world, last(world), "resign")
    let_pass(world, 2 * DAY)
    assert "expired" in answer(world, confirmation, "resign").text
    assert held(world, match).seats[0].standing == "playing"


def test_a_seat_is_taken_back_from_the_bot_by_reply(world):
    match = world.create([ADA, BOT, BOT])
    world.wait(TURN + 1)
    world.wait(TURN + 1)
    assert "reply with “accept”" in last(world).text
    assert answer(world, last(world), "accept").turn
    assert match.read()["status"] == "active"


def test_a_rematch_is_had_by_reply_once_the_match_is_over(world):
    match = world.create(PLAYERS)
    assert "once this match is over" in answer(world, asked(world), "rematch").text
    change_match(world.host, match.id, lambda held: status.abandon(held, "ended-by-organiser"))
    world.work()
    assert "reply with “rematch”" in last(world).text
    caused = deliver(world, reply_to(last(world), "rematch"))
    (receipt,) = [mail for mail in caused if mail.message["X-Backline-Match"] == match.id]
    assert held(world, match).record.rematch in receipt.text
    assert last(world, BEN).subject.startswith("An invitation")


def test_text_that_is_no_command_gets_help_ten_times_a_day_and_a_move_still_counts(make_world):
    world = make_world(**SETTINGS, BACKLINE_RATE_LIMITS="on")
    world.create([ADA, BOT, BOT])
    question = last(world)
    answers = [mail for _ in range(12) for mail in deliver(world, reply_to(question, "Thanks!"))]
    assert len(answers) == 10
    assert "“Thanks!” was not understood" in answers[0].text
    assert ["our last answer" in mail.text for mail in answers] == [False] * 9 + [True]
    assert world.open(answers[-1].link).tree.css("input[name=choice]")
    assert "Your move for turn" in answer(world, question, choices_in(question)[0]).text


def test_a_second_delivery_of_a_resignation_asks_for_no_second_confirmation(world, sealed):
    raw = reply_to(last(world), "resign")
    assert [len(deliver(world, raw)) for _ in range(2)] == [1, 0]


def test_a_reply_after_the_end_is_not_remembered_for_ever(world):
    match = world.create(PLAYERS)
    match.organise("end")
    world.work()
    answer(world, last(world), "status")
    assert world.host.redis.zscore(keys.EXPIRING, keys.nonces(match.id)) > world.now


def test_only_a_reply_that_moves_is_counted_as_a_move(world, sealed):
    before = int(world.host.redis.hget(TOTALS, "moves"))
    for typed in ("status", "skill"):
        answer(world, last(world), typed)
    assert int(world.host.redis.hget(TOTALS, "moves")) == before + 1


def test_a_vacation_is_taken_and_ended_and_the_band_named_by_reply(world, sealed):
    question = last(world)
    other = world.create(PLAYERS)
    assert "up to 60 days" in answer(world, question, "vacation 61").text
    assert "In 2 of them the wait ends sooner" in answer(world, question, "vacation 15").text
    assert "write “vacation 5 days”" in answer(world, question, "vacation").text
    answer(world, question, "vacation 5 days\n\nband The Out of Office")
    seat = held(world, sealed).seats[0]
    assert (seat.attendance.away_until, seat.band) == (world.now + 5 * DAY, "The Out of Office")
    assert held(world, other).seats[0].attendance.away_until == world.now + 5 * DAY
    assert "vacation has ended" in answer(world, question, "vacation end").text
    assert held(world, other).seats[0].attendance.away_until <= world.now
    assert held(world, sealed).seats[0].attendance.away_until <= world.now


def test_talk_after_the_end_is_mailed_and_leaves_the_seal_alone(world):
    match = world.create(PLAYERS[:2], "rock-star-legend", options={"rounds": 1})
    while waiting := match.read()["waiting_for"]:
        page = world.open(last(world, PLAYERS[waiting[0]]).link)
        page.submit(choice=page.choices[0])
        world.work()
    seal = match.get("/export").json["seal"]
    assert "others will see your line" in answer(world, last(world), "say Good game!").text
    assert "Ada says: “Good game!”" in last(world, BEN).text
    assert match.get("/export").json["seal"] == seal


def test_plain_receipts_can_be_turned_off_and_no_other(world, sealed):
    question = last(world)
    world.post(settings_url(world.host, ADA["email"]), summaries="on", no_receipts="on")
    assert deliver(world, reply_to(question, "skill")) == []
    assert stored_answer(world, sealed) == "skill"
    assert "changed nothing" in answer(world, question, "popularity\n\nvacation").text
    assert "Or choose on the page" in answer(world, question, "skill?").text


def test_a_second_thought_stops_a_resignation(world, sealed):
    answer(world, answer(world, last(world), "resign"), "resign\n\nNo, wait.")
    assert held(world, sealed).seats[0].standing == "playing"
