"""Slow relays: the order of mail, its rate, its connections, and the time that is given back."""

import threading
from contextlib import contextmanager
from functools import partialmethod
from types import SimpleNamespace

import pytest

from backline_mail import pool
from backline_matches.core.service import change_match
from backline_matches.logs import service as logs
from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications import store as notifications_store
from backline_matches.notifications.rules import outbox
from backline_matches.ops.service.health import read_health
from backline_matches.people.service import accounts
from backline_matches.relay import store as relay_store
from backline_matches.settings import read_settings
from backline_matches.store.lanes import MAIL, TURNS
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import SettingsError
from backline_worker import consumer, runner
from backline_worker.notifications.delivery import MailHandler
from backline_worker.rq_worker import LaneWorker
from tests.harness.processes import eventually
from tests.harness.replying import held, last, let_pass
from tests.harness.scenes import concert
from tests.harness.world import ADA, BEN, BOT, CLEO


def queue_notes(world, *names, kind="match-removed"):
    tx = Transaction(world.now)
    for name in names:
        notifications_store.notify_address(
            tx, f"{name}@example.org", kind, game="Go", time=0, zone="UTC"
        )
    world.host.writer.commit(tx)


def recipients(world):
    return [message.envelope_to[0].partition("@")[0] for message in world.smtp.messages]


@contextmanager
def sending(world):
    """A mail worker in a thread, which runs one job after another."""
    worker = consumer.Consumer(world.host)

    def work():
        while not worker.stopping.wait(0.01):
            worker.drain(MailHandler)
        worker.close()

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield worker
    finally:
        worker.stopping.set()
        thread.join()


def test_no_deadline_falls_on_a_question_in_the_backlog_and_the_wait_is_given_back(world):
    match = world.create([ADA, BOT, BOT], turn_seconds=300)
    unsent = SimpleNamespace(**world.post_match([CLEO, BOT, BOT], turn_seconds=300).json)
    world.work([TURNS])
    turn = held(world, unsent).record.turn
    let_pass(world, HOUR)
    world.work([TURNS])
    assert held(world, match).seats[0].attendance.misses == 1
    assert held(world, unsent).record.turn == turn

    world.work()

    assert "13:05 UTC" in last(world, CLEO).text
    assert held(world, unsent).record.clock.deadline == world.now + 300
    world.wait(300)
    assert held(world, unsent).seats[0].attendance.misses == 1


def test_an_invitation_in_the_backlog_does_not_expire(world):
    match = world.create([ADA, BOT, BOT], invite=True)
    world.now = held(world, match).record.clock.expires_at - 1
    change_match(world.host, match.id, lambda held: outbox.notify(held, 0, "invitation"))
    let_pass(world, 30 * DAY)
    world.work([TURNS])
    world.work()
    world.wait(DAY)
    assert match.read()["status"] == "inviting"


@pytest.mark.settings(BACKLINE_SMTP_CONNECTIONS="1")
def test_sign_in_links_go_first_then_questions_by_deadline_then_the_rest(world):
    queue_notes(world, "news")
    for person, turn_seconds in ((ADA, DAY), (BEN, HOUR), (CLEO, 2 * HOUR)):
        world.post_match([person, BOT, BOT], turn_seconds=turn_seconds)
    world.work([TURNS])
    world.now += 1
    queue_notes(world, "sign-in", kind="moved-here")

    world.work()

    assert recipients(world) == ["sign-in", "ben", "cleo", "ada", "news"]


@pytest.mark.settings(BACKLINE_SMTP_RATE="2/second, 5 per day")
def test_the_providers_rates_are_kept(world):
    queue_notes(world, *"abcdefg")
    sent = []
    for seconds in (0, 0.5, 0.5, 1, HOUR, DAY - HOUR):
        world.wait(seconds)
        sent.append(len(world.smtp.messages))
        used_up = "RATE is used up" in " ".join(read_health(world.host).troubles)
        assert used_up is (sent[-1] == 5)
    assert sent == [2, 2, 4, 5, 5, 7]


@pytest.mark.parametrize(
    ("name", "value"),
    [("RATE", "14"), ("RATE", "0/day"), ("RATE", "3/week"), ("RATE", "1/s,"), ("CONNECTIONS", "0")],
)
def test_a_bad_setting_is_named(world, name, value):
    with pytest.raises(SettingsError, match=f"BACKLINE_SMTP_{name} must be"):
        read_settings(world.environment | {f"BACKLINE_SMTP_{name}": value})


@pytest.mark.settings(BACKLINE_SMTP_CONNECTIONS="3")
def test_mail_goes_over_as_many_connections_as_are_allowed(world, monkeypatch):
    monkeypatch.setattr(pool, "_SLOW_SECONDS", 0)
    world.smtp.holds.update(f"{name}@example.org" for name in "abcdef")
    queue_notes(world, *"abcdef")
    with sending(world):
        eventually(lambda: world.smtp.most_at_once == 3)
        world.smtp.holds.clear()
        eventually(lambda: not world.host.lanes.count(MAIL))
    assert (sorted(recipients(world)), world.smtp.sessions) == (list("abcdef"), 3)


def test_a_relay_that_allows_fewer_connections_is_not_taken_to_be_down(world):
    world.smtp.max_sessions, world.smtp.seconds = 2, 0.02
    queue_notes(world, *"abcdefghijkl")
    world.work()
    assert (len(world.smtp.messages), read_health(world.host).outage) == (12, None)
    assert {line.result for line in logs.recent_mail(world.host)} == {"sent"}


def test_a_slow_mail_is_sent_once_though_its_seat_is_owed_more_and_holds_up_no_other(
    world, monkeypatch
):
    monkeypatch.setattr(pool, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(consumer, "_JOB_SECONDS", 0.05)
    world.smtp.holds.add(ADA["email"])
    match_id = world.post_match([ADA, BOT, BOT]).json["id"]
    world.work([TURNS])
    with sending(world) as first:
        eventually(lambda: world.smtp.attempts[ADA["email"]])
        queue_notes(world, "same-worker")
        eventually(lambda: recipients(world))
        for _ in range(30):
            world.now += 1
            first.renew_leases()
        change_match(world.host, match_id, lambda held: outbox.notify(held, 0, "new-address"))
        with sending(world):
            queue_notes(world, "any-worker")
            eventually(lambda: len(recipients(world)) == 2)
            assert world.smtp.attempts[ADA["email"]] == 1
            world.smtp.holds.clear()
            eventually(lambda: not world.host.lanes.count(MAIL))

    ids = [mail.message["Message-ID"] for mail in world.inbox(ADA)]
    assert len(ids) == len(set(ids)) == 2


def test_a_slow_mail_holds_up_no_other_and_goes_once_when_rq_quits_over_redis(world, monkeypatch):
    monkeypatch.setattr(pool, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(consumer, "STOP_GRACE_SECONDS", 600)
    monkeypatch.setattr(consumer, "_JOB_SECONDS", 0.05)
    monkeypatch.setattr(runner, "LANES", [MAIL])
    monkeypatch.setattr(runner, "_RESTART_SECONDS", 0)
    monkeypatch.setattr(LaneWorker, "work", partialmethod(LaneWorker.work, max_jobs=1))
    world.smtp.holds.add("slow@example.org")
    queue_notes(world, "slow")
    stopping = threading.Event()
    (thread := threading.Thread(target=runner.Runner(world.host, stopping).run)).start()
    try:
        eventually(lambda: world.smtp.attempts)
        for name in ("one", "two"):
            queue_notes(world, name)
            eventually(lambda name=name: name in recipients(world))
    finally:
        world.smtp.holds.clear()
        stopping.set()
        thread.join()

    assert recipients(world) == ["one", "two", "slow"]


def test_a_worker_stops_though_the_relay_never_answers_and_the_mail_is_kept(world, monkeypatch):
    monkeypatch.setattr(consumer, "STOP_GRACE_SECONDS", 0)
    world.smtp.holds.add("slow@example.org")
    queue_notes(world, "slow")
    with sending(world):
        eventually(lambda: world.smtp.attempts)

    health = read_health(world.host)
    assert (health.outage, health.mail_in_doubt) == (None, ())
    assert world.host.lanes.claim(MAIL, world.now, 1)


def test_a_substitute_has_a_week_from_when_the_relay_takes_their_invitation(world):
    match = concert(world, turn_seconds=30 * DAY)
    match.act(0, "resign")
    world.smtp.reply_to_sender = "535 5.7.8 Wrong password"
    match.organise("seats/0/substitute", **BEN)
    world.wait(8 * DAY)
    world.smtp.reply_to_sender = None
    world.wait(HOUR)

    world.wait(7 * DAY - 1)
    assert "accept" in world.open(last(world, BEN).link).choices
    world.wait(1)
    assert held(world, match).seats[0].standing == "declined"


def test_a_mail_that_the_relay_takes_after_its_account_is_deleted_leaves_no_trace(world):
    world.smtp.holds.add(ADA["email"])
    queue_notes(world, "ada")
    with sending(world):
        eventually(lambda: world.smtp.attempts[ADA["email"]])
        accounts.delete(world.host, ADA["email"])
        world.smtp.holds.clear()

    assert recipients(world) == ["ada"]
    assert (logs.recent_mail(world.host), relay_store.mailed_since(world.host.redis, 0)) == ([], {})
