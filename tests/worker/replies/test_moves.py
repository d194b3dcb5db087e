from contextlib import suppress
from unittest.mock import Mock

import pytest
from redis import RedisError

from backline_matches.audit.rules.receipts import find_receipts
from backline_matches.core.service import change_match
from backline_matches.replies.service import inbox
from backline_matches.seats.rules import attendance, seating
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.store.lanes import INBOUND, TURNS
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError
from backline_worker.consumer import Consumer
from backline_worker.replies import seat_replies
from backline_worker.replies.job import InboundHandler
from tests.harness.incoming_mail import FORMS, multipart, part
from tests.harness.replying import (
    PLAYERS,
    SETTINGS,
    answer,
    asked,
    choices_in,
    dated,
    deliver,
    held,
    last,
    let_pass,
    post,
    reply_to,
    stored_answer,
)
from tests.harness.scenes import TURN, duel, ordered
from tests.harness.world import ADA, BEN, CLEO

pytestmark = pytest.mark.settings(**SETTINGS)


def test_a_move_gets_one_short_receipt_in_its_thread(world, sealed):
    question = last(world)
    (receipt,) = deliver(world, reply_to(question, "Skill.", Message_ID="<mine@example.org>"))
    assert stored_answer(world, sealed) == "skill"
    assert f"Your move for turn {question.turn}: Skill" in receipt.text
    assert "skill" not in receipt.subject.lower()
    assert receipt.turn is None
    assert receipt.message["In-Reply-To"] == "<mine@example.org>"
    assert question.message["References"].split()[0] == receipt.message["References"].split()[0]
    assert receipt.message["Auto-Submitted"] == "auto-replied"
    assert "== " not in receipt.text.replace("== Answering ahead", "")
    (proof,) = find_receipts(receipt.message["X-Backline-Receipt"])
    assert proof.is_genuine
    assert proof.signature not in receipt.text + receipt.html


def test_a_receipt_carries_the_next_question(world):
    world.create([ADA, *({"name": name, "bot": "random"} for name in "XY")])
    question = last(world)
    receipt = answer(world, question, choices_in(question)[0])
    assert receipt.turn > question.turn
    assert "Your move for turn" in receipt.text
    assert receipt.message["Reply-To"] != question.message["Reply-To"]


def test_a_bid_is_read_as_people_type_it_and_a_wrong_sum_is_asked_again(world):
    match = duel(world, PLAYERS)
    bid = choices_in(last(world))[-1]
    again = answer(world, last(world), "bid 123")
    assert "“bid 123” is not one of your choices" in again.text
    assert again.subject.startswith("No move was made")
    assert again.turn == match.read()["turn"]
    answer(world, again, f"Bid ${int(bid.removeprefix('bid-')):,}")
    assert stored_answer(world, match) == bid


def test_in_every_form_the_typed_move_is_played_and_never_the_planted_one(world, sealed):
    question = last(world)
    for number, form in enumerate(FORMS.values()):
        typed = ("skill", "creativity")[number % 2]
        assert post(world, reply_to(question, form(typed, "popularity"))).json["stored"]
        assert post(world, reply_to(question, form("", "popularity"))).json["stored"]
        world.work([INBOUND])
        assert stored_answer(world, sealed) == typed
        change_match(world.host, sealed.id, lambda m: setattr(m.record.questions[0], "changes", 0))


def test_two_moves_play_neither_and_the_answer_names_both(world, sealed):
    receipt = answer(world, last(world), "skill\ncreativity")
    assert stored_answer(world, sealed) is None
    assert "your reply has two meanings" in receipt.text
    assert [url.rpartition("=")[2] for url in receipt.urls[:2]] == ["skill", "creativity"]


@pytest.mark.parametrize(
    "headers",
    [{"Auto_Submitted": "auto-replied"}, {"Subject": "Out of office"}, {"Return_Path": "<>"}],
)
def test_an_automatic_reply_is_neither_obeyed_nor_answered(world, sealed, headers):
    assert deliver(world, reply_to(last(world), "skill", **headers)) == []
    assert stored_answer(world, sealed) is None


def test_a_forward_is_not_a_move(world, sealed):
    receipt = answer(world, last(world), "skill", Subject="Fwd: Your move")
    assert "That was a forward" in receipt.text
    assert stored_answer(world, sealed) is None


@pytest.mark.parametrize("sender", ["eve@example.net", '"ada@example.org" <ben@example.org>'])
def test_a_stranger_moves_nothing_and_gets_nothing_but_the_player_is_told(world, sealed, sender):
    (warning,) = deliver(world, reply_to(last(world), "skill\nsay gotcha", From=sender))
    assert warning.message.envelope_to == [ADA["email"]]
    assert "came from another address" in warning.text
    assert "gotcha" not in warning.text
    assert stored_answer(world, sealed) is None


def test_addresses_survive_capitals_and_a_player_may_drop_their_own_tag(world):
    match = world.create([ADA | {"email": "ada+games@example.org"}, BEN, CLEO], invite=True)
    invitation = last(world, "ada+games@example.org")
    shouted = invitation.message["Reply-To"].upper()
    answer(world, invitation, "accept", From="ADA@Example.org", To=shouted)
    assert held(world, match).seats[0].standing == "playing"


@pytest.mark.parametrize("message_id", ["<first@example.org>", None])
def test_a_second_delivery_changes_nothing_and_gets_no_second_receipt(world, sealed, message_id):
    first = reply_to(last(world), "skill", Message_ID=message_id)
    deliver(world, first)
    answer(world, last(world), "creativity")
    assert deliver(world, b"Received: again\n" + first) == []
    assert stored_answer(world, sealed) == "creativity"


def test_a_reply_delayed_on_its_way_does_not_undo_a_newer_one(world, sealed):
    question, start = last(world), world.now
    let_pass(world, 3600)
    answer(world, question, "creativity", **dated(start + 1800))
    assert "newer answer stands" in answer(world, question, "skill", **dated(start + 60)).text
    assert stored_answer(world, sealed) == "creativity"
    answer(world, question, "popularity", **dated(start + 1900))
    assert stored_answer(world, sealed) == "popularity"


def test_nor_one_made_by_link_unless_its_date_is_plainly_wrong(world, sealed):
    question, start = last(world), world.now
    let_pass(world, 3600)
    world.post(question.link, choice="creativity")
    answer(world, question, "skill", **dated(start + 60))
    assert stored_answer(world, sealed) == "creativity"
    answer(world, question, "skill", Date="Thu, 1 Jan 2004 00:00:00 +0000")
    assert stored_answer(world, sealed) == "skill"


def test_replies_that_waited_for_the_worker_are_read_in_order(world, sealed):
    for typed in ("skill", "popularity", "creativity"):
        post(world, reply_to(last(world), typed))
    let_pass(world, 30)
    world.work()
    assert stored_answer(world, sealed) == "creativity"


def test_a_late_reply_never_answers_a_newer_question(world):
    match = world.create([ADA, *({"name": name, "bot": "random"} for name in "XY")])
    old = last(world)
    new = answer(world, old, choices_in(old)[0])
    receipt = answer(world, old, f"{choices_in(new)[0]}\nPay for a star: pass")
    assert f"turn {old.turn}, which has closed" in receipt.text
    assert receipt.turn == new.turn == match.read()["turn"]
    assert ordered(held(world, match), 0) == {}


def test_a_reply_to_a_seat_that_has_changed_hands_is_dropped(world, sealed):
    question = last(world)

    def hand_over(match):
        attendance.resign(match, 0)
        seating.substitute(match, 0, SeatRequest(**ADA), vouched=True)

    change_match(world.host, sealed.id, hand_over)
    world.work()
    assert deliver(world, reply_to(question, "skill")) == []
    assert stored_answer(world, sealed) is None


def test_a_deadline_waits_for_a_reply_that_came_in_time(world, sealed):
    let_pass(world, TURN - 1)
    post(world, reply_to(last(world), "popularity"))
    let_pass(world, 2)
    world.work([TURNS])
    assert sealed.read()["waiting_for"] == [0, 1, 2]
    world.work([INBOUND])
    world.wait(11)
    assert [seat.attendance.misses for seat in held(world, sealed).seats] == [0, 1, 1]


def test_a_mail_that_cannot_be_read_blocks_neither_other_mail_nor_deadlines(
    world, sealed, monkeypatch
):
    real = seat_replies.answer

    def choke(host, to, mail, at):
        return real(host, to, mail, at) if mail.sender != ADA["email"] else 1 / 0

    monkeypatch.setattr(seat_replies, "answer", choke)
    let_pass(world, TURN - 1)
    for player in (ADA, BEN):
        post(world, reply_to(last(world, player), "skill"))
    for _ in range(6):
        world.wait(5)
    assert [seat.attendance.misses for seat in held(world, sealed).seats] == [1, 0, 1]
    for _ in range(inbox.MAX_ATTEMPTS):
        world.wait(600)
    assert world.host.redis.keys("backline:received:*") == []
    assert inbox.unread_since(world.host) is None


@pytest.mark.parametrize("error", [RedisError(), Refusal("unavailable", ""), NewerFormatError()])
def test_our_own_trouble_costs_a_reply_neither_its_attempts_nor_its_turn(
    world, sealed, monkeypatch, error
):
    let_pass(world, TURN - 1)
    post(world, reply_to(last(world), "skill"))
    worker = Consumer(world.host)
    with monkeypatch.context() as patched:
        patched.setattr(seat_replies, "answer", Mock(side_effect=error))
        for _ in range(inbox.MAX_ATTEMPTS + 1):
            with suppress(RedisError):
                worker.drain(InboundHandler)
            let_pass(world, 600)
            world.work([TURNS])
        assert seat_replies.answer.call_count > inbox.MAX_ATTEMPTS
    worker.drain(InboundHandler)

    assert stored_answer(world, sealed) == "skill"


def test_a_photo_is_ignored_and_the_move_counts(world, sealed):
    photo = part("x" * 6_000_000, "image/jpeg", encoding="base64")
    answer(world, asked(world), multipart("mixed", photo, part("skill")))
    assert [bool(q.answer) for q in held(world, sealed).record.questions.values()].count(True) == 1
    assert world.host.redis.keys("backline:received:*") == []


def test_an_unknown_charset_or_broken_mime_stops_nothing(world, sealed):
    broken = b'Content-Type: multipart/mixed; boundary="x"\n\n--x\n\xff\xfe\x00'
    assert "Nothing typed was found" in answer(world, last(world), broken).text
    answer(world, last(world), b"Content-Type: text/plain; charset=x-martian\n\nskill\n")
    assert stored_answer(world, sealed) == "skill"
