"""Measures whether requests slow down with more matches, or with a longer match.

Requests go through the whole Flask app, in this process, and the two cases are interleaved.
"""

import random
import statistics
import time
from contextlib import ExitStack
from functools import partial
from threading import Event

from backline_cli.local.redis_server import PrivateRedis
from backline_matches import upgrade
from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.service import add_match, load_match
from backline_matches.model import addresses
from backline_matches.model.names import new_id
from backline_matches.people.service import keys as people_keys
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.store import keys
from backline_matches.store.connection import open_redis, send
from backline_matches.store.lanes import TURNS
from backline_service.app import create_app
from backline_worker.runner import Runner
from backline_worker.turns import TurnHandler
from benchmarks.http_client import signed_move
from benchmarks.rig import Rig
from benchmarks.speed import scenes
from tests.harness.client import bearer

_MY_MATCHES = 10
_MY_DECISIONS = 50
_LONG_MATCH_TURNS = (20, 2000)
_TURNS_TIMED = 20


class Server:
    def __init__(self, host):
        self.host = host
        self.http = create_app(host).test_client()
        self.rng = random.Random(1)

    def time_turn(self, match_id):
        """Seconds for each move of a turn to be accepted, with its share of the resolving."""
        match = load_match(self.host, match_id)
        moves = []
        for move in scenes.random_moves(match, self.rng):
            key = seat_credentials(self.host.keyring, match, move.seat, 1).signing_key
            moves.append(signed_move(match_id, move.seat, key, move.turn, move.choice))
        began = time.perf_counter()
        for move in moves:
            assert self.http.post(f"/v1/matches/{match_id}/moves", json=move).status_code == 202
        TurnHandler(self.host).handle_batch([match_id])
        elapsed = time.perf_counter() - began
        assert load_match(self.host, match_id).record.turn > match.record.turn
        return elapsed / len(moves)


def many_matches(folder, sizes, samples):
    with ExitStack() as stack:
        sides = []
        for size in sizes:
            redis = stack.enter_context(PrivateRedis(folder / f"stored-{size}"))
            host = stack.enter_context(Rig(folder, redis.url)).host
            fill(host, size)
            sides.append(_timers(Server(host)))
        for name in sides[0]:
            times = [[side[name]() for side in sides] for _ in range(samples)]
            yield f"{name}: {sizes[0]:,} and {sizes[1]:,} stored", _compared(times)


def many_decisions(folder, size, samples):
    """One person's matches are at every stage of both games, among `size` others."""
    with PrivateRedis(folder / "decisions") as redis, Rig(folder, redis.url) as rig:
        host, server = rig.host, Server(rig.host)
        fill(host, size)
        for number in range(_MY_DECISIONS):
            match = scenes.deal(host, (scenes.MANAGER, scenes.LEGEND)[number % 2], by_mail=True)
            match.seats[0].address = "me@example.org"
            for _ in range(number):
                for move in scenes.random_moves(match, server.rng):
                    make_move(match, move)
                advance(match)
            assert not match.over
            scenes.pretend_mail_was_sent(match)
            add_match(host, match)
        headers = bearer(people_keys.mint_api_key(host, "me@example.org", "Benchmark"))
        read = partial(server.http.get, "/v1/me/decisions", headers=headers)
        listed, began = read().json, time.process_time()
        times = [1000 * _timer(read)() for _ in range(samples)]
        cpu = 1000 * (time.process_time() - began) / samples
        yield (
            f"Decisions in {_MY_DECISIONS} matches, {size:,} stored",
            f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms, CPU "
            f"{cpu:.1f} ms ({len(listed['decisions'])} moves, {len(listed['ahead'])} asked ahead)",
        )


def long_match(folder, count):
    with (
        PrivateRedis(folder / "conquests") as redis,
        Rig(folder, redis.url, BACKLINE_TRUST_REDIS="on") as rig,
    ):
        server, times = Server(rig.host), []
        for _ in range(count):
            pair = [_conquest_at(server, turn) for turn in _LONG_MATCH_TURNS]
            for _ in range(_TURNS_TIMED):
                if not any(load_match(rig.host, match_id).over for match_id in pair):
                    times.append([server.time_turn(match_id) for match_id in pair])
        yield "A move: turn 20 and turn 2,000 of a conquest", _compared(times)


def _conquest_at(server, turn):
    host = server.host
    host.redis.config_set("appendfsync", "no")
    match = None
    while match is None or match.record.turn < turn or match.over:
        if match is None or match.over:
            match = scenes.deal(host, scenes.LEGEND, ending="conquest")
            add_match(host, match)
        match = scenes.play_stored_turn(host, match.id, server.rng)
    host.redis.config_set("appendfsync", "always")
    return match.id


def fill(host, size):
    """Copies of one live match, each with a deadline to come and four players' lists."""
    redis = open_redis(host.settings, timeout=120)
    redis.config_set("auto-aof-rewrite-percentage", 0)
    model = scenes.stored_at_sealed_turn(host, scenes.MANAGER, "duel-bid", random.Random(0))
    stored = [part for pair in host.redis.hgetall(keys.match(model.id)).items() for part in pair]
    for start in range(0, size, 500):
        commands = []
        for number in range(start, min(size, start + 500)):
            match_id = new_id()
            fields = [part.replace(model.id.encode(), match_id.encode()) for part in stored]
            commands.append(("HSET", keys.match(match_id), *fields))
            commands.append(("ZADD", TURNS.key, model.record.clock.deadline + number, match_id))
            for seat in range(4):
                person = addresses.person_id(f"{number // 5}-{seat}@example.org")
                commands.append(("ZADD", keys.matches_of(person), number, match_id))
        send(redis, commands)
    # As if an earlier release had made them, so that they are indexed as after an upgrade.
    redis.hincrby(keys.TOTALS, "created", size)
    upgrade.STEPS["directory"](host)
    redis.close()


def _timers(server):
    host = server.host
    for _ in range(_MY_MATCHES):
        match = scenes.deal(host, scenes.MANAGER, by_mail=True)
        match.seats[0].address = "me@example.org"
        scenes.pretend_mail_was_sent(match)
        add_match(host, match)
    headers, runner = (
        bearer(people_keys.mint_api_key(host, "me@example.org", "Benchmark")),
        Runner(host, Event()),
    )

    def move():
        match = scenes.deal(host, scenes.MANAGER)
        add_match(host, match)
        return server.time_turn(match.id)

    def my_matches():
        assert (
            len(server.http.get("/v1/me/matches", headers=headers).json["matches"]) == _MY_MATCHES
        )

    def operators_list(count, query=""):
        operator = bearer(host.settings.operator_key)
        page = server.http.get(f"/v1/operator/matches?limit=50&{query}", headers=operator)
        assert len(page.json["matches"]) == count

    rare = scenes.deal(host, scenes.LEGEND)
    rare.record.created_at = 1
    add_match(host, rare)
    return {
        "A move": move,
        "A sweep": _timer(runner.sweep),
        "My matches": _timer(my_matches),
        "The operator's list": _timer(lambda: operators_list(50)),
        "The operator's list, filtered to the oldest match": _timer(
            lambda: operators_list(1, f"game={rare.record.game}")
        ),
    }


def _timer(action):
    def seconds():
        began = time.perf_counter()
        action()
        return time.perf_counter() - began

    return seconds


def _compared(times):
    small, large = (1000 * statistics.median(side) for side in zip(*times, strict=True))
    return f"{small:.2f} ms and {large:.2f} ms, {large / small - 1:+.0%} (medians of {len(times)})"
