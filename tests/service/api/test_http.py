from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from backline_matches.people.service import keys as people_keys
from backline_matches.seats import service as seats
from backline_matches.store import keys
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.scenes import concert
from tests.harness.world import ADA, BEN, BOT, clients

WANTED = {"game": "rock-star-legend", "options": {"rounds": 1}, "seats": [*clients(1), BEN]}


def create(world, key, token=OPERATOR_KEY, body=WANTED):
    headers = bearer(token) | {"Idempotency-Key": key}
    return world.app.test_client().post("/v1/matches", json=body, headers=headers)


def match_count(world):
    return len(world.host.redis.keys(keys.match("*")))


@pytest.mark.parametrize("suffix", ["", "/events", "/panels", "/plan"])
def test_another_seats_changed_answer_moves_no_etag(world, suffix):
    match = concert(world)
    first, second = match.choices(1)[:2]
    match.move(1, first)
    tag = match.get(suffix, 0).headers["ETag"]

    match.move(1, second)

    headers = bearer(match.seats[0]["token"]) | {"If-None-Match": f'"other", W/{tag}'}
    response = world.http.get(match.path + suffix, headers=headers)
    assert (response.status_code, response.data, response.headers["ETag"]) == (304, b"", tag)


def test_an_etag_moves_with_what_its_reader_sees_and_opens_nothing(world):
    match = concert(world, private=True)
    before = match.get(seat=0)
    known = {"If-None-Match": before.headers["ETag"]}
    assert world.http.get(match.path, headers=known).status_code == 401

    match.move(0, match.choices(0)[0], before.json["turn"])

    after = world.http.get(match.path, headers=bearer(match.seats[0]["token"]) | known)
    assert after.status_code == 200
    assert (after.headers["Cache-Control"], after.headers["Vary"]) == (
        "private, no-cache",
        "Authorization",
    )


def test_a_page_of_any_origin_may_call_the_api_but_not_read_our_pages(world):
    asking = {
        "Origin": "https://app.example.org",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "Authorization, Idempotency-Key",
    }

    preflight = world.http.options("/v1/matches", headers=asking)
    refused = world.http.post("/v1/matches", headers=asking)

    assert preflight.status_code == 200
    assert "POST" in preflight.headers["Access-Control-Allow-Methods"]
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert "Idempotency-Key" in preflight.headers["Access-Control-Allow-Headers"]
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (401, "*")
    assert (
        refused.headers["Access-Control-Expose-Headers"] == "ETag, Preference-Applied, Retry-After"
    )
    assert "Access-Control-Allow-Credentials" not in refused.headers
    assert "Access-Control-Allow-Origin" not in world.http.get("/docs", headers=asking).headers


def test_a_repeated_creation_gives_the_same_match_and_invites_once(world):
    first = create(world, "one")
    again = create(world, "one", body=dict(reversed(WANTED.items())))
    world.work()

    assert (again.status_code, again.json) == (201, first.json)
    assert (match_count(world), len(world.inbox(BEN))) == (1, 1)


def test_racing_creations_make_one_match(world, monkeypatch):
    both_ready, prepare = Barrier(2), seats.prepare_match

    def prepare_together(*arguments):
        both_ready.wait(30)
        return prepare(*arguments)

    monkeypatch.setattr(seats, "prepare_match", prepare_together)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: create(world, "one"), range(2))

    assert (first.status_code, first.json) == (201, second.json)
    assert match_count(world) == 1


def test_a_key_serves_one_request_of_one_creator_for_a_day(world):
    first = create(world, "one")
    another_body = create(world, "one", body=WANTED | {"private": True})
    (remembered,) = world.host.redis.keys("*idempotency*")
    assert 86000 < world.host.redis.ttl(remembered) <= 86400
    world.host.redis.delete(remembered)
    too_late = create(world, "one")
    another_creator = create(
        world, "one", people_keys.mint_api_key(world.host, ADA["email"], "Test")
    )

    assert [r.json["code"] for r in (another_body, too_late)] == ["idempotency-conflict"] * 2
    assert another_creator.json["id"] != first.json["id"]


def test_a_refused_creation_does_not_use_its_key_up(world):
    assert create(world, "one", body=WANTED | {"game": "skiffle"}).status_code == 422
    assert create(world, "one").status_code == 201


@pytest.mark.parametrize("key", ["", "x" * 256, "two words"])
def test_a_malformed_idempotency_key_is_refused(world, key):
    assert create(world, key).json["errors"][0]["field"] == "Idempotency-Key"


@pytest.mark.parametrize("depth", [3, 480, 900, 5000])
def test_options_of_any_depth_are_refused_cleanly(world, depth):
    body = (
        '{"game": "skiffle", "seats": [], "options": {"pace": ' + "[" * depth + "]" * depth + "}}"
    )
    headers = bearer(OPERATOR_KEY) | {"Idempotency-Key": "one"}

    response = world.http.post("/v1/matches", data=body, headers=headers)

    assert response.status_code == 422
    assert "options" in response.json["detail"] or "nests" in response.json["detail"]


def test_a_number_too_long_for_any_seat_is_not_found(world):
    match = world.create([BOT] * 3)

    assert match.organise(f"seats/{'9' * 5000}/substitute", name="Dev").status_code == 404


def test_too_many_exports_get_429_with_the_time_to_wait(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on")
    match = world.create([BOT, BOT], "rock-star-legend", options={"rounds": 1})

    responses = [match.get("/export") for _ in range(61)]

    assert [response.status_code for response in responses[-2:]] == [200, 429]
    assert 1 <= int(responses[-1].headers["Retry-After"]) <= 60
