"""`backline serve` at https://localhost/games, behind the examples in deploy/."""

import itertools
import os
import re
import socket
import ssl
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace

import httpx
import pytest
import urllib3
from playwright.sync_api import expect

from backline_cli import checks
from tests.e2e.test_sample_clients import ROOT, credentials, play, run
from tests.harness.client import bearer
from tests.harness.incoming_mail import multipart, part
from tests.harness.processes import apis, eventually
from tests.harness.provider_posts import EVERY, postmark
from tests.harness.proxies import AUTHORITY, PROGRAMS, proxy
from tests.harness.replying import (
    INBOUND_KEY,
    PLAYERS,
    SETTINGS,
    last,
    photo,
    reply_to,
    stored_answer,
)
from tests.harness.scenes import concert, say
from tests.harness.smtp import free_port
from tests.harness.visitors import confirmation
from tests.harness.world import ADA, BOT, World, clients

pytestmark = pytest.mark.skipif(
    not (all(PROGRAMS.values()) or os.environ.get("CI")), reason="needs nginx and Caddy"
)
EITHER = pytest.mark.parametrize("name", PROGRAMS)
STRIPPING = {"8000;\n        proxy_set_header": "8000/;\n        proxy_set_header"}


@pytest.fixture(scope="module")
def settings():
    base = f"https://localhost:{free_port()}/games"
    return SETTINGS | {"BACKLINE_BASE_URL": base, "BACKLINE_RATE_LIMITS": "on"}


@pytest.fixture(scope="module")
def api_port(redis_server, smtp_server, settings):
    with apis(World(redis_server, smtp_server, **settings).environment) as [api]:
        yield api.base_url.port


@pytest.fixture
def world(make_world, settings, api_port, monkeypatch, tmp_path):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setattr(urllib3, "request", urllib3.PoolManager().request)
    world = make_world(**settings)
    world.now = time.time()
    return world


@contextmanager
def behind(name, world, api_port, edits=None):
    base, trust = httpx.URL(world.host.urls.base), ssl.create_default_context()
    with (
        proxy(name, base.port, api_port, edits) as logs,
        httpx.Client(base_url=base, verify=trust, timeout=30, trust_env=False) as http,
    ):
        http.logs = logs
        yield http


def diagnosis(host):
    return [each.text for each in checks.CHECKS["Base URL"](host) if each.grade == "FAIL"]


@EITHER
def test_a_reader_is_held(world, api_port, name):
    match = world.create([ADA, *clients(2)])
    path, reader = f"/v1/matches/{match.id}/events", bearer(match.seats[1]["token"])

    with behind(name, world, api_port) as http, ThreadPoolExecutor() as pool:
        reader["If-None-Match"] = http.get(path, headers=reader).headers["ETag"]
        timed_out = http.get(path, headers=reader | {"Prefer": "wait=1"})
        woken = pool.submit(http.get, path, headers=reader | {"Prefer": "wait=20"})
        say(world.host, match.id, 0, "Anyone there?")

        assert (timed_out.status_code, timed_out.headers["Preference-Applied"]) == (304, "wait=1")
        assert "Anyone there?" in woken.result().text
        assert diagnosis(world.host) == []


@EITHER
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers on all of 127.0.0.0/8")
def test_each_visitor_has_a_limit_of_their_own_whatever_they_claim(world, api_port, name):
    numbers = itertools.count()

    def sign_in(address, times):
        transport = httpx.HTTPTransport(verify=ssl.create_default_context(), local_address=address)
        with httpx.Client(base_url=world.host.urls.base, transport=transport) as visitor:
            for number in itertools.islice(numbers, times):
                csrf = re.search(r'name="csrf" value="(.+?)"', visitor.get("/sign-in").text)[1]
                form = {"csrf": csrf, "email": f"player{number}@example.org"}
                forged = {"X-Forwarded-For": '"' * (number % 2) + f"203.0.113.{number}"}
                yield visitor.post("/sign-in", data=form, headers=forged).status_code

    with behind(name, world, api_port):
        assert [*sign_in("127.0.0.2", 32)] == [200] * 30 + [429] * 2
        assert [*sign_in("127.0.0.3", 1)] == [200]


@EITHER
def test_a_move_with_a_photo_is_played_by_every_route_but_no_stranger_uploads(
    world, api_port, name
):
    routes = [(f"/v1/inbound/{route}", shape) for route, shape in EVERY]
    routes.append(("/v1/inbound", lambda raw, *_: {"data": raw, "content_type": "message/rfc822"}))
    announced = b" HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"

    with behind(name, world, api_port) as http:
        for path, shape in routes:
            world.now = time.time()
            match, question = concert(world, PLAYERS), last(world)
            # Postmark's limit makes the largest post, and only nginx has a limit of its own.
            size = 35 * 2**20 if (name, shape) == ("nginx", postmark) else 8_000_000
            raw = reply_to(question, multipart("mixed", photo(size), part("skill")))
            sent = shape(raw, str(question.message["Reply-To"]), ADA["email"])
            headers = bearer(INBOUND_KEY) | {"Content-Type": sent["content_type"]}
            auth = None if path == "/v1/inbound" else ("any", INBOUND_KEY)
            posted = http.post(path, content=sent["data"], headers=headers, auth=auth)
            assert posted.json() == {"stored": True}
            world.now = time.time()
            world.work()
            assert stored_answer(world, match) == "skill"
            assert last(world).message["In-Reply-To"].encode() in raw[:1000]

        with ssl.create_default_context().wrap_socket(
            socket.create_connection(("127.0.0.1", http.base_url.port), timeout=10),
            server_hostname="localhost",
        ) as stranger:
            stranger.sendall(b"POST /games/v1/inbound" + announced)
            stranger.settimeout(0.1)

            def answer():
                # Caddy passes the answer on only when more of the body comes.
                with suppress(OSError):
                    stranger.sendall(b"x" * 5000)
                with suppress(TimeoutError):
                    return stranger.recv(12)

            # A proxy says 502 if it sees the closed connection before the answer.
            assert eventually(answer, seconds=20) in (b"HTTP/1.1 401", b"HTTP/1.1 502")


@EITHER
def test_no_token_is_logged_even_while_the_api_is_down(world, name):
    link = "/play/hush"
    headers = {"Referer": f"{world.host.urls.base}{link}", "Cookie": "a=hush", **bearer("hush")}

    with behind(name, world, free_port()) as http:
        http.get(link, headers={"X-Padding": "x" * 20_000})
        http.get(f"{link}/..%2F..%2F..%2F..")
        # nginx ends a connection whose body it has not passed on, so don't use this one again.
        upload = {"content": b"x" * 100_000, "headers": {"Connection": "close"}}
        http.post("/v1/inbound/sendgrid", auth=("hush", "hush"), **upload)
        assert http.get(f"{link}?choice=hush", headers=headers).status_code == 502
        assert "can't reach Backline" in diagnosis(world.host)[0]
        eventually(lambda: "502" in http.logs())

        assert "hush" not in http.logs()


def test_a_browser_signs_in_and_moves_behind_a_proxy_that_strips_the_prefix(world, api_port, phone):
    page, failed = phone(ignore_https_errors=True), []
    page.on(
        "response", lambda response: failed.append(response.url) if response.status >= 400 else None
    )
    match, base = world.create([ADA, BOT, BOT]), world.host.urls.base

    with behind("nginx", world, api_port, STRIPPING):
        page.goto(base)
        page.get_by_role("link", name="Sign in").first.click()
        page.fill("[name=email]", ADA["email"])
        page.click("main button")
        expect(page.locator("main")).to_contain_text("spam")
        world.now = time.time()
        page.goto(confirmation(world, ADA))
        page.click("main button")
        page.click(f'a[href="/games/matches/{match.id}"]')
        page.locator("label:has([name=choice])").first.click()
        page.get_by_role("button", name="Confirm").click()
        expect(page.locator("main")).to_contain_text("Your move is stored")
        page.goto(f"{base}/docs")
        expect(page.locator(".servers")).to_contain_text("/games")

    assert failed == []
    assert {(cookie["path"], cookie["secure"]) for cookie in page.context.cookies()} == {
        ("/games", True)
    }


def test_the_terminal_and_the_example_bot_reach_their_match(world, api_port, tmp_path):
    match = world.create([*clients(1), BOT, BOT])
    bot = [sys.executable, ROOT / "examples/bot.py", world.host.urls.base, match.id]

    with behind("nginx", world, api_port):
        played = play(world, match, ["say Through the proxy", "quit"])
        assert played.exit_code == 0, played.output
        assert "Through the proxy" in match.get("/events").text
        match.organise("end")
        ended = run(bot, tmp_path, **credentials(match), SSL_CERT_FILE=os.environ["SSL_CERT_FILE"])

    assert ended.stdout.startswith("abandoned"), ended.stderr


@pytest.mark.parametrize(
    ("edits", "path", "fault"),
    [
        (
            {"location ^~ /games/": "location ~ css$ { return 404; } location /games/"},
            "/games",
            "no styles",
        ),
        (
            {"location ^~": "location / { return 200 Welcome; } location ^~"},
            "/club",
            "not as Backline",
        ),
        ({"/games": "/club", **STRIPPING}, "/club", "link to another path"),
        ({"proxy_set_header X-F": "# "}, "/games", "can choose their address"),
        ({"$proxy_add_x_forwarded_for": '""'}, "/games", "shares one limit"),
    ],
)
def test_doctor_notices_a_proxy_that_does_not_reach_us_properly(
    world, api_port, edits, path, fault
):
    urls = replace(world.host.urls, base=world.host.urls.base.replace("/games", path))

    with behind("nginx", world, api_port, edits):
        [found] = diagnosis(replace(world.host, urls=urls))

    assert fault in found
