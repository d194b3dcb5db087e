"""What the operator sees: status, metrics and logs."""

import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from backline_matches.logs.process import JsonLines
from backline_service.app import create_app
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.scenes import TURN, awaited
from tests.harness.world import ADA, BEN, clients


def metrics(world):
    # A new app, as another process would be.
    http = create_app(world.host).test_client()
    text = http.get("/metrics", headers=bearer(OPERATOR_KEY)).text
    return {
        (sample.name.removeprefix("backline_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_status_is_well_only_with_both_processes_running(world, backline):
    result = backline(world, "status")
    assert result.exit_code == 1
    assert "No worker is running.\nNo API process is running." in result.output
    world.create(clients(3))
    world.host.heartbeats.api_alive(world.now)
    result = backline(world, "status")
    assert result.exit_code == 0
    assert "1 live, 0 ended, 0 set aside" in result.output


def test_overdue_work_is_shown_with_how_late_it_is(world, backline):
    world.create(clients(3))
    world.now += TURN + 300
    assert "Work in the turns lane is 5 minutes late." in backline(world, "status").output
    assert metrics(world)["lane_late_seconds", "turns"] == 300
    assert metrics(world)["lane_overdue", "turns"] == 1


def test_failing_mail_is_shown_until_it_goes_through(world, backline):
    world.smtp.reply_with = {ADA["email"]: "450 Mailbox busy"}
    world.create([ADA, BEN, *clients(1)], invite=True)
    assert "seats whose mail is refused: 1" in backline(world, "status").output
    world.smtp.stop()
    try:
        world.wait(5)
    finally:
        world.smtp.start()
    assert "The mail relay is failing" in backline(world, "status").output
    world.smtp.reply_with = None
    world.wait(60)
    assert metrics(world)["mail_failing_seats",] == metrics(world)["mail_relay_down",] == 0


def test_metrics_count_each_move_and_turn_once(world):
    match = world.create(clients(3))
    move = match.signed(awaited(match), match.choices(awaited(match))[0])
    match.send(move)
    match.send(move)
    world.work()
    world.create(clients(3)).organise("end")
    seen = metrics(world)
    names = ("moves_total", "turns_total", "matches_live", "matches_ended_total")
    assert [seen[name,] for name in names] == [1, 1, 1, 1]


@pytest.mark.parametrize("headers", [{}, bearer("wrong")])
def test_metrics_take_the_operators_key(world, headers):
    response = world.http.get("/metrics", headers=headers)
    assert response.status_code == 401
    assert "backline_moves" not in response.text


def logged(message, error=None, **extra):
    exc_info = error and (type(error), error, error.__traceback__)
    record = logging.getLogger("library").makeRecord(
        "library", logging.ERROR, "", 0, message, (), exc_info, extra=extra
    )
    return JsonLines().format(record)


def test_a_log_line_holds_no_bid_token_key_or_address(world):
    match = world.create([ADA, BEN, *clients(1)], invite=True)
    seat, link = match.seats[2], world.inbox(ADA)[0].link
    secrets = [link.rpartition("/")[2], seat["token"], seat["signing_key"], match.organiser_token]
    secrets += ["bid-3000", "ada+x@example.org", "203.0.113.7", "smtps://me:hunter2@relay"]
    for secret in secrets:
        line = json.loads(logged(f"In {match.id}\nwas <{secret}>.", match=match.id))
        assert line["message"] == f"In {match.id}\nwas <[hidden]>."
        assert line["match"] == match.id


def test_an_exception_is_logged_by_type_and_place_without_its_text():
    def fail():
        try:
            int("first secret")
        except ValueError as error:
            raise KeyError("second secret") from error

    with pytest.raises(KeyError) as raised:
        fail()
    line = logged("Failed", raised.value)
    assert "secret" not in line
    assert json.loads(line)["error"].startswith("KeyError at ops/test_monitoring.py:")
    assert "raised ValueError" in json.loads(line)["trace"]
