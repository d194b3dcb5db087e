import logging

import pytest

from backline_matches.core.rules import turns
from backline_matches.core.service import load_match
from backline_matches.logs.process import JsonLines
from backline_matches.model.times import DAY
from backline_matches.ops import store as ops_store
from backline_matches.store import keys
from backline_schemas.records.ops import FAULT, Fault
from tests.harness.operating import api
from tests.harness.scenes import TURN, awaited
from tests.harness.world import ADA, clients

OPERATOR = "operator@example.org"


@pytest.fixture
def world(make_world):
    return make_world(BACKLINE_OPERATOR_MAIL=OPERATOR)


@pytest.fixture
def cursed(monkeypatch):
    """The ids of matches whose turns raise."""
    ids, resolve = set(), turns.resolve

    def faulty(match):
        if match.id in ids:
            raise KeyError("a secret of the match")
        resolve(match)

    monkeypatch.setattr(turns, "resolve", faulty)
    return ids


def close_turn(match):
    for seat in match.read()["waiting_for"]:
        assert match.move(seat, match.choices(seat)[0]).status_code == 202


def test_a_match_whose_turn_raises_is_set_aside_and_the_others_go_on(world, cursed, backline):
    bad, good = world.create(clients(3)), world.create(clients(3))
    cursed.add(bad.id)
    close_turn(bad)
    close_turn(good)
    world.work()

    assert good.read()["turn"] == 2
    seen = bad.read()
    assert (seen["status"], seen["status_reason"], seen["deadline"]) == (
        "paused",
        "set-aside",
        None,
    )
    status = backline(world, "status")
    assert status.exit_code == 1
    assert f"Set aside: {bad.id}" in status.output
    by_api = api(world, "GET", "status").json
    assert [each["match"] for each in by_api["set_aside"]] == [bad.id]
    assert any("backline retry" in trouble for trouble in by_api["troubles"])
    world.wait(200 * DAY)
    assert (bad.read()["status"], bad.read()["turn"]) == ("paused", 1)
    (mail,) = world.inbox(OPERATOR)
    assert f"backline retry {bad.id}" in " ".join(mail.text.split())


def test_the_operator_is_told_where_the_fault_lies_but_not_its_text(world, cursed, caplog):
    match = world.create(clients(3))
    cursed.add(match.id)
    close_turn(match)
    world.work()
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    for told in (JsonLines().format(record), world.inbox(OPERATOR)[0].text):
        assert match.id in told
        assert "KeyError" in told
        assert "a secret" not in " ".join(told.split())


def test_one_command_retries_it_with_its_moves_and_a_fresh_deadline(world, cursed, backline):
    match = world.create(clients(3))
    cursed.add(match.id)
    close_turn(match)
    world.work()
    before = world.stored()
    failed = backline(world, "retry")
    assert (failed.exit_code, world.stored()) == (1, before)
    assert "stays set aside: KeyError" in failed.output

    cursed.clear()
    world.wait(10 * DAY)
    assert backline(world, "retry", match.id.upper()).output == f"{match.id} goes on.\n"
    assert (match.read()["status"], match.read()["turn"]) == ("active", 2)
    assert load_match(world.host, match.id).record.clock.deadline == world.now + TURN
    assert backline(world, "retry").output == "No match is set aside.\n"


def test_retrying_a_match_that_is_not_set_aside_changes_nothing(world, backline):
    match = world.create(clients(3))
    before, result = world.stored(), backline(world, "retry", match.id)
    assert (result.exit_code, world.stored()) == (1, before)


@pytest.mark.parametrize("part", ["record", "state"])
@pytest.mark.parametrize("damage", [b"", b'{"format":1,', b"x\x9c\xff"])
def test_damage_is_set_aside_as_soon_as_it_is_met(world, backline, part, damage):
    match, redis = world.create(clients(3)), world.host.redis
    seat, intact = awaited(match), redis.hget(keys.match(match.id), part)
    redis.hset(keys.match(match.id), part, damage)
    assert match.get().status_code >= 500
    world.work()
    assert [fault.match for fault in ops_store.read_faults(world.host.redis)] == [match.id]

    match.get()
    world.wait(30 * DAY)
    assert len(world.inbox(OPERATOR)) == 1
    assert backline(world, "retry").exit_code == 1
    redis.hset(keys.match(match.id), part, intact)
    assert backline(world, "retry").exit_code == 0
    world.work()
    assert (match.read()["turn"], match.read()["waiting_for"]) == (1, [seat])


def test_players_hear_that_their_match_is_paused(world, cursed):
    match = world.create([ADA, *clients(2)])
    cursed.add(match.id)
    world.wait(TURN)
    assert "paused" in world.inbox(ADA)[-1].subject


def test_a_newer_format_is_refused_by_name_and_left_for_a_newer_worker(world):
    match, redis = world.create(clients(3)), world.host.redis
    close_turn(match)
    ours = redis.hget(keys.match(match.id), "record")
    redis.hset(keys.match(match.id), "record", b'{"format":99,"shape":"unknown"}')
    world.work()
    assert match.get().status_code == 503
    assert "Upgrade Backline" in match.get().json["detail"]
    assert ops_store.read_faults(world.host.redis) == []

    redis.hset(keys.match(match.id), "record", ours)
    world.wait(10)
    assert match.read()["turn"] == 2


def test_format_1_of_a_fault_still_reads():
    stored = b'{"format":1,"match":"abc","at":5.5,"cause":"KeyError"}'
    assert FAULT.decode(stored) == Fault(format=1, match="abc", at=5.5, cause="KeyError")


def test_a_match_whose_mail_cannot_be_written_is_set_aside(world, backline):
    match, redis = world.create([ADA, *clients(2)]), world.host.redis
    intact, mails = redis.hget(keys.match(match.id), "page"), len(world.inbox(ADA))
    redis.hset(keys.match(match.id), "page", intact + b"damage\n")
    match.organise("extend", seconds=60)
    world.work()
    assert match.read()["status_reason"] == "set-aside"
    assert backline(world, "retry").exit_code == 1

    page = redis.hget(keys.match(match.id), "page")
    redis.hset(keys.match(match.id), "page", page.replace(b"damage\n", b""))
    assert backline(world, "retry").exit_code == 0
    world.work()
    assert len(world.inbox(ADA)) == mails + 1
