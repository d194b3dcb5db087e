import threading

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from backline_matches.core.service import load_match
from backline_matches.hooks.rules import RETRY_SECONDS
from backline_matches.host import connect
from backline_matches.people.service import keys
from backline_matches.settings import read_settings
from backline_matches.store.lanes import MAIL, TURNS, WEBHOOKS
from backline_worker import consumer
from backline_worker.hooks import job, posting
from tests.harness.client import bearer
from tests.harness.processes import eventually
from tests.harness.scenes import awaited, concert
from tests.harness.webhooks import hook_of, set_hook
from tests.harness.world import ADA, BEN, BOT, SECRET_KEY, clients

SHORT = {"game": "rock-star-legend", "options": {"rounds": 2}}


def test_a_whole_match_is_told_in_calls_that_the_standard_library_accepts(world, receiver):
    match = world.create([*clients(1), BOT], **SHORT)
    secret = set_hook(match, 0, receiver.url).json["webhook"]["secret"]
    start = match.read()["turn"]
    world.work()

    end = match.play()

    calls = [Webhook(secret).verify(each.body, each.headers) for each in receiver.deliveries]
    asked = [call["data"]["turn"] for call in calls if call["type"] == "turn.yours"]
    assert asked == [receipt["turn"] for receipt in match.get("/receipts", 0).json["receipts"]]
    spans = [call["data"] for call in calls if call["type"] == "turn.resolved"]
    told = [turn for span in spans for turn in range(span["first_turn"], span["turn"] + 1)]
    assert told == list(range(start, end["turn"]))
    assert calls[-1]["type"] == "match.finished"
    assert calls[-1]["data"] == {
        "match_id": match.id,
        "seat": 0,
        "last_event": len(match.events(0)),
        "status": "finished",
        "winners": end["outcome"]["winners"],
    }
    assert len({each.headers["webhook-id"] for each in receiver.deliveries}) == len(calls)
    assert {each.path for each in receiver.deliveries} == {"/hook?from=backline"}
    assert world.host.redis.zcard(WEBHOOKS.key) == 0


def test_each_webhook_has_a_secret_of_its_own(world, receiver):
    match = concert(world)
    old = set_hook(match, 0, receiver.url).json["webhook"]["secret"]
    set_hook(match, 0, receiver.url)
    world.work()
    others = set_hook(match, 1, receiver.url).json["webhook"]["secret"]

    (delivery,) = receiver.deliveries
    Webhook(hook_of(match, 0)["secret"]).verify(delivery.body, delivery.headers)
    for secret in (old, others):
        with pytest.raises(WebhookVerificationError):
            Webhook(secret).verify(delivery.body, delivery.headers)


def test_the_old_secret_still_fits_while_the_servers_secret_is_rotated(world, receiver):
    match = concert(world)
    secret = set_hook(match, 0, receiver.url).json["webhook"]["secret"]
    rotated = {"BACKLINE_SECRET_KEY": "n" * 32, "BACKLINE_OLD_SECRET_KEYS": SECRET_KEY}
    world.host = connect(read_settings(world.environment | rotated), lambda: world.now)

    world.work()

    (delivery,) = receiver.deliveries
    assert Webhook(secret).verify(delivery.body, delivery.headers)["type"] == "turn.yours"


def test_another_seats_sealed_answers_cause_no_call(world, receiver):
    match = concert(world)
    set_hook(match, 0, receiver.url)
    world.work()

    for choice in match.choices(1)[:3]:
        assert match.move(1, choice).status_code == 202
        world.work()

    (delivery,) = receiver.deliveries
    assert set(delivery.json["data"]) == {"match_id", "seat", "last_event", "turn", "deadline"}


def test_a_call_is_owed_in_the_same_write_as_its_turn(world, receiver):
    match = concert(world)
    set_hook(match, 0, receiver.url)
    world.work()
    for seat in match.read()["waiting_for"]:
        match.move(seat, match.choices(seat)[0])
    world.work([TURNS])
    redis = world.host.redis
    redis.delete(*redis.keys("rq:*"))

    world.work()

    assert receiver.types[:2] == ["turn.yours", "turn.resolved"]


def test_a_failed_call_is_tried_again_later_under_the_same_id(world, receiver):
    match = concert(world)
    set_hook(match, 0, receiver.url)
    receiver.status = 500
    world.work()
    failing = hook_of(match, 0)

    world.wait(RETRY_SECONDS[0] - 1)
    assert len(receiver.deliveries) == 1
    receiver.status = 200
    world.wait(1)

    assert (failing["failures"], failing["last_fault"]) == (1, "The receiver answered 500.")
    assert failing["retry_at"]
    first, second = receiver.deliveries
    assert first.headers["webhook-id"] == second.headers["webhook-id"]
    assert hook_of(match, 0) == failing | {"failures": 0, "last_fault": None, "retry_at": None}


@pytest.mark.parametrize(
    ("status", "asked", "wait"),
    [(429, "600", 600), (503, "600", 600), (503, "1", 5), (429, "soon", 5), (429, "1e12", 86400)],
)
def test_retry_after_is_honoured_for_up_to_a_day(world, receiver, status, asked, wait):
    set_hook(concert(world, turn_seconds=30 * 86400), 0, receiver.url)
    receiver.status, receiver.headers = status, {"Retry-After": asked}
    world.work()

    world.wait(wait - 1)
    assert len(receiver.deliveries) == 1
    world.wait(1)
    assert len(receiver.deliveries) == 2


def test_a_slow_call_keeps_its_lease_after_its_job_has_ended(world, receiver, monkeypatch):
    monkeypatch.setattr(consumer, "_JOB_SECONDS", 0.2)
    receiver.answer = lambda handler: receiver.released.wait()
    match, worker = concert(world), consumer.Consumer(world.host)
    set_hook(match, 0, receiver.url)

    eventually(lambda: worker.drain(job.WebhookHandler) or receiver.deliveries)
    for _ in range(15):
        world.now += 1
        worker.renew_leases()
        assert world.host.lanes.claim(WEBHOOKS, world.now, 1) == []
    receiver.released.set()
    worker.close()

    assert (len(receiver.deliveries), hook_of(match, 0)["failures"]) == (1, 0)
    assert 15 <= posting.CALL_SECONDS <= consumer.STOP_GRACE_SECONDS


def test_lasting_failure_switches_a_webhook_off_until_it_is_set_again(world, receiver):
    match = concert(world, turn_seconds=30 * 86400)
    set_hook(match, 0, receiver.url)
    receiver.status = 503
    world.work()

    for seconds in RETRY_SECONDS:
        assert hook_of(match, 0)["active"]
        world.wait(seconds)
    world.wait(5 * 86400)

    assert 2 * 86400 < sum(RETRY_SECONDS) < 2.5 * 86400
    assert len(receiver.deliveries) == len(RETRY_SECONDS) + 1
    assert not hook_of(match, 0)["active"]
    receiver.status = 204
    set_hook(match, 0, receiver.url)
    world.work()
    assert len(receiver.deliveries) == len(RETRY_SECONDS) + 2


def test_gone_switches_a_webhook_off_at_once(world, receiver):
    match = concert(world)
    set_hook(match, 0, receiver.url)
    receiver.status = 410

    world.work()

    assert not hook_of(match, 0)["active"]


def test_an_abandoned_match_is_told_as_such(world, receiver):
    match = world.create([*clients(2), ADA], invite=True)
    set_hook(match, 0, receiver.url)

    match.organise("end")
    world.work()

    (delivery,) = receiver.deliveries
    assert (delivery.json["data"]["status"], delivery.json["data"]["winners"]) == ("abandoned", [])


@pytest.mark.parametrize("how", ["removed", "handed over", "key revoked"])
def test_no_call_goes_out_once_the_webhook_is_gone(world, receiver, how):
    match = concert(world, [ADA, *clients(2)])
    api_key = bearer(keys.mint_api_key(world.host, ADA["email"], "Test"))
    minted = world.http.post(f"{match.path}/keys", json={"label": "App"}, headers=api_key).json
    match.seats[0] = minted
    assert set_hook(match, 0, receiver.url).status_code == 200

    if how == "removed":
        assert set_hook(match, 0, "").json["webhook"] is None
    elif how == "handed over":
        match.act(0, "resign")
        match.organise("seats/0/substitute", name="Dev")
    else:
        world.http.delete(f"{match.path}/keys/{minted['key']}", headers=api_key)
    world.work()

    assert receiver.deliveries == []
    assert world.host.redis.zcard(WEBHOOKS.key) == 0


def test_only_a_signature_sets_a_webhook_and_only_its_token_reads_it(world, receiver):
    match = concert(world)
    set_hook(match, 0, receiver.url, revision=5)
    before = world.stored()
    url = {"url": f"{receiver.url}2"}

    for_another_url = match._revised("webhook", "webhook-v1", 0, 6, [receiver.url], url)
    stale = set_hook(match, 0, url["url"], revision=4)

    assert (for_another_url.status_code, stale.status_code) == (401, 409)
    assert world.stored() == before
    assert (hook_of(match, 1), match.get("/webhook").status_code) == (None, 401)


def test_a_stuck_receiver_delays_no_turn_no_mail_and_no_other_webhook(
    world, make_receiver, monkeypatch
):
    monkeypatch.setattr(posting, "CALL_SECONDS", 120)
    monkeypatch.setattr(job.WebhookHandler, "threads", 2)
    stuck, prompt = make_receiver(), make_receiver()
    stuck.answer = lambda handler: stuck.released.wait()
    crowded = [concert(world) for _ in range(2)]
    match = world.create([*clients(1), BEN], **SHORT)
    for each in crowded:
        for seat in range(3):
            set_hook(each, seat, stuck.url)
    calling = threading.Thread(target=world.work, args=([WEBHOOKS],))
    calling.start()
    try:
        eventually(lambda: stuck.deliveries)
        turn, mails = match.read()["turn"], len(world.inbox(BEN))
        set_hook(match, 0, prompt.url)
        if awaited(match) == 0:
            match.move(0, match.choices(0)[0])
        else:
            world.post(
                world.inbox(BEN)[-1].link,
                choice=load_match(world.host, match.id).record.questions[1].default,
            )
        match.organise("extend", seconds=60)
        world.work([TURNS, MAIL])

        eventually(lambda: "turn.resolved" in prompt.types)
        assert match.read()["turn"] > turn
        assert len(world.inbox(BEN)) > mails
        assert len(stuck.deliveries) == 1
    finally:
        stuck.released.set()
        calling.join()


def test_many_stuck_receivers_leave_threads_for_a_healthy_one(world, make_receiver, monkeypatch):
    monkeypatch.setattr(posting, "CALL_SECONDS", 120)
    *stuck, healthy = [make_receiver() for _ in range(41)]
    for receiver in stuck:
        receiver.answer = lambda handler: handler.server.released.wait()
    for receiver, match in [(each, world.create(clients(3))) for each in (*stuck, healthy)]:
        world.now += 0.01
        set_hook(match, awaited(match), receiver.url)
    calling = threading.Thread(target=world.work, args=([WEBHOOKS],))
    calling.start()
    try:
        eventually(lambda: healthy.deliveries and all(each.deliveries for each in stuck), 20)
    finally:
        for receiver in stuck:
            receiver.released.set()
        calling.join()


def test_a_receiver_that_drips_its_answer_is_cut_off(world, receiver, monkeypatch):
    monkeypatch.setattr(posting, "CALL_SECONDS", 0.3)

    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 ")
        while not receiver.released.wait(0.02):
            handler.wfile.write(b" ")

    receiver.answer = drip
    match = concert(world)
    set_hook(match, 0, receiver.url)

    world.work()

    assert hook_of(match, 0)["last_fault"] == "The receiver did not answer within 0.3 seconds."


def test_a_seat_that_declined_is_told_nothing_more(world, receiver):
    match = world.create([{"name": "Unsure", "joins": True}, BOT], private=True, **SHORT)
    assert set_hook(match, 0, receiver.url).json["webhook"]["url"] == receiver.url

    match.act(0, "decline")
    assert set_hook(match, 0, receiver.url).json["code"] == "wrong-standing"
    match.organise("end")
    world.work()

    assert receiver.deliveries == []
