"""Moves a second: Backline, the floor and boardgame.io, interleaved on the same cores."""

import asyncio
import json
import random
import resource
import statistics
import subprocess
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.service import load_match
from backline_matches.play.rules.moves import MAX_CHANGES
from benchmarks.http_client import HttpClient, signed_move
from benchmarks.rig import Rig, cpu_seconds, wait_until_healthy
from benchmarks.speed import floor, scenes
from benchmarks.speed.players import Players
from tests.harness.processes import eventually
from tests.harness.smtp import free_port

MATCHES = 32
API_PROCESSES = 2
PEER = Path(__file__).with_name("peer")

_MAX_MOVES_PER_SECOND = 2500


@dataclass(frozen=True)
class Round:
    moves: int
    seconds: float
    cpu: dict[str, float]

    @property
    def rate(self):
        return self.moves / self.seconds


def measure(directory, rounds, seconds, only=""):
    """Each contender's rounds, by name. A round to warm up comes first and is not counted."""
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit"], cwd=PEER, check=True)
    with PrivateRedis(directory / "redis") as redis, Rig(directory, redis.url) as rig:
        contenders = _contenders(rig, redis)
        results = {name: [] for name in contenders if only in name}
        for number in range(rounds + 1):
            for name, counted in results.items():
                result = contenders[name](seconds if number else seconds / 2)
                counted += [result] if number else []
        return results


def report(results):
    for name, rounds in results.items():
        rates, moves = [each.rate for each in rounds], sum(each.moves for each in rounds)
        cpu = ", ".join(
            f"{part} {1000 * sum(each.cpu[part] for each in rounds) / moves:.2f}"
            for part in rounds[0].cpu
        )
        spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
        yield name, f"{statistics.median(rates):,.0f} a second ({spread}); CPU ms a move: {cpu}"


def _contenders(rig, redis):
    api_port, floor_port, files_port, memory_port = (free_port() for _ in range(4))
    state_bytes = len(json.dumps(json.loads(_stored_state(rig.host)), separators=(",", ":")))
    peer = ["node", str(PEER / "server.js")]
    files = rig.run("peer", [*peer, str(files_port), str(state_bytes), str(rig.directory / "peer")])
    memory = rig.run("peer", [*peer, str(memory_port), str(state_bytes)])
    bare = {"API": rig.module(floor.__name__, floor_port, API_PROCESSES), "Redis": redis}
    ours = {"API": rig.api(api_port, API_PROCESSES), "worker": rig.worker(), "Redis": redis}
    for port in (api_port, floor_port, files_port, memory_port):
        wait_until_healthy(port)
    eventually(rig.host.heartbeats.worker_runs_here)

    def resolved(game):
        return partial(_timed, ours, Players(api_port, game).play)

    return {
        "Backline, resolved: Rockband Manager": resolved(scenes.MANAGER),
        "Backline, resolved: Rock Star Legend": resolved(scenes.LEGEND),
        f"boardgame.io on files, {state_bytes:,} B": partial(_peer, files, files_port),
        f"boardgame.io in memory, {state_bytes:,} B": partial(_peer, memory, memory_port),
        "Backline, accepted": partial(_accepted, ours, api_port, rig.host),
        "The floor": partial(_floor, bare, floor_port),
    }


def _stored_state(host):
    match = scenes.stored_at_sealed_turn(host, scenes.MANAGER, "duel-bid", random.Random(0))
    return load_match(host, match.id).saved_state


def _timed(parts, clients, seconds):
    """Run `clients(until)`, a coroutine for each match, and add up the moves they return."""

    async def run():
        until = time.monotonic() + seconds
        async with asyncio.timeout(seconds + 60):
            return sum(await asyncio.gather(*(clients(until) for _ in range(MATCHES))))

    def used():
        cpu = {name: cpu_seconds(part.process) for name, part in parts.items()}
        return cpu | {"client": time.process_time()}

    before, began = used(), time.monotonic()
    moves = asyncio.run(run())
    elapsed = time.monotonic() - began
    return Round(moves, elapsed, {name: cpu - before[name] for name, cpu in used().items()})


def _accepted(parts, port, host, seconds):
    """Sealed bids made and changed by all but one bidder, so that no turn closes."""
    rng, batches = random.Random(1), []
    while sum(len(moves) for _, moves in batches) < seconds * _MAX_MOVES_PER_SECOND:
        match = scenes.stored_at_sealed_turn(host, scenes.MANAGER, "duel-bid", rng)
        moves = []
        for seat in match.waiting_for[1:]:
            key = seat_credentials(host.keyring, match, seat, 1).signing_key
            bids = rng.choices(match.record.questions[seat].choices, k=MAX_CHANGES)
            moves += [signed_move(match.id, seat, key, match.record.turn, bid) for bid in bids]
        batches.append((match.id, moves))
    return _timed(parts, partial(_post, port, batches), seconds)


def _floor(parts, port, seconds):
    batches = [
        (str(n), [signed_move(n, 1, floor.SIGNING_KEY, 1, "bid-0") for _ in range(MAX_CHANGES)])
        for n in range(500)
    ]
    return _timed(parts, partial(_post, port, batches * int(seconds + 1)), seconds)


async def _post(port, batches, until):
    client, accepted = HttpClient(port), 0
    while batches and time.monotonic() < until:
        match_id, moves = batches.pop()
        for move in moves:
            (await client.post(f"/v1/matches/{match_id}/moves", move)).json(202)
        accepted += len(moves)
    client.close()
    return accepted


def _peer(server, port, seconds):
    def used():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return {"server": cpu_seconds(server.process), "client": sum(children[:2])}

    command = ["node", PEER / "clients.js", str(port), str(MATCHES), str(seconds)]
    # Its clients now and then end with an error and no figure. That round is run again.
    for _ in range(3):
        before = used()
        ran = subprocess.run(command, stdout=subprocess.PIPE, check=False, timeout=seconds + 60)
        if ran.returncode == 0:
            break
    ran.check_returncode()
    cpu = {name: cpu - before[name] for name, cpu in used().items()}
    return Round(**json.loads(ran.stdout), cpu=cpu)
