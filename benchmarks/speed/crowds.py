"""How long one player waits beside a crowd: of connections, of bot matches, of stuck receivers."""

import asyncio
import resource
import statistics
import time
from contextlib import AsyncExitStack, suppress

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.core.service import add_match, change_match
from backline_matches.people.service import keys
from backline_matches.seats.rules import organising
from benchmarks.http_client import HttpClient, signed_move
from benchmarks.rig import Rig
from benchmarks.speed import scenes
from tests.harness.client import signature
from tests.harness.processes import eventually

CONNECTIONS = 1000
BOT_MATCHES = 20
STUCK_RECEIVERS, SEATS_EACH = 8, 20
_SEATS = [{"name": f"Client {number}"} for number in range(4)]
_HALF_A_FORM = b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 40\r\n\r\nemail"


def measure(directory, turns):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * CONNECTIONS), hard))
    with PrivateRedis(directory / "redis") as redis, Rig(directory, redis.url) as rig:
        rig.settings["BACKLINE_PRIVATE_WEBHOOKS"] = "on"
        rig.worker()
        port = rig.serve()
        eventually(rig.host.heartbeats.worker_runs_here)
        for name, sent in (("no", None), ("idle", b""), ("stalled", _HALF_A_FORM)):
            delays = asyncio.run(_beside_connections(port, turns, sent))
            yield f"A turn beside {name} connections", summary(delays)
        yield "A turn beside waiting readers", summary(asyncio.run(_beside_readers(port, turns)))
        delay = asyncio.run(_beside_stuck_receivers(port))
        yield "A webhook beside stuck receivers", f"{1000 * delay:.0f} ms"
        for bot in ("sensible", "tough"):
            delays = asyncio.run(_beside_bots(rig.host, port, turns, bot))
            yield f"A turn beside conquests of {bot} bots", summary(delays)


def beside_people(directory, turns):
    """Each person has a match of their own, and holds a request for their decisions."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * CONNECTIONS), hard))
    with PrivateRedis(directory / "redis") as redis, Rig(directory, redis.url) as rig:
        host, tokens = rig.host, []
        for _ in range(CONNECTIONS // 4):
            match = scenes.deal(host, scenes.MANAGER, by_mail=True)
            scenes.pretend_mail_was_sent(match)
            add_match(host, match)
            tokens += [keys.mint_api_key(host, seat.address, "Phone") for seat in match.seats]
        rig.worker()
        port = rig.serve()
        eventually(host.heartbeats.worker_runs_here)
        yield "A turn beside nobody", summary(asyncio.run(time_turns(port, turns)))
        delays = asyncio.run(_beside_people(port, turns, tokens))
        yield f"A turn beside {len(tokens):,} people waiting", summary(delays)


async def _beside_people(port, turns, tokens):
    client, requests = HttpClient(port), []
    for token in tokens:
        etag = (await client.get("/v1/me/decisions", token)).etag
        headers = f"Authorization: Bearer {token}\r\nIf-None-Match: {etag}\r\nPrefer: wait=60"
        requests.append(f"GET /v1/me/decisions HTTP/1.1\r\nHost: x\r\n{headers}\r\n\r\n".encode())
    async with AsyncExitStack() as stack:
        stack.callback(client.close)
        for request in requests:
            _, writer = await asyncio.open_connection("127.0.0.1", port)
            stack.callback(writer.close)
            writer.write(request)
        # This queues behind them, so it is answered once they are all being held.
        (await client.get("/v1/me/decisions", tokens[0], unless='"other"')).json(200)
        return await time_turns(port, turns)


def summary(delays):
    marks = statistics.quantiles(delays, n=100, method="inclusive")
    return f"median {1000 * marks[49]:.0f} ms, p99 {1000 * marks[98]:.0f} ms ({len(delays)} turns)"


async def time_turns(port, turns):
    """From sending each turn's last move to reading the next turn."""
    client, delays, seen = HttpClient(port), [], None
    while len(delays) < turns:
        if seen is None or seen["status"] != "active":
            created = (await client.create(scenes.MANAGER, _SEATS)).json(201)
            path, seats = f"/v1/matches/{created['id']}", created["seats"]
            seen = (await client.get(path)).json(200)
        turn, etag = seen["turn"], '""'
        for seat in seen["waiting_for"]:
            choice = (await client.get(path, seats[seat]["token"])).json(200)["prompt"]["default"]
            move = signed_move(created["id"], seat, seats[seat]["signing_key"], turn, choice)
            began = time.monotonic()
            (await client.post(f"{path}/moves", move)).json(202)
        while seen["turn"] == turn and seen["status"] == "active":
            if (reply := await client.get(path, unless=etag)).status != 304:
                seen, etag = reply.json(200), reply.etag
        delays.append(time.monotonic() - began)
    client.close()
    return delays


async def _beside_connections(port, turns, sent):
    async with AsyncExitStack() as stack:
        for _ in range(0 if sent is None else CONNECTIONS):
            _, writer = await asyncio.open_connection("127.0.0.1", port)
            stack.callback(writer.close)
            writer.write(sent)
        return await time_turns(port, turns)


async def _beside_readers(port, turns):
    client = HttpClient(port)
    path = f"/v1/matches/{(await client.create(scenes.MANAGER, _SEATS)).json(201)['id']}"
    etag = (await client.get(path)).etag
    client.close()
    request = f"GET {path} HTTP/1.1\r\nHost: x\r\nIf-None-Match: {etag}\r\nPrefer: wait=60\r\n\r\n"
    return await _beside_connections(port, turns, request.encode())


async def _beside_bots(host, port, turns, bot):
    client, bots = HttpClient(port), [{"name": f"Bot {n}", "bot": bot} for n in range(6)]
    ids = [
        (await client.create(scenes.LEGEND, bots, options={"ending": "conquest"})).json(201)["id"]
        for _ in range(BOT_MATCHES)
    ]

    async def read_all():
        return [(await client.get(f"/v1/matches/{each}")).json(200) for each in ids]

    before = await read_all()
    delays = await time_turns(port, turns)
    after = await read_all()
    if after == before or after[-1]["status"] != "active":
        raise RuntimeError("The bots were not playing throughout the measurement.")
    for each in ids:
        change_match(host, each, lambda match: match.over or organising.end(match))
    client.close()
    return delays


async def _beside_stuck_receivers(port):
    client, called = HttpClient(port), asyncio.Event()

    async def stuck(reader, writer):
        with suppress(asyncio.CancelledError):
            await reader.read()
        writer.close()

    async def healthy(reader, writer):
        called.set()
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        writer.close()

    async def set_hook(receiver):
        """On the seat that is asked first, so that a call is owed at once."""
        created = (await client.create(scenes.MANAGER, _SEATS)).json(201)
        path = f"/v1/matches/{created['id']}"
        seat = (await client.get(path)).json(200)["waiting_for"][0]
        url = f"http://127.0.0.1:{receiver.sockets[0].getsockname()[1]}/"
        key = created["seats"][seat]["signing_key"]
        mac = signature(key, "webhook-v1", created["id"], seat, 1, url)
        body = {"seat": seat, "revision": 1, "url": url, "signature": mac}
        (await client.post(f"{path}/webhook", body)).json(200)

    async with AsyncExitStack() as stack, asyncio.timeout(60):
        receivers = [
            await asyncio.start_server(answer, "127.0.0.1", 0)
            for answer in (healthy, *[stuck] * STUCK_RECEIVERS)
        ]
        for receiver in (*receivers, client):
            stack.callback(receiver.close)
        for receiver in receivers[1:] * SEATS_EACH:
            await set_hook(receiver)
        began = time.monotonic()
        await set_hook(receivers[0])
        await called.wait()
        return time.monotonic() - began
