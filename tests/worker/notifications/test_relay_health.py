"""Whose fault failing mail is, and what follows for deadlines, the relay and `status`."""

import pytest

from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.ops.service.health import read_health
from backline_matches.people.service import accounts
from backline_matches.relay import service as relay
from backline_matches.relay import store as relay_store
from backline_matches.store.lanes import MAIL
from tests.harness.replying import SETTINGS, bounce, last
from tests.harness.scenes import is_mailed_a_new_match
from tests.harness.world import ADA, BEN, BOT, CLEO, Mail

pytestmark = pytest.mark.settings(**SETTINGS)

PLAYERS = [{"name": f"Fan {number}", "email": f"fan{number}@example.org"} for number in range(9)]
OLGA = "olga@example.org"
SEND_AS_DENIED = "554 5.2.252 SendAsDenied; backline@example.org not allowed to send"
NO_SPF = "550 5.7.26 This mail is unauthenticated"


def alone(world, person, turn_seconds=300, **more):
    """A match against bots. `moved_on` says whether a deadline has fallen in it."""
    match = world.create([person, BOT, BOT], turn_seconds=turn_seconds, **more)
    turn = match.read()["turn"]
    match.moved_on = lambda: match.read()["turn"] > turn
    return match


def pass_time(world, *steps):
    for seconds in steps:
        world.wait(seconds)


def outage(world):
    return read_health(world.host).outage


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("reply_to_data", SEND_AS_DENIED),
        ("reply_to_data", "554 Words that no list has"),
        ("reply_with", "550 5.1.1 No such user"),
        ("reply_to_sender", "551 5.7.1 Not authorised to send from this header address"),
    ],
)
def test_when_all_mail_is_refused_clocks_stop_status_says_why_and_all_resumes(
    world, backline, step, reply
):
    mailed = alone(world, ADA)
    world.wait(70)
    setattr(world.smtp, step, reply)
    matches = [mailed, *(alone(world, person) for person in PLAYERS[:5])]
    pass_time(world, 5, 10, 20, 60, 120, 240, 240)

    assert not any(match.moved_on() for match in matches)
    said = backline(world, "status").output
    assert reply.partition(";")[0] in said
    assert "@" not in said

    setattr(world.smtp, step, None)
    pass_time(world, 900, 1)
    assert outage(world) is None
    assert all(last(world, person).turn for person in PLAYERS[:5])
    assert not any(match.moved_on() for match in matches)
    world.wait(300)
    assert all(match.moved_on() for match in matches)


def test_a_relay_at_its_daily_limit_sees_few_logins(world):
    world.smtp.reply_to_data, world.smtp.hangs_up = "550 5.4.5 Daily sending limit exceeded", True
    for first in (0, 3, 6):
        world.post_match(PLAYERS[first : first + 3], invite=True)
    pass_time(world, *[3] * 10, *[27] * 10)
    assert world.smtp.sessions <= 12

    pass_time(world, *[150] * 8)
    assert world.smtp.sessions <= 12 + 4


def test_a_mail_that_breaks_the_connection_is_bounded_named_and_holds_up_nobody(
    world, backline, caplog
):
    world.smtp.drops.add(ADA["email"])
    healthy, poisoned = alone(world, BEN, 60), alone(world, ADA, 60, organiser=OLGA)
    pass_time(world, *[5] * 12)

    assert (healthy.moved_on(), poisoned.moved_on()) == (True, True)
    assert f"Mail {poisoned.id}.0." in caplog.text
    assert f"Mail {poisoned.id}.0." in backline(world, "status").output
    assert outage(world) is None
    pass_time(world, *[60] * 5, *[HOUR] * 5)
    assert world.smtp.attempts[ADA["email"]] <= 10
    assert any("Mail to Ada" in mail.text for mail in world.inbox(OLGA))


@pytest.mark.parametrize(
    ("reply", "doubt"), [(SEND_AS_DENIED, 7 * DAY), ("554 Words that no list has", DAY)]
)
def test_with_one_player_and_no_evidence_the_deadline_waits_but_not_for_ever(
    world, backline, reply, doubt
):
    world.smtp.reply_to_data = reply
    match = alone(world, ADA)
    pass_time(world, *[doubt / 4 - 1] * 4)
    assert not match.moved_on()
    assert reply[:16] in backline(world, "status").output

    pass_time(world, 6 * HOUR, 10)
    assert match.moved_on()


def test_and_once_that_is_mended_the_player_has_a_whole_turn(world):
    world.smtp.reply_to_data = SEND_AS_DENIED
    match = alone(world, ADA)
    world.wait(2 * DAY)
    world.smtp.reply_to_data = None
    pass_time(world, 300, 299)
    assert not match.moved_on()
    world.wait(1)
    assert match.moved_on()


@pytest.mark.parametrize("reply", ["554 5.6.0 Refused", "554 5.7.1 Relay access denied"])
def test_two_bad_addresses_on_a_quiet_server_stop_no_match_for_long(world, reply):
    world.smtp.reply_with = {ADA["email"]: reply, BEN["email"]: reply}
    healthy = alone(world, CLEO)
    world.wait(70)
    matches = [healthy, alone(world, ADA), alone(world, BEN)]

    # Cleo's reminder is the only other mail, and shows that the relay works.
    pass_time(world, *[50] * 10)

    assert [match.moved_on() for match in matches] == [True] * 3


def test_addresses_that_strangers_type_are_no_evidence(world):
    world.smtp.reply_with = "550 5.1.1 No such user"
    for first in (0, 3, 6):
        world.create(PLAYERS[first : first + 3], invite=True)
    assert outage(world) is None


def test_a_restart_cuts_the_back_off_short(world):
    world.smtp.reply_to_sender = "535 5.7.8 Wrong password"
    alone(world, ADA)
    pass_time(world, 300, 1)
    world.smtp.reply_to_sender = None
    relay.probe_now(world.host)
    world.work()
    assert last(world).turn


@pytest.mark.parametrize("why", [NO_SPF, "550 Words that no list has"])
def test_when_all_mail_bounces_clocks_stop_and_mail_comes_back_by_itself(world, backline, why):
    people = PLAYERS[:4]
    matches = [alone(world, person, HOUR) for person in people]
    seen = 0
    for _ in range(3):
        while seen < len(world.smtp.messages):
            message, seen = world.smtp.messages[seen], seen + 1
            bounce(world, last(world, message["To"]), why=why)
        assert why in backline(world, "status").output
        world.wait(7 * HOUR)
    assert seen < 12
    assert not any(match.moved_on() for match in matches)

    pass_time(world, 61, 15 * MINUTE)
    assert outage(world) is None
    assert all(last(world, person) for person in people)
    assert {m["To"] for m in world.smtp.messages[seen:]} >= {person["email"] for person in people}
    assert [world.host.people.get(person["email"]).bounces for person in people] == [()] * 4
    assert not any(match.moved_on() for match in matches)
    world.wait(HOUR)
    assert all(match.moved_on() for match in matches)


def test_one_address_that_bounces_with_words_about_us_stops_only_its_match_and_for_a_day(world):
    healthy, bouncing = [alone(world, person, HOUR) for person in (BEN, ADA)]
    for _ in range(4):
        bounce(world, last(world), why=NO_SPF)
        world.wait(6 * HOUR)
    assert (healthy.moved_on(), bouncing.moved_on()) == (True, False)

    bounce(world, last(world), why=NO_SPF)
    world.wait(HOUR)
    assert bouncing.moved_on()
    assert world.host.people.get(ADA["email"]).bounces == ()


def test_two_dead_mailboxes_that_bounce_stop_nothing(world):
    matches = [alone(world, person) for person in (ADA, BEN)]
    for person in (ADA, BEN):
        bounce(world, last(world, person), why="550 5.1.1 No such user")
    world.wait(300)
    assert all(match.moved_on() for match in matches)


def test_mail_that_bounces_turned_off_is_tried_again_after_a_week(world):
    def turn_off(person):
        person.bounces = (world.now - 2 * DAY, world.now - DAY, world.now)

    world.host.people.change(ADA["email"], turn_off)
    assert not is_mailed_a_new_match(world)
    world.wait(7 * DAY)
    assert is_mailed_a_new_match(world)


def test_deleting_an_account_deletes_the_evidence_about_it(world):
    alone(world, ADA)
    bounce(world, last(world), why=NO_SPF)
    assert relay_store.read_health(world.host.redis).bounced

    accounts.delete(world.host, ADA["email"])

    assert not relay_store.read_health(world.host.redis).bounced
    assert not relay_store.mailed_since(world.host.redis, 0)


def test_a_rolling_limit_that_lets_one_mail_through_costs_the_others_no_turn(world):
    reply = "550 5.4.5 Daily user sending limit exceeded"
    world.smtp.reply_with = dict.fromkeys([each["email"] for each in PLAYERS[:3]], reply)
    matches = [alone(world, person) for person in PLAYERS[:3]]
    world.wait(20)
    alone(world, ADA, 100)
    pass_time(world, 3, 20, 20, 20, 300, 300)

    assert world.inbox(ADA)
    assert not any(match.moved_on() for match in matches)
    assert reply in outage(world)


def test_bounces_that_come_late_do_not_have_everyone_mailed_every_few_minutes(world):
    for person in PLAYERS[:3]:
        alone(world, person, DAY)
    bounced = 0
    for _ in range(30):
        on_their_way = world.smtp.messages[bounced:]
        world.wait(2 * MINUTE)
        for message in on_their_way:
            bounce(world, Mail(message), why=NO_SPF)
        bounced += len(on_their_way)

    assert 3 < bounced <= 15


def test_neither_a_lost_probe_nor_time_with_no_attempt_holds_mail_for_long(world):
    def pause():
        return world.host.lanes.paused_until(MAIL) - world.now

    relay.record_relay_failure(world.host, "421 Busy", answered=True)
    world.now += 100
    assert relay.admit(world.host)
    assert 0 < pause() <= 4
    pauses = []
    for _ in range(10):
        world.now += pause()
        relay.record_relay_failure(world.host, "421 Busy", answered=True)
        pauses.append(pause())

    assert pauses == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
