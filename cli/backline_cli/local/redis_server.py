"""A Redis child process on a private Unix socket, with an fsync after every write."""

import hashlib
import os
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import quote

import redis

from backline_cli.local import CannotRunError
from backline_cli.local.aof_repair import mend_tail
from backline_cli.local.child import ORPHAN_SECONDS, Child
from backline_cli.local.data_dir import acquire_lock

START_SECONDS = 120
# A socket's path holds 103 bytes on macOS and 107 on Linux.
MAX_SOCKET_PATH_BYTES = 100

_INSTALLERS = {
    "apt-get": "{sudo}apt-get install redis-server",
    "dnf": "{sudo}dnf install valkey",
    "pacman": "{sudo}pacman -S valkey",
    "apk": "{sudo}apk add redis",
    "brew": "brew install redis",
    "micromamba": "micromamba install -c conda-forge redis-server",
    "conda": "conda install -c conda-forge redis-server",
}
_OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # Redis would cut whatever looks unfinished, and keep no copy.
    "aof-load-truncated": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
}


class PrivateRedis:
    """Keeps its files in `directory`. It can be stopped and started again on the same `url`."""

    def __init__(self, directory: Path, report: Callable[[str], None] = print) -> None:
        self.directory = directory.resolve()
        self._report = report
        self._socket = _socket_path(self.directory)
        self.url = f"unix://{quote(os.fsencode(self._socket))}"
        self._child: Child | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def process(self) -> subprocess.Popen[bytes]:
        """The server last started."""
        if self._child is None:
            raise CannotRunError("Redis has not been started.")
        return self._child.process

    def start(self) -> Child:
        """Return once the server has loaded its data and answers. Does nothing if it's running."""
        if self._child and self._child.running:
            return self._child
        self.stop()
        program = _server_program()
        _make_private(self.directory)
        _make_private(self._socket.parent)
        # Two servers appending to one file would corrupt it, so the server itself holds a lock.
        lock = acquire_lock(self.directory / "lock", timeout=ORPHAN_SECONDS + 2)
        if lock is None:
            raise CannotRunError(f"Another Redis is still using {self.directory}.")
        try:
            child = self._launch(program, lock)
            if not child.running and (mended := mend_tail(self.directory, program)):
                self._report(mended)
                child.stop()
                child = self._launch(program, lock)
            if not child.running:
                raise _did_not_start(child)
        except BaseException:
            self.stop()
            raise
        finally:
            os.close(lock)
        return child

    def stop(self) -> None:
        if self._child is None:
            return
        self._child.stop()
        if self._socket.parent != self.directory:
            with suppress(OSError):
                self._socket.parent.rmdir()

    def _launch(self, program: str, lock: int) -> Child:
        """Returns once it answers, or has ended."""
        command = [program, "--dir", str(self.directory)]
        for name, value in {**_OPTIONS, "unixsocket": str(self._socket)}.items():
            command += [f"--{name}", value]
        child = self._child = Child(command, self.directory / "redis.log", pass_fds=[lock])
        deadline = time.monotonic() + START_SECONDS
        with redis.Redis.from_url(self.url, socket_timeout=2) as client:
            while child.running:
                if time.monotonic() > deadline:
                    raise _did_not_start(child)
                # BusyLoadingError is a subclass of ConnectionError.
                with suppress(redis.ConnectionError, redis.TimeoutError):
                    client.ping()
                    break
                time.sleep(0.01)
        return child


def _did_not_start(child: Child) -> CannotRunError:
    return CannotRunError(f"Redis did not start. Its log ends:\n{child.log_tail()}")


def _server_program() -> str:
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    usual = "brew" if sys.platform == "darwin" else "apt-get"
    installer = next(filter(shutil.which, _INSTALLERS), usual)
    command = _INSTALLERS[installer].format(sudo="sudo " if os.geteuid() else "")
    raise CannotRunError(
        f"There is no redis-server or valkey-server on PATH. Install one with:\n\n  {command}"
    )


def _socket_path(directory: Path) -> Path:
    beside_data = directory / "redis.sock"
    if len(os.fsencode(beside_data)) <= MAX_SOCKET_PATH_BYTES:
        return beside_data
    # Not TMPDIR: that can be too long as well, and can differ between two starts.
    digest = hashlib.sha256(os.fsencode(directory)).hexdigest()[:16]
    return Path(f"/tmp/backline-{os.geteuid()}-{digest}/redis.sock")


def _make_private(directory: Path) -> None:
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = directory.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid():
        raise CannotRunError(f"{directory} is not a directory of yours, so Redis can't use it.")
    directory.chmod(0o700)
