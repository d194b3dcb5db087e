from tests.inbound.conftest import sealed, world  # noqa: F401
