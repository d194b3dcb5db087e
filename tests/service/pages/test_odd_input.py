"""Every page and form, given what no browser would send."""

import io
import re

from tests.harness.visitors import confirmation, signed_in
from tests.harness.world import ADA, BEN, BOT, local

ODD = ["", "\x00", "-1", "9" * 5000, "٣", "a\r\nb", "<b>" * 700, "%s{0}", "\u202e", "@", '"<@>"']


def forms_to_try(world, visitor):
    """Each form of the pages, as a browser would send it untouched."""
    running = world.create([ADA, BOT, BOT], organiser=ADA["email"])
    mail = world.inbox(ADA)[-1]
    gathering = world.create([ADA, BEN, {"open": True}], invite=True)
    invitation = world.inbox(BEN)[-1].link
    visitor.open("/account").submit("/keys", label="An app")
    for url in (
        *("/sign-in", "/new", "/account", "/account/mail", f"/matches/{running.id}"),
        *(mail.link, invitation, confirmation(world, ADA)),
        f"/organise/{gathering.organiser_token}",
        world.host.urls.join(world.create([{"open": True}] * 4).id),
    ):
        page = visitor.open(url)
        for form in page.tree.css("form[method=post]"):
            action = form.attributes.get("action") or local(url)
            fields = {n.attributes["name"]: usual_value(n) for n in form.css("[name]")}
            if action != "/sign-out":
                yield action, fields


def usual_value(node):
    if node.tag == "select":
        node = node.css_first("[selected]") or node.css_first("option")
    return node.attributes.get("value") or ""


def test_no_odd_value_in_any_field_is_a_fault_of_the_server(world):
    visitor, tried, faults = signed_in(world, ADA), set(), []

    for action, usual in forms_to_try(world, visitor):
        for name in usual:
            field = (re.sub(r"/(play|matches)/[^/]*", "seat", action), name.partition("-")[0])
            for odd in ODD if field not in tried else ():
                if visitor.http.post(action, data=usual | {name: odd}).status_code >= 500:
                    faults.append((action, name, odd[:20]))
            tried.add(field)

    assert faults == []
    assert {"friends", "entropy", "guest", "digest", "nonce"} <= {n for _, n in tried}


def test_no_odd_address_or_upload_is_a_fault_of_the_server(world):
    visitor, match = signed_in(world, ADA), world.create([ADA, BOT, BOT])
    link, table = local(world.inbox(ADA)[-1].link), f"/matches/{match.id}"
    new = {"game": "rock-star-legend", "name": "Ada", "turn_seconds": 3600}

    for odd in ODD:
        for path in (link, table, f"{table}/replay", "/new", "/sign-in", f"{match.path}/events"):
            query = dict.fromkeys(("choice", "done", "turn", "seat", "game", "next", "after"), odd)
            assert visitor.http.get(path, query_string=query).status_code < 500, (path, odd)
    for data in (b"\xff\xfe", b"\x00", b"a=" + b"[" * 30_000, b"a=" + b"9" * 5000, b"#" * 70_000):
        page = visitor.open("/new").submit(**new, content_file=(io.BytesIO(data), "map.toml"))
        assert page.status in (413, 422), data[:20]
