"""`POST /v1/inbound` and the listener."""

import smtplib
import socket
import threading
from contextlib import ExitStack

import pytest

from backline_matches.replies.service import inbox
from backline_matches.store import keys
from backline_schemas.errors import SettingsError
from backline_worker.replies import listener
from backline_worker.replies.intake import intake
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.incoming_mail import mail, multipart, part
from tests.harness.replying import (
    INBOUND_KEY,
    OUTSIZE,
    SETTINGS,
    deliver,
    last,
    nested,
    photo,
    post,
    reply_to,
    stored_answer,
)
from tests.harness.smtp import free_port
from tests.harness.world import BEN

pytestmark = pytest.mark.settings(**SETTINGS)


@pytest.mark.parametrize("headers", [{}, bearer(OPERATOR_KEY), bearer(INBOUND_KEY[:-1])])
def test_posting_takes_the_inbound_key(world, headers):
    response = world.http.post("/v1/inbound", data=mail("pass"), headers=headers)
    assert (response.status_code, response.json["code"]) == (401, "bad-credentials")


def test_with_no_inbound_key_set_nothing_opens_the_route(make_world):
    assert post(make_world(), mail("pass")).status_code == 401


def test_the_envelope_recipient_is_preferred_to_the_headers(world, sealed):
    raw = reply_to(last(world), "skill", To=last(world, BEN).message["Reply-To"])
    deliver(world, raw, recipient=last(world).message["Reply-To"])
    assert [stored_answer(world, sealed, seat) for seat in (0, 1)] == ["skill", None]


def test_a_recipient_whose_plus_was_not_escaped_still_counts(world, sealed):
    recipient = last(world).message["Reply-To"].replace("+", " ")
    deliver(world, reply_to(last(world), "skill", To="play@example.org"), recipient=recipient)
    assert stored_answer(world, sealed) == "skill"


def test_mail_with_no_genuine_token_is_not_stored_or_answered(world, sealed):
    genuine = last(world).message["Reply-To"]
    forged = {"To": genuine.replace("-1-", "-2-")}
    for headers in (forged, {"To": "play@example.org", "From": "eve@example.net"}):
        assert post(world, reply_to(last(world), "skill", **headers)).json == {"stored": False}
    assert deliver(world, b"") == []
    assert stored_answer(world, sealed) is None


def test_a_token_in_the_body_alone_moves_nothing(world, sealed):
    typed = f"skill\n\n{last(world).message['Reply-To']}"
    deliver(world, reply_to(last(world), typed, To="play@example.org"))
    assert stored_answer(world, sealed) is None


def test_mail_past_a_limit_is_refused_and_its_player_is_told_the_limit(world, sealed):
    for limit, body in OUTSIZE.items():
        response = post(world, reply_to(last(world), body()))
        assert response.status_code == 413
        assert limit in response.json["detail"]
        world.work()
        assert limit in last(world).text
    assert stored_answer(world, sealed) is None
    deliver(world, reply_to(last(world), nested(20)))
    assert stored_answer(world, sealed) == "skill"


def test_a_move_beside_large_photos_is_played_and_they_are_not_stored(world, sealed):
    body = multipart("mixed", photo(8_000_000), part("skill"), photo(27_000_000))
    assert post(world, reply_to(last(world), body)).status_code == 202
    (item,) = world.host.redis.zrange(keys.UNREAD, 0, -1)
    assert world.host.redis.hstrlen(keys.received(item.decode()), "raw") < 1_000
    world.work()
    assert stored_answer(world, sealed) == "skill"


def test_while_much_is_unread_large_mail_must_wait_and_small_mail_need_not(world, sealed):
    for _ in range(inbox.MAX_WAITING_FOR_LARGE + 1):
        assert post(world, reply_to(last(world), "status")).status_code == 202
    assert post(world, reply_to(last(world), "x" * inbox.LARGE_BYTES)).status_code == 503


@pytest.fixture(params=["smtp", "lmtp"])
def client(request, world):
    port = free_port()
    connect = smtplib.LMTP if request.param == "lmtp" else smtplib.SMTP
    with (
        listener.listening(world.host, f"{request.param}://127.0.0.1:{port}"),
        connect("127.0.0.1", port) as client,
    ):
        yield client


def send(client, question, typed, sender="ada@example.org"):
    raw = reply_to(question, typed).replace(b"\n", b"\r\n")
    return client.sendmail(sender, question.message["Reply-To"], raw)


def test_the_listener_takes_one_of_our_addresses_at_a_time_and_never_relays(world, sealed, client):
    ours = last(world).message["Reply-To"]
    client.ehlo()
    client.mail("ada@example.org")
    others = ["ben@example.org", "play+r1-junk@example.org", ours.replace(".org", ".net")]
    assert [client.rcpt(each)[0] for each in (*others, ours, ours)] == [550, 550, 550, 250, 452]
    client.rset()

    send(client, last(world), "creativity", sender="")
    world.work()
    assert stored_answer(world, sealed) is None
    send(client, last(world), "skill\n\n-- \n" + "one long line " * 500)
    world.work()
    assert stored_answer(world, sealed) == "skill"


def test_the_listener_does_not_show_who_plays_here(world, sealed, client):
    answers = set()
    for sender in ("ada@example.org", "zed@example.org"):
        client.ehlo()
        client.mail(sender)
        client.rcpt("play@example.org")
        answers.add(client.data(mail("Hello", From=sender, To="play@example.org").decode()))
    assert answers == {(250, b"2.0.0 OK")}
    assert world.host.redis.zcard(keys.UNREAD) == 1


def test_the_listener_takes_a_move_below_a_photo_and_undoes_doubled_dots(world, sealed, client):
    typed = part("skill\nsay Well.\n\n-- \n.\n..Ada")
    send(client, last(world), multipart("mixed", photo(8_000_000), typed))
    (item,) = world.host.redis.zrange(keys.UNREAD, 0, -1)
    stored = world.host.redis.hget(keys.received(item.decode()), "raw")
    assert stored.replace(b"\r", b"").endswith(typed + b"\n--mixed--\n")
    world.work()
    assert stored_answer(world, sealed) == "skill"


@pytest.mark.parametrize("client", ["smtp"], indirect=True)
def test_the_listener_says_552_past_a_limit_and_451_when_it_cannot_store(world, sealed, client):
    for limit, body in OUTSIZE.items():
        with pytest.raises(smtplib.SMTPResponseException, match=f"552.*{limit}"):
            send(client, last(world), body())
        world.work()
        assert limit in last(world).text
    world.host.redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(smtplib.SMTPDataError, match="451"):
            send(client, last(world), "skill")
    finally:
        world.host.redis.config_set("maxmemory", 0)


@pytest.mark.parametrize("client", ["smtp"], indirect=True)
@pytest.mark.parametrize("piece", [b"x" * 100_000, b"\r\n" * 5_000], ids=["line", "lines"])
def test_the_listener_hangs_up_on_a_mail_that_never_ends(client, piece, monkeypatch):
    monkeypatch.setattr(listener, "MAX_LINES", 10_000)
    monkeypatch.setattr(listener, "_CUT_OFF_BYTES", 10_000_000)
    client.ehlo()
    client.mail("ada@example.org")
    client.rcpt("play@example.org")
    assert client.docmd("DATA")[0] == 354

    def go_on():
        for _ in range(50_000_000 // len(piece)):
            client.send(piece)

    with pytest.raises(smtplib.SMTPServerDisconnected):
        go_on()


def test_the_listener_limits_its_connections(world, monkeypatch):
    monkeypatch.setattr(listener, "MAX_SESSIONS", 2)
    port = free_port()
    with listener.listening(world.host, f"smtp://127.0.0.1:{port}"), ExitStack() as held:
        for _ in range(2):
            held.enter_context(smtplib.SMTP("127.0.0.1", port))
        with pytest.raises(smtplib.SMTPConnectError, match="421"):
            smtplib.SMTP("127.0.0.1", port)


def test_a_busy_port_stops_the_worker_from_starting(make_world):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        url = f"smtp://127.0.0.1:{busy.getsockname()[1]}"
        host = make_world(**SETTINGS, BACKLINE_LISTEN_URL=url).host
        with pytest.raises(SettingsError, match="LISTEN_URL"), intake(host, threading.Event()):
            pass
