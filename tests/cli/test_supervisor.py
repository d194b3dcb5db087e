from contextlib import ExitStack

import pytest

from backline_cli.local import CannotRunError, supervisor
from backline_cli.local.child import Child
from backline_cli.local.supervisor import Stopped, Supervisor


def test_a_child_that_keeps_failing_is_explained_once_and_never_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "RETRY_SECONDS", 0)
    reports, starts = [], []

    def start():
        starts.append(None)
        if len(starts) == 5:
            raise CannotRunError("Not even that.")
        if len(starts) == 6:
            raise Stopped
        return Child(["/bin/sh", "-c", "echo Out of luck; exit 3"], tmp_path / "log")

    with ExitStack() as cleanup:
        running = Supervisor(cleanup, reports.append, lambda: None)
        running.start("The worker", start)
        with pytest.raises(Stopped):
            running.keep_running()
    assert reports == [
        *["The worker ended with status 3. Starting it again."] * 2,
        "The worker keeps failing. Its log ends:\n  Out of luck\nTrying again every 0 seconds.",
    ]
