"""A Redis that is full, can't write or is gone; and stopping cleanly."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import httpx
import pytest
from redis import OutOfMemoryError, RedisError

from backline_cli.local.api import is_healthy
from backline_matches.logs import service as logs
from backline_matches.model.times import DAY
from backline_matches.ops.service.health import read_health
from tests.harness.client import ApiMatch
from tests.harness.processes import apis, command, environment, eventually, running
from tests.harness.scenes import awaited
from tests.harness.seasons import post_season
from tests.harness.smtp import free_port
from tests.harness.world import ADA, BEN, CLEO, World, clients, local


def first_move(match):
    seat = awaited(match)
    return match.signed(seat, match.choices(seat)[0])


def test_a_full_redis_gives_503_and_stores_nothing(own_world, backline, tmp_path):
    world, redis = own_world, own_world.host.redis
    match = world.create(clients(3))
    move, before = first_move(match), world.stored()
    redis.config_set("maxmemory", 1)
    assert match.send(move).status_code == world.post_match(clients(3)).status_code == 503
    assert world.stored() == before
    assert match.read()["turn"] == 1
    assert "90% of its maxmemory" in backline(world, "status").output
    assert "Wrote 1 match" in backline(world, "backup", tmp_path / "backup").output

    redis.config_set("maxmemory", 0)
    assert match.send(move).status_code == 202
    world.work()
    assert match.read()["turn"] == 2


def test_losing_redis_just_after_a_change_gives_503_and_a_repeat_succeeds(world, monkeypatch):
    def create():
        return post_season(world, clients(2), headers={"Idempotency-Key": "k" * 32})

    with monkeypatch.context() as patched:
        patched.setattr(logs, "record_action", Mock(side_effect=RedisError))
        assert create().json["code"] == "unavailable"

    assert create().status_code == 201
    assert read_health(world.host).created == 1


def test_retention_makes_room_in_a_full_redis(own_redis, smtp_server):
    world = World(own_redis, smtp_server, BACKLINE_RETENTION_DAYS="1")
    match = world.create(clients(3))
    match.organise("end")
    world.wait(DAY - 120)
    world.host.redis.config_set("maxmemory", 1)
    for _ in range(3):
        world.now += 40
        with pytest.raises(OutOfMemoryError):
            world.work()
    assert match.get().status_code == 404


def test_a_failed_write_to_disk_gives_503(own_world, own_redis):
    world, redis = own_world, own_world.host.redis
    match = world.create(clients(3))
    move, before = first_move(match), world.stored()
    (own_redis.directory / "dump.rdb").mkdir()
    redis.config_set("save", "3600 1")
    redis.bgsave()
    eventually(lambda: redis.info()["rdb_last_bgsave_status"] == "err")
    assert match.send(move).status_code == 503
    assert world.stored() == before
    redis.config_set("save", "")


def test_real_processes_ride_out_a_dead_or_hung_redis_and_stop_cleanly(own_world, own_redis):
    world = own_world
    created = world.post_match(clients(3)).json
    worker = subprocess.Popen(
        command("worker"), env=environment(world.environment), stderr=subprocess.PIPE, text=True
    )
    try:
        with apis(world.environment) as (http,):
            match = ApiMatch(http, created, None)
            move = first_move(match)
            eventually(lambda: world.host.heartbeats.read().counted_at)

            own_redis.process.send_signal(signal.SIGSTOP)
            assert match.send(move).status_code == 503
            own_redis.process.kill()
            own_redis.process.wait()
            assert match.send(move).status_code == http.get("/healthz").status_code == 503

            own_redis.start()
            eventually(lambda: match.send(move).status_code == 202)
            eventually(lambda: match.read()["turn"] == 2)
        worker.terminate()
        log = worker.communicate(timeout=30)[1]
    finally:
        worker.kill()
    messages = [json.loads(line)["message"] for line in log.splitlines()]
    assert worker.returncode == 0
    assert "The sweep failed, and will keep trying" in messages
    assert messages[-1] == "The worker has stopped"


def test_the_api_finishes_a_request_in_hand_before_it_stops(own_world):
    world, port = own_world, free_port()
    match = world.create([ADA, BEN, CLEO])
    link = local(world.inbox((ADA, BEN, CLEO)[awaited(match)])[-1].link)
    url, choice = f"http://127.0.0.1:{port}{link}", world.open(link).choices[0]
    with running(world.environment, "serve", "--port", port) as api, ThreadPoolExecutor() as pool:
        eventually(lambda: is_healthy(port))
        # With no worker, this waits two seconds for its turn to resolve.
        reply = pool.submit(httpx.post, url, data={"choice": choice}, trust_env=False, timeout=30)
        eventually(lambda: not match.read()["waiting_for"])
        api.terminate()
        assert reply.result().status_code == 303
        assert api.wait(30) == 0
