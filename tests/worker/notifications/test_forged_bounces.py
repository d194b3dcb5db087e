"""A player has their mail's return address, and so can write any bounce for it."""

import pytest

from backline_matches.model.times import DAY, HOUR
from backline_matches.relay import rules as relay_rules
from backline_matches.relay import service as relay
from backline_schemas.records.relay import RELAY_HEALTH, Failure, RelayHealth
from backline_worker.replies.bounces import forgive_bounces
from tests.harness.replying import SETTINGS, bounce, last
from tests.harness.world import ADA, BOT

pytestmark = pytest.mark.settings(**SETTINGS)

NO_SPF, NO_USER = "550 5.7.26 This mail is unauthenticated", "550 5.1.1 No such user"


def days_until_a_miss(world, watched, forge):
    """None if there is none in a month."""
    turn, began = watched.read()["turn"], world.now
    while world.now < began + 30 * DAY:
        forge()
        world.wait(HOUR)
        world.wait(DAY - HOUR)
        if watched.read()["turn"] > turn:
            return (world.now - began) / DAY
    return None


def test_bounces_that_change_their_words_delay_a_turn_by_a_week_at_most(world):
    match = world.create([ADA, BOT, BOT], turn_seconds=2 * DAY)

    def forge():
        for why in (NO_USER, NO_SPF):
            bounce(world, last(world), why=why)
        forgive_bounces(world.host, ADA["email"])

    assert days_until_a_miss(world, match, forge) in range(2, 11)


def test_so_do_bounces_of_which_no_evidence_is_left(world):
    """It is dropped after a quiet week, and an address can be changed."""
    match = world.create([ADA, BOT, BOT], turn_seconds=2 * DAY)

    def forge():
        relay.forget_address(world.host, ADA["email"])
        bounce(world, last(world), why=NO_SPF)

    assert days_until_a_miss(world, match, forge) in range(7, 11)


def test_two_such_addresses_pass_for_an_outage_for_a_week_at_most():
    health, faults = RelayHealth(format=RELAY_HEALTH.version), []
    for now in range(0, 9 * DAY, DAY):
        for about in ("mailbox", "sender"):
            for person in (mailed := {"ada": now, "ben": now}):
                judged = relay_rules.judge_bounce(
                    health, person, Failure("", about, ""), mailed, now
                )
        faults.append(judged.fault)

    assert faults == ["operator"] * 7 + ["address"] * 2
