"""Real server processes on loopback, which end when their benchmark does."""

import os
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from backline_cli.local.api import is_healthy
from backline_cli.local.child import Child
from backline_matches.host import connect
from backline_matches.settings import read_settings
from tests.harness.client import OPERATOR_KEY
from tests.harness.processes import command, environment, eventually
from tests.harness.smtp import free_port


class Rig:
    """Logs go to `directory`. `host` reaches the same Redis from this process."""

    def __init__(self, directory, redis_url, smtp_port=None, **more_settings):
        self.directory = directory
        self.settings = {
            "BACKLINE_REDIS_URL": redis_url,
            "BACKLINE_SMTP_URL": f"smtp://127.0.0.1:{smtp_port or free_port()}",
            "BACKLINE_SECRET_KEY": "the-secret-key-of-these-benchmarks-0123456789",
            "BACKLINE_OPERATOR_KEY": OPERATOR_KEY,
            "BACKLINE_MAIL_FROM": "Backline <backline@example.org>",
            "BACKLINE_MAIL_HOLD_SECONDS": "0",
            "BACKLINE_RATE_LIMITS": "off",
            "BACKLINE_BACKUP_DIR": str(directory / "backups"),
            "BACKLINE_BACKUPS_KEPT": "0",
            **more_settings,
        }
        self.host = connect(read_settings(self.settings))
        self.children = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for child in self.children:
            child.stop(timeout=0)
        self.host.redis.close()

    def run(self, name, arguments):
        child = Child(arguments, self.directory / f"{name}.log", environment(self.settings))
        self.children.append(child)
        return child

    def worker(self):
        return self.run("worker", command("worker"))

    def api(self, port, processes=1):
        return self.run("api", command("serve", "--port", port, "--processes", processes))

    def serve(self, processes=1):
        """The port of a new API, once it answers."""
        port = free_port()
        self.api(port, processes)
        return wait_until_healthy(port)

    def module(self, name, *arguments):
        return self.run(name, [sys.executable, "-m", name, *map(str, arguments)])


def wait_until_healthy(port):
    eventually(lambda: is_healthy(port))
    return port


def cpu_seconds(*processes):
    """The CPU time of these processes and their descendants so far. It is 0 except on Linux."""
    children, ticks = defaultdict(list), {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields, pid = path.read_text().rpartition(")")[2].split(), int(path.parent.name)
            children[int(fields[1])].append(pid)
            ticks[pid] = sum(map(int, fields[11:15]))

    def total(pid):
        return ticks.get(pid, 0) + sum(map(total, children[pid]))

    return sum(total(process.pid) for process in processes) / os.sysconf("SC_CLK_TCK")
