import io
import re

import pytest
from werkzeug.test import EnvironBuilder

from tests.harness.showcase import every_page
from tests.harness.visitors import AWKWARD, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, World, local


@pytest.fixture(scope="module")
def pages(redis_server, smtp_server):
    world = World(redis_server, smtp_server, BACKLINE_LOBBY="on")
    visitor, paths = every_page(world, ada=AWKWARD)
    before = world.stored()
    opened = {
        name: (world if name.startswith("stranger-") else visitor).open(path)
        for name, path in paths.items()
    }
    assert world.stored() == before
    world.host.redis.close()
    return opened


def test_every_page_is_uncached_sends_no_referrer_and_runs_only_our_files(pages):
    for name, page in pages.items():
        headers = page.response.headers
        assert page.status == (404 if name == "refusal" else 200), name
        assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")
        assert headers["Content-Security-Policy"].startswith(
            "default-src 'none'; style-src 'self';"
        )
        assert page.tree.css("script:not([src]), style, [style]") == []


def test_a_name_appears_as_typed_everywhere(pages):
    naming = [name for name, page in pages.items() if "Motörhead" in page.text]

    assert len(naming) >= 14
    for name in naming:
        assert pages[name].text.count("Motörhead") == pages[name].text.count(AWKWARD), name
    assert not any("<b>Mot" in page.response.text for page in pages.values())


def test_no_page_shows_another_player_s_address(pages):
    allowed = dict.fromkeys(("account", "mail-settings", "new", "new-season", "pairing"), (ADA,))
    # The one exception: an invitation names its sender.
    allowed["invitation"] = (BEN,)
    for name, page in pages.items():
        for node in page.tree.css("[placeholder]"):
            del node.attrs["placeholder"]
        shown = [each["email"] for each in (ADA, BEN, CLEO) if each["email"] in page.tree.html]
        assert shown == [each["email"] for each in allowed.get(name, ())], name


def test_every_form_that_a_cookie_authorises_needs_that_browser_s_token(world):
    match = world.create([ADA, BOT, BOT], organiser=ADA["email"])
    ada, ben = signed_in(world, ADA), signed_in(world, BEN)
    foreign = ben.open("/account").tree.css_first("[name=csrf]").attributes["value"]
    paths = [
        re.sub(r"<any.*>", "start", rule.rule.replace("<match_id>", match.id))
        for rule in world.app.url_map.iter_rules()
        if "POST" in rule.methods and "token>" not in rule.rule and not rule.rule.startswith("/v1")
    ]
    paths.append(local(world.host.urls.join(match.id)))

    assert {"/new", "/account/delete", f"/matches/{match.id}"} < set(paths)
    for path in paths:
        for csrf in ("", foreign):
            assert ada.post(path, csrf=csrf, turn=1).status == 403, path


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("length", "status"), [(65536, 303), (65537, 413)])
def test_a_form_past_64_kb_is_refused_and_never_cut_short(world, chunked, length, status):
    world.create([ADA, BOT, BOT])
    link, before = world.inbox(ADA)[-1].link, world.stored()
    body = f"choice={world.open(link).choices[0]}&padding=".ljust(length, "x").encode()
    environ = EnvironBuilder(
        local(link),
        method="POST",
        input_stream=io.BytesIO(body),
        content_type="application/x-www-form-urlencoded",
    ).get_environ()
    if chunked:
        del environ["CONTENT_LENGTH"]
        environ |= {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
    statuses = []

    world.app(environ, lambda line, headers: statuses.append(int(line[:3])))

    assert statuses == [status]
    assert (world.stored() == before) == (status == 413)


def test_a_signed_in_visitor_gets_a_page_that_says_so_when_redis_is_down(world):
    ada = signed_in(world, ADA)
    world.redis_server.process.kill()
    world.redis_server.process.wait()

    page = ada.open("/")

    assert (page.status, "can't reach its store" in page.text) == (503, True)
