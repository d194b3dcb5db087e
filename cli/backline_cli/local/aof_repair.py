"""Mending the end of Redis's append-only file, as a power cut or a full disk can leave it."""

import re
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import hiredis

from backline_cli.local import CannotRunError
from backline_matches.backups.service.folder import whole_file

_VERDICT = re.compile(r"AOF analyzed: .*size=(?P<size>[0-9]+), ok_up_to=(?P<good>[0-9]+)")


def mend_tail(directory: Path, server_program: str) -> str | None:
    """Says what was cut, or None if the file's end is not at fault. Redis must be stopped.

    Redis's tool cuts everything after the first damage, so it is run only if that loses no write.
    """
    server = Path(server_program)
    tool = shutil.which(server.with_name(server.name.replace("server", "check-aof")))
    if tool is None:
        return None
    file = _last_file(directory)
    verdict = _VERDICT.search(_run(tool, file).stdout)
    if verdict is None or verdict["good"] == verdict["size"]:
        return None
    good = int(verdict["good"])
    with file.open("rb") as opened:
        opened.seek(good)
        tail = opened.read()
    if not _is_unfinished_write(tail.rstrip(b"\0")):
        raise CannotRunError(
            f"Redis's append only file {file} is damaged at byte {good}, and moves may follow "
            "the damage, so nothing was cut. Keep a copy of it, then restore a backup: "
            "see docs/operating.md."
        )
    copy = directory / f"damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.aof"
    with file.open("rb") as source, whole_file(copy) as written:
        shutil.copyfileobj(source, written)
    if _run(tool, "--fix", file).returncode:
        copy.unlink()
        return None
    return (
        f"Redis's append-only file ended in {len(tail):,} bytes of zeros or of an unfinished "
        f"write, as after a power cut. {Path(tool).name} has cut them off, and no whole write "
        f"was lost. The file as it was is kept as {copy}."
    )


def _last_file(directory: Path) -> Path:
    """The one that Redis appends to. Redis 6 has only one, and no manifest."""
    manifest = directory / "appendonlydir" / "appendonly.aof.manifest"
    if not manifest.exists():
        return directory / "appendonly.aof"
    return manifest.with_name(manifest.read_text().splitlines()[-1].split()[1])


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


def _run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input="y\n", capture_output=True, text=True, errors="replace")
