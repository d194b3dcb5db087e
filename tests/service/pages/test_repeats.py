import re
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from unittest.mock import Mock

import pytest
from flask import redirect, request
from redis import RedisError

import backline_service
from backline_matches.backups import store as backups_store
from backline_matches.core.service import load_match
from backline_matches.model.downtime import GRACE_SECONDS
from backline_matches.model.times import DAY
from backline_matches.repeats import service as repeats_service
from backline_matches.repeats import store as repeats_store
from backline_matches.store import keys
from backline_schemas.errors import Refusal
from backline_service.pages import repeats
from tests.harness.replying import last, stored_answer
from tests.harness.visitors import Visitor, confirmation, match_at, signed_in
from tests.harness.world import ADA, BEN, local

FORM = {"nonce": "one-copy"}


def post_routes(app):
    """Each page's route that takes a POST, and a path that leads to it."""
    for rule in app.url_map.iter_rules():
        if "POST" in rule.methods and not rule.rule.startswith("/v1"):
            path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
            yield rule.endpoint, re.sub(r"<[^>]*>", "x", path)


def count_runs(world, monkeypatch, endpoint="account.rename", before=lambda: None):
    """Replace a view with one that answers differently each time that it runs."""
    runs = []

    def view(**path):
        runs.append(request.path)
        before()
        return redirect(f"/run-{len(runs)}", 303)

    monkeypatch.setitem(world.app.view_functions, endpoint, view)
    return runs


def test_every_route_runs_once_for_copies_that_come_together_or_later(world, monkeypatch):
    found_locked, lock = threading.Event(), repeats_store.lock_form

    def watched_lock(*arguments):
        locked, answer = lock(*arguments)
        if not locked:
            found_locked.set()
        return locked, answer

    def send(path):
        return world.app.test_client().post(path, data=FORM).location

    monkeypatch.setattr(repeats_store, "lock_form", watched_lock)
    routes = list(post_routes(world.app))
    assert len(routes) > 40
    for endpoint, path in routes:
        found_locked.clear()
        runs = count_runs(world, monkeypatch, endpoint, before=lambda: found_locked.wait(20))
        with ThreadPoolExecutor(2) as pool:
            answers = [*pool.map(send, [path, path]), send(path)]

        assert (runs, answers, found_locked.is_set()) == ([path], ["/run-1"] * 3, True)


def test_a_form_is_locked_for_as_long_as_it_is_handled_and_only_briefly_after(world, monkeypatch):
    host, form = world.host, repeats_service.SentForm("id", "fingerprint")

    def seconds_left_after_a_heartbeat():
        host.redis.expire(keys.form_lock(form.id), 1000)
        repeats_service.renew_form_locks(host)
        return host.redis.ttl(keys.form_lock(form.id))

    repeats_service.begin_form(host, form)
    assert host.redis.ttl(keys.form_lock(form.id)) < GRACE_SECONDS
    assert 0 < seconds_left_after_a_heartbeat() < GRACE_SECONDS
    monkeypatch.setattr(repeats_store, "unlock_form", Mock(side_effect=RedisError))
    with pytest.raises(RedisError):
        repeats_service.end_form(host, form)
    assert seconds_left_after_a_heartbeat() > GRACE_SECONDS


def test_every_form_in_a_template_is_written_so_that_it_gets_a_nonce():
    templates = Path(backline_service.__file__).parents[2].glob("*/backline_*/**/*.html")
    source = b"".join(path.read_bytes() for path in templates)
    posting = re.findall(rb"<[^<>]*method\s*=\s*['\"]?post[^<>]*>", source, re.IGNORECASE)

    assert len(posting) > 30
    assert [tag for tag in posting if not repeats._POST_FORM.fullmatch(tag)] == []


@pytest.mark.parametrize(
    ("names", "expected_runs"), [("AA", 1), ("AB", 2), ("ABB", 2), ("ABA", 3)], ids=str
)
def test_only_the_same_contents_as_last_time_are_a_repeat(world, monkeypatch, names, expected_runs):
    runs = count_runs(world, monkeypatch)
    for name in names:
        world.http.post("/account/name", data=FORM | {"file": (BytesIO(name.encode()), "a.toml")})

    assert len(runs) == expected_runs


def test_a_form_is_run_again_after_a_refusal_or_a_long_time(world, monkeypatch):
    def refuse_the_first():
        if len(runs) == 1:
            raise Refusal("unavailable", "Try again.")

    runs = count_runs(world, monkeypatch, before=refuse_the_first)
    statuses = [world.http.post("/account/name", data=FORM).status_code for _ in range(3)]
    assert (statuses, len(runs)) == ([503, 303, 303], 2)

    world.now += repeats_service.FORM_REPEAT_SECONDS + 1
    assert world.http.post("/account/name", data=FORM).location == "/run-3"


def test_start_the_match_twice_makes_one_and_a_fresh_form_makes_another(world):
    ada = signed_in(world, ADA)
    form = {"game": "rockband-manager", "name": "Ada", "turn_seconds": DAY}
    page = ada.open("/new").submit(**form)

    assert page.submit(review="send").path == page.submit(review="send").path != ada.start().path
    assert len(world.host.people.match_ids(ADA["email"])) == 2


def test_extending_twice_counts_once(world):
    table = signed_in(world, ADA).start()
    match = match_at(world, table)
    desk = world.open(world.host.urls.organiser(match))

    desk.submit("/extend", seconds=DAY)
    again = desk.submit("/extend", seconds=DAY)
    assert load_match(world.host, match.id).record.clock.deadline == world.now + 2 * DAY
    again.submit("/extend", seconds=DAY)
    assert load_match(world.host, match.id).record.clock.deadline == world.now + 3 * DAY


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_the_sign_in_button_twice_signs_in(world, first_answer_arrived):
    ada = Visitor(world)
    asking = ada.open("/sign-in")
    asking.submit(email=ADA["email"])
    asking.submit(email=ADA["email"])
    button = ada.open(confirmation(world, ADA))
    button.submit()
    if not first_answer_arrived:
        ada.http.delete_cookie("backline-session")

    assert button.submit().status == 200
    assert ADA["email"] in ada.open("/account").text
    assert len(world.inbox(ADA)) == 1


def test_another_browser_gets_no_sign_in_by_repeating_the_form(world):
    ada = Visitor(world)
    ada.open("/sign-in").submit(email=ADA["email"])
    button = ada.open(link := confirmation(world, ADA))
    button.submit()
    fields = {n.attributes["name"]: n.attributes["value"] for n in button.tree.css("[type=hidden]")}

    for other in (Visitor(world), signed_in(world, BEN)):
        answer = other.http.post(local(link), data=fields)
        assert (answer.status_code, answer.headers.get("Set-Cookie")) == (404, None)


def test_a_new_key_is_shown_to_both_taps_and_is_in_neither_redis_nor_a_backup(world):
    ada = signed_in(world, ADA)
    ada.open("/account").submit("/keys", label="My app")
    button = ada.open(confirmation(world, ADA))

    first, second = (re.search(r"k1-[\w-]+", button.submit().response.text)[0] for _ in range(2))

    assert first == second
    assert len(world.host.people.get(ADA["email"]).api_keys) == 1
    kept = world.host.redis.keys("backline:form-*")
    assert kept
    assert not any(first.encode() in world.host.redis.get(name) for name in kept)
    assert not {
        name for names in backups_store.lasting_keys(world.host.redis) for name in names
    } & {*kept}


def test_a_new_key_is_not_shown_again_after_signing_out(world):
    ada = signed_in(world, ADA)
    ada.open("/account").submit("/keys", label="My app")
    button = ada.open(confirmation(world, ADA))
    assert "k1-" in button.submit().response.text

    ada.open("/account").submit("/sign-out")

    assert "k1-" not in button.submit().response.text


@pytest.mark.parametrize("is_remembered", [True, False])
def test_going_back_to_the_first_contents_is_no_repeat(world, monkeypatch, is_remembered):
    ada = signed_in(world, ADA)
    page = ada.open("/account")
    page.submit("/name", name="Ada")
    monkeypatch.setattr(
        world.host.limits,
        "allows",
        lambda limit, *_: is_remembered or limit != repeats_service.ANSWERS,
    )

    page.submit("/name", name="Countess")
    page.submit("/name", name="Ada")

    assert world.host.people.get(ADA["email"]).name == "Ada"


def test_a_bid_corrected_and_corrected_back_on_one_page_stands(world, sealed):
    page = world.open(last(world).link)

    for choice in ("skill", "creativity", "skill", "skill"):
        assert "Your move is stored" in page.submit(choice=choice).text
        assert stored_answer(world, sealed) == choice
    assert world.host.redis.keys("backline:form-*") == []


def test_a_bid_that_was_replaced_elsewhere_is_not_called_stored_again(world, sealed):
    first, second = (world.open(last(world).link) for _ in range(2))
    first.submit(choice="skill")
    second.submit(choice="creativity")

    told = first.submit(choice="skill")

    assert "the newer answer stands" in told.text
    assert stored_answer(world, sealed) == "creativity"
    told.submit(choice="skill")
    assert stored_answer(world, sealed) == "skill"
