"""Real processes refuse a set-up that could lose a move or a mail, at the start or later."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import yaml

from backline_matches.host import connect
from backline_matches.ops.service.health import read_health
from backline_matches.settings import read_settings
from backline_matches.store.guard import UnsafeError
from backline_schemas.errors import SettingsError
from tests.harness.client import OPERATOR_KEY, ApiMatch, bearer
from tests.harness.fixtures import ROOT
from tests.harness.processes import apis, command, environment, eventually, running
from tests.harness.scenes import awaited
from tests.harness.smtp import free_port
from tests.harness.world import ADA, BEN, CLEO, clients


def refusals(settings, tmp_path):
    """What each way of starting a server says as it fails."""

    def refusal(line):
        ran = subprocess.run(
            line, env=environment(settings), capture_output=True, text=True, timeout=60
        )
        assert ran.returncode == 1
        return ran.stderr

    lines = [
        command("serve", "--port", free_port()),
        command("worker"),
        command("up", "--port", free_port(), "--data", tmp_path / "up"),
        [sys.executable, "-c", "from backline_service.wsgi import load; load()"],
    ]
    with ThreadPoolExecutor() as pool:
        return list(pool.map(refusal, lines))


def start(settings):
    connect(read_settings(settings)).guard.require_at_start()


def test_a_stock_redis_is_refused_with_the_lines_to_add(own_world, tmp_path):
    own_world.host.redis.config_set("appendonly", "no")
    own_world.host.redis.config_set("appendfsync", "everysec")
    for said in refusals(own_world.environment, tmp_path):
        assert "redis.conf:\n  appendonly yes\n  appendfsync always\nFor a managed" in said


@pytest.mark.parametrize(
    ("change", "cure"),
    [
        ("CONFIG SET maxmemory-policy volatile-lru", "  maxmemory-policy noeviction\n"),
        ("CONFIG SET appendfsync everysec", "  appendfsync always\n"),
        ("ACL SETUSER default -config resetchannels", "+config|get"),
    ],
)
def test_a_redis_that_is_unsafe_or_hides_it_needs_the_explicit_setting(own_world, change, cure):
    start(own_world.environment)
    own_world.host.redis.execute_command(*change.split())
    with pytest.raises(SettingsError, match="BACKLINE_TRUST_REDIS=on") as refused:
        start(own_world.environment)
    assert cure in str(refused.value)

    own_world.environment["BACKLINE_TRUST_REDIS"] = "on"
    start(own_world.environment)
    own_world.restart()
    own_world.host.redis.execute_command(*change.split())
    assert own_world.create(clients(3)).play(until=lambda seen: seen["turn"] > 2)["turn"] == 3


def test_a_redis_that_turns_unsafe_later_takes_no_move_until_it_is_mended(
    own_world, own_redis, backline
):
    world, redis, port = own_world, own_world.host.redis, free_port()
    created = world.post_match(clients(3)).json
    own_redis.stop()
    with (
        running(world.environment, "serve", "--port", port),
        running(world.environment, "worker"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as http,
    ):
        eventually(lambda: http.get("/healthz").status_code == 503)
        own_redis.start()
        eventually(lambda: world.host.heartbeats.read().counted_at)
        match = ApiMatch(http, created, None)
        move = match.signed(awaited(match), match.choices(awaited(match))[0])

        redis.config_set("appendfsync", "everysec")
        assert "appendfsync always" in backline(world, "status").output
        eventually(lambda: http.get("/healthz").status_code == 503)
        before = world.stored()
        assert match.send(move).status_code == 503
        assert world.stored() == before

        redis.config_set("appendfsync", "always")
        eventually(lambda: match.send(move).status_code == 202)
        eventually(lambda: match.read()["turn"] == 2)


def test_the_documented_redis_user_is_denied_nothing(own_world, own_redis, tmp_path):
    world, admin = own_world, own_world.host.redis
    rule = re.search(r"(?s)user backline (on .*?)\n\n", (ROOT / "docs/hosting.md").read_text())[1]
    admin.execute_command("ACL", "SETUSER", "backline", *rule.split())
    url = own_redis.url.replace("unix://", "unix://backline:PASSWORD@")
    settings = world.environment | {"BACKLINE_REDIS_URL": url}
    created = world.post_match([ADA, *clients(2)], invite=False).json

    def run(*arguments):
        subprocess.run(command(*arguments), env=environment(settings), check=True, cwd=tmp_path)

    with apis(settings) as (http,), running(settings, "worker"):
        eventually(lambda: world.inbox(ADA))
        assert http.post("/sign-in", data={"email": ADA["email"]}).status_code < 500
        ApiMatch(http, created, None).organise("end")
        assert http.get("/metrics", headers=bearer(OPERATOR_KEY)).status_code == 200
        run("backup", "copy")
        run("player", "erase", ADA["email"], "--yes")
    admin.flushall()
    run("restore", "copy")
    assert admin.acl_log() == []


def test_a_server_that_has_had_a_relay_never_uses_a_local_mailbox(own_world, tmp_path):
    world = own_world
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["x-backline"]["environment"]
    assert compose["BACKLINE_SMTP_URL"] == "${BACKLINE_SMTP_URL:-}"
    assert "mailpit" in compose["BACKLINE_LOCAL_SMTP_URL"]
    local = world.environment | {"BACKLINE_SMTP_URL": "", "BACKLINE_LOCAL_SMTP_URL": world.smtp.url}
    start(local)
    world.work()
    for said in refusals(local, tmp_path):
        assert "has had a mail relay, but BACKLINE_SMTP_URL is not set" in said

    # As for a worker that started while Redis was down.
    world.environment = local
    world.restart()
    world.post_match([ADA, BEN, CLEO])
    with pytest.raises(UnsafeError):
        world.work()
    world.now += 60
    assert world.smtp.messages == []
    assert "has had a mail relay" in read_health(world.host).troubles[0]
