"""Rotation, proxies, retention, leases, waiting threads and starting up."""

import socket
import subprocess
from contextlib import ExitStack

import pytest

from backline_matches.host import connect
from backline_matches.model.times import DAY
from backline_matches.settings import read_settings
from backline_matches.store import keys
from backline_schemas.errors import SettingsError
from backline_service import context
from backline_service.app import create_app
from backline_service.waiting import THREADS, resolve_timeout
from tests.harness.processes import command, environment
from tests.harness.scenes import awaited
from tests.harness.world import ADA, BEN, SECRET_KEY, clients

NEW_KEY = "the-next-secret-key-of-these-tests-0123456789"


def restart(world, **settings):
    world.host = connect(read_settings(world.environment | settings), lambda: world.now)
    world.http = create_app(world.host).test_client()


def test_links_and_keys_outlive_a_rotation_until_the_old_secret_is_dropped(world):
    by_mail, by_api = world.create([ADA, BEN, *clients(1)], invite=True), world.create(clients(3))
    old_link, seat = world.inbox(ADA)[0].link, awaited(by_api)
    restart(world, BACKLINE_SECRET_KEY=NEW_KEY, BACKLINE_OLD_SECRET_KEYS=SECRET_KEY)
    by_api.http = world.http
    assert by_api.move(seat, by_api.choices(seat)[0]).status_code == 202
    for link in (old_link, world.inbox(BEN)[0].link):
        assert world.open(link).submit(choice="accept").status == 200
    world.work()
    assert by_mail.read()["status"] == "active"

    restart(world, BACKLINE_SECRET_KEY=NEW_KEY)
    by_api.http = world.http
    assert world.open(world.inbox(ADA)[-1].link).status == 200
    assert world.open(old_link).status == 404
    assert by_api.get(seat=seat).status_code == 401


@pytest.mark.parametrize(
    ("scheme", "proxies", "peer", "forwarded", "counted"),
    [
        ("https", "0", "127.0.0.1", "203.0.113.1", "127.0.0.1"),
        ("http", "1", "198.51.100.9", '"203.0.113.1, 203.0.113.2', "203.0.113.2"),
        ("https", "2", "127.0.0.1", "203.0.113.1, 203.0.113.2, 203.0.113.3", "203.0.113.2"),
        ("https", "2", "127.0.0.1", "203.0.113.1", "127.0.0.1"),
        ("http", "", "127.0.0.1", "203.0.113.1", "127.0.0.1"),
        ("https", "", "172.18.0.1", "203.0.113.1, 192.168.1.7", "192.168.1.7"),
        ("https", "", "::ffff:10.0.0.2", "203.0.113.1:50123", "203.0.113.1"),
        ("https", "", "::1", "2001:db8:0:1::7", "2001:db8:0:1::/64"),
        ("https", "", "fd00::2", "[2001:db8:0:1::8]:50123", "2001:db8:0:1::/64"),
        ("https", "", "127.0.0.1", "unknown", "127.0.0.1"),
        ("https", "", "198.51.100.9", "203.0.113.1", "198.51.100.9"),
        ("https", "", "2001:db8::9", "203.0.113.1", "2001:db8::/64"),
    ],
)
def test_only_what_our_own_proxies_forwarded_counts_as_the_client(
    make_world, scheme, proxies, peer, forwarded, counted
):
    world = make_world(BACKLINE_BASE_URL=f"{scheme}://example.org", BACKLINE_PROXIES=proxies)
    sent = {"headers": {"X-Forwarded-For": forwarded}, "environ_base": {"REMOTE_ADDR": peer}}
    with world.app.test_request_context(**sent):
        assert context.client() == counted


def test_a_doubled_slash_sends_no_token_to_plain_http(world):
    assert "Location" not in world.http.get("/play//token").headers


def test_an_ended_match_is_removed_whole_after_the_retention(make_world):
    world = make_world(BACKLINE_RETENTION_DAYS="30")
    ended, live = world.create([ADA, *clients(2)]), world.create([ADA, *clients(2)])
    live.organise("pause")
    ended.organise("end")
    world.wait(30 * DAY - 1)
    assert ended.get().status_code == 200
    world.wait(1)
    assert (ended.get().status_code, live.get().status_code) == (404, 200)
    assert world.host.people.match_ids(ADA["email"]) == [live.id]
    assert world.host.redis.keys(f"*{ended.id}*") == []
    assert world.host.redis.zcard(keys.ENDED) == 0


def test_matches_are_kept_for_ever_by_default(world):
    match = world.create(clients(3))
    match.organise("end")
    world.wait(5000 * DAY)
    assert match.read()["status"] == "abandoned"
    assert match.read()["view"]


def test_only_half_of_the_threads_ever_wait_for_the_worker(world):
    world.app.config["RESOLVE_WAIT_SECONDS"] = 2
    with world.app.app_context():
        with ExitStack() as requests:
            waits = [requests.enter_context(resolve_timeout()) for _ in range(THREADS)]
        assert waits == [2] * (THREADS // 2) + [0] * (THREADS // 2)
        with resolve_timeout() as seconds:
            assert seconds == 2


@pytest.mark.parametrize("option", ["socket_timeout=soon", "unheard_of=1"])
def test_a_redis_url_with_a_bad_option_is_refused_at_start(world, option):
    with pytest.raises(SettingsError, match="BACKLINE_REDIS_URL has an option"):
        restart(world, BACKLINE_REDIS_URL=f"redis://127.0.0.1:1/0?{option}")


def test_serve_does_not_share_a_port_with_another_server(world):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        serve = command("serve", "--port", other.getsockname()[1])
        result = subprocess.run(
            serve, env=environment(world.environment), capture_output=True, text=True, timeout=60
        )
    assert result.returncode == 1
    assert "Can't listen on" in result.stderr
