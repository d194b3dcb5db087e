"""A worker's background tasks: the daily backup, copying revocations and purging erased data."""

import logging
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import takewhile
from pathlib import Path
from threading import Event, Thread

from redis import RedisError

from backline_matches.backups.service import files
from backline_matches.backups.service import folder as backups_folder
from backline_matches.host import Host
from backline_matches.logs.process import summary
from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.store import ageing, revocations, server
from backline_matches.store import backups as store
from backline_schemas.errors import Refusal
from backline_schemas.records.revocation import Revocation

log = logging.getLogger(__name__)

RETRY_SECONDS = 10 * MINUTE
_CHECK_SECONDS = 1
_STOP_SECONDS = 2
_SPARE_BYTES = 50_000_000


@contextmanager
def running(host: Host, stopping: Event) -> Iterator[None]:
    """Each task has a thread, so that a slow disk holds up neither play nor the other task."""
    tasks: dict[str, Callable[[], object]] = {
        "backups": lambda: take_if_due(host, stopping),
        "revocations": RevocationCopier(host).copy,
        "purge": lambda: store.purge_erased_data(host.redis, host.now()),
    }
    threads = [
        Thread(target=_repeat, args=(task, stopping), name=name, daemon=True)
        for name, task in tasks.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(_STOP_SECONDS)


def _repeat(task: Callable[[], object], stopping: Event) -> None:
    """Runs the task once more after the stop, so that no revocation is left uncopied."""
    logged = ""
    while True:
        last = stopping.is_set()
        try:
            task()
            logged = ""
        except (RedisError, Refusal):
            log.debug("The backup folder waits for Redis")
        except Exception as error:
            if logged != (logged := summary(error)):
                log.exception("The backup folder could not be kept up")
        if last:
            return
        stopping.wait(_CHECK_SECONDS)


def take_if_due(host: Host, stopping: Event) -> Path | None:
    redis, folder, keep = host.redis, host.settings.backup_dir, host.settings.backups_kept
    if not keep or stopping.is_set() or store.is_restoring(redis):
        return None
    own, state, now = store.server_id(redis), store.read(redis), host.now()
    if not store.has_had_play(redis):
        if (newest := to_restore(host)) != state.to_restore:
            store.update(redis, to_restore=newest)
        return None
    waits = ((state.taken_at, DAY), (state.tried_at, RETRY_SECONDS))
    if any(at is not None and abs(now - at) < wait for at, wait in waits):
        return None
    if not store.claim_backup(host.writer, state, now):
        return None
    try:
        path = take(host, stopping)
    except Exception as error:
        if not (stopping.is_set() or store.is_restoring(redis)):
            log.exception("The backup failed")
            store.update(redis, fault=_cause(error, folder))
        return None
    store.update(redis, taken_at=now, fault="")
    # After a jump of the clock or a stop, the oldest backup may be younger than it seems.
    on_time = ageing.cutoff(redis, now, DAY - HOUR) >= (state.taken_at or now)
    backups_folder.rotate(folder, own, keep if on_time else 2 * keep)
    log.info("Took a backup")
    return path


def to_restore(host: Host) -> str:
    """The newest backup's path, if Redis seems to have lost its data. Otherwise empty."""
    found = backups_folder.listed(host.settings.backup_dir)
    return str(found[0].path) if found and not store.has_had_play(host.redis) else ""


def take(host: Host, stopping: Event) -> Path:
    """Write a backup to the folder, under the next number."""
    folder = host.settings.backup_dir
    backups_folder.make(folder)
    # Redis may share the disk. A backup is smaller than Redis's memory, and so is a rewrite.
    needed = 2 * server.memory(host.redis)[0] + _SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise OSError(0, f"A backup needs {needed // 10**6:,} MB free on its disk")
    path = backups_folder.next_path(folder, store.server_id(host.redis), host.now())
    with closing(files.copy(host)) as frames:
        files.save(path, host.keyring, takewhile(lambda _: not stopping.is_set(), frames))
    return path


class RevocationCopier:
    """Every worker copies every revocation, so any one worker's folder is enough for a restore."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._last: Revocation | None = None
        self._copied: tuple[str, float] = ("", 0)

    def copy(self) -> None:
        redis, folder, now = self._host.redis, self._host.settings.backup_dir, self._host.now()
        own, (copied_for, copied_at) = store.server_id(redis), self._copied
        whole = own != copied_for or not (folder / backups_folder.REVOCATIONS).exists()
        entries = revocations.read(redis, None if whole else self._last)
        if store.is_restoring(redis) or not (entries or whole or abs(now - copied_at) >= MINUTE):
            return
        fault = ""
        try:
            backups_folder.add_revocations(folder, own, entries, now)
        except (OSError, sqlite3.Error) as error:
            fault = _cause(error, folder)
        else:
            self._last, self._copied = entries[-1] if entries else self._last, (own, now)
        if fault != store.read(redis).copy_fault:
            store.update(redis, copy_fault=fault)


def _cause(error: Exception, folder: Path) -> str:
    match error:
        case Refusal():
            return error.detail
        case OSError():
            return f"{folder}: {error.strerror}."
        case sqlite3.Error():
            return f"{folder / backups_folder.REVOCATIONS}: {error}."
    return f"{summary(error)}."
