"""A worker's CPU time for each turn mail, from claiming it to recording that it went."""

import asyncio
import random

from aiosmtpd.smtp import SMTP

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.core.service import change_match
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.store.lanes import MAIL
from benchmarks.rig import Rig, cpu_seconds
from benchmarks.speed import scenes
from tests.harness.smtp import free_port

_WARM_UP_TURNS = 10


class _Sink:
    mails = 0

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails += 1
        return "250 OK"


def measure(directory, turns):
    for game, kind in ((scenes.MANAGER, "duel-bid"), (scenes.LEGEND, "concert")):
        port = free_port()
        with PrivateRedis(directory / game) as redis, Rig(directory, redis.url, port) as rig:
            seconds, mails = asyncio.run(_run(rig, port, game, kind, turns))
        yield (
            f"Worker CPU for a turn mail: {game}",
            f"{1000 * seconds / mails:.1f} ms ({mails} mails)",
        )


async def _run(rig, port, game, kind, turns):
    sink, rng, worker = _Sink(), random.Random(1), rig.worker()

    def resolve(match):
        for move in scenes.random_moves(match, rng):
            make_move(match, move)
        advance(match)

    async def send(count):
        matches = [
            scenes.stored_at_sealed_turn(rig.host, game, kind, rng, by_mail=True)
            for _ in range(count)
        ]
        before, sink.mails = cpu_seconds(worker.process), 0
        for match in matches:
            change_match(rig.host, match.id, resolve)
        while rig.host.redis.zcard(MAIL.key):
            await asyncio.sleep(0.05)
        return cpu_seconds(worker.process) - before, sink.mails

    loop = asyncio.get_running_loop()
    smtp = await loop.create_server(lambda: SMTP(sink, hostname="sink"), "127.0.0.1", port)
    async with smtp, asyncio.timeout(300):
        await send(_WARM_UP_TURNS)
        return await send(turns)
