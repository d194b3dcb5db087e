"""Fixtures that any test can ask for."""

import hashlib
import itertools
import random
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from click.testing import CliRunner

from backline_cli.local.redis_server import PrivateRedis
from backline_cli.main import main
from backline_matches.audit.rules import replay
from backline_matches.model import names
from backline_matches.seats.rules import creation
from tests.harness.replying import PLAYERS
from tests.harness.scenes import concert
from tests.harness.smtp import MailCatcher, free_port
from tests.harness.world import World

ROOT = Path(__file__).parents[2]
YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with PrivateRedis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def smtp_server():
    with MailCatcher() as catcher:
        yield catcher


@pytest.fixture
def make_world(redis_server, smtp_server, monkeypatch):
    """Call it with settings, such as `BACKLINE_RATE_LIMITS="on"`, for an empty server."""
    worlds = []
    # So that a test deals the same cards each time it runs.
    deals = (hashlib.sha256(bytes([number % 256])).hexdigest() for number in itertools.count())
    monkeypatch.setattr(creation, "new_secret", lambda: next(deals))
    # And has the same ids, from which matches take their names.
    monkeypatch.setattr(names, "secrets", SimpleNamespace(token_bytes=random.Random(0).randbytes))
    # Replays are cached by id.
    replay._cache_of.cache_clear()

    def make(**environment):
        worlds.append(World(redis_server, smtp_server, **environment))
        # Only a power cut could tell, and syncing is half of what Redis costs the tests.
        worlds[-1].host.redis.config_set("appendfsync", "no")
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture
def world(make_world, request):
    """An empty server, with the settings of the test's `settings` mark if it has one."""
    mark = request.node.get_closest_marker("settings")
    return make_world(**(mark.kwargs if mark else {}))


@pytest.fixture
def sealed(world):
    """Ada, Ben and Cleo have each been asked for skill, creativity or popularity."""
    return concert(world, PLAYERS)


@pytest.fixture
def backline(monkeypatch):
    """Runs an operator's command against a world, by that world's clock."""

    def run(world, *arguments, **more):
        module = import_module(main.get_command(None, arguments[0]).callback.__module__)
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
    world = World(own_redis, smtp_server, BACKLINE_TRUST_REDIS="off")
    world.now = time.time()
    yield world
    world.host.redis.close()


@pytest.fixture(scope="session")
def spec_path():
    return ROOT / "openapi.yaml"


@pytest.fixture(scope="session")
def spec(spec_path):
    return yaml.load(spec_path.read_bytes(), YAML_LOADER)


@pytest.fixture
def served(make_world):
    """A world that answers over HTTP at its base URL, with its workers running."""
    world = make_world(BACKLINE_BASE_URL=f"http://127.0.0.1:{free_port()}")
    with world.serving():
        yield world
