"""A real primary, a replica and three sentinels."""

import shutil
import signal
import threading
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import pytest
from redis import Redis, RedisError

from backline_cli.local.child import Child
from backline_matches.ops.service.health import read_health
from backline_matches.settings import read_settings
from backline_matches.store.connection import open_redis
from backline_schemas.errors import SettingsError
from backline_worker.runner import Runner
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.processes import eventually
from tests.harness.scenes import awaited, concert
from tests.harness.smtp import free_port
from tests.harness.world import World, clients

PASSWORD = "p@ss/word"
DATA = f"appendonly yes\nappendfsync always\nsave ''\nrequirepass {PASSWORD}\nmasterauth {PASSWORD}"


def start(stack, directory, config, *flags):
    port = free_port()
    (home := directory / str(port)).mkdir()
    (home / "conf").write_text(f"port {port}\nbind 127.0.0.1\ndir {home}\n{config}\n")
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    child = Child([program, str(home / "conf"), *flags], home / "log")
    stack.callback(child.stop, timeout=0)
    client = Redis.from_url(f"redis://127.0.0.1:{port}", password=None if flags else PASSWORD)
    stack.callback(client.close)
    return SimpleNamespace(port=port, process=child.process, client=client)


def once_up(probe):
    def quietly():
        with suppress(RedisError):
            return probe()

    return eventually(quietly)


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        primary = start(stack, tmp_path, f"{DATA}\nrepl-diskless-sync-delay 0")
        once_up(primary.client.ping)
        replica = start(stack, tmp_path, f"{DATA}\nreplicaof 127.0.0.1 {primary.port}")
        once_up(lambda: replica.client.info()["master_link_status"] == "up")
        watch = (
            f"sentinel monitor club 127.0.0.1 {primary.port} 2\n"
            f"sentinel auth-pass club {PASSWORD}\n"
            "sentinel down-after-milliseconds club 1000\nsentinel failover-timeout club 2000"
        )
        sentinels = [start(stack, tmp_path, watch, "--sentinel") for _ in range(3)]
        for each in sentinels:
            once_up(lambda c=each.client: c.sentinel_master("club")["num-other-sentinels"] == 2)
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in sentinels)
        url = f"redis+sentinel://:p%40ss%2Fword@{hosts}/club"
        yield SimpleNamespace(
            url=url,
            start=lambda: None,
            directory=tmp_path,
            primary=primary,
            replica=replica,
            sentinels=sentinels,
        )


@contextmanager
def worker_running(world):
    stopping = threading.Event()
    thread = threading.Thread(target=Runner(world.host, stopping).run)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def test_a_move_is_acknowledged_only_once_it_would_survive_a_failover(cluster, smtp_server):
    world = World(cluster, smtp_server, BACKLINE_TRUST_REDIS="off")
    eventually(lambda: not read_health(world.host).unsafe)
    match = concert(world)
    seat, turn = awaited(match), match.read()["turn"]
    move = match.signed(seat, match.choices(seat)[-1])

    def create():
        body = {"game": "rockband-manager", "seats": clients(3)}
        headers = bearer(OPERATOR_KEY) | {"Idempotency-Key": "once"}
        return world.http.post("/v1/matches", json=body, headers=headers).status_code

    with worker_running(world):
        cluster.replica.process.send_signal(signal.SIGSTOP)
        assert match.send(move).status_code == 503
        assert match.send(move).status_code == 503, "the primary alone has it"
        assert [create(), create()] == [503, 503]
        cluster.replica.process.send_signal(signal.SIGCONT)
        eventually(lambda: create() == 201)
        eventually(lambda: match.send(move).status_code == 202)

        cluster.primary.process.kill()
        eventually(lambda: match.get().status_code == 200)
        assert cluster.replica.client.info()["role"] == "master"
        assert match.read(seat)["prompt"]["answer"] == move["choice"]
        assert match.send(move).status_code == 503, "the new primary has no replica yet"
        assert "has 0" in read_health(world.host).troubles[0]
        eventually(lambda: world.http.get("/healthz").status_code == 503)

        with ExitStack() as stack:
            cluster.sentinels[0].process.kill()
            cluster.replica.client.config_set("repl-diskless-sync-delay", 0)
            start(stack, cluster.directory, f"{DATA}\nreplicaof 127.0.0.1 {cluster.replica.port}")
            eventually(lambda: match.send(move).status_code == 202)
            for other in match.read()["waiting_for"]:
                assert match.move(other, match.choices(other)[0]).status_code == 202
            eventually(lambda: match.read()["turn"] > turn)


@pytest.mark.parametrize(
    "rest", ["", "one:26379", "one:26379/", "one:port/club", "one:0/club", "one,/club", "a/b/c"]
)
def test_a_malformed_sentinel_url_is_refused_with_an_example(world, rest):
    url = f"redis+sentinel://:hunter2@{rest}"
    with pytest.raises(SettingsError, match="name the primary") as refused:
        open_redis(read_settings(world.environment | {"BACKLINE_REDIS_URL": url}))
    assert "hunter2" not in str(refused.value)


def test_a_sentinel_url_gives_hosts_database_and_both_passwords(world):
    url = "redis+sentinel://me:data@one,[::1]:5000/club/3?sentinel_password=watch"
    pool = open_redis(
        read_settings(world.environment | {"BACKLINE_REDIS_URL": url})
    ).connection_pool
    watchers = [each.get_connection_kwargs() for each in pool.sentinel_manager.sentinels]
    assert [(each["host"], each["port"], each["password"]) for each in watchers] == [
        ("one", 26379, "watch"),
        ("::1", 5000, "watch"),
    ]
    assert [pool.connection_kwargs[name] for name in ("username", "password", "db")] == [
        "me",
        "data",
        3,
    ]
