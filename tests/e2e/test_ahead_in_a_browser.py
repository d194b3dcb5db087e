"""Answering ahead in Chromium, as an impatient player on a slow line would."""

import random
from itertools import cycle

import pytest
from playwright.sync_api import expect

from backline_matches.core.service import load_match
from backline_matches.core.store import history
from tests.harness.scenes import duel
from tests.harness.showcase import LEGEND, MANAGER, played, scrolls_sideways, show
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
    ("game", "pace", "sittings"),
    [
        (MANAGER, "express", ["auction-bid", "select-card"]),
        (LEGEND, "classic", ["genre", "move", "power-up"]),
    ],
)
def test_sittings_are_played_through_the_questions_asked_ahead(site, phone, game, pace, sittings):
    now, page = played(site, game, lambda match: True, pace=pace), phone()
    rng, habits = random.Random(1), cycle([double_tap, confirm_and_reload, confirm_and_go_back])
    tapped, questions = {}, []
    page.set_viewport_size(NARROW)

    with site.serving():
        for kind in sittings:
            now = play_on(site, now.id, asked(0, kind), work=False)
            page.goto(site.host.urls.play(now, 0, now.record.turn))
            while page.locator("h1").inner_text().startswith(("Your move", "Before you go")):
                assert not scrolls_sideways(page)
                radio = rng.choice(page.locator("[type=radio]:not([value=later])").all())
                radio.check()
                occasion = page.locator("[data-turn]").get_attribute("data-turn")
                if radio.get_attribute("name") == "ahead":
                    questions.append((kind, occasion))
                else:
                    tapped[int(occasion)] = radio.get_attribute("value")
                next(habits)(page)
                expect(page.get_by_role("alert")).to_have_count(0)
    now = play_on(site, now.id, work=False)

    own = [
        (e.turn, a) for e in history.entries(site.host.redis, now) for a in e.answers if a.seat == 0
    ]
    assert [(turn, a.choice) for turn, a in own if turn in tapped] == list(tapped.items())
    assert len(questions) == len(set(questions)) >= 3
    assert (now.over, {answer.by for _, answer in own}) == (True, {"player", "plan"})


def test_without_javascript_a_question_ahead_is_a_tap_and_confirm_and_they_can_be_stopped(
    site, phone
):
    match, page = site.create([ADA, BEN, CLEO]), phone(java_script_enabled=False)
    seat = next(number for number in range(3) if number not in match.read()["waiting_for"])
    with site.serving():
        page.goto(site.inbox([ADA, BEN, CLEO][seat])[-1].link)
        page.locator("[name=ahead]").first.check()
        expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport()
        confirm(page)
        page.get_by_role("button", name="Stop asking me ahead").click()

        expect(page.get_by_role("button", name="Ask me ahead again")).to_be_visible()
    now = load_match(site.host, match.id).seats[seat]
    assert (len(now.orders.given), now.orders.asks_ahead) == (1, False)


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
