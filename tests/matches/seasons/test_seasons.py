"""A season's course: its members' comings and goings, stalled tables, crashes and upkeep."""

import json
from itertools import count

import pytest
from redis import RedisError

from backline_matches.core.service import change_match
from backline_matches.model.times import DAY
from backline_matches.people.service import accounts, address_change, mail_settings
from backline_matches.seasons.rules import rounds
from backline_matches.seasons.service import changes
from backline_matches.seats.rules import organising
from backline_matches.store import keys
from backline_matches.store.transaction import Writer
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.seasons import bots, key_of, people_of_a_club, post_season, start_season
from tests.harness.visitors import play_on
from tests.harness.world import ADA, BEN, CLEO

DEV = {"name": "Dev", "email": "dev@example.org"}
THREE = [ADA, BEN, CLEO]


def everything(world):
    redis = world.host.redis
    hashes = [redis.hgetall(k) for k in redis.keys(f"{keys.PREFIX}*") if redis.type(k) == b"hash"]
    return repr([redis.keys(f"{keys.PREFIX}*"), hashes])


def test_only_those_who_accepted_are_seated_or_sent_typed_text(world):
    season = start_season(world, [*THREE, DEV], key_of(world, ADA), title="Cheap watches")
    season.post("join", key_of(world, BEN))
    season.post("leave", key_of(world, CLEO))
    assert season.read()["status"] == "inviting"

    season.post("start")
    season.play_round()

    assert season.seated(0) == season.seated(1) == {"Ada", "Ben"}
    assert [row["name"] in ("Ada", "Ben") for row in season.read()["standings"]] == [True, True]
    for stranger in (CLEO, DEV):
        (invitation,) = world.inbox(stranger)
        assert "Cheap" not in invitation.subject + invitation.text + invitation.html
        assert stranger["name"] not in invitation.text
        assert "ada@example.org invites you" in invitation.text
        assert world.open(invitation.url("/invitations")).status == 200


def test_it_starts_when_the_last_has_answered_and_a_bot_makes_up_the_number(world):
    season = start_season(world, THREE, key_of(world, ADA), game="rockband-manager", options={})

    season.post("join", key_of(world, BEN))
    season.post("leave", key_of(world, CLEO))

    assert season.seated() == {"Ada", "Ben", "Roadie"}
    assert len(season.read()["standings"]) == 2


def test_someone_who_refuses_invitations_gets_none_and_looks_like_anyone_else(world):
    mail_settings.refuse_invitations(world.host, BEN["email"], True)

    season = start_season(world, THREE, key_of(world, ADA))

    assert world.inbox(BEN) == []
    assert [each["status"] for each in season.read()["members"][1:]] == ["invited", "invited"]
    assert (
        world.http.get("/v1/me/seasons", headers=bearer(key_of(world, BEN))).json["seasons"] == []
    )


@pytest.mark.settings(BACKLINE_RATE_LIMITS="on")
def test_a_club_of_200_can_be_invited_but_not_again_and_again(world):
    key, club = key_of(world, ADA), people_of_a_club(200)

    statuses = [post_season(world, club, key).status_code for _ in range(3)]

    assert statuses == [201, 201, 429]
    assert world.host.redis.hlen(keys.NOTES) == 400


def test_a_withdrawal_and_a_latecomer_take_effect_from_the_next_round(world):
    season = start_season(world, THREE)

    season.post("leave", key_of(world, BEN))
    season.post("members", **DEV)
    season.post("join", key_of(world, DEV))
    assert season.seated() == {"Ada", "Ben", "Cleo"}
    season.play_round()

    assert season.seated() == {"Ada", "Cleo", "Dev"}
    assert season.standing("Ben")["points"] >= 2
    assert season.standing("Dev")["round_points"] == [None, None]
    assert season.post("join", key_of(world, BEN)).json["code"] == "season-not-active"


def test_one_who_was_taken_out_is_told_and_cannot_come_back_unasked(world):
    season = start_season(world, THREE, open=True)

    for _ in range(2):
        world.http.delete(f"{season.path}/members/1", headers=bearer(OPERATOR_KEY))
    back = season.post("join", key_of(world, BEN), join_url=season.created["join_url"])

    assert back.status_code == 403
    assert ["out of the season" in mail.subject for mail in world.inbox(BEN)] == [True]


def test_a_paused_table_is_stopped_after_three_weeks_and_two_turns(world):
    season = start_season(world, THREE, turn_seconds=DAY)
    change_match(world.host, season.matches()[0].id, organising.pause)

    world.wait(22 * DAY)
    assert len(season.read()["rounds"]) == 1
    world.wait(DAY)

    first, _ = season.read()["rounds"]
    assert first["tables"][0]["stopped"]
    assert season.matches(0)[0].record.status_reason == "out-of-time"
    assert [(row["wins"], row["played"]) for row in season.read()["standings"]] == [(0, 1)] * 3


def test_a_table_that_everyone_has_left_is_stopped_sooner_and_earns_them_nothing(world):
    season = start_season(world, [ADA, BEN], rounds=1, turn_seconds=DAY, options={"rounds": 9})

    for _ in range(9):
        world.wait(DAY)

    assert season.read()["status"] == "finished"
    assert [row["points"] for row in season.read()["standings"]] == [0, 0]


def test_a_round_ends_at_its_limit_which_an_outage_moves(world):
    season = start_season(world, THREE, round_days=3, turn_seconds=7 * DAY)

    world.now += 10 * DAY
    world.work()
    world.wait(2 * DAY)
    assert [each["deadline"] for each in season.read()["rounds"]] == ["2030-01-20T12:00:00Z"]
    world.wait(DAY)

    assert len(season.read()["rounds"]) == 2


@pytest.mark.parametrize("damage", [{"state": "x"}, {"record": "x"}, None])
def test_a_damaged_or_lost_table_counts_as_a_draw(world, damage):
    season = start_season(world, THREE)
    name = keys.match(season.matches()[0].id)
    world.host.redis.hset(name, mapping=damage) if damage else world.host.redis.delete(name)

    for _ in range(2):
        season.post("end-round", round=1)

    assert [row["points"] for row in season.read()["standings"]] == [6, 6, 6]
    assert season.matches()[0].record.status == "active"


def test_a_season_that_never_starts_is_called_off(world):
    season = start_season(world, THREE, key_of(world, ADA))

    world.wait(30 * DAY)

    assert season.read()["status"] == "abandoned"
    assert "called off" in world.inbox(ADA)[-1].subject
    assert "not started after 30 days" in world.inbox(ADA)[-1].text


def test_a_crash_after_any_write_makes_no_round_twice_and_counts_no_result_twice(
    make_world, monkeypatch
):
    commit = Writer.commit_each
    for crash_at in count():
        world, writes = make_world(), count()
        season = start_season(world, [*THREE, DEV], table_size=2)
        ids = [match.id for match in season.matches()]
        season.play_round(work=False)

        def crashing(writer, guarded, crash_at=crash_at, writes=writes):
            stored = commit(writer, guarded)
            if next(writes) == crash_at:
                raise RedisError
            return stored

        with monkeypatch.context() as patch:
            patch.setattr(Writer, "commit_each", crashing)
            try:
                for match_id in ids:
                    changes.count_result(world.host, match_id)
                changes.advance_season(world.host, season.id)
                break
            except RedisError:
                pass
        world.work()

        read = season.read()
        assert (len(read["rounds"]), len(world.host.redis.keys(keys.match("*")))) == (2, 4)
        assert sum(row["points"] for row in read["standings"]) == 24
        assert sum("Standings" in mail.subject for mail in world.inbox(ADA)) == 1
        download = json.loads(accounts.download(world.host, world.host.people.get(ADA["email"])))
        assert download["ratings"]["rock-star-legend"]["matches"] == 1
    assert crash_at >= 5


def test_two_workers_that_race_to_seat_a_round_make_one(world, monkeypatch):
    season = start_season(world, THREE)
    changes.count_result(world.host, play_on(world, season.matches()[0].id, work=False).id)
    advance = rounds.advance

    def overtaken(held):
        advance(held)
        if rounds.advance is overtaken:
            monkeypatch.undo()
            changes.advance_season(world.host, season.id)

    monkeypatch.setattr(rounds, "advance", overtaken)
    changes.advance_season(world.host, season.id)

    assert len(season.read()["rounds"]) == len(world.host.redis.keys(keys.match("*"))) == 2


def test_a_restored_season_goes_on_from_a_result_that_was_not_yet_counted(
    world, backline, tmp_path
):
    season = start_season(world, THREE)
    season.play_round(work=False)
    backline(world, "backup", tmp_path / "backup")
    world.work()
    standings = season.read()["standings"]

    world.host.redis.flushall()
    backline(world, "restore", tmp_path / "backup")
    world.work()

    assert season.read()["standings"] == standings
    assert len(season.read()["rounds"]) == 2
    assert standings[0]["rating"] >= 1000


@pytest.mark.settings(BACKLINE_RETENTION_DAYS="2")
def test_results_outlast_their_matches_and_the_season_is_removed_in_its_turn(world):
    season = start_season(world, THREE, turn_seconds=7 * DAY)
    season.play_round()
    before = season.read()

    world.wait(3 * DAY)
    assert world.http.get(f"/v1/matches/{before['rounds'][0]['matches'][0]}").status_code == 404
    assert season.read() == before
    assert world.open(season.page).status == 200
    season.play_round()
    world.wait(3 * DAY)

    assert season.get().status_code == 404
    assert world.host.redis.keys(f"{keys.PREFIX}*season*") == []


def test_a_change_of_address_moves_the_member_and_organiser_and_ends_the_old_link(world):
    season = start_season(world, THREE, invite=True, organiser=ADA["email"])
    link = world.inbox(ADA)[0].url("/seasons/member/")
    for person in THREE:
        season.post("join", key_of(world, person))

    address_change.complete(world.host, world.host.people.get(ADA["email"]), "ada@example.net")
    season.play_round()

    assert world.open(link).status == 404
    assert season.post("end").status_code == 401
    assert season.matches()[0].record.organiser == "ada@example.net"
    assert "ada@example.net" in [seat.address for seat in season.matches()[0].seats]


def test_a_deleted_organiser_leaves_no_trace_and_the_season_plays_on(world):
    lovelace = ADA | {"name": "Lovelace"}
    season = start_season(world, [lovelace, BEN, CLEO], organiser=ADA["email"])
    waiting = start_season(world, [lovelace, DEV], key_of(world, ADA))
    data = json.loads(accounts.download(world.host, world.host.people.get(ADA["email"])))
    assert [part["name"] for part in data["seasons"]] == ["Lovelace", "Lovelace"]

    accounts.delete(world.host, ADA["email"])
    season.play_round()

    assert season.seated() == {"Ben", "Cleo"}
    assert season.standing("Former player")["played"] == 1
    assert waiting.read()["status"] == "abandoned"
    assert "Lovelace" not in everything(world)
    assert ADA["email"] not in everything(world)


def test_the_next_season_keeps_the_members_and_is_made_once(world):
    season = start_season(world, [*THREE, *bots(1)], rounds=1, title="Club", organiser=ADA["email"])
    assert season.post("next").json["code"] == "season-not-active"
    season.post("leave", key_of(world, CLEO))
    season.play_round()

    first, second = season.post("next").json, season.post("next", key_of(world, ADA)).json

    assert (first["id"], first["title"]) == (second["id"], "Club (2)")
    assert [(each["name"], each["status"]) for each in first["members"]] == [
        *(("Ada", "playing"), ("Ben", "invited"), ("Bot 0", "playing"))
    ]
