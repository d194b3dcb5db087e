"""Tables in a phone-sized Chromium with JavaScript off, where only CSS can make a tap count."""

import re
from mimetypes import guess_type

import pytest
from playwright.sync_api import expect

from backline_art.registry import draw_table
from backline_art.rock_star_legend.geometry import WIDTH
from backline_games.content import MAX_NAME_LENGTH
from tests.art import worlds
from tests.art.matches import SET_UPS, asset, match

PHONE = 375
LONGEST_NAMES = ["W" * 60] * 6


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(
        viewport={"width": PHONE, "height": 600}, has_touch=True, java_script_enabled=False
    )


def questions(set_up):
    """The widest question of each kind, with its view and table."""
    played, widest = match(set_up), {}
    asked = [(turn, *each) for turn in played.turns for each in turn.prompts.items()]
    for turn, seat, prompt in sorted(asked, key=lambda each: len(each[2].choices)):
        widest[prompt.kind] = turn.state, seat, prompt
    seen = [(played.game.view(state, seat), prompt) for state, seat, prompt in widest.values()]
    return {
        prompt.kind: (view, prompt, draw_table(played.game.id, view, LONGEST_NAMES, prompt=prompt))
        for view, prompt in seen
    }


def show(page, table, html=None):
    sheets = "".join(
        f'<link rel="stylesheet" href="{path}">' for path in ("/art/theme.css", *table.stylesheets)
    )
    body = f'<!doctype html><meta charset="utf-8">{sheets}<main><form>{html or table.html}</form>'

    def answer(route):
        if name := route.request.url.partition("/art/")[2]:
            route.fulfill(body=asset(f"/art/{name}"), content_type=guess_type(name)[0])
        else:
            route.fulfill(body=body, content_type="text/html")

    page.unroute("**/*")
    page.route("**/*", answer)
    page.goto("http://127.0.0.1/")
    # The font can arrive after the load event, and changes every width.
    page.evaluate("document.fonts.load('700 1em Poster').then(() => 0)")


def test_one_tap_on_the_map_chooses_a_city_and_marks_it_without_scrolling(page):
    view, prompt, table = questions("legend-6")["move"]
    show(page, table)
    frame = page.locator(".map > svg").bounding_box()
    scale = frame["width"] / WIDTH
    for choice in prompt.choices:
        x, y = worlds.sites(view.cities)[choice.details.city].at
        x, y = frame["x"] + x * scale, frame["y"] + y * scale
        page.touchscreen.tap(x, y)
        expect(page.locator(":checked")).to_have_value(choice.id)
        ring = page.locator(".chosen:visible").bounding_box()
        assert ring["x"] < x < ring["x"] + ring["width"]
        assert ring["y"] < y < ring["y"] + ring["height"]
        assert page.evaluate("scrollY") == 0


def test_one_tap_on_a_card_or_on_an_instrument_makes_a_placement(page):
    show(page, questions("manager-3")["select-card"][2])
    card = page.locator(".market .open").first
    title = card.locator(".title").bounding_box()
    page.touchscreen.tap(title["x"] + 20, title["y"] + 15)
    expect(card.locator(".weakest input")).to_be_checked()

    other = card.locator(".sender:not(.weakest)").first
    other.tap()
    expect(other.locator("input")).to_be_checked()
    expect(other.locator(".sent")).to_be_visible()


@pytest.mark.parametrize("set_up", [name for name in SET_UPS if name.endswith("6")])
def test_the_longest_names_never_make_a_phone_scroll_sideways(page, set_up):
    for kind, (view, _, table) in questions(set_up).items():
        content = set(re.findall(r"\bname='([^']+)'", repr(view)))
        longest = re.sub("|".join(map(re.escape, content)), "W" * MAX_NAME_LENGTH, str(table.html))
        show(page, table, longest)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE, kind


def test_every_genre_fits_its_sleeve_on_one_line_at_320_px(page):
    show(page, questions("legend-6")["genre"][2])
    page.set_viewport_size({"width": 320, "height": 600})
    sizes = page.locator(".sleeve .portrait").evaluate_all(
        "all => all.map(it => [it.textContent, it.clientHeight, it.scrollWidth - it.clientWidth])"
    )
    page.set_viewport_size({"width": PHONE, "height": 600})
    assert "Experimental" in [name for name, _, _ in sizes]
    assert {(height, overflow) for _, height, overflow in sizes} == {(sizes[0][1], 0)}
