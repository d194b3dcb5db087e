"""Answering ahead in Chromium, as an impatient player on a slow line would."""

import random
from itertools import chain, repeat

import pytest
from playwright.sync_api import expect

from backline_matches.core.service import load_match
from backline_matches.core.store import history
from tests.harness.scenes import duel, ordered
from tests.harness.showcase import LEGEND, MANAGER, WEIGHT, played, scrolls_sideways, show
from tests.harness.visitors import asked, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

NARROW = {"width": 320, "height": 568}


def confirm(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Confirm").click()


def confirm_unanswered(page):
    """The form reaches the server, but the page stays as it is, as it does on a slow line."""

    def swallow(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch(max_redirects=0)
        return route.fulfill(status=204)

    page.route("**/*", swallow)
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_role("button", name="Confirm").click(no_wait_after=True)
    page.unroute("**/*")


def double_tap(page):
    confirm_unanswered(page)
    confirm(page)


def confirm_and_reload(page):
    confirm(page)
    page.reload()


def confirm_and_go_back(page):
    confirm(page)
    page.go_back()
    expect(page.locator("[type=radio]:checked")).to_have_count(0)
    page.go_forward()


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("game", "options"), [(MANAGER, {"pace": "express"}), (LEGEND, {"rounds": "3"})]
)
def test_a_whole_match_is_played_by_the_questions_alone(site, phone, game, options):
    now, page, rng = played(site, game, is_ada_s_move, **options), phone(), random.Random(1)
    habits = chain([double_tap, confirm_and_reload, confirm_and_go_back] * 2, repeat(confirm))
    tapped, questions = {}, 0
    page.set_viewport_size(NARROW)

    with site.serving():
        while not now.over:
            page.goto(site.host.urls.play(now, 0, now.record.turn))
            while page.locator("h1").inner_text().startswith(("Your move", "Before you go")):
                assert not scrolls_sideways(page)
                assert page.evaluate(WEIGHT) < 150_000
                radio = rng.choice(
                    page.locator("[type=radio]:not([value=later], [value=no])").all()
                )
                radio.check()
                if radio.get_attribute("name") == "ahead":
                    questions += 1
                else:
                    turn = int(page.locator("[data-turn]").get_attribute("data-turn"))
                    tapped[turn] = radio.get_attribute("value")
                next(habits)(page)
                expect(page.get_by_role("alert")).to_have_count(0)
            now = play_on(site, now.id, is_ada_s_move, work=False)

        page.goto(site.host.urls.play(now, 0, now.record.turn))
        expect(page.get_by_role("heading", name="Final score")).to_be_visible()
        expect(page.locator(".chart")).to_be_visible()
        assert not scrolls_sideways(page)

    own = [
        (e.turn, a) for e in history.entries(site.host.redis, now) for a in e.answers if a.seat == 0
    ]
    assert {turn: answer.choice for turn, answer in own if answer.by == "player"} == tapped
    assert ({answer.by for _, answer in own}, questions >= 3) == ({"player", "plan"}, True)


def is_ada_s_move(match):
    return 0 in match.waiting_for


def test_without_javascript_an_order_is_given_changed_and_stopped_and_so_are_the_questions(
    site, phone
):
    match, page = site.create([ADA, BEN, CLEO]), phone(java_script_enabled=False)
    seat = next(number for number in range(3) if number not in match.read()["waiting_for"])
    with site.serving():
        page.goto(site.inbox([ADA, BEN, CLEO][seat])[-1].link + "?question=total-3-5")
        page.locator("[name=ahead]").first.check()
        expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport()
        confirm(page)
        page.get_by_role("button", name="Stop asking me ahead").click()
        expect(page.get_by_role("button", name="Ask me ahead again")).to_be_visible()

        page.get_by_role("link", name="Change", exact=True).click()
        page.locator("button.choice").nth(1).click()
        expect(page.get_by_role("status")).to_contain_text("That replaces your earlier answer.")
        assert len(ordered(load_match(site.host, match.id), seat)) == 1
        page.get_by_role("button", name="Stop", exact=True).click()
        expect(page.get_by_role("status")).to_contain_text("That order is stopped.")
    now = load_match(site.host, match.id)
    assert (ordered(now, seat), now.seats[seat].orders.asks_ahead) == ({}, False)


def test_back_after_a_move_against_bots_ticks_nothing_in_the_next_question(site, phone):
    match, ada, page = site.create([ADA, BOT, BOT]), signed_in(site, ADA), phone()
    with site.serving() as base:
        show(page, base, ada, "table", f"/matches/{match.id}")
        for _ in range(2):
            page.locator("[name=choice]").first.check()
            confirm(page)
            page.go_back()

            expect(page.locator("[name=choice]").first).to_be_attached()
            expect(page.locator("[name=choice]:checked")).to_have_count(0)


def test_a_bid_corrected_on_a_slow_line_counts_and_only_a_named_button_replaces_it(site, phone):
    match, page = duel(site, [ADA, BEN, CLEO]), phone()
    link = site.inbox(ADA)[-1].link
    high = max(site.open(link).choices)

    def bid():
        return load_match(site.host, match.id).record.questions[0].answer.choice

    with site.serving():
        page.goto(f"{link}?choice=bid-0")
        confirm_unanswered(page)
        page.check(f"[value={high}]")
        confirm(page)
        page.goto(f"{link}?choice=bid-0")
        with page.expect_navigation():
            page.get_by_label("Say something").press_sequentially("Hi\n")
        assert bid() == high

        page.goto(f"{link}?choice=bid-0")
        with page.expect_navigation():
            page.get_by_role("button", name="Replace your bid with").click()
    assert bid() == "bid-0"


def test_the_replay_s_next_is_on_a_phone_s_screen_at_every_step(site, phone):
    match, page = played(site, MANAGER, asked(0, "select-card")), phone()
    page.set_viewport_size(NARROW)
    with site.serving() as base:
        page.goto(f"{base}/matches/{match.id}/replay?turn=20")
        for _ in range(2):
            expect(page.get_by_role("link", name="Next")).to_be_in_viewport(ratio=1)
            page.evaluate("scrollTo(0, 900)")
