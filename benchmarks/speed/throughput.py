"""Moves a second: Backline, its other revisions, the floor and boardgame.io, on the same cores."""

import asyncio
import json
import random
import statistics
import time
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.service import load_match
from backline_matches.play.rules.moves import MAX_CHANGES
from benchmarks.http_client import HttpClient, signed_move
from benchmarks.rig import Rig, cpu_seconds, wait_until_healthy
from benchmarks.speed import floor, peers, scenes
from benchmarks.speed.players import WaitsWithGet, WaitsWithMove
from tests.harness.processes import command
from tests.harness.smtp import free_port

MATCHES = 32
API_PROCESSES = 2
GAMES = {"Rockband Manager": scenes.MANAGER, "Rock Star Legend": scenes.LEGEND}

_HERE = "Backline"
_POSTGRESQL, _FILES = "boardgame.io on PostgreSQL", "boardgame.io on files"
_LEAD_IN_SECONDS = 0.4
"""Clients connect and get going before a round's clock starts."""
_MAX_MOVES_PER_SECOND = 2500
_MOVES_TO_TELL_A_STALL = 10


@dataclass(frozen=True)
class Round:
    moves: int
    seconds: float
    cpu: dict[str, float]

    @property
    def rate(self):
        return self.moves / self.seconds

    @property
    def server_cpu(self):
        return sum(cpu for part, cpu in self.cpu.items() if part != "client") / self.moves


def measure(directory, rounds, seconds, against, only=""):
    """A round to warm up is not counted. Nor is one that fails: it is named, and the run fails."""
    with ExitStack() as stack:
        contenders = _contenders(stack, directory, against, only)
        results, failures = {name: {} for name in contenders}, 0
        for number in range(rounds + 1):
            # Every other round goes backwards, so that a drift in the machine favours nobody.
            for name in [*contenders][:: -1 if number % 2 else 1]:
                try:
                    result = contenders[name](seconds if number else seconds / 2)
                except Exception as error:
                    failures += 1
                    yield name, f"FAILED in round {number}: {error!r}"
                else:
                    results[name] |= {number: result} if number else {}
    yield from _figures(results)
    yield from _ratios(results, against)
    if failures:
        raise SystemExit(f"{failures} rounds failed, and are left out of these figures.")


def _figures(results):
    for name, by_number in results.items():
        if rounds := [*by_number.values()]:
            moves = sum(each.moves for each in rounds)
            cpu = ", ".join(
                f"{part} {1000 * sum(each.cpu[part] for each in rounds) / moves:.2f}"
                for part in rounds[0].cpu
            )
            rates = _summary([each.rate for each in rounds], ",.0f")
            yield name, f"{rates} a second; CPU ms a move: {cpu}"


def _ratios(results, against):
    """Each is the median of the ratios of rounds with the same number."""
    wanted = [
        (f"Rate, to {peer}: {game}", "rate", _name(_HERE, "the move", game), peer)
        for peer in (_POSTGRESQL, _FILES)
        for game in GAMES
    ]
    wanted += [
        (
            f"Server CPU with GET, {checkout} to {against[0]}: {game}",
            "server_cpu",
            _name(checkout, "GET", game),
            _name(against[0], "GET", game),
        )
        for checkout in (_HERE, *against[1:])
        for game in GAMES
    ]
    for title, figure, *names in wanted:
        ours, theirs = (results.get(name, {}) for name in names)
        ratios = [
            getattr(ours[n], figure) / getattr(theirs[n], figure) for n in ours if n in theirs
        ]
        if ratios:
            yield title, f"{_summary(ratios, '.2f')} in {len(ratios)} rounds"


def _summary(values, style):
    return f"{statistics.median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


def _name(checkout, waits_with, game):
    return f"{checkout}, waiting with {waits_with}: {game}"


def _contenders(stack, directory, against, only):
    """Each takes a number of seconds and gives a `Round`. Those to be compared are neighbours."""
    servers = {
        name: _backline(stack, directory / str(number), name)
        for number, name in enumerate([*against, _HERE])
    }

    def resolved(checkout, client, game):
        _, parts, port = servers[checkout]
        tables = [client(port, GAMES[game]) for _ in range(MATCHES)]
        return partial(_timed, parts, partial(_playing, tables))

    with_get = {
        _name(checkout, "GET", game): resolved(checkout, WaitsWithGet, game)
        for game in GAMES
        for checkout in servers
    }
    if only == "GET":
        return with_get
    rig, ours, api_port = servers[_HERE]
    peers.install_peer()
    database, url = stack.enter_context(peers.postgresql(directory / "postgresql.log"))
    peer, floor_port = partial(_peer, rig, _state_bytes(rig.host)), free_port()
    bare = {"API": rig.module(floor.__name__, floor_port, API_PROCESSES), "Redis": ours["Redis"]}
    wait_until_healthy(floor_port)
    return {
        _POSTGRESQL: peer(url, PostgreSQL=database),
        **{_name(_HERE, "the move", game): resolved(_HERE, WaitsWithMove, game) for game in GAMES},
        _FILES: peer(str(directory / "peer")),
        "boardgame.io in memory": _brief(peer()),
        **with_get,
        "Backline, accepted": _brief(partial(_accepted, ours, api_port, rig.host)),
        "The floor": _brief(partial(_floor, bare, floor_port)),
    }


def _brief(contender):
    """The fastest need only half as long."""
    return lambda seconds: contender(seconds / 2)


def _backline(stack, directory, checkout):
    """Two API processes, a worker and a Redis: their rig, the processes by name, and the port."""
    directory.mkdir()
    backline = command() if checkout == _HERE else peers.install_revision(checkout, directory)
    redis = stack.enter_context(PrivateRedis(directory / "redis"))
    rig, port = stack.enter_context(Rig(directory, redis.url)), free_port()
    serve = [*backline, "serve", "--port", str(port), "--processes", str(API_PROCESSES)]
    parts = {"API": rig.run("api", serve), "worker": rig.run("worker", [*backline, "worker"])}
    return rig, parts | {"Redis": redis}, wait_until_healthy(port)


def _peer(rig, state_bytes, *store, **more_parts):
    port = free_port()
    server = ["node", str(peers.PEER / "server.js"), str(port), str(state_bytes), *store]
    parts = {"server": rig.run(f"peer-{port}", server), **more_parts}
    return partial(_timed, parts, partial(peers.peer_clients, wait_until_healthy(port), MATCHES))


def _state_bytes(host):
    match = scenes.stored_at_sealed_turn(host, scenes.MANAGER, "duel-bid", random.Random(0))
    return len(json.dumps(json.loads(load_match(host, match.id).saved_state), separators=",:"))


def _timed(parts, clients, seconds):
    """One round. `clients` is a context like `peers.peer_clients`."""

    async def reading(process, moves):
        cpu = {name: cpu_seconds(part.process) for name, part in parts.items()}
        cpu["client"] = cpu_seconds(process) if process else time.process_time()
        return await moves(), time.monotonic(), cpu

    async def run():
        async with asyncio.timeout(seconds + 30), clients() as playing:
            await asyncio.sleep(_LEAD_IN_SECONDS)
            before = await reading(*playing)
            await asyncio.sleep(seconds)
            return zip(before, await reading(*playing), strict=True)

    counts, (began, ended), (cpu_before, cpu) = asyncio.run(run())
    if gone := [name for name, part in parts.items() if part.process.poll() is not None]:
        raise RuntimeError(f"The {gone[0]} has ended")
    moves = [after - before for before, after in zip(*counts, strict=True)]
    if not any(moves) or (0 in moves and statistics.median(moves) >= _MOVES_TO_TELL_A_STALL):
        raise RuntimeError(f"{moves.count(0)} of the matches stood still")
    return Round(sum(moves), ended - began, {name: cpu[name] - cpu_before[name] for name in cpu})


@asynccontextmanager
async def _playing(tables):
    async def moves():
        return [table.moves for table in tables]

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(table.play()) for table in tables]
        yield None, moves
        for task in tasks:
            task.cancel()


def _accepted(parts, port, host, seconds):
    """Sealed bids made and changed by all but one bidder, so that no turn closes."""
    rng, batches = random.Random(1), []
    while sum(len(moves) for _, moves in batches) < (seconds + 1) * _MAX_MOVES_PER_SECOND:
        match = scenes.stored_at_sealed_turn(host, scenes.MANAGER, "duel-bid", rng)
        moves = []
        for seat in match.waiting_for[1:]:
            key = seat_credentials(host.keyring, match, seat, 1).signing_key
            bids = rng.choices(match.record.questions[seat].choices, k=MAX_CHANGES)
            moves += [signed_move(match.id, seat, key, match.record.turn, bid) for bid in bids]
        batches.append((match.id, moves))
    return _posted(parts, port, batches, seconds)


def _floor(parts, port, seconds):
    batches = [
        (str(n), [signed_move(n, 1, floor.SIGNING_KEY, 1, "bid-0") for _ in range(MAX_CHANGES)])
        for n in range(500)
    ]
    return _posted(parts, port, batches * int(seconds + 2), seconds)


def _posted(parts, port, batches, seconds):
    posters = [_Poster(port, batches) for _ in range(MATCHES)]
    return _timed(parts, partial(_playing, posters), seconds)


@dataclass
class _Poster:
    port: int
    batches: list
    moves: int = 0

    async def play(self):
        with closing(HttpClient(self.port)) as client:
            while self.batches:
                match_id, moves = self.batches.pop()
                for move in moves:
                    (await client.post(f"/v1/matches/{match_id}/moves", move)).json(202)
                    self.moves += 1
        raise RuntimeError("The prepared moves ran out: raise _MAX_MOVES_PER_SECOND")
