"""What Backline is measured beside: boardgame.io, its PostgreSQL, and our other revisions."""

import asyncio
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from backline_cli.local.child import Child
from tests.harness.processes import eventually
from tests.harness.smtp import free_port

PEER = Path(__file__).with_name("peer")
_ROOT = Path(__file__).parents[2]
_NOBODY = 65534
_AS_NOBODY = (
    f"import os, sys; os.setgroups([]); os.setgid({_NOBODY}); os.setuid({_NOBODY}); "
    "os.chdir('/'); os.execv(sys.argv[1], sys.argv[1:])"
)


def install_peer():
    installed = PEER / "node_modules" / ".package-lock.json"
    if not installed.exists() or (
        installed.stat().st_mtime < (PEER / "package-lock.json").stat().st_mtime
    ):
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit"], cwd=PEER, check=True)


@asynccontextmanager
async def peer_clients(port, matches):
    """Their process, and a coroutine function that gives each match's moves so far."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    arguments = (PEER / "clients.js", str(port), str(matches))
    process = await asyncio.create_subprocess_exec("node", *arguments, **pipes)

    async def answer():
        if line := await process.stdout.readline():
            return line
        raise RuntimeError(f"The clients ended: {(await process.stderr.read()).decode()}")

    async def moves():
        process.stdin.write(b"\n")
        return json.loads(await answer())

    try:
        await answer()
        yield process, moves
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@contextmanager
def postgresql(log):
    """A new server on loopback with the default settings, which sync each commit; and its URL."""
    if not (found := shutil.which("postgres")):
        raise SystemExit("There is no postgres on PATH. `make bench` installs it.")
    programs, port, password = Path(found).resolve().parent, free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="backline-bench-") as directory:
        data, password_file = Path(directory, "data"), Path(directory, "password")
        password_file.write_text(password)
        # PostgreSQL refuses to run as root.
        user = [sys.executable, "-c", _AS_NOBODY] if os.geteuid() == 0 else []
        for path in (directory, password_file) if user else ():
            os.chown(path, _NOBODY, _NOBODY)
        login = ["--username=peer", "--auth=scram-sha-256", f"--pwfile={password_file}"]
        initdb = [*user, programs / "initdb", data, "--no-locale", "--encoding=UTF8", *login]
        subprocess.run(initdb, stdout=subprocess.DEVNULL, check=True)
        address = ["-h", "127.0.0.1", "-p", str(port)]
        server = Child([*user, programs / "postgres", "-D", data, "-k", "", *address], log)
        try:
            is_ready = [programs / "pg_isready", "--quiet", *address]
            eventually(lambda: not server.running or subprocess.call(is_ready) == 0)
            if not server.running:
                raise SystemExit(f"PostgreSQL did not start:\n{server.log_tail()}")
            yield server, f"postgres://peer:{password}@127.0.0.1:{port}/postgres"
        finally:
            # On SIGTERM alone it would wait for its clients to leave.
            server.process.send_signal(signal.SIGINT)
            server.stop()


def install_revision(revision, directory):
    """The `backline` command of a git revision or a folder, with its own locked libraries."""
    source, venv = Path(revision), directory / "venv"
    if not (source / "pyproject.toml").exists():
        (source := directory / "source").mkdir()
        archive = subprocess.run(["git", "archive", revision], cwd=_ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            raise SystemExit(f"{revision} is neither a revision in this clone nor a checkout.")
        subprocess.run(["tar", "-x"], cwd=source, input=archive.stdout, check=True)
    sync = ["uv", "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(venv), "VIRTUAL_ENV": str(venv)}
    subprocess.run(sync, cwd=source, env=environment, check=True)
    return [str(venv / "bin" / "backline")]
