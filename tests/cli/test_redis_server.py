import shutil
import stat
import subprocess

import pytest
import redis

from backline_cli.local import CannotRunError
from backline_cli.local.redis_server import PrivateRedis
from tests.harness.fixtures import ROOT


def test_it_syncs_every_write_and_has_no_tcp_port(tmp_path):
    with PrivateRedis(tmp_path / "redis") as server, redis.from_url(server.url) as client:
        config = client.config_get()
    assert (config["port"], config["maxmemory-policy"]) == ("0", "noeviction")
    assert (config["appendonly"], config["appendfsync"]) == ("yes", "always")
    assert stat.S_IMODE((tmp_path / "redis").stat().st_mode) == 0o700
    assert server.process.poll() == 0


@pytest.mark.parametrize("name", ["short", "my données #1 100%?", "long" * 40])
def test_a_write_survives_a_kill_and_is_found_at_the_same_url(tmp_path, name):
    with PrivateRedis(tmp_path / name) as server, redis.from_url(server.url) as client:
        client.set("bid", 3000)
        server.process.kill()
        server.process.wait()
        server.start()
        with redis.from_url(server.url) as again:
            assert again.get("bid") == b"3000"


def two_transactions(directory):
    """A stopped server, its append-only file, and what it reports."""
    reports = []
    with PrivateRedis(directory, reports.append) as server, redis.from_url(server.url) as client:
        for bid in (1000, 3000):
            client.pipeline().set("bid", bid).incr("bids").execute()
    return server, max(directory.rglob("*.aof")), reports


def starts_as_in_compose(directory):
    if not (directory / "appendonlydir").exists() or not shutil.which("redis-check-aof"):
        pytest.skip("Compose runs Redis 7")
    command = ["sh", ROOT / "deploy/start-redis.sh", "--port", "0", "--unixsocket", "redis.sock"]
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.PIPE, text=True) as server:
        ready = any("ready to accept" in line.lower() for line in server.stdout)
        server.terminate()
    return ready


@pytest.mark.parametrize("compose", [False, True])
@pytest.mark.parametrize(("lost", "zeros"), [(0, 4096), (3, 4096), (20, 1), (20, 0)])
def test_a_torn_end_is_cut_off_and_a_copy_kept(tmp_path, lost, zeros, compose):
    server, file, reports = two_transactions(tmp_path)
    file.write_bytes(damaged := file.read_bytes()[: -lost or None] + bytes(zeros))
    if compose:
        assert starts_as_in_compose(tmp_path)
    with server, redis.from_url(server.url) as client:
        assert client.mget("bid", "bids") == ([b"1000", b"1"] if lost else [b"3000", b"2"])
    (copy,) = tmp_path.glob("damaged-*")
    assert copy.read_bytes() == damaged
    assert [str(copy) in report for report in reports] == ([] if compose else [True])


@pytest.mark.parametrize("zeros", [0, 4096])
@pytest.mark.parametrize("damage", [bytes(10), b"not RESP\r\n", b"$999\r\n1000"])
def test_what_follows_damage_in_the_middle_is_never_cut(tmp_path, damage, zeros):
    server, file, reports = two_transactions(tmp_path)
    file.write_bytes(damaged := file.read_bytes().replace(b"$4\r\n1000", damage) + bytes(zeros))
    with pytest.raises(CannotRunError, match=r"damaged at byte .* nothing was cut"):
        server.start()
    assert (file.read_bytes(), reports) == (damaged, [])
    assert (starts_as_in_compose(tmp_path), file.read_bytes()) == (False, damaged)


def test_other_damage_is_reported_in_the_servers_own_words(tmp_path):
    server, file, _ = two_transactions(tmp_path)
    file.write_bytes(b"*1\r\n$7\r\nUNKNOWN\r\n")
    with pytest.raises(CannotRunError, match=r"(?s)Redis did not start.*append only file"):
        server.start()
