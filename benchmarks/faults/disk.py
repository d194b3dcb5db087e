"""A folder that can run out of room, with no effect on the machine's own disk."""

import os
import resource
import subprocess
from contextlib import contextmanager, suppress

_BYTES = 400_000_000
_BALLAST_STEP = 10_000_000


class Disk:
    """A small tmpfs if it `is_mounted`. Otherwise it limits the size of its writers' files."""

    def __init__(self, folder, is_mounted):
        self.folder, self._is_mounted = folder, is_mounted

    def __enter__(self):
        self.folder.mkdir(mode=0o700)
        if self._is_mounted:
            options = f"size={_BYTES},mode=0700"
            subprocess.run(
                ["mount", "-t", "tmpfs", "-o", options, "small", self.folder], check=True
            )
        return self

    def __exit__(self, *exception):
        if self._is_mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    def full(self, pids, file_bytes=0):
        return self._filled() if self._is_mounted else _limited(pids, file_bytes)

    @contextmanager
    def _filled(self):
        with (path := self.folder / "ballast").open("wb") as ballast:
            path.unlink()
            size, step = 0, _BALLAST_STEP
            while step:
                try:
                    os.posix_fallocate(ballast.fileno(), size, step)
                    size += step
                except OSError:
                    step //= 10
            yield


@contextmanager
def _limited(pids, file_bytes):
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)

    def limit(most):
        for pid in pids():
            with suppress(ProcessLookupError):
                # Redis ends at the limit by a signal that dumps core.
                resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, hard))

    limit(file_bytes)
    try:
        yield
    finally:
        limit(soft)
