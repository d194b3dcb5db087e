import pytest

from backline_matches.store.lanes import TURNS
from tests.harness.client import bearer
from tests.harness.scenes import awaited, concert, duel
from tests.harness.world import BOT, clients


def refused(response):
    return response.status_code, response.json["code"]


def test_the_last_answer_closes_the_turn_and_a_job_resolves_it(world):
    match = world.create(clients(3))
    seat = awaited(match)

    assert match.move(seat, "guitar").status_code == 202

    closed = match.read(seat)
    assert (closed["turn"], closed["waiting_for"], closed["prompt"]) == (1, [], None)
    assert refused(match.move(seat, "bass")) == (409, "turn-closed")
    world.work()
    assert match.read()["turn"] == 2
    assert match.read()["view"]["auction"]["rockstar"]["instrument"] == "guitar"


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ({"signature": "0" * 64}, (401, "bad-signature")),
        ({"signature": "é" * 64}, (401, "bad-signature")),
        ({"choice": "bass"}, (401, "bad-signature")),
        ({"turn": 2}, (401, "bad-signature")),
        ({"nonce": "another-nonce"}, (401, "bad-signature")),
        ({"seat": 9}, (401, "bad-signature")),
        ({"seat": -1}, (422, "invalid")),
        ({"seat": True}, (422, "invalid")),
        ({"turn": "1"}, (422, "invalid")),
        ({"nonce": "short"}, (422, "invalid")),
        ({"nonce": "long-enough\n"}, (422, "invalid")),
        ({"choice": None}, (422, "invalid")),
    ],
)
def test_a_move_changed_after_signing_is_refused_and_changes_nothing(world, change, answer):
    match = world.create(clients(3))
    before = world.stored()

    assert refused(match.send(match.signed(awaited(match), "guitar") | change)) == answer
    assert world.stored() == before


def test_a_well_signed_move_is_checked_for_its_turn_then_its_seat_then_its_choice(world):
    match = world.create(clients(3))
    seat = awaited(match)
    other = (seat + 1) % 3
    before = world.stored()

    assert refused(match.move(other, "tuba", turn=2)) == (409, "wrong-turn")
    assert refused(match.move(other, "tuba")) == (409, "seat-not-asked")
    not_offered = match.move(seat, "tuba")
    assert refused(not_offered) == (422, "choice-not-offered")
    assert "guitar" in not_offered.json["detail"]
    assert world.stored() == before


def test_no_other_credential_signs_for_a_seat(world):
    match, elsewhere = world.create([*clients(2), BOT]), world.create(clients(3))
    seat = awaited(match)
    own = match.seats[seat]
    choice = match.choices(seat)[0]
    keys = [
        match.seats[1 - seat]["signing_key"],
        elsewhere.seats[seat]["signing_key"],
        own["token"],
    ]

    for key in keys:
        own["signing_key"] = key
        response = world.http.post(
            f"{match.path}/moves", json=match.signed(seat, choice), headers=bearer(own["token"])
        )
        assert refused(response) == (401, "bad-signature")


def test_a_sealed_bid_can_be_changed_and_a_replay_cannot_bring_the_old_one_back(world):
    match = duel(world)
    high, low = match.signed(0, match.choices(0)[-1]), match.signed(0, "bid-0")
    first = match.send(high)
    assert match.send(low).status_code == 202

    replay = match.send(high)

    assert (replay.status_code, replay.json) == (202, first.json)
    assert match.read(0)["prompt"]["answer"] == "bid-0"


def test_a_retry_gets_202_after_the_turn_and_the_match_have_ended(world):
    match = world.create(clients(2), "rock-star-legend", options={"rounds": 1})
    seat = awaited(match)
    move = match.signed(seat, match.choices(seat)[0])
    match.send(move)
    world.work()
    assert match.send(move).status_code == 202
    match.play()
    before = world.stored()

    assert match.send(move).status_code == 202
    assert refused(match.move(seat, "stay")) == (409, "match-not-active")
    assert world.stored() == before
    for seconds, kept in ((7 * 86400 - 1, 1), (1, 0)):
        world.wait(seconds)
        assert world.host.redis.exists(f"backline:nonces:{match.id}") == kept


def test_a_nonce_is_spent_for_its_own_seat_only(world):
    match = concert(world)
    assert match.move(0, "skill", nonce="same-nonce").status_code == 202

    assert refused(match.move(0, "creativity", nonce="same-nonce")) == (409, "nonce-reused")
    assert match.move(1, "creativity", nonce="same-nonce").status_code == 202


def test_a_sealed_answer_can_be_changed_twenty_times(world):
    match = concert(world)
    turn = match.read()["turn"]

    statuses = [match.move(0, "skill", turn).status_code for _ in range(22)]

    assert statuses == [202] * 21 + [409]


def test_others_learn_who_has_answered_and_nothing_of_a_change(world):
    match = duel(world)
    match.move(0, "bid-0")

    def what_others_see():
        return [(match.read(reader), match.events(reader)) for reader in (None, 1, 2)]

    seen = what_others_see()
    match.move(0, match.choices(0)[-1])
    world.work()

    assert seen[0][0]["waiting_for"] == [1, 2]
    assert what_others_see() == seen


def test_a_job_run_twice_changes_nothing(world):
    match = concert(world)
    for seat in range(3):
        match.move(seat, "skill")
    world.work()
    once = world.stored()

    world.host.redis.zadd(TURNS.key, {match.id: 0})
    world.host.lanes.wake(TURNS)
    world.host.lanes.wake(TURNS)
    world.work()

    assert world.stored() == once


def test_the_sweep_resolves_a_turn_whose_job_was_lost(world):
    match = world.create(clients(3))
    match.move(awaited(match), "guitar")

    world.host.redis.delete(*world.host.redis.keys("rq:*"))
    world.work()

    assert match.read()["turn"] == 2
