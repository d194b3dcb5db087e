"""What each released format stored still opens: matches, queued jobs, keys and mailed links."""

import json
import threading
from pathlib import Path
from threading import Event

import pytest

from backline_matches.core.service import load_match
from backline_matches.logs import service as logs
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service import players
from backline_matches.ops.service.health import read_health
from backline_matches.people.service import keys, sign_in
from backline_matches.store import lanes
from backline_matches.store.lanes import TURNS
from backline_schemas.records.match import MATCH
from backline_worker.consumer import Consumer
from backline_worker.rq_worker import LaneWorker
from tests.harness.client import OPERATOR_KEY, ApiMatch, bearer
from tests.harness.operating import mail_lines
from tests.harness.seasons import ApiSeason
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BOT

SAMPLES = Path(__file__).with_name("servers")


class Frozen:
    def __init__(self, world, version):
        sample = json.loads((SAMPLES / f"server-{version}.json").read_text())
        world.now = sample["now"]
        for command in sample["redis"]:
            words = (word.encode("latin-1") if isinstance(word, str) else word for word in command)
            world.host.redis.execute_command(*words)
        self.links, self.bid, self.events = sample["links"], sample["bid"], sample["events"]
        self.season, self.account = sample.get("season"), sample.get("account")
        for name, created in sample["matches"].items():
            setattr(self, name, ApiMatch(world.http, created, world.work))


@pytest.fixture(params=range(1, MATCH.version + 1))
def frozen(request, world):
    return Frozen(world, request.param)


@pytest.fixture(params=range(2, MATCH.version + 1))
def since_2(request, world):
    """The samples that hold what version 2 added."""
    return Frozen(world, request.param)


def test_a_duel_keeps_its_history_pending_bid_and_spent_nonce_and_plays_to_the_end(world, frozen):
    match = frozen.bidding
    assert [event["details"] for event in match.events(1)] == frozen.events
    assert match.read(1)["prompt"]["answer"] == frozen.bid["choice"]
    assert match.move(1, "bid-0", nonce=frozen.bid["nonce"]).json["code"] == "nonce-reused"

    assert world.post(frozen.links["duel"], choice="bid-0").status == 200

    assert match.read()["waiting_for"] == [2]
    while (seen := match.play(until=lambda seen: 0 in seen["waiting_for"]))["status"] == "active":
        world.wait(2 * 86400)
    assert seen["status"] == "finished"


def test_a_queued_job_still_runs_and_a_plan_is_kept(world, frozen):
    match = frozen.touring
    turn = match.read()["turn"]
    assert match.plan(1)["entries"] == [{"slot": "cards", "picks": ["popularity"]}]

    LaneWorker(world.host, TURNS, threading.Event()).run(burst=True)

    assert match.read()["turn"] > turn


def test_an_invitation_a_confirmation_and_an_organisers_token_still_work(world, frozen):
    world.post(frozen.links["invitation"], choice="accept")
    world.open(frozen.links["resign"]).submit()

    assert frozen.invited.read()["status"] == "active"
    assert frozen.touring.read()["seats"][0]["standing"] == "resigned"
    assert frozen.bidding.organise("pause").json["status"] == "paused"


def test_a_mute_and_a_report_stand(world, since_2):
    talk = {seat: since_2.bidding.get("/talk", seat).json["lines"][0]["text"] for seat in (1, 2)}
    (report,) = world.http.get("/v1/operator/reports", headers=bearer(OPERATOR_KEY)).json["reports"]

    assert talk == {1: "", 2: "Boo"}
    assert (report["match"], report["text"]) == (since_2.bidding.id, "Boo")


def test_a_ban_holds_and_both_logs_can_be_read(world, since_2):
    banned = logs.recent_actions(world.host)[0]
    assert (banned.action, banned.address) == ("ban", "eve@example.org")
    assert mail_lines(world, to=ADA["email"])[0]["match"] == since_2.bidding.id

    world.create([{"name": "Eve", "email": "eve+again@example.org"}, BOT, BOT], invite=True)

    assert world.inbox("eve+again@example.org") == []
    assert players.unban(world.host, "eve@example.org")


def test_a_mail_that_met_the_relays_limit_is_still_in_doubt(world, since_2):
    assert [failure.over_limit for failure in read_health(world.host).mail_in_doubt] == [True]


def test_a_moved_key_works_and_only_the_ended_sign_in_is_dead(world, since_2):
    tokens = since_2.account["sessions"]

    assert keys.api_key_owner(world.host, since_2.account["key"]).address == "new@example.org"
    live = {name for name, token in tokens.items() if sign_in.person_of_session(world.host, token)}
    assert live == {"current", "kept"}


def test_an_extension_is_kept_through_a_pause(world, since_2):
    since_2.paused.organise("resume")

    assert load_match(world.host, since_2.paused.id).record.clock.deadline == world.now + DAY + HOUR


def test_a_seat_opens_again_and_a_reset_outlasts_leaving(world, since_2):
    match = since_2.reopened
    dan, rude = (signed_in(world, {"email": f"{name}@example.org"}) for name in ("dan", "rude"))

    rude.open(world.host.urls.join(match.id)).submit(name="Rude")
    dan.open(f"/matches/{match.id}").submit("/leave", sure="on")

    names = [seat["name"] for seat in match.read()["seats"]]
    assert names == ["Roadie", "Open seat", "Player 3", "Open seat"]


def test_a_waiting_search_is_made_and_a_practice_still_waits_for_its_player(world):
    frozen = Frozen(world, 3)
    assert load_match(world.host, frozen.thinking.id).record.searching

    world.post(frozen.links["practice"] + "/resend")
    world.work()

    assert frozen.thinking.read()["status"] == "finished"
    assert "This is a question asked ahead" in world.inbox("gus@example.org")[-1].text


def test_a_chat_gets_the_post_that_it_is_owed(world, since_2, monkeypatch):
    posts = []
    monkeypatch.setattr("backline_worker.hooks.job.post", lambda call, **_: posts.append(call))

    world.work()

    (post,) = posts
    assert post.url.endswith("/api/webhooks/1/frozen?wait=true")
    assert b"The match is paused" in post.body


def test_a_season_plays_to_its_end_and_builds_on_its_ratings(world, since_2):
    season = ApiSeason(world, since_2.season)
    assert all(row["played"] == 1 and row["rating"] for row in season.read()["standings"])

    season.play_round()

    assert season.read()["status"] == "finished"
    key = bearer(keys.mint_api_key(world.host, "member0@example.org", "App"))
    assert world.http.get("/v1/me/ratings", headers=key).json["ratings"][0]["matches"] == 2


@pytest.mark.parametrize(
    ("lane", "name"),
    [
        (lanes.TURNS, "backline_worker.jobs.advance_matches"),
        (lanes.MAIL, "backline_worker.jobs.send_mail"),
        (lanes.INBOUND, "backline_worker.inbound.job.read_replies"),
        (lanes.WEBHOOKS, "backline_worker.webhooks.job.call_webhooks"),
    ],
)
def test_a_job_that_a_release_queued_drains_its_lane(world, monkeypatch, lane, name):
    drained = []
    monkeypatch.setattr(Consumer, "drain", lambda self, handler: drained.append(handler.lane))
    lanes.queue_of(lane, world.host.redis).enqueue(name)

    LaneWorker(world.host, lane, Event()).run(burst=True)

    assert drained == [lane]
