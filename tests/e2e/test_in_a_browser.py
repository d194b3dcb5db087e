"""Playing in Chromium, at a phone's width."""

import pytest
from playwright.sync_api import expect

from backline_matches.core.service import load_match
from tests.harness.scenes import concert, ordered
from tests.harness.showcase import scrolls_sideways, show
from tests.harness.visitors import AWKWARD, asked, play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO, Mail

PEOPLE = [ADA, BEN, CLEO]
CHOICES = "input[name=choice]"


def seat_of_ada(site, match):
    stored = load_match(site.host, match.id)
    answer = stored.record.questions[0].answer
    return answer and answer.choice, ordered(stored, 0)


def confirm(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Confirm").click()


def recheck(page):
    """Coming back to a tab makes it ask at once. Returns the answer's status."""
    with page.expect_response(lambda response: response.request.resource_type == "fetch") as asking:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return asking.value.status


@pytest.mark.parametrize(
    ("title", "options"), [("Rockband Manager", {}), ("Rock Star Legend", {"Rounds": "3"})]
)
def test_a_newcomer_signs_in_starts_a_match_and_makes_a_move(site, phone, title, options):
    page = phone(timezone_id="Asia/Tokyo")
    with site.serving() as base:
        page.goto(base)
        page.get_by_label("Your mail address").fill("Ada@example.org")
        page.get_by_role("button", name="Mail me a link").click()
        mail = Mail(site.smtp.wait_for(lambda message: "Sign in" in message["Subject"]))
        page.goto(mail.url("/confirm/"))
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Start a match").click()
        page.get_by_role("radio", name=title).check()
        for label, value in options.items():
            page.get_by_label(label, exact=True).select_option(value)
        page.get_by_label("Your name").fill(AWKWARD)
        page.get_by_role("button", name="Continue").click()
        page.get_by_role("button", name="Start").click()

        expect(page.locator("h1")).to_have_text(f"Your move, {AWKWARD}")
        expect(page.locator(".until")).to_contain_text("JST")
        assert not scrolls_sideways(page)
        page.locator(CHOICES).first.check()
        confirm(page)
        expect(page.get_by_role("status")).to_have_text("Your move is stored.")


def test_without_javascript_a_turn_is_a_link_and_confirm(site, phone):
    match, page = concert(site, PEOPLE), phone(java_script_enabled=False)
    with site.serving():
        page.goto(site.inbox(ADA)[-1].url("choice=skill"))
        expect(page.locator(".confirm").get_by_text("Skill")).to_be_in_viewport()
        expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport()
        confirm(page)

        expect(page.get_by_role("status")).to_have_text("Your move is stored.")
    assert seat_of_ada(site, match) == ("skill", {})


def test_without_javascript_the_bar_drops_a_changed_choice(site, phone):
    match, page = concert(site, PEOPLE), phone(java_script_enabled=False)
    with site.serving():
        page.goto(site.inbox(ADA)[-1].url("choice=skill"))
        page.check(f"{CHOICES}[value=popularity]")
        expect(page.locator(".confirm").get_by_text("Skill")).to_be_hidden()
        confirm(page)

    assert seat_of_ada(site, match) == ("popularity", {})


def test_a_turn_is_played_by_keyboard_alone(site, phone):
    match, page = concert(site, PEOPLE), phone()

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"{selector} can't be reached")

    with site.serving():
        page.goto(site.inbox(ADA)[-1].link)
        tab_to(CHOICES)
        page.keyboard.press("ArrowRight")
        expect(page.locator(".picked")).to_have_text("Creativity")
        tab_to(".confirm button")
        page.keyboard.press("Enter")

        expect(page.get_by_role("status")).to_have_text("Your move is stored.")
    assert seat_of_ada(site, match) == ("creativity", {})


def test_the_page_refreshes_itself_and_keeps_a_half_made_choice(site, phone):
    match, page = concert(site, PEOPLE), phone()
    with site.serving():
        page.goto(site.inbox(ADA)[-1].link + "?choice=popularity")
        page.fill("#say", "Half a thou")
        page.check(f"{CHOICES}[value=skill]")
        assert recheck(page) == 304

        site.post(site.inbox(BEN)[-1].link, choice="skill", say="Your turn, Ada")
        recheck(page)

        expect(page.locator(".news > .story")).to_contain_text("Your turn, Ada")
        expect(page.locator(f"{CHOICES}[value=skill]")).to_be_checked()
        expect(page.locator(f"{CHOICES}[value=skill]")).to_be_focused()
        expect(page.locator(".picked")).to_have_text("Skill")
        expect(page.locator("#say")).to_have_value("Half a thou")
        assert (recheck(page), seat_of_ada(site, match)) == (304, (None, {}))
        confirm(page)

    assert seat_of_ada(site, match) == ("skill", {})


def test_a_choice_is_never_carried_into_another_turn_s_question(site, phone):
    match, ada, page = concert(site, PEOPLE), signed_in(site, ADA), phone()
    turn = match.read()["turn"]
    with site.serving() as base:
        show(page, base, ada, "table", f"/matches/{match.id}")
        page.check(f"{CHOICES}[value=skill]")
        play_on(site, match.id, asked(0, "concert", after=turn), work=False)
        recheck(page)

        expect(page.get_by_role("status")).to_contain_text("This page has changed")
        expect(page.locator(f"{CHOICES}[value=skill]")).to_be_checked()
        page.get_by_role("link", name="Show it as it is now").click()
        expect(page.locator(f"{CHOICES}[value=skill]")).not_to_be_checked()


def test_a_spectator_s_page_follows_the_match_with_no_help(site, phone):
    match, page = concert(site, PEOPLE), phone()
    with site.serving() as base:
        page.clock.install()
        page.goto(f"{base}/matches/{match.id}")
        site.post(site.inbox(BEN)[-1].link, choice="skill")
        page.clock.fast_forward(5000)

        expect(page.locator("h1")).to_have_text("Waiting for Ada and Cleo.")
