"""Whole matches from one part of each mail, with nothing read from a page or the server."""

import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.harness.replying import SETTINGS, choices_in, deliver, held, reply_to
from tests.harness.world import ADA, BOT

pytestmark = pytest.mark.settings(**SETTINGS)


def by_text(world, mail, rng):
    deliver(world, reply_to(mail, rng.choice(choices_in(mail))))


def by_html(world, mail, rng):
    links = [node.attributes["href"] for node in LexborHTMLParser(mail.html).css("a")]
    link = rng.choice([each for each in links if "?choice=" in each])
    page = world.open(link)
    ticked = page.tree.css_first("input[name=choice][checked]").attributes["value"]
    assert [ticked] == parse_qs(urlsplit(link).query)["choice"]
    page.submit(choice=ticked)
    world.work()


@pytest.mark.parametrize("answer", [by_text, by_html])
@pytest.mark.parametrize(
    ("game", "options"), [("rockband-manager", {}), ("rock-star-legend", {"rounds": 4})]
)
def test_a_match_is_played_from_one_part_of_its_mail(world, game, options, answer):
    match, rng = world.create([ADA, BOT, BOT], game, options=options), random.Random(1)
    answered = []
    while (mail := world.inbox(ADA)[-1]).turn:
        assert mail.turn not in answered, mail.text
        assert re.search(r"(?m)^== Standings", mail.text)
        answered.append(mail.turn)
        answer(world, mail, rng)

    assert match.read()["status"] == "finished"
    assert held(world, match).seats[0].play.answered == len(answered)
