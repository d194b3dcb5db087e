"""Bounces that are ours, at awkward times: day after day, or before the sending is recorded."""

import pytest

from backline_matches.core import service as core
from backline_matches.core.rules import clock
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service.health import read_health
from backline_matches.relay import service as relay
from tests.harness.replying import SETTINGS, bounce, last
from tests.harness.world import ADA, BEN, BOT

pytestmark = pytest.mark.settings(**SETTINGS)

DAILY_LIMIT = "550 5.4.5 Daily user sending limit exceeded"


def test_a_limit_that_keeps_coming_back_is_still_the_operators_after_a_week(world):
    people = (ADA, BEN)
    for person in people:
        world.create([person, BOT, BOT], turn_seconds=7 * DAY)

    for _ in range(3):
        for person in people:
            bounce(world, last(world, person), why=DAILY_LIMIT)
        assert read_health(world.host).outage
        for seconds in (HOUR, HOUR, 4 * DAY):
            world.wait(seconds)
        for person in people:
            page = world.open(last(world, person).link)
            page.submit(choice=page.choices[0])
        world.wait(HOUR)


def test_a_question_that_bounces_before_its_sending_is_recorded_is_sent_again(world, monkeypatch):
    accepted = relay.record_accepted

    def bounce_at_once(host, address, began_at):
        monkeypatch.setattr(relay, "record_accepted", accepted)
        core.change_seats(host, address, clock.requeue_question)

    monkeypatch.setattr(relay, "record_accepted", bounce_at_once)

    turn = world.create([ADA, BOT, BOT]).read()["turn"]

    assert [mail.turn for mail in world.inbox(ADA)] == [turn, turn]
