"""Pings to a person's own address, against a stand-in on loopback."""

import json

import pytest

from backline_matches.chats import service as chats
from backline_matches.chats.rules import read_chat
from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.people.service import accounts, address_change
from backline_matches.play.service import vacations
from backline_matches.store.lanes import WEBHOOKS
from backline_schemas.errors import Refusal
from tests.harness.operating import keys_holding
from tests.harness.scenes import concert
from tests.harness.visitors import fault_beside, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, MONDAY_NOON

TOPIC, ADAS = "S3cretTopic", ADA["email"]


@pytest.fixture
def world(world):
    world.now = MONDAY_NOON
    return world


def address(receiver, path=f"/{TOPIC}"):
    return f"http://hooks.test:{receiver.port}{path}"


def connect(world, receiver):
    chats.set_pings(world.host, world.host.people.remember(ADAS), address(receiver))
    world.work()
    receiver.deliveries.clear()


def pings(receiver):
    return [each.body.decode() for each in receiver.deliveries]


def test_each_turn_is_pinged_once_with_no_link_that_plays(world, receiver):
    ada = signed_in(world, ADA)
    page = ada.open("/account").submit("/pings", url=address(receiver))
    world.work()
    first = world.create([ADA, BOT, BOT], title="Motörhead", turn_seconds=DAY)
    world.create([ADA, BOT, BOT], title="Later")
    world.create([BEN, ADA, BOT], invite=True)
    for _ in range(2):
        world.wait(MINUTE)
    play_on(world, first.id, lambda match: match.record.turn > first.read()["turn"])
    world.wait(MINUTE)

    greeting, both, again = pings(receiver)
    assert "You will be pinged here" in greeting
    assert both.splitlines() == [
        "Your move in Rockband Manager “Motörhead”, until Tuesday 8 January, 12:00 UTC.",
        "Your move in Rockband Manager “Later”, until Wednesday 9 January, 12:00 UTC.",
        "http://backline.test/next",
    ]
    assert ("Motörhead" in again, "Later" in again) == (True, False)
    assert receiver.deliveries[1].headers["X-Click"] == "http://backline.test/next"
    data = ada.http.get("/account/data").text
    assert (json.loads(data)["account"]["pings"], TOPIC in data + page.source) == ("ntfy", False)

    assert "Paste the address" in fault_beside(page.submit("/pings", url=""), "url")
    page.submit("/pings", remove="yes")
    assert (keys_holding(world, TOPIC), world.host.lanes.count(WEBHOOKS)) == (set(), 0)


@pytest.mark.parametrize("why", ["quiet hours", "vacation"])
def test_a_ping_waits_until_its_person_may_be_disturbed(world, receiver, why):
    connect(world, receiver)
    if why == "vacation":
        vacations.take(world.host, ADAS, 1)
    else:
        world.host.people.change(ADAS, lambda person: setattr(person, "quiet_hours", (12, 11)))
    world.create([ADA, BOT, BOT])

    world.wait(23 * HOUR - MINUTE)
    assert pings(receiver) == []
    world.wait(HOUR + MINUTE if why == "vacation" else MINUTE)
    assert len(pings(receiver)) == 1


def test_no_answer_of_a_rivals_times_a_ping(world, receiver):
    match = concert(world, [ADA, BEN, CLEO])
    connect(world, receiver)
    world.wait(MINUTE)
    due, rival = world.host.lanes.first_due(WEBHOOKS), world.open(world.inbox(BEN)[-1].link)

    for choice in rival.choices[:2]:
        world.now += 1
        rival.submit(choice=choice)
        world.work()
        assert world.host.lanes.first_due(WEBHOOKS) == due
    world.wait(MINUTE)

    assert (len(pings(receiver)), match.read()["waiting_for"]) == (1, [0, 2])


def test_pings_follow_a_new_address_and_go_with_the_account(world, receiver):
    connect(world, receiver)
    world.create([ADA, BOT, BOT])
    address_change.complete(world.host, world.host.people.get(ADAS), "new@example.net")
    world.wait(MINUTE)

    assert ["Your move" in each for each in pings(receiver)] == [True]
    assert world.host.people.get(ADAS).chat is None
    accounts.delete(world.host, "new@example.net")
    assert (keys_holding(world, TOPIC), world.host.lanes.count(WEBHOOKS)) == (set(), 0)


def test_an_address_that_is_refused_is_given_up_and_its_person_told(world, receiver):
    receiver.status = 404
    page = signed_in(world, ADA).open("/account")
    page.submit("/pings", url=address(receiver, "/api/webhooks/1/gone"))
    world.work()

    assert world.inbox(ADA)[-1].subject == "Your pings to Discord have stopped"
    assert "Pings have stopped" in page.reload().text
    assert world.host.lanes.count(WEBHOOKS) == 0


def test_only_a_person_can_give_a_topic_and_only_at_an_ntfy_host():
    for url in ("ntfy.sh/my_topic-1", "https://ntfy.example.org/a?auth=QmVhcmVy"):
        assert read_chat(url, any_host=False, is_personal=True).service == "ntfy"
        with pytest.raises(Refusal):
            read_chat(url, any_host=False)
    for url in ("ntfy.sh", "http://ntfy.sh/a", "example.org/a", "ntfy.sh/a?email=b@example.org"):
        with pytest.raises(Refusal):
            read_chat(url, any_host=False, is_personal=True)
