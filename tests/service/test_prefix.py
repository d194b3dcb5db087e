"""A base URL with a path. `tests/e2e/test_proxies.py` has it behind real proxies."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
import yaml

import backline_service
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.visitors import Visitor, confirmation
from tests.harness.world import ADA, BEN, CLEO, local

UNDER_GAMES = pytest.mark.settings(BACKLINE_BASE_URL="http://backline.test/games/")
# An address may start with the prefix, a whole URL, a query or a fragment.
UNPREFIXED = re.compile(
    r"""\b(?:href|action|formaction|src)=["']"""
    r"(?![?#]|https?:|mailto:|\{\{ (?:root \}\}|url_for\(|urls\.|\w*_?url\b|\w+\.\w*_?url\b)).*"
)


def test_no_template_leaves_the_prefix_out():
    """Write href="{{ root }}/lobby" or action="{{ root }}{{ path }}/pause", or use url_for."""
    templates = list(Path(backline_service.__file__).parent.rglob("*.html"))

    assert UNPREFIXED.search('<a href="/lobby">')
    assert UNPREFIXED.search('<form action="{{ path }}/pause">')
    assert len(templates) > 30
    assert [(t.name, found) for t in templates for found in UNPREFIXED.findall(t.read_text())] == []


@UNDER_GAMES
def test_a_person_signs_in_starts_a_match_and_finds_every_link_under_the_prefix(world):
    ada = Visitor(world)
    ada.open("/games/account").submit(email=ADA["email"])
    assert ada.open(confirmation(world, ADA)).submit().path == "/games/account"
    assert ada.http.get_cookie("backline-session", path="/games")
    world.create([ADA, BEN, CLEO], organiser=ADA["email"])
    mailed = [local(url) for mail in world.inbox(ADA) for url in mail.urls]
    waiting, seen = ["/games", "/games/docs", *mailed[1:]], set()

    while waiting:
        path = re.split("[?#]", waiting.pop())[0]
        if path in seen:
            continue
        seen.add(path)
        assert f"{path}/".startswith("/games/")
        with ada.http.get(path, follow_redirects=True) as response:
            assert response.status_code == 200, path
            assert f"{response.request.path}/".startswith("/games/")
            if response.mimetype == "text/html":
                for name, target in re.findall(r' (href|src|action)="([^"]*)"', response.text):
                    target = local(urljoin(path, target))
                    assert f"{target}/".startswith(("/games/", "/games?")), (path, target)
                    waiting += [target] * (name != "action")

    assert {"/games/new", "/games/art/table.css", "/games/openapi.yaml"} <= seen


@pytest.mark.parametrize("root", ["/games", "/play", "/club/b%C3%BChne"])
@pytest.mark.parametrize("stripped", [True, False])
def test_a_mailed_link_moves_whether_or_not_the_proxy_strips_the_prefix(make_world, root, stripped):
    world = make_world(BACKLINE_BASE_URL=f"https://backline.test{root}")

    def through_proxy(path):
        assert path.startswith(f"{root}/")
        return path.removeprefix(root) if stripped else path

    world.create([ADA, BEN, CLEO])
    pages = [
        world.open(through_proxy(local(world.inbox(each)[-1].link)))
        for each in (ADA, BEN)
        if world.inbox(each)
    ]
    page = next(page for page in pages if page.choices)
    form = page.tree.css_first("form[method=post]")
    fields = {
        node.attributes["name"]: node.attributes["value"] for node in form.css("[type=hidden]")
    }
    moved = world.http.post(
        through_proxy(form.attributes["action"]), data=fields | {"choice": page.choices[0]}
    )

    assert moved.status_code == 303
    assert "Your move is stored" in world.open(through_proxy(moved.location)).text
    cookie = world.http.get(through_proxy(f"{root}/sign-in")).headers["Set-Cookie"]
    assert cookie.startswith("__Secure-backline-browser=")
    assert f"Path={root};" in cookie


@UNDER_GAMES
def test_the_api_names_the_prefix(world):
    body = {"game": "rockband-manager", "seats": [ADA, BEN, {"open": True}]}
    created = world.http.post("/games/v1/matches", json=body, headers=bearer(OPERATOR_KEY))
    servers = re.search(
        r"^servers:.*\n(?:[- ].*\n)*", world.http.get("/games/openapi.yaml").text, re.M
    )

    assert set(re.findall(r"http://backline.test/\w+", created.text)) == {
        "http://backline.test/games"
    }
    assert yaml.safe_load(servers[0])["servers"][0]["url"] == "/games"
    assert world.http.get("/games/v1/nothing").mimetype == "application/problem+json"
