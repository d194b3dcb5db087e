"""The directory where `backline up` keeps a server's data, secrets, mail and logs."""

import errno
import fcntl
import os
import secrets
import shlex
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from backline_cli.local import CannotRunError
from backline_cli.local.child import ORPHAN_SECONDS
from backline_matches.backups.service.folder import whole_file
from backline_schemas.typed_text import decode_text

DEFAULT_DATA_DIR = Path(".backline")
SECRETS = ("BACKLINE_SECRET_KEY", "BACKLINE_OPERATOR_KEY")

_FORMAT = "# Backline, format 1: KEY=value lines, quoted as for a shell."
_ROOM_BYTES = 1_000_000


@contextmanager
def lock_data_dir(data_dir: Path) -> Iterator[int]:
    """Lock the directory against another `backline up`. Yields a descriptor for children."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Leave the mode of a non-empty directory alone. Our own files are private anyway.
    if not any(data_dir.iterdir()):
        data_dir.chmod(0o700)
    (data_dir / "logs").mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as held:
        up_lock = acquire_lock(data_dir / "up.lock", timeout=0.5)
        if up_lock is None:
            raise CannotRunError(
                f"Backline is already running in {data_dir}. Stop it, or choose another --data."
            )
        held.callback(os.close, up_lock)
        # After a kill -9, the last run's children take a moment to notice and free their port.
        children = acquire_lock(data_dir / "children.lock", timeout=ORPHAN_SECONDS + 5)
        if children is None:
            raise CannotRunError(f"A process of an earlier run still uses {data_dir}.")
        held.callback(os.close, children)
        yield children


def lack_of_room(data_dir: Path) -> str | None:
    """Why nothing more can be stored, if so. It tries a write, which also finds a quota."""
    try:
        with tempfile.TemporaryFile(dir=data_dir) as probe:
            probe.write(os.urandom(_ROOM_BYTES))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return f"The disk that holds {data_dir} is full"
    return None


def load_or_create_secrets(data_dir: Path) -> dict[str, str]:
    """Made once and kept, since links in old mail depend on them."""
    path = data_dir / "secrets.env"
    kept = read_values(path)
    last_run = data_dir / "settings.env"
    if "BACKLINE_SECRET_KEY" not in kept and last_run.exists():
        raise CannotRunError(
            f"{path} has lost BACKLINE_SECRET_KEY, and a new one would break every link sent. "
            f"Put the file back, or copy that line from {last_run}. "
            f"To have new keys anyway, delete {last_run.name}."
        )
    if missing := {name: secrets.token_hex(32) for name in SECRETS if name not in kept}:
        write_values(path, kept | missing, "Changing these breaks every link and key given out.")
    return kept | missing


def environment_settings() -> dict[str, str]:
    """The environment's settings. An empty value counts as unset."""
    return {
        name: value.strip()
        for name, value in os.environ.items()
        if name.startswith("BACKLINE_") and value.strip()
    }


def publish_settings(data_dir: Path, settings: Mapping[str, str]) -> None:
    note = "Rewritten at each start, for other commands to read. Change kept.env instead."
    write_values(data_dir / "settings.env", settings, note)


def local_settings(data_dir: Path) -> dict[str, str]:
    """The BACKLINE_* settings of the `backline up` running in a directory; empty if none is."""
    if not (data_dir / "settings.env").is_file():
        return {}
    free = acquire_lock(data_dir / "up.lock")
    if free is not None:
        os.close(free)
        return {}
    return read_values(data_dir / "settings.env")


def read_values(path: Path) -> dict[str, str]:
    """Empty if there is no such file."""
    try:
        words = shlex.split(decode_text(path.read_bytes()), comments=True)
        return dict(word.split("=", 1) for word in words)
    except FileNotFoundError:
        return {}
    except ValueError:
        raise CannotRunError(f"{path} is damaged: it should hold only KEY=value lines.") from None


def write_values(path: Path, values: Mapping[str, str], note: str) -> None:
    """Replace the file atomically, with mode 0600."""
    lines = [f"{name}={shlex.quote(value)}" for name, value in sorted(values.items())]
    with whole_file(path, overwrite=True) as file:
        file.write("\n".join([_FORMAT, f"# {note}", *lines, ""]).encode())


def acquire_lock(path: Path, timeout: float = 0) -> int | None:
    """A descriptor that holds the lock until closed, or None if it stays taken for `timeout`.

    A child that inherits the descriptor holds the lock too.
    """
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    deadline = time.monotonic() + timeout
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                os.close(descriptor)
                return None
            time.sleep(0.05)
        else:
            return descriptor
