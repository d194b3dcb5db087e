"""Replies as Mailgun, SendGrid and Postmark post them."""

import pytest

from backline_matches.replies.service import inbox
from tests.harness.client import bearer
from tests.harness.incoming_mail import part
from tests.harness.provider_posts import (
    EVERY,
    FORMS,
    mailgun,
    multipart,
    postmark,
    sendgrid,
    urlencoded,
)
from tests.harness.replying import INBOUND_KEY, SETTINGS, last, reply_to, stored_answer

pytestmark = pytest.mark.settings(**SETTINGS)


def post(world, route, body, password=INBOUND_KEY):
    return world.http.post(f"/v1/inbound/{route}", auth=("anyone", password), **body)


def reply(world, shape, typed="skill", by="ada@example.org"):
    """Only its envelope has the reply address."""
    question = last(world)
    return shape(reply_to(question, typed, To="Backline"), str(question.message["Reply-To"]), by)


@pytest.mark.parametrize(("route", "shape"), EVERY)
def test_a_large_reply_makes_its_move_once_the_key_is_right_and_we_have_room(
    world, sealed, monkeypatch, route, shape
):
    body = reply(world, shape, part("skill\n\n" + ("=" * 70 + "\n") * 10_000))
    unasked = world.http.post(f"/v1/inbound/{route}", **body)
    assert (unasked.status_code, unasked.headers["WWW-Authenticate"][:5]) == (401, "Basic")
    assert post(world, route, body, "wrong").status_code == (503 if route == "sendgrid" else 401)
    assert inbox.unread_since(world.host) is None
    with monkeypatch.context() as busy:
        busy.setattr(inbox, "MAX_WAITING_FOR_LARGE", 0)
        assert post(world, route, body).status_code == 503

    response = post(world, route, body)
    world.work()

    assert (response.status_code, response.json) == (200, {"stored": True})
    assert stored_answer(world, sealed) == "skill"


@pytest.mark.parametrize(("route", "shape"), FORMS)
def test_a_form_keeps_the_mails_bytes_and_its_null_sender(world, monkeypatch, route, shape):
    received = []
    monkeypatch.setattr(inbox, "receive", lambda _, raw, **to: received.append((raw, to)))
    raw = "Subject: a+b & c\r\n\r\nReykjavík\n".encode("latin-1") + b"\xe9=a" * 30_000

    post(world, route, shape(raw, "play+x@example.org", ""))

    assert received == [
        (raw, {"past_limit": None, "recipient": "play+x@example.org", "sender": ""})
    ]


def test_postmarks_mail_keeps_every_character(world, monkeypatch):
    received = []
    monkeypatch.setattr(inbox, "receive", lambda _, raw, **to: received.append(raw))
    raw = ("Subject: a\r\n\r\n" + '🎸 "é" C:\\new\\\n\r\n' * 10_000 + "\\").encode()
    post(world, "postmark", postmark(raw, "", ""))
    assert received == [raw]


def test_postmarks_null_sender_marks_a_mail_that_no_person_wrote(world, sealed):
    question = last(world)
    post(world, "postmark", reply(world, postmark, by=""))
    world.work()
    assert stored_answer(world, sealed) is None

    headers = [{"Name": "Received", "Value": ""}, {"Name": "Return-Path", "Value": "<>"}]
    raw = reply_to(question, "skill").decode()
    post(world, "postmark", {"json": {"RawEmail": raw, "Headers": headers}})
    world.work()
    assert stored_answer(world, sealed) == "skill"


@pytest.mark.parametrize(
    ("route", "option", "status"),
    [
        ("mailgun-mime", "ends in mailgun-mime", 422),
        ("sendgrid", "raw, full MIME", 503),
        ("postmark", "raw email", 422),
    ],
)
def test_a_post_in_the_wrong_shape_is_refused_with_the_option_to_turn_on(
    world, caplog, route, option, status
):
    parsed = {"text": "skill", "body-plain": "skill", "TextBody": "skill"}
    cut_short = multipart({"email": "bid 1000", "body-mime": "bid 1000"})
    cut_short["data"] = cut_short["data"][:-15]
    odd = [{"json": [1]}, {"json": {"RawEmail": 7}}, {"data": b"\xff"}, cut_short]
    for body in (urlencoded(parsed), multipart(parsed), {"json": parsed}, *odd):
        response = post(world, route, body)
        assert (response.status_code, option in response.json["detail"]) == (status, True)
    assert option in caplog.text


def test_a_mail_past_the_limit_is_refused(world):
    assert post(world, "sendgrid", sendgrid(b"x" * 75_000_001, "", "")).status_code == 413


def test_the_raw_route_refuses_a_providers_form(world, sealed):
    form, headers = reply(world, mailgun(urlencoded)), bearer(INBOUND_KEY)
    refused = world.http.post("/v1/inbound", headers=headers, **form)
    assert (refused.status_code, "mailgun-mime" in refused.json["detail"]) == (415, True)
