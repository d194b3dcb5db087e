"""One fault run: two API processes, two workers, Redis, a relay and a mailbox, in play."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from urllib.parse import unquote

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.host import connect
from backline_matches.ops.service.health import read_health
from backline_matches.store.lanes import INBOUND, MAIL, TURNS
from benchmarks.faults import audit, backups, mailbox
from benchmarks.faults.disk import Disk
from benchmarks.faults.injector import FaultInjector
from benchmarks.faults.players import Venue, play_match
from benchmarks.faults.proxy import CuttingProxy
from benchmarks.faults.relay import Relay
from benchmarks.faults.seasons import SeasonPlayers
from benchmarks.rig import Rig
from tests.harness import dovecot
from tests.harness.smtp import free_port

_SHORT_GAME = ("rock-star-legend", {"rounds": 2})


@dataclass(frozen=True, kw_only=True)
class Plan:
    faults: int
    pause: float
    """Mean seconds between faults."""
    hang_seconds: float
    games: tuple[tuple[str, dict], ...]
    matches: int
    """At once, as are the next two."""
    short_matches: int
    seasons: int
    season_rounds: int
    reply_share: float
    think_seconds: float
    backup_seconds: float
    max_seconds: float
    mounts: bool = False


@dataclass(frozen=True, kw_only=True)
class Report:
    failures: list[str]
    faults: Counter
    retries: Counter
    recoveries: list[Counter]
    words: Counter
    """About orders, by the way they came and what they did."""
    counts: Counter
    seconds: float


def run(directory, plan):
    return asyncio.run(_run(directory, plan))


async def _run(directory, plan):
    async with AsyncExitStack() as stack:
        enter = stack.enter_context
        disks = [enter(Disk(directory / name, plan.mounts)) for name in ("redis", "backups")]
        redis = enter(PrivateRedis(disks[0].folder, report=lambda line: None))
        socket, api_ports = unquote(redis.url.removeprefix("unix://")), [free_port(), free_port()]
        connects = [partial(asyncio.open_connection, "127.0.0.1", port) for port in api_ports]
        connects.insert(0, partial(asyncio.open_unix_connection, socket))
        relay, proxies = Relay(plan.hang_seconds), [*map(CuttingProxy, connects)]
        for server in (relay, *proxies):
            stack.callback((await server.listen()).close)
        settings = {"BACKLINE_BACKUPS_KEPT": "3"}
        if box := dovecot.PROGRAM and enter(mailbox.Mailbox()):
            settings["BACKLINE_REPLY_ADDRESS"] = mailbox.ADDRESS
            settings["BACKLINE_IMAP_URL"] = box.url("imap", "127.0.0.1")
        rig = enter(Rig(directory, f"redis://127.0.0.1:{proxies[0].port}", relay.port, **settings))
        host = connect(replace(rig.host.settings, redis_url=redis.url))
        stack.callback(host.redis.close)
        ports = [proxy.port for proxy in proxies[1:]]
        venue = Venue(host, ports, relay, box, plan.reply_share if box else 0, plan.think_seconds)
        stack.callback(venue.close)
        injector = FaultInjector(rig, redis, venue, disks, proxies, api_ports, plan.hang_seconds)
        await injector.all_running()
        (archive := directory / "archive").mkdir()
        stack.callback(
            asyncio.create_task(backups.collect(host, archive, plan.backup_seconds)).cancel
        )
        seasons, began = [], time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(plan.max_seconds):
                await _play(plan, venue, seasons, injector)
        for child in rig.children:
            child.stop(timeout=0)
        redis.start()
        report = _report(venue, seasons, injector, time.monotonic() - began)
        # Last, as each restore empties Redis.
        moved_at = {played.id: played.moved_at for played in venue.matches}
        for path in sorted(archive.iterdir()):
            report.counts["backups"] += 1
            faults = audit.faults_in_backup(host, path, moved_at)
            report.failures.extend(f"{path.name}: {fault}." for fault in faults)
    report.failures.extend(_shortfalls(plan, report))
    for log in directory.glob("*.log*"):
        report.failures.extend(audit.faults_in_log(log))
    return report


async def _play(plan, venue, seasons, injector):
    """Start matches and seasons for as long as faults come, and play them all to their ends."""
    numbers = count()

    async def play_season(number):
        seasons.append(SeasonPlayers(venue, number, plan.season_rounds))
        await seasons[-1].play()

    async def repeat(play):
        while not faults.done():
            await play(next(numbers))

    plays = {
        lambda n: play_match(venue, n, *plan.games[n % len(plan.games)], False): plan.matches,
        lambda n: play_match(venue, n, *_SHORT_GAME, True): plan.short_matches,
        play_season: plan.seasons,
    }
    async with asyncio.TaskGroup() as tasks:
        faults = tasks.create_task(injector.inject(plan.faults, plan.pause))
        for play in Counter(plays).elements():
            tasks.create_task(repeat(play))
        await faults
        # So that the run ends soon: a reply waits for the next poll.
        venue.reply_share = venue.think_seconds = 0
    while not any(played.trouble for played in venue.matches) and any(
        venue.host.redis.zcard(lane.key) for lane in (TURNS, MAIL, INBOUND)
    ):
        await asyncio.sleep(0.1)


def _report(venue, seasons, injector, seconds):
    host, inboxes, counts = venue.host, venue.relay.inboxes, Counter(seasons=len(seasons))
    failures = list(injector.failures)
    for played in venue.matches:
        faults = [*audit.faults_in_match(host, played)]
        faults = faults or audit.faults_in_mail(played, inboxes, injector.restored_at)
        failures += [f"Match {played.id}: {fault}." for fault in faults]
        entries, mails = played.twin.entries(), audit.copies_of_each_mail(played, inboxes)
        turns = sum(bool(entry.answers) for entry in entries)
        counts.update(kind for kind, *_ in audit.fates_of_orders(entries).elements())
        counts.update(
            matches=1,
            finished=not played.trouble,
            moves=len(played.moved_at),
            turns=turns,
            short_turns=turns * played.is_short,
            outlasted=played.outlasted,
            replies=played.replies,
            mails=len(mails),
            duplicates=sum(len(copies) - 1 for copies in mails),
            asked_again=len(played.asked_again),
        )
    for number, season in enumerate(seasons):
        failures += [f"Season {number}: {fault}." for fault in audit.faults_in_season(host, season)]
    health = read_health(host)
    counted = health.created, health.moves, health.turns
    if counted != (counts["matches"], counts["moves"], counts["turns"]):
        failures.append(f"The server counts {counted} matches, moves and turns.")
    if not 0 <= health.seconds_lost <= seconds + 60:
        failures.append(f"Deadlines were moved by {health.seconds_lost:.0f} seconds.")
    return Report(
        failures=failures,
        faults=injector.done,
        retries=venue.retries,
        recoveries=injector.recoveries,
        words=sum((played.words for played in venue.matches), Counter()),
        counts=counts,
        seconds=seconds,
    )


def _shortfalls(plan, report):
    if report.seconds >= plan.max_seconds:
        yield f"It ran out of time, after {report.faults.total()} of {plan.faults} faults."
    if not report.counts["backups"]:
        yield "The workers took no backup."
