"""A second tap while the first one's answer is still on its way, in a real browser."""

import queue
import threading

from playwright.sync_api import expect

from backline_matches.core.service import load_match
from backline_matches.model.times import DAY
from tests.harness.world import ADA, Mail


class SlowLine:
    """Holds back the answer to a form until the form has come again."""

    def __init__(self, app, monkeypatch):
        self.app = app.wsgi_app
        monkeypatch.setattr(app, "wsgi_app", self)
        self.held = queue.Queue()
        self.is_slow = False

    def __call__(self, environ, start_response):
        answer = self.app(environ, start_response)
        if self.is_slow and environ["REQUEST_METHOD"] == "POST":
            self.held.put(release := threading.Event())
            release.wait(30)
        return answer

    def tap_twice(self, page, name):
        button = page.get_by_role("button", name=name, exact=True)
        button.hover()
        self.is_slow, releases = True, []
        for _ in range(2):
            page.mouse.down()
            page.mouse.up()
            releases.append(self.held.get(timeout=30))
        self.is_slow = False
        for release in releases:
            release.set()


def test_signing_in_starting_vacation_and_extending_each_count_once(site, phone, monkeypatch):
    page, line = phone(), SlowLine(site.app, monkeypatch)
    with site.serving() as base:
        page.goto(base)
        page.get_by_label("Your mail address").fill(ADA["email"])
        line.tap_twice(page, "Mail me a link")
        # Not `wait_for_url`, which fails if it sees the first tap being given up.
        expect(page).to_have_url(f"{base}/sign-in")
        page.goto(Mail(site.smtp.wait_for(lambda m: "Sign in" in m["Subject"])).url("/confirm/"))
        line.tap_twice(page, "Sign in")

        page.get_by_role("link", name="Start a match").click()
        page.get_by_label("A title").press("Enter")
        expect(page.locator(".lead")).to_contain_text("you and 2 bots")
        assert not site.host.people.match_ids(ADA["email"])
        line.tap_twice(page, "Start")
        expect(page.locator("h1")).to_contain_text("Your move")
        (match_id,) = site.host.people.match_ids(ADA["email"])

        page.locator("#your-seat summary").click()
        page.get_by_role("link", name="Take a vacation").click()
        page.get_by_label("Days of vacation from now").fill("14")
        line.tap_twice(page, "Set vacation")
        expect(page.get_by_role("status")).to_have_text("Your vacation is changed.")

        page.goto(f"{base}/next")
        page.get_by_role("link", name="Organise").click()
        line.tap_twice(page, "Extend")
        expect(page.get_by_role("status")).to_contain_text("Done")

    assert load_match(site.host, match_id).record.clock.deadline == site.now + (14 + 2 + 1) * DAY
    assert sum("Sign in" in mail.subject for mail in site.inbox(ADA)) == 1
