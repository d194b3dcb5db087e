import gc
import uuid

import pytest
from hypothesis import settings

pytest_plugins = ["tests.harness.fixtures", "tests.harness.browser"]

# So that a failed check shows the values that it compared.
pytest.register_assert_rewrite("backline_games.testing")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _own_backup_folder(tmp_path_factory):
    """Or a worker that a test or its module starts would write to the home directory."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.getbasetemp() / "state" / uuid.uuid4().hex
        patch.setenv("XDG_STATE_HOME", str(folder))
        patch.delenv("STATE_DIRECTORY", raising=False)
        yield


_folder_of_module = pytest.fixture(_own_backup_folder, scope="module", autouse=True, name="_module")
_folder_of_test = pytest.fixture(_own_backup_folder, autouse=True, name="_test")


def pytest_collection_finish():
    """The garbage collector would search every test, and all that they import, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
