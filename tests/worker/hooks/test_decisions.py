"""One webhook for all that waits for a person."""

import pytest
from standardwebhooks import Webhook

from backline_matches.hooks.rules import RETRY_SECONDS
from backline_matches.people.service import address_change
from backline_matches.store.lanes import WEBHOOKS
from tests.harness.apps import App
from tests.harness.scenes import concert
from tests.harness.seasons import post_season
from tests.harness.world import ADA, BEN, BOT, clients


@pytest.fixture
def ada(world, receiver):
    app = App(world, ADA)
    app.secret = app.post("/v1/me/webhook", url=receiver.url).json["webhook"]["secret"]
    world.work()
    return app


def told(world, app, receiver):
    """What has been called about since this was last asked."""
    world.work()
    calls = [Webhook(app.secret).verify(each.body, each.headers) for each in receiver.deliveries]
    receiver.deliveries.clear()
    new = (each for call in calls for each in call["data"]["decisions"])
    return [(each["kind"], each["match_id"] or each["season_id"]) for each in new]


def test_each_decision_is_told_once_and_a_rivals_secret_wakes_nothing(world, ada, receiver):
    invited = world.create([BEN, ADA, BOT], invite=True)
    assert told(world, ada, receiver) == [("invitation", invited.id)]
    season = post_season(world, [ADA, BEN], invite=True).json
    assert told(world, ada, receiver) == [("invitation", season["id"])]
    match = ada.sit(concert(world, [ADA, *clients(2)]), 0)
    assert told(world, ada, receiver)[-1] == ("move", match.id)

    first, second, *_ = match.choices(1)
    match.move(1, first)
    match.move(1, second)
    match.answer_ahead(1, match.plan(1)["ahead"][0]["id"], "later")
    assert world.host.lanes.count(WEBHOOKS, world.now) == 0

    match.move(0, match.choices(0)[0])
    assert told(world, ada, receiver) == [("ahead", match.id)]


def test_a_change_during_a_call_is_not_lost(world, ada, receiver):
    made = []
    receiver.answer = lambda _: made or made.append(world.post_match([ADA, BEN, BOT], invite=True))

    first = world.create([ADA, BEN, BOT], invite=True)

    assert [place for _, place in told(world, ada, receiver)] == [first.id, made[0].json["id"]]


def test_it_is_retried_follows_its_owner_and_ends_with_its_key(world, ada, receiver):
    receiver.status = 500
    world.create([ADA, BEN, BOT], invite=True)
    assert ada.get("/v1/me/webhook").json["webhook"]["last_fault"] == "The receiver answered 500."
    receiver.status = 204
    world.wait(RETRY_SECONDS[1])
    assert len({each.headers["webhook-id"] for each in receiver.deliveries}) == 1
    assert len(told(world, ada, receiver)) == 2

    address_change.complete(world.host, world.host.people.get(ada.address), "ada@example.net")
    ada.address = "ada@example.net"
    match = world.create([ADA | {"email": ada.address}, BEN, BOT], invite=True)
    assert told(world, ada, receiver) == [("invitation", match.id)]

    ada.revoke()
    world.create([ADA | {"email": ada.address}, BEN, BOT], invite=True)
    assert (receiver.deliveries, world.host.lanes.count(WEBHOOKS)) == ([], 0)
