"""One worker, a relay that takes 300 ms a mail, a backlog of questions, and sign-ins behind it."""

import asyncio
import random
import re
import statistics
import time

from aiosmtpd.smtp import SMTP

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.people.service import sign_in
from backline_matches.store.lanes import MAIL
from benchmarks.rig import Rig, cpu_seconds
from benchmarks.speed import scenes
from tests.harness.smtp import free_port

RELAY_SECONDS = 0.3
_SIGN_INS = 5
_MAX_SECONDS = 600


class _SlowSink:
    def __init__(self):
        self.questions = []
        self.sign_ins = {}

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        await asyncio.sleep(RELAY_SECONDS)
        if re.search(rb"(?m)^X-Backline-Match:", envelope.content):
            self.questions.append(time.monotonic())
        else:
            self.sign_ins[envelope.rcpt_tos[0]] = time.monotonic()
        return "250 OK"


def measure(directory, backlog):
    """The backlog has some to spare, so that every sign-in finds at least that many waiting."""
    for game, kind in ((scenes.MANAGER, "duel-bid"), (scenes.LEGEND, "concert")):
        port, rng = free_port(), random.Random(1)
        with PrivateRedis(directory / game) as redis, Rig(directory, redis.url, port) as rig:
            while rig.host.lanes.count(MAIL) < backlog + 40 * _SIGN_INS:
                scenes.stored_at_sealed_turn(rig.host, game, kind, rng, by_mail=True, mailed=False)
            sent, delays, cpu = asyncio.run(_run(rig, port))
        yield (
            f"Questions through a 300 ms relay: {game}",
            f"{(len(sent) - 1) / (sent[-1] - sent[0]):.1f} a second "
            f"({len(sent):,} mails, {1000 * cpu / len(sent):.0f} ms of CPU each)",
        )
        yield (
            f"A sign-in mail behind {min(behind for behind, _ in delays):,} or more",
            f"median {statistics.median(d for _, d in delays):.2f} s, "
            f"most {max(d for _, d in delays):.2f} s",
        )


async def _run(rig, port):
    sink, loop, delays = _SlowSink(), asyncio.get_running_loop(), []
    smtp = await loop.create_server(lambda: SMTP(sink, hostname="sink"), "127.0.0.1", port)
    async with smtp, asyncio.timeout(_MAX_SECONDS):
        worker = rig.worker()
        await _until(lambda: len(sink.questions) > 20)
        for address in (f"newcomer-{number}@example.org" for number in range(_SIGN_INS)):
            behind, asked_at = rig.host.lanes.count(MAIL), time.monotonic()
            sign_in.mail_confirmation(rig.host, address, "sign-in", "", "", browser="", client="")
            await _until(lambda address=address: address in sink.sign_ins)
            delays.append((behind, sink.sign_ins[address] - asked_at))
        await _until(lambda: not rig.host.lanes.count(MAIL))
    return sink.questions, delays, cpu_seconds(worker.process)


async def _until(holds):
    while not holds():
        await asyncio.sleep(0.05)
