import stat

import pytest
import redis

from backline_cli.local import CannotRunError
from backline_cli.local.redis_server import PrivateRedis


def test_it_syncs_every_write_and_has_no_tcp_port(tmp_path):
    with PrivateRedis(tmp_path / "redis") as server, redis.from_url(server.url) as client:
        config = client.config_get("port", "append*", "maxmemory-policy")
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


def test_damaged_data_is_reported_in_the_servers_own_words(tmp_path):
    with PrivateRedis(tmp_path) as server, redis.from_url(server.url) as client:
        client.set("bid", 3000)
    for file in tmp_path.rglob("*.aof"):
        file.write_bytes(b"not a command\r\n")
    with pytest.raises(CannotRunError, match=r"(?s)Redis did not start.*append only file"):
        server.start()
