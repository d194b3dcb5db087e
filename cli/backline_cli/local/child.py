"""A child process that can't outlive its parent, with its output in a log of bounded size."""

import logging
import os
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

ORPHAN_SECONDS = 5
"""Time between SIGTERM and SIGKILL for a child whose parent has died."""

# Runs in the child's process group, reading a pipe that closes only when the parent is gone.
_WATCHDOG = f"trap '' TERM; read -r _; kill -TERM 0; sleep {ORPHAN_SECONDS}; kill -KILL 0"

MAX_LOG_BYTES = 5_000_000
OLD_LOGS = 2

_MAX_LINE_BYTES = 16 * 1024
_TAIL_LINES = 8
_DRAIN_SECONDS = 1


class Child:
    """Runs in a process group of its own, so that Ctrl-C reaches only the parent.

    Output goes to `log`, which is rotated. `pass_fds` lists descriptors for the child to inherit.
    """

    def __init__(
        self,
        command: Sequence[str],
        log: Path,
        environment: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
    ) -> None:
        self._tail: deque[str] = deque(maxlen=_TAIL_LINES)
        handler = _Log(log, "a", MAX_LOG_BYTES, OLD_LOGS, "utf-8")
        reading, writing = os.pipe()
        self._copier = threading.Thread(target=self._copy, args=(reading, handler), daemon=True)
        self._copier.start()
        with os.fdopen(writing, "wb") as output:
            self.process = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                pass_fds=pass_fds,
                process_group=0,
            )
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=self.process.pid,
        )

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def log_tail(self) -> str:
        """The end of what this child has written, indented for an error message."""
        self._copier.join(_DRAIN_SECONDS)
        return "\n".join(f"  {line}" for line in self._tail.copy())

    def stop(self, timeout: float = 10) -> None:
        """Send SIGTERM, wait up to `timeout` seconds, then kill the process group."""
        if self._watchdog.returncode is not None:
            return
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout)
        # Until the watchdog is reaped it keeps the group's id from being reused.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._watchdog.communicate()
        self._copier.join(_DRAIN_SECONDS)

    def _copy(self, reading: int, log: logging.Handler) -> None:
        with os.fdopen(reading, "rb") as pipe, closing(log):
            while raw := pipe.readline(_MAX_LINE_BYTES):
                self._tail.append(line := raw.decode(errors="replace").rstrip("\r\n"))
                log.handle(logging.makeLogRecord({"msg": line}))


class _Log(RotatingFileHandler):
    """A full disk loses lines quietly, and doesn't block the child."""

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        pass

    def close(self) -> None:
        with suppress(OSError):
            super().close()
