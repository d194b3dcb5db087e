import pytest

from tests.harness.scenes import concert
from tests.inbound.replying import PLAYERS, SETTINGS


@pytest.fixture
def world(make_world):
    return make_world(**SETTINGS)


@pytest.fixture
def sealed(world):
    """Ada, Ben and Cleo have each been asked for skill, creativity or popularity."""
    return concert(world, PLAYERS)
