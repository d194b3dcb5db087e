import pytest

from backline_matches.ops.service.health import read_health
from backline_matches.store import keys
from backline_matches.store.lanes import TURNS
from tests.harness import replying
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.operating import api, keys_holding, listed, members
from tests.harness.scenes import concert
from tests.harness.world import ADA, BEN, BOT, CLEO, clients


@pytest.mark.settings(**replying.SETTINGS)
@pytest.mark.parametrize("is_damaged", [False, True])
def test_nothing_of_a_match_is_left_and_nothing_of_another_is_lost(world, backline, is_damaged):
    other = world.create([ADA, BEN, BOT])
    before = members(world.host.redis)
    match = concert(world, [ADA, BEN, *clients(1)], organiser=CLEO["email"])
    match.move(2, "skill")
    question = replying.last(world)
    replying.deliver(world, replying.reply_to(question, "skill", From="eve@example.net"))
    world.smtp.reply_with = {BEN["email"]: "450 Mailbox busy", CLEO["email"]: "450 Mailbox busy"}
    match.organise("extend", seconds=60)
    match.act(2, "resign")
    world.work()
    world.host.redis.zadd(keys.due("webhooks"), {f"{match.id}:2:1:1:7": world.now + 60})
    assert {keys.FAILING_MAIL, keys.NOTES, keys.ranks("mail")} <= keys_holding(world, match.id)
    if is_damaged:
        world.host.redis.hset(keys.match(match.id), "record", "{")
    world.smtp.reply_with = None

    assert backline(world, "matches", "delete", match.id.upper(), "--yes").exit_code == 0

    assert keys_holding(world, match.id) == {keys.ACTION_LOG, keys.REVOCATIONS}
    world.work()
    changed = {name.decode().split(":")[1] for name, _ in before ^ members(world.host.redis)}
    assert changed <= {
        "action-log",
        "mail-log",
        "mailed",
        "person",
        "relay-health",
        "totals",
        "contents",
        "downtime",
        "expiring",
        "backups",
        "revocations",
        "awake",
    }
    assert listed(world) == [other.id]
    health = read_health(world.host)
    assert (health.created - health.ended, health.failing_seats) == (1, 0)
    assert world.open(question.link).status == 404
    assert is_damaged or "a match has been removed" in replying.last(world).subject


def test_its_idempotency_key_and_its_place_in_the_lobby_go_too(make_world):
    world = make_world(BACKLINE_LOBBY="on")
    body = {"game": "rock-star-legend", "seats": [BOT, {"open": True}], "listed": True}
    headers = bearer(OPERATOR_KEY) | {"Idempotency-Key": "one"}
    match_id = world.http.post("/v1/matches", json=body, headers=headers).json["id"]

    assert api(world, "DELETE", f"matches/{match_id}").status_code == 204

    assert keys_holding(world, match_id) == {keys.ACTION_LOG, keys.REVOCATIONS}
    assert api(world, "DELETE", f"matches/{match_id}").json["code"] == "unknown-match"


@pytest.mark.parametrize("damaged", [None, "state"])
def test_a_season_goes_on_when_a_table_is_deleted(world, damaged):
    body = {"game": "rock-star-legend", "players": clients(2), "rounds": 2, "table_size": 2}
    season = world.http.post("/v1/seasons", json=body, headers=bearer(OPERATOR_KEY)).json
    for number in range(2):
        world.work([TURNS])
        (table,) = world.http.get(f"/v1/seasons/{season['id']}").json["rounds"][number]["matches"]
        if damaged:
            world.host.redis.hset(keys.match(table), damaged, "{")
        assert api(world, "DELETE", f"matches/{table}").status_code == 204
    world.work()

    assert keys_holding(world, table) == {
        keys.ACTION_LOG,
        keys.REVOCATIONS,
        keys.season(season["id"]),
    }
    assert world.http.get(f"/v1/seasons/{season['id']}").json["status"] == "finished"
    assert world.open(f"/seasons/{season['id']}").status == 200
