import time
from importlib import import_module

import pytest
from click.testing import CliRunner

from backline_cli.local.redis_server import PrivateRedis
from backline_cli.main import main
from tests.harness.world import World


@pytest.fixture
def backline(monkeypatch):
    """Runs an operator's command against a world, by that world's clock."""

    def run(world, *arguments, **more):
        module = import_module(f"backline_cli.{arguments[0]}")
        monkeypatch.setattr(module, "connect_to", lambda data: world.host)
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **more)

    return run


@pytest.fixture
def own_redis(tmp_path):
    """For a test that harms its Redis."""
    with PrivateRedis(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def own_world(own_redis, smtp_server):
    """It keeps real time, as the processes that a test starts on it do."""
    world = World(own_redis, smtp_server)
    world.now = time.time()
    yield world
    world.host.redis.close()
