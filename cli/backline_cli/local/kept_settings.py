"""The settings that `backline up` was given, kept with its data for every later start."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from backline_cli.local import CannotRunError
from backline_cli.local.data_dir import environment_settings, read_values, write_values
from backline_matches.store.guard import NO_RELAY

FILE = "kept.env"
DEFAULT_PORT = 8000
PORT = "PORT"
"""Kept beside the settings, as links in mail name it."""

_NOTE = "Read at each start. The environment changes these, and `up --unset NAME` drops one."
# Before 0.3, settings.env was the only record, and mixed the given with the generated.
_RELEASED_NOTE = b"To change a setting, put it in the environment."
_LOOPBACK_URL = re.compile(r"(?:http|smtp)://127\.0\.0\.1:([0-9]+)")
_PRIVATE_SOCKET = re.compile(r"unix://(.*/redis|/tmp/backline-[0-9]+-[0-9a-f]{16})/redis\.sock")
_FIRST_EPHEMERAL_PORT = 32768


def choose_settings(data_dir: Path, port: int | None, unset: Sequence[str]) -> dict[str, str]:
    """What is kept, less `unset`, under the environment and `port`. Always has `PORT`."""
    given, kept = environment_settings(), _read_kept(data_dir)
    for name in {f"BACKLINE_{each.upper().removeprefix('BACKLINE_')}" for each in unset}:
        if name in given:
            raise CannotRunError(f"{name} is also in the environment. First run: unset {name}")
        if name not in kept:
            raise CannotRunError(f"{name} is not kept. These are: {names(kept) or 'none'}.")
        if name == "BACKLINE_SMTP_URL":
            raise CannotRunError(NO_RELAY)
        del kept[name]
    if key_file := given.get("BACKLINE_DKIM_KEY_FILE"):
        # A later start may be from another directory.
        given["BACKLINE_DKIM_KEY_FILE"] = str(Path(key_file).absolute())
    chosen = kept | given | {PORT: str(port or kept.get(PORT, DEFAULT_PORT))}
    if not (chosen[PORT].isdecimal() and 0 < int(chosen[PORT]) < 65536):
        raise CannotRunError(f"{PORT} in {data_dir / FILE} must be from 1 to 65535.")
    return chosen


def keep_settings(data_dir: Path, chosen: Mapping[str, str]) -> None:
    if chosen != read_values(data_dir / FILE):
        write_values(data_dir / FILE, chosen, _NOTE)


def names(settings: Mapping[str, str]) -> str:
    return ", ".join(sorted(settings.keys() - {PORT}))


def _read_kept(data_dir: Path) -> dict[str, str]:
    kept, last_run = data_dir / FILE, data_dir / "settings.env"
    if not kept.exists() and last_run.exists() and _RELEASED_NOTE in last_run.read_bytes():
        keep_settings(data_dir, _given_to_release(data_dir))
    return {name: value for name, value in read_values(kept).items() if value.strip()}


def _given_to_release(data_dir: Path) -> dict[str, str]:
    """The last run's settings, less those that the release made up for itself."""
    made = read_values(data_dir / "secrets.env")
    found = read_values(data_dir / "settings.env")
    if base := _LOOPBACK_URL.fullmatch(found.get("BACKLINE_BASE_URL", "")):
        made["BACKLINE_BASE_URL"] = base[0]
        if "BACKLINE_BASE_URL" not in environment_settings():
            found[PORT] = base[1]
    if socket := _PRIVATE_SOCKET.fullmatch(found.get("BACKLINE_REDIS_URL", "")):
        # The directory may have been moved or copied. A system's /run/redis holds no lock of ours.
        home = Path(unquote(socket[1]))
        is_another = home.name == "redis" and home.exists() and not (home / "lock").exists()
        if (data_dir / "redis").is_dir() and not is_another:
            made["BACKLINE_REDIS_URL"] = socket[0]
    with_mailbox = {
        "BACKLINE_SMTP_URL": _on_a_free_port(found.get("BACKLINE_SMTP_URL", "")),
        "BACKLINE_LISTEN_URL": _on_a_free_port(found.get("BACKLINE_LISTEN_URL", "")),
        "BACKLINE_REPLY_ADDRESS": "play@localhost",
        "BACKLINE_MAIL_HOLD_SECONDS": "5",
    }
    if with_mailbox["BACKLINE_SMTP_URL"] and with_mailbox.keys() <= found.keys():
        made |= with_mailbox
    return {name: value for name, value in found.items() if made.get(name) != value}


def _on_a_free_port(url: str) -> str:
    """The URL if the system could have chosen its port, and otherwise nothing."""
    found = _LOOPBACK_URL.fullmatch(url)
    return url if found and int(found[1]) >= _FIRST_EPHEMERAL_PORT else ""
