"""Measures a season, a match's talk and a backup at their usual size, and at ten times that."""

import os
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections import defaultdict
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.core.service import add_match, load_match
from backline_matches.people.service.keys import mint_seat_key
from backline_matches.seasons.service import changes
from backline_matches.seats.rules import creation
from backline_matches.store import keys
from backline_matches.store.connection import open_redis
from backline_matches.store.lanes import MAIL, TURNS
from backline_matches.talk.service import read_lines
from benchmarks.rig import Rig
from benchmarks.speed import growth, scenes
from tests.harness.client import bearer
from tests.harness.processes import environment
from tests.harness.seasons import ApiSeason, people_of_a_club, post_season
from tests.harness.smtp import MailCatcher
from tests.harness.visitors import play_on
from tests.harness.world import World, local

USUAL = {"season": 20, "talk": 200, "backup": 10_000}
_RUNS = 3
_LINE = "That album was mine, and everyone at this table knows it. Wait for the next round!"
_LINES_AN_HOUR = 100
"""Among four players, and so within the limit on talk."""
# A child's `ru_maxrss` starts at its parent's.
_TELLING_PEAK = (
    "import atexit; from backline_cli.main import main; "
    "atexit.register(lambda: print(open('/proc/self/status').read())); main()"
)


def season(folder, sizes):
    yield from _compare(folder, _season, sizes, "members")


def talk(folder, sizes):
    yield from _compare(folder, _talk, sizes, "lines", BACKLINE_RATE_LIMITS="on")


def _season(world, size, step):
    host = world.host
    with step("Creating a season"):
        season = ApiSeason(world, post_season(world, people_of_a_club(size), open=True).json)
    with step("Starting its first round"):
        headers = bearer(season.created["organiser_token"])
        assert world.http.post(f"{season.path}/start", headers=headers).status_code == 200
    for _ in range(2):
        for match in season.matches():
            play_on(world, match.id, work=False)
            with step("Counting a result"):
                changes.count_result(host, match.id)
        # Only the season's own mail is left to send.
        host.redis.delete(MAIL.key)
        with step("Ending a round, and starting the next"):
            world.work([TURNS])
    assert season.stored().over
    with step("Its page"):
        assert world.http.get(season.page).status_code == 200
    with step("Its body in the API"):
        assert len(season.get().json["standings"]) == size
    with step("One member's mail with the standings", size):
        world.work([MAIL])
    assert len(world.smtp.messages) == size


def _talk(world, size, step):
    match = world.create(people_of_a_club(4), turn_seconds=30 * 86400)
    held = load_match(world.host, match.id)
    minted = (mint_seat_key(world.host, held.id, seat.address, "App")[2] for seat in held.seats)
    match.seats = [{"token": each.token, "signing_key": each.signing_key} for each in minted]
    for number in range(size):
        if number % _LINES_AN_HOUR == 0:
            world.wait(3600)
            world.host.redis.delete(keys.LIMITS, *world.host.redis.keys(f"{keys.LIMITS}*"))
        with step("Saying a line" if number >= size - 20 else None):
            assert match.act(number % 4, "say", f"{number}. {_LINE}").status_code == 202
    assert len(read_lines(world.host, load_match(world.host, match.id))) == size
    seat = held.waiting_for[0]
    link = local(world.host.urls.play(held, seat, held.record.turn))
    for name, path in (
        ("The table's page", link),
        ("The talk's page", f"{link}/talk"),
        ("The match in the API", match.path),
        ("The newest talk in the API", f"{match.path}/talk?after={size - 20}"),
    ):
        for _ in range(5):
            with step(name):
                response = world.http.get(path, headers=bearer(match.seats[seat]["token"]))
            assert response.status_code == 200
    move, sent = match.signed(seat, held.record.questions[seat].default), len(world.smtp.messages)
    with step("A move, resolved"):
        assert match.send(move).status_code == 202
        world.work([TURNS])
    with step("A turn mail, with all the talk unread"):
        world.work([MAIL])
    assert len(world.smtp.messages) == sent + 1
    play_on(world, match.id, work=False)
    with step("The export"):
        assert match.get("/export").status_code == 200


def _compare(folder, scene, sizes, noun, **settings):
    """One run fills the caches, some are timed, and the last is traced for its memory."""
    seconds, peaks = (defaultdict(lambda: defaultdict(list)) for _ in range(2))

    def run(size, meter, results):
        @contextmanager
        def step(name, items=1):
            read = meter(items)
            yield
            results[name][size].append(read())

        world = World(redis, smtp, **settings)
        scene(world, size, step)
        world.close()

    with PrivateRedis(folder / "redis") as redis, MailCatcher() as smtp:
        run(sizes[0], _cpu_meter, defaultdict(lambda: defaultdict(list)))
        for size in sizes * _RUNS:
            run(size, _cpu_meter, seconds)
        for size in sizes:
            run(size, _memory_meter, peaks)
    for name in filter(None, seconds):
        cpu = (1000 * statistics.median(seconds[name][size]) for size in sizes)
        peak = (max(peaks[name][size]) / 1e6 for size in sizes)
        yield (
            f"{name}: {sizes[0]:,}, {sizes[1]:,} {noun}",
            f"CPU {_pair(*cpu, 'ms')}; peak {_pair(*peak, 'MB', 2)}",
        )


def _cpu_meter(items):
    began = time.process_time()
    return lambda: (time.process_time() - began) / items


def _memory_meter(items):
    tracemalloc.start()
    return lambda: (tracemalloc.get_traced_memory()[1], tracemalloc.stop())[0]


def backup(folder, sizes):
    sides = [dict(_back_up_and_restore(folder / str(size), size)) for size in sizes]
    for name, unit in sides[0]:
        figures = (side[name, unit] for side in sides)
        yield f"{name}: {sizes[0]:,}, {sizes[1]:,} matches", _pair(*figures, unit)


def _back_up_and_restore(folder, size):
    """Each command is a process of its own. Moves are made here while the backup is taken."""
    file, waits = folder / "backup.gz", []
    with PrivateRedis(folder / "redis") as redis, Rig(folder, redis.url) as rig:
        host, server = rig.host, growth.Server(rig.host)
        # Both sizes get copies of the same match.
        with patch.object(creation, "new_secret", map(str, count()).__next__):
            growth.fill(host, size)

        def move():
            add_match(host, match := scenes.deal(host, scenes.MANAGER))
            waits.append(server.time_turn(match.id))

        host.redis.slowlog_reset()
        host.redis.config_set("slowlog-log-slower-than", 1000, "slowlog-max-len", 100_000)
        yield from _command(rig, "A backup", ["backup", file], move)
        longest = max(each["duration"] for each in host.redis.slowlog_get(100_000))
        yield ("Its longest command in Redis", "ms"), longest / 1000
        yield ("A move meanwhile, median", "ms"), 1000 * statistics.median(waits)
        host.redis.flushall(asynchronous=True)
        yield from _command(rig, "A restore", ["restore", file])
        assert host.redis.zcard(keys.DIRECTORY) > size


def _command(rig, name, arguments, meanwhile=lambda: None):
    def redis_seconds():
        used = patient.info("cpu")
        return used["used_cpu_user"] + used["used_cpu_sys"]

    patient = open_redis(rig.host.settings, timeout=120)
    line, before = [sys.executable, "-c", _TELLING_PEAK, *arguments], redis_seconds()
    with subprocess.Popen(line, env=environment(rig.settings), stdout=subprocess.PIPE) as process:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            meanwhile()
            time.sleep(0.1)
        status = process.stdout.read().decode()
    assert ended[1] == 0, status
    yield (f"{name}'s CPU", "s"), ended[2].ru_utime + ended[2].ru_stime
    yield (f"{name}'s CPU in Redis", "s"), redis_seconds() - before
    yield (f"{name}'s peak", "MB"), int(status.partition("VmHWM:")[2].split()[0]) / 1000


def _pair(small, large, unit, places=1):
    return f"{small:.{places}f} and {large:.{places}f} {unit} (×{large / small:.1f})"
