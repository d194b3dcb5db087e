from contextlib import ExitStack

import pytest

from backline_cli.local import CannotRunError
from backline_cli.local.child import Child
from backline_cli.local.supervisor import Supervisor


def test_a_child_that_keeps_failing_ends_the_run_with_its_last_words(tmp_path):
    reports = []
    with ExitStack() as cleanup:
        supervisor = Supervisor(cleanup, reports.append)
        command = ["/bin/sh", "-c", "echo No space left; exit 3"]
        supervisor.start("The worker", lambda: Child(command, tmp_path / "log"))
        with pytest.raises(CannotRunError) as raised:
            supervisor.keep_running()
    assert str(raised.value) == "The worker keeps failing. Its log ends:\n  No space left"
    assert reports == ["The worker ended with status 3. Starting it again."] * 2
