"""Mending the end of Redis's append-only file, as a power cut or a full disk can leave it."""

import os
import re
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import hiredis

from backline_cli.local import CannotRunError

_VERDICT = re.compile(r"AOF analyzed: (?:filename=([\w.]+), )?size=([0-9]+), ok_up_to=([0-9]+)")


def mend_tail(directory: Path, server_program: str) -> str | None:
    """Says what was cut, or None if the file's end is not at fault. Redis must be stopped.

    Redis's tool cuts everything after the first damage, so it is run only if that loses no write.
    """
    server = Path(server_program)
    tool = shutil.which(server.with_name(server.name.replace("server", "check-aof")))
    if tool is None:
        return None
    manifest = directory / "appendonlydir" / "appendonly.aof.manifest"
    if not manifest.exists():
        # Redis 6 has a single file.
        return _mend(tool, directory / "appendonly.aof", directory)
    # Only the last file is appended to, and Valkey 9's tool takes a sound first one for damaged.
    last_only = manifest.with_name("last.manifest")
    try:
        last_only.write_bytes(b"".join(manifest.read_bytes().splitlines(keepends=True)[-1:]))
        return _mend(tool, last_only, directory)
    finally:
        last_only.unlink(missing_ok=True)


def _mend(tool: str, target: Path, directory: Path) -> str | None:
    verdicts = _VERDICT.findall(_run(tool, target).stdout)
    name, size, good = verdicts[-1] if verdicts else ("", 0, 0)
    if size == good:
        return None
    file = target.with_name(name) if name else target
    with file.open("rb") as opened:
        opened.seek(int(good))
        tail = opened.read()
    if not _is_unfinished_write(tail.rstrip(b"\0")):
        raise CannotRunError(
            f"Redis's append only file {file} is damaged at byte {good}, and moves may follow "
            "the damage, so nothing was cut. Keep a copy of it, then restore a backup: "
            "see docs/operating.md."
        )
    copy = directory / f"damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.aof"
    _copy_to_disk(file, copy)
    if _run(tool, "--fix", target).returncode:
        copy.unlink()
        return None
    return (
        f"Redis's append-only file ended in {len(tail):,} bytes of zeros or of an unfinished "
        f"write, as after a power cut. {Path(tool).name} has cut them off, and no whole write "
        f"was lost. The file as it was is kept as {copy}."
    )


def _is_unfinished_write(tail: bytes) -> bool:
    """Whether it is only the start of one command or transaction, which was never acknowledged."""
    # A damaged length could make whole transactions look like one long value.
    if tail[:1] not in (b"", b"*") or b"\r\nexec\r\n" in tail.lower():
        return False
    reader, commands = hiredis.Reader(), []
    reader.feed(tail)
    try:
        while (command := reader.gets()) is not False:
            commands.append(command)
    except hiredis.ProtocolError:
        return False
    return not commands or commands[0] in ([b"MULTI"], [b"multi"])


def _copy_to_disk(file: Path, copy: Path) -> None:
    try:
        with file.open("rb") as source, copy.open("xb") as written:
            shutil.copyfileobj(source, written)
            written.flush()
            os.fsync(written.fileno())
    except OSError:
        copy.unlink(missing_ok=True)
        raise


def _run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input="y\n", capture_output=True, text=True, errors="replace")
