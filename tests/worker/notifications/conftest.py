import pytest

from tests.harness.smtp import TroubledRelay


@pytest.fixture
def smtp_server():
    """Each test here has a relay of its own to break."""
    with TroubledRelay() as relay:
        yield relay
