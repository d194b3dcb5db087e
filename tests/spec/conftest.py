from pathlib import Path

import pytest
import yaml

from tests.harness.smtp import free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def spec_path():
    return ROOT / "openapi.yaml"


@pytest.fixture(scope="session")
def spec(spec_path):
    return yaml.load(spec_path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@pytest.fixture
def served(make_world):
    """A world that answers over HTTP at its base URL, with its workers running."""
    world = make_world(BACKLINE_BASE_URL=f"http://127.0.0.1:{free_port()}")
    with world.serving():
        yield world
