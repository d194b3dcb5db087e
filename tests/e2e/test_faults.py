"""The short form of `make faults`, and proof that its audit can fail."""

from collections import defaultdict
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest

from backline_matches.backups.service import automatic
from backline_matches.core.service import load_match
from backline_matches.model import journal
from backline_matches.model.times import DAY
from backline_matches.orders.rules import ahead
from backline_matches.ratings import service as ratings
from backline_matches.store import keys
from backline_schemas.events import OrderLapsed
from benchmarks.faults import audit, shifted
from benchmarks.faults.relay import Mail
from benchmarks.faults.run import Plan, run
from benchmarks.faults.twin import Twin
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.world import ADA, BEN, clients

SHORT = {"game": "rock-star-legend", "options": {"rounds": 1}}


def test_matches_finish_with_nothing_lost_through_every_kind_of_fault(tmp_path, monkeypatch):
    monkeypatch.setenv(shifted.HURRIED, "on")
    plan = Plan(
        faults=1,
        pause=0.1,
        hang_seconds=1,
        games=(tuple(SHORT.values()),),
        matches=4,
        short_matches=0,
        seasons=1,
        season_rounds=1,
        reply_share=0.1,
        think_seconds=0,
        backup_seconds=2,
        max_seconds=150,
    )
    # Deadlines and the time to recover depend on the machine, so `make faults` alone judges them.
    report = run(tmp_path, plan)
    assert report.failures == []
    assert report.retries.total() > 0


def play(world, to_server=lambda match: None, to_twin=lambda twin: None):
    """A match as its players saw it. Each function is first told what the other is not."""
    match = world.create(clients(2), **SHORT)
    twin = Twin(load_match(world.host, match.id))
    to_server(match)
    to_twin(twin)
    match.play(pick=lambda prompt: prompt["default"])
    while not twin.match.over:
        for seat in twin.match.waiting_for:
            twin.move(seat, twin.match.record.questions[seat].default)
        twin.resolve()
    export = match.get("/export").data
    return SimpleNamespace(id=match.id, twin=twin, export=export, trouble=None, replies=0)


def order(twin):
    seat = 1 - twin.match.waiting_for[0]
    question = ahead.next_question(twin.match, seat)
    twin.give(seat, question.id, question.prompt.choices[0].id, "")


def move(twin):
    seat = twin.match.waiting_for[0]
    twin.move(seat, twin.match.record.questions[seat].choices[-1])
    twin.resolve()


def lapse(twin):
    journal.announce(twin.match, OrderLapsed(0, "start-1", "Start", "taken"), (0,))


def findings(faults):
    return " ".join(faults)


def test_the_audit_notices_a_lost_move_order_or_turn_and_a_reply_taken_twice(world):
    def found(**told):
        return findings(audit.faults_in_match(world.host, play(world, **told)))

    assert found() == ""
    assert "answers differ" in found(to_twin=move)
    assert "answers differ" in found(to_twin=order)
    assert "was not told" in found(to_twin=lapse)
    assert "lost to its deadline" in found(to_server=lambda match: world.wait(3 * DAY))
    assert "0 replies were sent, and 1" in found(to_server=lambda m: m.act(0, "say", "Good luck"))


def test_the_audit_notices_a_lost_reply_a_bad_export_and_wrong_mail(world):
    table = play(world)
    table.replies, table.export = 1, table.export.replace(b'"turn":2,', b'"turn":1,')
    found = findings(audit.faults_in_match(world.host, table))
    assert all(each in found for each in ("and 0 taken", "resolved twice", "export fails"))

    table.twin.match.seats[0].address, table.asked_again, table.replied_to = "ada", set(), set()
    inbox = [Mail(f"<{turn}>", "Your move", turn, "") for turn in range(1, 100)]
    inboxes = defaultdict(list, {(table.id, "ada"): [*inbox, inbox[0]]})
    assert findings(audit.faults_in_mail(table, inboxes)) == ""
    inboxes[table.id, "ada"].append(replace(inbox[0], message_id="<another>"))
    assert "several Message-IDs" in findings(audit.faults_in_mail(table, inboxes))
    assert "had no mail" in findings(audit.faults_in_mail(table, defaultdict(list)))


def test_the_audit_notices_a_result_that_is_counted_twice(world):
    people = people_of_a_club(2)
    season = start_season(world, people, rounds=1, final=True)
    season.play_round()
    season.play_round()
    rounds = [[SimpleNamespace(twin=Twin(*season.matches(n)))] for n in range(2)]
    addresses = [each["email"] for each in people]
    seen = SimpleNamespace(body=season.read(), rounds=rounds, round_count=1, addresses=addresses)
    assert findings(audit.faults_in_season(world.host, seen)) == ""

    ratings.change(world.host, lambda tx: ratings.count_match(world.host, tx, *season.matches()))
    seen.body["standings"][0]["points"] += 2
    found = findings(audit.faults_in_season(world.host, seen))
    assert "rated for 3 of 2" in found
    assert "not that of their matches" in found
    rounds[0] *= 2
    assert "each member once" in findings(audit.faults_in_season(world.host, seen))


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        (lambda redis, moved_at: None, ""),
        (lambda redis, moved_at: redis.hincrby(keys.TOTALS, "moves"), "of one instant"),
        (lambda redis, moved_at: moved_at.append(0), "lacks a move"),
    ],
)
def test_the_audit_notices_a_backup_that_is_not_whole(make_world, tmp_path, harm, finding):
    world, moved_at = make_world(BACKLINE_BACKUP_DIR=str(tmp_path)), []
    match = world.create([ADA, BEN], **SHORT)
    harm(world.host.redis, moved_at)
    path = automatic.take_if_due(world.host, Event())

    found = findings(audit.faults_in_backup(world.host, path, {match.id: moved_at}))
    assert (finding in found, bool(found)) == (True, bool(finding))
    path.write_bytes(path.read_bytes()[:-20])
    assert "cut short" in findings(audit.faults_in_backup(world.host, path, {}))
