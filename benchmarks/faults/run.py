"""One fault run: two API processes, two workers, Redis and a relay, with matches going on."""

import asyncio
import random
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import unquote

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.host import connect
from backline_matches.ops.service.health import read_health
from backline_matches.store.lanes import MAIL
from benchmarks.faults import audit
from benchmarks.faults.injector import FaultInjector
from benchmarks.faults.players import MatchPlayers
from benchmarks.faults.proxy import CuttingProxy
from benchmarks.faults.relay import Relay
from benchmarks.rig import Rig
from tests.harness.smtp import free_port


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`matches` and `faults` are minimums."""

    matches: int
    at_once: int
    faults: int
    games: tuple[tuple[str, dict], ...]
    pause: float
    """Mean seconds between faults."""
    hang_seconds: float
    max_seconds: float
    recovery_seconds: float = 15


@dataclass(frozen=True, kw_only=True)
class Report:
    failures: list[str]
    faults: Counter
    retries: Counter
    recoveries: list[float]
    finished: int
    moves: int
    turns: int
    mails: int
    duplicates: int
    asked_again: int
    seconds: float


def run(directory, plan):
    with PrivateRedis(directory / "redis") as redis:
        return asyncio.run(_run(directory, plan, redis))


async def _run(directory, plan, redis):
    socket, api_ports = unquote(redis.url.removeprefix("unix://")), [free_port(), free_port()]
    relay, to_redis = (
        Relay(plan.hang_seconds),
        CuttingProxy(partial(asyncio.open_unix_connection, socket)),
    )
    to_apis = [
        CuttingProxy(partial(asyncio.open_connection, "127.0.0.1", port)) for port in api_ports
    ]
    async with AsyncExitStack() as stack:
        for server in (relay, to_redis, *to_apis):
            stack.callback((await server.listen()).close)
        rig = stack.enter_context(Rig(directory, f"redis://127.0.0.1:{to_redis.port}", relay.port))
        host = connect(replace(rig.host.settings, redis_url=redis.url))
        stack.callback(host.redis.close)
        proxies = [to_redis, *to_apis]
        injector = FaultInjector(rig, redis, host, relay, proxies, api_ports, plan.hang_seconds)
        await injector.all_running()
        ports, began = [proxy.port for proxy in to_apis], time.monotonic()
        played, new_match = injector.played, partial(MatchPlayers, ports, relay, rig.host)
        with suppress(TimeoutError):
            async with asyncio.timeout(plan.max_seconds):
                await _play(plan, played, new_match, injector, host)
        await injector.stop()
        report = _report(played, relay, injector, read_health(host), time.monotonic() - began)
    report.failures.extend(_shortfalls(plan, report))
    for log in directory.glob("*.log*"):
        report.failures.extend(audit.faults_in_log(log))
    return report


async def _play(plan, played, new_match, injector, host):
    """Start matches and inject faults until the plan has enough of both."""

    async def play_one_after_another():
        while len(played) < plan.matches or injector.done.total() < plan.faults:
            played.append(new_match(len(played)))
            await played[-1].play(*plan.games[len(played) % len(plan.games)])

    async with asyncio.TaskGroup() as tasks:
        for _ in range(plan.at_once):
            tasks.create_task(play_one_after_another())
        for name in injector.fault_names():
            if len(played) >= plan.matches and injector.done.total() >= plan.faults:
                break
            await asyncio.sleep(random.uniform(0.5, 1.5) * plan.pause)
            await injector.inject(name)
    while host.redis.zcard(MAIL.key):
        await asyncio.sleep(0.1)


def _report(played, relay, injector, health, seconds):
    failures = injector.failures + [
        f"Match {number}: {fault}."
        for number, match in enumerate(played)
        for fault in audit.faults_in_match(match, relay.inboxes, injector.restored_at)
    ]
    turns = sum(len({move.turn for move in match.acknowledged}) for match in played)
    moves = sum(len(match.acknowledged) for match in played)
    if (counted := (health.created, health.moves, health.turns)) != (len(played), moves, turns):
        failures.append(f"The server counts {counted} matches, moves and turns.")
    if not 0 <= health.seconds_lost <= seconds + 60:
        failures.append(f"Deadlines were moved by {health.seconds_lost:.0f} seconds.")
    groups = [
        copies
        for match in played
        for seat, address in match.addresses.items()
        for copies in audit.copies_of_each_mail(match, seat, relay.inboxes[address])
    ]
    return Report(
        failures=failures,
        faults=injector.done,
        retries=sum((match.retries for match in played), Counter()),
        recoveries=injector.recoveries,
        finished=sum(match.export is not None for match in played),
        moves=moves,
        turns=turns,
        mails=len(groups),
        duplicates=sum(len(copies) - 1 for copies in groups),
        asked_again=sum(len(match.asked_again) for match in played),
        seconds=seconds,
    )


def _shortfalls(plan, report):
    if report.finished < plan.matches:
        yield f"Only {report.finished} of {plan.matches} matches finished."
    if report.faults.total() < plan.faults:
        yield f"Only {report.faults.total()} of {plan.faults} faults were injected."
    if (slowest := max(report.recoveries, default=0)) > plan.recovery_seconds:
        yield f"Work resumed {slowest:.1f} seconds after a worker's death."
