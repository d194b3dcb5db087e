import gc
import uuid

import pytest
from hypothesis import settings

pytest_plugins = ["tests.harness.fixtures", "tests.harness.browser"]

# So that a failed check shows the values that it compared.
pytest.register_assert_rewrite("backline_games.testing")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_backup_folder(tmp_path_factory, monkeypatch):
    """Or a worker that a test starts would write to the home directory."""
    folder = tmp_path_factory.getbasetemp() / "state" / uuid.uuid4().hex
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)


def pytest_collection_finish():
    """The garbage collector would search every test, and all that they import, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
