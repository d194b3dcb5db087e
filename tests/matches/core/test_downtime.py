"""Our outages never cost a turn."""

from backline_matches.model.times import DAY, HOUR
from tests.harness.scenes import TURN
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

DEADLINE = "2030-01-09T12:00:00Z"


def test_deadlines_move_out_by_the_time_that_no_worker_ran(world):
    match = world.create(clients(3))
    world.wait(DAY)

    world.now += 3 * DAY
    world.work()

    assert (match.read()["turn"], match.read()["deadline"]) == (1, "2030-01-12T12:00:00Z")
    world.wait(DAY)
    assert match.read()["turn"] == 2


def test_deadlines_hold_while_no_api_answers_and_then_move_out(world):
    match = world.create(clients(3))
    world.host.heartbeats.api_alive(world.now)

    world.wait(3 * DAY)
    assert match.read()["turn"] == 1
    world.host.heartbeats.api_alive(world.now)
    world.work()

    assert (match.read()["turn"], match.read()["deadline"]) == (1, "2030-01-12T12:00:00Z")


def test_an_outage_before_a_turn_began_adds_nothing_to_it(world):
    world.work()
    world.now += 7 * DAY
    world.work()

    assert world.create(clients(3)).read()["deadline"] == "2030-01-16T12:00:00Z"


def test_a_relay_outage_moves_the_deadlines_of_mail_players_only(world):
    world.smtp.stop()
    try:
        by_mail = world.create([ADA, BOT, BOT], turn_seconds=300)
        by_api = world.create([*clients(1), BOT, BOT], turn_seconds=300)
        turns = by_mail.read()["turn"], by_api.read()["turn"]
        for _ in range(12):
            world.wait(30)
    finally:
        world.smtp.start()
    world.wait(30)

    assert by_api.read()["turn"] > turns[1]
    assert by_mail.read()["turn"] == turns[0]
    assert by_mail.read()["deadline"] == "2030-01-07T12:11:30Z"
    (mail,) = world.inbox(ADA)
    assert "12:11 UTC" in mail.text


def test_one_dead_mailbox_extends_nothing_and_the_organiser_is_told_once(world):
    world.smtp.reply_with = {ADA["email"]: "550 5.1.1 No such user", BEN["email"]: "450 4.2.2 Full"}
    match = world.create([ADA, BEN, CLEO], organiser="olga@example.org")

    for _ in range(4):
        world.wait(11 * HOUR)
    assert match.read()["deadline"] == DEADLINE
    world.wait(TURN - 44 * HOUR)

    assert match.read()["turn"] == 2
    alerts = [mail for mail in world.inbox("olga@example.org") if "Mail to Ada" in mail.text]
    assert len(alerts) == 1
