"""`backline serve` itself, with clients that stall, idle and wait."""

import asyncio
import json
import re
import resource
import select
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from itertools import takewhile
from pathlib import Path
from threading import Event

import httpx
import pytest

from backline_matches.core.rules import status as match_status
from backline_matches.core.service import change_match
from backline_matches.core.store import changes
from backline_matches.store import keys
from backline_service import waiting
from backline_service.edge import bodies, threads
from backline_service.edge.waiters import Waiters
from tests.harness.apps import App
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.processes import eventually, running
from tests.harness.replying import INBOUND_KEY, SETTINGS
from tests.harness.scenes import concert, say
from tests.harness.smtp import free_port
from tests.harness.world import ADA, BEN, BOT, World, clients, local

RAW_MAIL = bearer(INBOUND_KEY) | {"Content-Type": "message/rfc822"}
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
HALF_A_FORM = b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 40\r\n\r\nemail=ada"


@contextmanager
def serving(world, *options, **more):
    port = free_port()
    with (
        running(world.environment, "serve", "--port", port, *options, **more) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http,
    ):
        eventually(lambda: http.get("/healthz").status_code == 200)
        http.process = process
        yield http


@pytest.fixture(scope="module")
def api(redis_server, smtp_server):
    """It gives up on a stalled client after two seconds, and starts with few open files."""
    setup = (
        "import resource; from backline_service.edge import requests; requests.STALL_SECONDS = 2; "
        "resource.setrlimit(resource.RLIMIT_NOFILE, (256, 4096))"
    )
    with serving(World(redis_server, smtp_server, **SETTINGS), setup=setup) as http:
        yield http


@pytest.fixture
def world(make_world):
    world = make_world()
    world.now = time.time()
    return world


@pytest.fixture
def connect():
    """Opens a connection to an API, and sends it some bytes."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, hard))
    with ExitStack() as stack:

        def opened(http, sent=b""):
            address = ("127.0.0.1", http.base_url.port)
            connection = stack.enter_context(socket.create_connection(address, timeout=30))
            connection.sendall(sent)
            return connection

        yield opened


def headers_to_wait(match, seat, seconds, suffix=""):
    token = {} if seat is None else bearer(match.seats[seat]["token"])
    return token | {"If-None-Match": match.get(suffix, seat).headers["ETag"], "Prefer": seconds}


def waiting_read(match, seat, seconds=60, suffix=""):
    headers = headers_to_wait(match, seat, f"wait={seconds}", suffix)
    lines = [f"GET {match.path}{suffix} HTTP/1.1", "Host: x", *map(": ".join, headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def status_on(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[9:] or 0)


def reads_of(world):
    return world.host.redis.info("commandstats")["cmdstat_hmget"]["calls"]


def test_stalled_and_idle_connections_delay_nobody_and_are_timed_out(api, world, connect):
    chunked = b"POST /sign-in HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nem"
    kinds = {b"": 0, b"GET / HTTP/1.1\r\nHo": 0, HALF_A_FORM: 408, chunked: 408}
    stalled = [(connect(api, sent), status) for sent, status in [*kinds.items()] * 275]
    kept_alive = connect(api, b"HEAD /healthz HTTP/1.1\r\nHost: x\r\n\r\n")

    assert status_on(kept_alive) == 200
    with pytest.raises(BlockingIOError):
        stalled[-1][0].setblocking(False), stalled[-1][0].recv(1)
    stalled[-1][0].settimeout(30)
    assert [status_on(each) for each, _ in stalled] == [status for _, status in stalled]
    assert kept_alive.makefile("rb").read().endswith(b"\r\n\r\n")


@pytest.mark.parametrize(
    ("framing", "status"),
    [
        (b"Content-Length: 40\r\n\r\n%b", 400),
        (b"Transfer-Encoding: chunked\r\n\r\n28\r\n%b", 400),
        (b"Transfer-Encoding: chunked\r\n\r\n14\r\n%b\r\nnonsense\r\n", 400),
        (b"Transfer-Encoding: chunked\r\n\r\n10001\r\n%b&" + b"a" * 65_516, 413),
    ],
    ids=["short", "short chunk", "broken chunk", "long chunk"],
)
def test_a_body_that_is_cut_short_does_nothing(api, world, connect, framing, status):
    match = world.create([ADA, BEN, BOT], invite=True)
    head = f"POST {local(world.inbox(ADA)[0].link)} HTTP/1.1\r\nHost: x\r\n".encode()
    form = b"Content-Type: application/x-www-form-urlencoded\r\n"
    connection = connect(api, head + form + framing % b"choice=accept&name=A")
    if framing.endswith(b"%b"):
        connection.shutdown(socket.SHUT_WR)

    assert status_on(connection) == status
    assert api.get(match.path).json()["seats"][0]["standing"] == "invited"


def answers_to(connection):
    """The statuses that come once the client has stopped sending, until the server closes."""
    connection.shutdown(socket.SHUT_WR)
    return [*map(int, re.findall(rb"HTTP/1.1 (\d+) ", connection.makefile("rb").read()))]


@pytest.mark.parametrize("offer", [b"", b"Connection: Upgrade\r\nUpgrade: h2c\r\n"])
def test_a_half_closed_move_is_played_and_answered(api, world, connect, offer):
    match = concert(world)
    move = json.dumps(match.signed(0, "skill")).encode()
    head = f"POST {match.path}/moves HTTP/1.1\r\nHost: x\r\nContent-Length: {len(move)}\r\n"
    request = head.encode() + offer + b"Content-Type: application/json\r\n\r\n" + move

    assert answers_to(connect(api, request[:-1])) == [400]
    assert answers_to(connect(api, request)) == [202]
    assert match.get("", 0).json["prompt"]["answer"] == "skill"


def test_one_held_request_tells_a_person_of_a_new_invitation(api, world, connect):
    ada = App(world, ADA)
    headers = bearer(ada.key) | {"If-None-Match": ada.get("/v1/me/decisions").headers["ETag"]}
    lines = ["GET /v1/me/decisions HTTP/1.1", "Host: x", *map(": ".join, headers.items())]
    before = reads_of(world)
    reader = connect(api, "\r\n".join([*lines, "Prefer: wait=60", "", ""]).encode())
    eventually(lambda: reads_of(world) >= before + 4)

    world.post_match([ADA, BEN, BOT], invite=True)

    assert status_on(reader) == 200


def test_a_half_closed_client_gets_every_answer_and_is_not_held(api, world, connect):
    assert answers_to(connect(api, HEALTH + b"\r\n")) == [200]
    assert answers_to(connect(api, (HEALTH + b"\r\n") * 200 + HALF_A_FORM)) == [200] * 200 + [400]
    assert answers_to(connect(api, waiting_read(concert(world), 1))) == [304]


def test_headers_are_bounded_and_a_trailer_is_not_one(api, world, connect):
    chunked = b"POST /v1/inbound HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n"
    statuses = {
        HEALTH + b"A: " + b"a" * 60_000 + b"\r\n\r\n": 200,
        HEALTH + b"A: " + b"a" * 66_000: 431,
        HEALTH + b"A: a\r\n" * 100 + b"\r\n": 431,
        b"nonsense\r\n\r\n": 400,
        chunked + f"Authorization: Bearer {INBOUND_KEY}\r\n\r\n".encode(): 401,
    }
    assert [status_on(connect(api, sent)) for sent in statuses] == [*statuses.values()]


def test_several_processes_answer_their_readers_and_stop(world, connect):
    match, other = concert(world), concert(world)
    with serving(world, "--processes", 2) as http:
        request, before = waiting_read(match, 1), reads_of(world)
        reader = connect(http, request)
        eventually(lambda: reads_of(world) >= before + 2)
        move, token = other.signed(0, "skill"), other.seats[0]["token"]
        mover = held_move(http, world, connect, other, move, token)
        http.process.send_signal(signal.SIGTERM)
        assert (status_on(reader), status_on(mover), http.process.wait(30)) == (304, 202, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this timeout")
def test_a_client_that_stops_reading_is_dropped(api, world, connect):
    def open_connections():
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        ends = (f":{api.base_url.port:04X}", f":{reader.getsockname()[1]:04X}")
        return [row for row in rows if (row[1][-5:], row[2][-5:]) == ends]

    reader = connect(api, b"GET /openapi.yaml HTTP/1.1\r\nHost: x\r\n\r\n" * 60)
    assert open_connections()
    eventually(lambda: not open_connections(), seconds=20)


def test_bytes_outside_ascii_reach_the_app(api, world, connect):
    odd = b"GET /rules/%ff%c3%a9 HTTP/1.1\r\nHost: x\r\nCookie: a=\xe9\r\nCookie: b=1\r\n\r\n"
    assert status_on(connect(api, odd)) == 404


def test_only_the_inbound_key_has_a_large_body_read(api, world, connect):
    mail = b"Subject: Hello\r\n\r\n" + b"A long mail.\r\n" * 100_000
    posted = api.post("/v1/inbound", content=mail, headers=RAW_MAIL)
    chunked = api.post("/v1/matches/x/moves", content=iter([b" " * 40_000] * 2))
    announced = b" HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000\r\n\r\n"

    assert (posted.status_code, chunked.status_code) == (202, 413)
    assert status_on(connect(api, b"POST /v1/inbound" + announced)) == 401
    assert status_on(connect(api, b"POST /sign-in" + announced)) == 413


def test_bodies_past_the_bound_get_503_and_keep_no_move_or_short_mail_out(make_world, connect):
    world = make_world(**SETTINGS)
    world.now = time.time()
    match, room = concert(world), bodies.ORDINARY_BUDGET_BYTES // 65_536
    form = b"POST /sign-in HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n10000\r\n"
    lines = ["POST /v1/inbound HTTP/1.1", "Host: x", *map(": ".join, RAW_MAIL.items())]
    announced = "\r\n".join([*lines, "Expect: 100-continue", "Content-Length: 67000000", "", ""])
    setup = "from backline_service.edge import requests; requests.STALL_SECONDS = 600"

    def post_mail(size):
        return http.post("/v1/inbound", content=b"Subject: a\n\n" + b"x" * size, headers=RAW_MAIL)

    with serving(world, setup=setup) as http:
        stalled = [connect(http, form + b"x" * 65_536) for _ in range(room + 20)]
        eventually(lambda: len(select.select(stalled, [], [], 0)[0]) >= 20)
        assert [status_on(each) for each in select.select(stalled, [], [], 0)[0]] == [503] * 20
        assert http.post(f"{match.path}/moves", json=match.signed(0, "skill")).status_code == 202

        held = [connect(http, announced.encode()) for _ in range(2)]
        assert [status_on(each) for each in held] == [100, 100]
        assert status_on(connect(http, announced.encode())) == 503
        refused = post_mail(68_000_000)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "10")
        assert refused.json()["code"] == "unavailable"
        assert post_mail(100).status_code == post_mail(1_000_000).status_code == 202
        for each in held:
            each.close()
        eventually(lambda: post_mail(68_000_000).status_code == 202)


def test_a_thousand_readers_wait_without_a_thread_and_all_wake(api, world, connect):
    match = concert(world)
    request = waiting_read(match, 1)
    readers = [connect(api, request) for _ in range(1000)]
    # Waiting readers are served in order, so this one ends once the others are held.
    assert api.get(match.path, headers=headers_to_wait(match, 1, "wait=1")).status_code == 304

    assert api.post(f"{match.path}/moves", json=match.signed(0, "skill")).status_code == 202
    assert {status_on(reader) for reader in readers} == {200}


def held_move(api, world, connect, match, move, token, seconds=60):
    """A connection on which a move has been stored."""
    body, stored = json.dumps(move), match.get("", move["seat"]).json
    headers = bearer(token) | {"Prefer": f"wait={seconds}", "Content-Length": str(len(body))}
    lines = [f"POST {match.path}/moves HTTP/1.1", "Host: x", *map(": ".join, headers.items())]
    connection = connect(api, "\r\n".join([*lines, "", body]).encode())
    eventually(lambda: match.get("", move["seat"]).json != stored)
    return connection


def answer_on(connection):
    (response := HTTPResponse(connection)).begin()
    assert response.status == 202
    return json.load(response)


def test_a_held_move_is_stored_at_once_and_brings_its_own_seats_next_question(api, world, connect):
    match = concert(world)
    moves = [match.signed(seat, "skill") for seat in range(3)]
    held = {
        seat: held_move(api, world, connect, match, moves[seat], match.seats[seat]["token"])
        for seat in range(3)
    }
    assert select.select([*held.values()], [], [], 0)[0] == []

    while held:
        world.now = time.time()
        world.work()
        asked = match.get().json["waiting_for"]
        for seat in held.keys() & asked:
            answer = answer_on(held.pop(seat))
            assert answer.pop("match") == match.get("", seat).json
            assert answer == world.http.post(f"{match.path}/moves", json=moves[seat]).json
        assert select.select([*held.values()], [], [], 0)[0] == []
        for seat in asked:
            match.move(seat, match.get("", seat).json["prompt"]["default"])


def test_a_signed_move_reads_nothing_without_its_seats_own_bearer(api, world):
    match, other = concert(world), concert(world)
    move = match.signed(0, "skill")
    tokens = [match.seats[1]["token"], other.seats[0]["token"], OPERATOR_KEY, move["signature"]]

    def post(headers):
        return api.post(f"{match.path}/moves", json=move, headers=headers)

    plain = post(bearer(match.seats[0]["token"]))
    assert (plain.status_code, "match" in plain.json()) == (202, False)
    for headers in [{}, {"Authorization": "Basic eDp5"}, *map(bearer, tokens)]:
        replayed = post(headers | {"Prefer": "wait=60"})
        assert (replayed.status_code, replayed.json()) == (202, plain.json())
        assert "Preference-Applied" not in replayed.headers

    ran_out = post(bearer(match.seats[0]["token"]) | {"Prefer": "wait=1"})
    assert ran_out.json() == plain.json() | {"match": match.get("", 0).json}
    assert ran_out.headers["Preference-Applied"] == "wait=1"


@pytest.mark.parametrize("trouble", ["cut", "revoked", "removed"])
def test_a_held_move_in_trouble_is_acknowledged_with_no_view(api, world, connect, trouble):
    match = concert(world)
    held = held_move(api, world, connect, match, match.signed(0, "skill"), match.seats[0]["token"])
    if trouble == "cut":
        held.shutdown(socket.SHUT_WR)
    elif trouble == "revoked":
        change_match(world.host, match.id, lambda stored: setattr(stored.seats[0].auth, "keys", ()))
        change_match(world.host, match.id, lambda m: match_status.abandon(m, "everyone-quiet"))
    else:
        world.host.redis.delete(keys.match(match.id))
        world.host.redis.publish(keys.CHANGES, changes.next_topic(match.id, 0))

    answer = answer_on(held)
    assert (answer["choice"], "match" in answer) == ("skill", False)


@pytest.mark.parametrize("revoked", [False, True])
def test_an_api_key_gets_a_held_moves_view_unless_revoked(api, world, connect, revoked):
    ada = App(world, ADA)
    match = ada.sit(concert(world, [ADA, *clients(2)]), 0)
    held = held_move(api, world, connect, match, match.signed(0, "skill"), ada.key)
    if revoked:
        ada.revoke()
    change_match(world.host, match.id, lambda m: match_status.abandon(m, "everyone-quiet"))

    assert answer_on(held).get("match") == (None if revoked else match.get("", 0).json)


def test_a_view_that_fails_costs_no_move_its_answer_and_stops_no_reader(world):
    match = concert(world)
    move, token = match.signed(0, "skill"), bearer(match.seats[0]["token"])
    # StopIteration is the one error that an asyncio future can't carry.
    setup = "from backline_service.api import play; play.match_body = lambda *_: next(iter([]))"
    with serving(world, setup=setup) as http:
        held = http.post(f"{match.path}/moves", json=move, headers=token | {"Prefer": "wait=1"})
        assert (held.status_code, "match" in held.json()) == (202, False)
        stale = {"If-None-Match": '"stale"', "Prefer": "wait=1"}
        assert http.get(match.path, headers=stale).status_code == 200


def test_a_slow_reader_in_a_crowd_holds_up_only_its_own_batch(world):
    async def serve():
        readers, go_on = threads.Readers(world.host, threads.Threads(), Waiters()), Event()
        slow = readers.run("", lambda _: go_on.wait())
        crowd = [readers.run("", lambda _: "read") for _ in range(100)]
        assert await asyncio.wait_for(crowd[-1], 20) == (0, "read")
        go_on.set()
        await slow

    # In a thread, as a browser test may have left an event loop running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, serve()).result()


def test_a_read_that_runs_out_has_read_the_match_once(api, world):
    match = concert(world)
    headers = headers_to_wait(match, 1, "wait=1")
    with world.host.redis.monitor() as monitor:
        assert api.get(match.path, headers=headers).status_code == 304
        world.host.redis.echo("done")
        commands = [*takewhile("ECHO done".__ne__, (each["command"] for each in monitor.listen()))]
    assert sum(match.id in command for command in commands) == 1


def test_a_replaced_sealed_answer_wakes_its_own_seat_and_tells_no_rival(api, world):
    match = concert(world)
    match.move(0, "skill")
    heard = world.host.redis.pubsub(ignore_subscribe_messages=True)
    heard.subscribe(keys.CHANGES)
    waits = [headers_to_wait(match, 0, "wait=30")]
    waits += [headers_to_wait(match, seat, "respond-async, WAIT = 1") for seat in (1, None)]
    with ThreadPoolExecutor() as pool, heard:
        replies = pool.map(lambda headers: api.get(match.path, headers=headers), waits)
        match.move(0, "popularity")
        own, *rivals = replies
        topics = [message["data"] for _ in range(4) if (message := heard.get_message())]

    assert own.json()["prompt"]["answer"] == "popularity"
    assert [(r.status_code, r.headers["Preference-Applied"]) for r in rivals] == [
        (304, "wait=1")
    ] * 2
    assert all(reply.elapsed.total_seconds() >= 1 for reply in rivals)
    assert topics == [f"{match.id}:0".encode()]


def test_a_reader_learns_of_a_closed_turn_even_if_no_worker_runs(api, world, connect):
    match = concert(world)
    match.move(0, "skill"), match.move(1, "skill")
    reader = connect(api, waiting_read(match, 1))
    match.move(2, "skill")
    assert status_on(reader) == 200


def test_talk_wakes_a_reader_of_events_and_a_page(api, world, connect):
    match = concert(world)
    reader = connect(api, waiting_read(match, 1, suffix="/events"))
    page = f"/matches/{match.id}"
    headers = {"If-None-Match": api.get(page).headers["ETag"], "Prefer": "wait=9999"}
    with ThreadPoolExecutor() as pool:
        shown = pool.submit(api.get, page, headers=headers)
        say(world.host, match.id, 0, "Good luck")

    assert status_on(reader) == 200
    assert "Good luck" in shown.result().text
    assert shown.result().headers["Preference-Applied"] == f"wait={waiting.MAX_SECONDS}"


def test_a_reader_still_wakes_after_the_subscription_is_lost(api, world, connect):
    match = concert(world)
    reader = connect(api, waiting_read(match, 1))
    world.host.redis.client_kill_filter(_type="pubsub")
    match.move(0, "skill")
    assert status_on(reader) == 200


@pytest.mark.parametrize("prefer", ["wait=0", "wait=-1", "wait=soon", "nowait=9", "wait"])
def test_a_preference_that_asks_for_no_time_is_ignored(api, world, prefer):
    match = world.create(clients(3))
    reply = api.get(match.path, headers=headers_to_wait(match, 0, prefer))
    assert (reply.status_code, reply.headers.get("Preference-Applied")) == (304, None)


def test_a_plain_wsgi_server_answers_at_once(world):
    match = world.create(clients(3))
    reply = world.http.get(match.path, headers=headers_to_wait(match, 0, "wait=60"))
    assert (reply.status_code, reply.headers.get("Preference-Applied")) == (304, None)


def test_an_api_with_no_connection_left_sends_no_heartbeat_and_lets_readers_go(own_world, connect):
    setup = (
        "import resource; from backline_service.edge import server; server._PROBE_SECONDS = 0.5; "
        "resource.setrlimit(resource.RLIMIT_NOFILE, (148, 148))"
    )
    match = own_world.create(clients(3))

    def silence():
        return own_world.host.heartbeats.ages(time.time())[1] or 0

    with serving(own_world, setup=setup) as http:
        eventually(silence)
        request = waiting_read(match, 0)
        readers = [connect(http, request) for _ in range(20)]
        # One more each time, as the heartbeat's own request may have held a place.
        eventually(lambda: readers.append(connect(http, request)) or silence() > 2.5)
        for reader in readers[1:]:
            reader.close()
        eventually(lambda: silence() < 1, seconds=20)
        http.process.send_signal(signal.SIGTERM)
        assert (status_on(readers[0]), http.process.wait(30)) == (304, 0)
