"""A child's output, copied to a log of bounded size."""

import logging
import os
import threading
from collections import deque
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

MAX_LOG_BYTES = 5_000_000
OLD_LOGS = 2

_MAX_LINE_BYTES = 16 * 1024
_TAIL_LINES = 8
_DRAIN_SECONDS = 1


class _Log(RotatingFileHandler):
    """A full disk loses lines quietly, and doesn't block the child."""

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        pass

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class Output:
    """Give `pipe` to the child, and close it. Copying ends when the child has closed it too."""

    def __init__(self, log: Path) -> None:
        self._log = _Log(log, "a", MAX_LOG_BYTES, OLD_LOGS, "utf-8")
        self._tail: deque[str] = deque(maxlen=_TAIL_LINES)
        reading, writing = os.pipe()
        self.pipe = os.fdopen(writing, "wb")
        self._copier = threading.Thread(target=self._copy, args=(reading,), daemon=True)
        self._copier.start()

    def drain(self) -> None:
        self._copier.join(_DRAIN_SECONDS)

    def tail(self) -> list[str]:
        self.drain()
        return list(self._tail.copy())

    def _copy(self, reading: int) -> None:
        with os.fdopen(reading, "rb") as pipe, closing(self._log):
            while raw := pipe.readline(_MAX_LINE_BYTES):
                self._tail.append(line := raw.decode(errors="replace").rstrip("\r\n"))
                self._log.handle(logging.makeLogRecord({"msg": line}))
