import pytest

from backline_matches.core.service import change_match
from backline_matches.core.store import directory
from backline_matches.seats.rules import organising
from backline_matches.store import keys
from tests.compat.test_frozen_servers import Frozen
from tests.harness.operating import api, listed, printed_json
from tests.harness.scenes import concert
from tests.harness.world import ADA, BEN, BOT, clients


def test_filters_combine_and_follow_a_change_of_status(world, backline):
    legend = world.create([ADA, BOT], "rock-star-legend")
    world.now += 1
    invited = world.create([ADA, BEN, BOT], invite=True)
    world.now += 1
    ended = world.create(clients(3))
    ended.organise("end")

    assert listed(world) == [ended.id, invited.id, legend.id]
    assert listed(world, status="active") == [legend.id]
    assert listed(world, status="abandoned", game="Rockband Manager") == [ended.id]
    assert listed(world, status="finished") == []
    assert listed(world, player=" Ada <ADA@example.org>") == [invited.id, legend.id]
    assert listed(world, player=ADA["email"], status="inviting") == [invited.id]
    printed = printed_json(backline(world, "matches", "--json"))
    assert printed == api(world, "GET", "matches").json


@pytest.mark.parametrize("query", [{}, {"player": ADA["email"]}])
def test_pages_miss_and_repeat_nothing_even_among_matches_of_one_instant(world, query):
    games = ["rock-star-legend", "rockband-manager"] * 2 + ["rockband-manager"]
    made = [world.post_match([ADA, BOT, BOT], game).json["id"] for game in games]
    world.work()
    seen, cursor = [], {}
    for _ in range(3):
        page = api(world, "GET", "matches", query_string={"limit": 2, **query, **cursor}).json
        seen += [match["id"] for match in page["matches"]]
        cursor = {"cursor": page["next_cursor"]}

    assert (seen, page["next_cursor"]) == (sorted(made, reverse=True), None)


def test_it_shows_who_is_awaited_and_since_when_and_no_answer(world, backline):
    match = concert(world, [ADA, *clients(2)])
    world.wait(3 * 3600)
    match.move(1, "skill")
    before = backline(world, "matches", "--json").output

    match.move(1, "popularity")

    assert backline(world, "matches", "--json").output == before
    shown = backline(world, "matches").output
    assert "Waiting for Ada and Client 1 since 2030-01-07 12:00:00Z (3 hours)" in shown


def test_a_rare_filter_reads_only_the_matches_that_meet_it(world, monkeypatch):
    rare = world.create(clients(3))
    rare.organise("pause")
    for _ in range(5):
        world.now += 1
        world.post_match(clients(3))
    read, records = [], directory.records
    monkeypatch.setattr(directory, "records", lambda r, ids: read.extend(ids) or records(r, ids))

    assert listed(world, status="paused", limit=2) == read == [rare.id]


def test_the_first_releases_matches_are_listed_and_again_after_a_restore(world, backline, tmp_path):
    frozen = Frozen(world, 1)
    old = {frozen.invited.id, frozen.bidding.id, frozen.touring.id}
    backline(world, "backup", tmp_path / "old")
    new = world.post_match(clients(3)).json["id"]

    assert set(listed(world)) == {*old, new}
    assert world.host.redis.sismember(keys.UPGRADED, "directory")

    world.host.redis.flushall()
    assert listed(world) == []
    backline(world, "restore", tmp_path / "old")
    world.work()
    assert world.host.redis.zcard(keys.DIRECTORY) == 3
    assert listed(world, status="inviting") == [frozen.invited.id]


def test_a_match_that_ends_while_it_is_being_indexed_is_indexed_as_ended(world, monkeypatch):
    match, records = Frozen(world, 1).bidding, directory.records

    def read_then_end(redis, ids):
        found = records(redis, ids)
        monkeypatch.setattr(directory, "records", records)
        change_match(world.host, match.id, organising.end)
        return found

    monkeypatch.setattr(directory, "records", read_then_end)

    assert listed(world, status="abandoned") == [match.id]
    assert world.host.redis.zcard(keys.DIRECTORY) == 3


def test_stored_text_sends_no_control_code_to_the_terminal(world, backline):
    match = world.create(clients(3))

    def rename(held):
        held.record.title = held.seats[0].name = "A\x1b[2J\x9b1m\u202e\nB"

    change_match(world.host, match.id, rename)

    for arguments in (["matches"], ["matches", "--json"], ["matches", "delete", match.id]):
        shown = backline(world, *arguments, color=True).output
        assert "[2J" in shown
        assert shown.replace("\n", "").isprintable()
