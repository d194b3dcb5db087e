"""Most players are on iPhones, and the map leans on labels inside SVG, which engines differ on."""

import os

import pytest

from backline_matches.core.service import load_match
from backline_matches.core.store import history
from tests.harness.processes import eventually
from tests.harness.showcase import LEGEND, played
from tests.harness.visitors import asked
from tests.harness.webkit import INSTALLED, webkit

pytestmark = pytest.mark.skipif(
    not (INSTALLED or os.environ.get("CI")), reason="needs WebKitWebDriver and Xvfb"
)


def test_a_tap_on_the_map_ticks_that_city_and_confirm_makes_the_move(site, tmp_path):
    match = played(site, LEGEND, asked(0, "move"))
    turn, cities = match.record.turn, match.prompt(0).choices

    with site.serving(), webkit(tmp_path) as browser:
        browser.open(site.host.urls.play(match, 0, turn))
        assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
        for index, city in reversed(list(enumerate(cities))):
            browser.tap(f".map .chosen.go-{index}")
            eventually(lambda: browser.text(".picked") == city.label)  # noqa: B023
        browser.tap(".confirm button")
        eventually(lambda: browser.text("[role=status]") == "Your move is stored.")

    entries = history.entries(site.host.redis, load_match(site.host, match.id))
    moves = [answer.choice for entry in entries if entry.turn == turn for answer in entry.answers]
    assert moves == [cities[0].id]
