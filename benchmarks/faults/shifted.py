"""Runs a `backline` command whose wall clock can be shifted from outside.

python -m benchmarks.faults.shifted FILE COMMAND ...
"""

import mmap
import os
import struct
import sys
import time
from functools import partial
from pathlib import Path

HURRIED = "FAULTS_HURRIED"
_SHIFT = struct.Struct("d")


def _hurry():
    """For the test suite, which can't spend its time on leases and polls."""
    from backline_matches.store import lanes

    lanes.LEASE_SECONDS = 3
    if "worker" in sys.argv:
        from backline_worker.replies import imap

        imap.poll = partial(imap.poll, every=0.3)


def set_shift(path, seconds):
    path.touch()
    with path.open("r+b") as file:
        file.write(_SHIFT.pack(seconds))


if __name__ == "__main__":
    with Path(sys.argv.pop(1)).open("rb") as file:
        shift = mmap.mmap(file.fileno(), _SHIFT.size, access=mmap.ACCESS_READ)
    true_time = time.time
    time.time = lambda: true_time() + _SHIFT.unpack(shift)[0]
    if os.environ.get(HURRIED):
        _hurry()

    from backline_cli.main import main

    main()
