"""The backup folder: its numbered backups, and its copy of the revocations."""

import fcntl
import os
import re
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from backline_schemas.errors import Refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.revocation import REVOCATION, Revocation

REVOCATIONS = "revocations.sqlite"

_NAME = re.compile(r"backline-([0-9]+)-[0-9-]+-([0-9a-f]{8})\.gz")
_SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS revocations
    (place INTEGER PRIMARY KEY, id TEXT UNIQUE, server TEXT, record BLOB);
CREATE TABLE IF NOT EXISTS servers (id TEXT PRIMARY KEY, copied_at REAL);
"""
# The only change to a record is that its address is erased.
_ADD = """
INSERT INTO revocations (id, server, record) VALUES (?, ?, ?) ON CONFLICT (id)
DO UPDATE SET record = excluded.record WHERE length(excluded.record) < length(record)
"""


@dataclass(frozen=True, order=True, slots=True)
class BackupFile:
    """Ordered by number, since the date in its name may come from a wrong clock."""

    number: int
    server: str
    path: Path


@dataclass(frozen=True, slots=True)
class Copied:
    entries: list[tuple[str, Revocation]]
    """Oldest first, each with its server."""
    until: dict[str, float]
    """For each server, when its list was last copied."""


def make(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def listed(folder: Path) -> list[BackupFile]:
    """Newest first."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder.glob("*.gz"))
    return sorted((BackupFile(int(m[1]), m[2], path) for m, path in named if m), reverse=True)


def next_path(folder: Path, server: str, now: float) -> Path:
    number = max((each.number for each in listed(folder)), default=0) + 1
    return folder / f"backline-{number:05}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}-{server}.gz"


def rotate(folder: Path, server: str, keep: int) -> None:
    """Another server's backups stay: they may be all that is left of it."""
    for old in [each for each in listed(folder) if each.server == server][keep:]:
        old.path.unlink(missing_ok=True)


@contextmanager
def whole_file(path: Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """A file with mode 0600, which gets its name only once all of it is on disk."""
    _remove_leftovers(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".backline-", suffix=".part")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            os.fsync(descriptor)
            if not overwrite and os.path.lexists(path):
                raise FileExistsError(0, "A file of that name has appeared meanwhile")
            Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    # Or a power cut could lose the new name, and still keep the removal of an old backup.
    directory = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)


def _remove_leftovers(folder: Path) -> None:
    """Remove the partial files of writers that were killed. A live writer locks its own."""
    for part in folder.glob(".backline-*.part"):
        with suppress(OSError), part.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            part.unlink()


@contextmanager
def restore_lock(folder: Path) -> Iterator[None]:
    """Refuses a second restore on this machine. Redis's lock can't, as it outlasts a killed one."""
    with ExitStack() as stack:
        # The folder is locked, and not a file in it, as it may be read-only. Workers create it.
        if folder.is_dir():
            stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Refusal("unavailable", "Another restore is running. Wait for it.") from None
        yield


def add_revocations(folder: Path, server: str, entries: Iterable[Revocation], now: float) -> None:
    make(folder)
    (folder / REVOCATIONS).touch(mode=0o600)
    with closing(sqlite3.connect(folder / REVOCATIONS)) as file, file:
        file.executescript(_SCHEMA)
        file.executemany(_ADD, [(each.id, server, REVOCATION.encode(each)) for each in entries])
        file.execute("REPLACE INTO servers VALUES (?, ?)", (server, now))


def read_revocations(folder: Path) -> Copied:
    path = folder / REVOCATIONS
    if not (path.is_file() and path.stat().st_size):
        return Copied([], {})
    try:
        with closing(sqlite3.connect(path)) as file:
            rows = file.execute("SELECT server, record FROM revocations ORDER BY place")
            entries = [(server, REVOCATION.decode(record)) for server, record in rows]
            return Copied(entries, dict(file.execute("SELECT id, copied_at FROM servers")))
    except sqlite3.Error as error:
        raise UnreadableError(
            f"{path} can't be read: {error}. Nothing was written. To restore without the "
            "erasures, bans and revocations that it lists, move it away."
        ) from None
