"""An API process's peak memory under large uploads and under stalled ones. Linux only."""

import asyncio
import base64
import re
import resource
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from backline_cli.local.redis_server import PrivateRedis
from benchmarks.rig import Rig
from benchmarks.speed.crowds import summary, time_turns
from tests.harness.processes import eventually
from tests.harness.replying import INBOUND_KEY, SETTINGS

LARGE, STALLED = 12, 2000
_LINES = (b"x" * 76 + rb"\r\n") * 12_500
"""A megabyte of an attachment, in JSON."""


def measure(directory, turns):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * STALLED), hard))
    with PrivateRedis(directory / "redis") as redis, Rig(directory, redis.url, **SETTINGS) as rig:
        rig.worker()
        eventually(rig.host.heartbeats.worker_runs_here)
        for name, load in (("large", _large), ("stalled", _stalled)):
            port = rig.serve()
            api = rig.children[-1]
            idle = _peak_megabytes(api.process.pid)
            statuses, delays = asyncio.run(load(port, turns))
            yield (
                f"Peak memory with {name} uploads",
                f"{_peak_megabytes(api.process.pid)} MB, from {idle}",
            )
            yield "Their answers", dict(Counter(statuses))
            yield "A turn beside them", summary(delays)
            api.stop(timeout=0)


def _peak_megabytes(group):
    """Of the largest process in the group, which is the one that serves."""
    peaks = []
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if re.search(rf"NSpgid:\s+{group}\b", status := path.read_text()):
                peaks += map(int, re.findall(r"VmHWM:\s+(\d+)", status))
    return max(peaks) * 1024 // 1_000_000


async def _status(reader):
    with suppress(OSError):
        if line := await reader.readline():
            return line.split()[1].decode()
    return "none"


async def _large(port, turns):
    """As Postmark posts a mail of 30 MB: with the attachment again beside it."""
    body = [rb'{"RawEmail":"Subject: Photos\r\n\r\n', *[_LINES] * 30]
    body += [b'","Attachments":[{"Content":"', *[_LINES] * 30, b'"}]}']
    login = base64.b64encode(f"any:{INBOUND_KEY}".encode())
    head = b"POST /v1/inbound/postmark HTTP/1.1\r\nHost: x\r\nAuthorization: Basic %b\r\n" % login

    async def upload():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(writer), suppress(OSError):
            for piece in (head, b"Content-Length: %d\r\n\r\n" % sum(map(len, body)), *body):
                writer.write(piece)
                await writer.drain()
            return await _status(reader)
        return "none"

    *statuses, delays = await asyncio.gather(
        *[upload() for _ in range(LARGE)], time_turns(port, turns)
    )
    return statuses, delays


async def _stalled(port, turns):
    """Each stops one byte short of the most that a stranger may send."""
    sent = b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 65536\r\n\r\n" + b"x" * 65_535
    with ExitStack() as stack:
        readers = []
        for _ in range(STALLED):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            stack.callback(writer.close)
            writer.write(sent)
            readers.append(reader)
        delays = await time_turns(port, turns)
        return [await _status(reader) for reader in readers], delays
