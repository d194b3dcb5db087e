"""What the players and organisers of the example game see. Only a game brings its flavour."""

import re
import sys
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from backline_art import theme
from backline_games.catalog import GAMES
from backline_games.validation import MAX_SEATS
from backline_matches.model.names import memorable_name, new_id_for
from backline_matches.model.times import DAY
from tests.harness.replying import SETTINGS, answer
from tests.harness.visitors import Visitor, match_at, play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO, Mail

pytestmark = pytest.mark.settings(**SETTINGS, BACKLINE_LOBBY="on")

MUSIC = re.compile(
    r"(?i)\b(band|rock(?!et)|roadie|music|gigs?\b|tour\b|concert|album|song|guitar|drum|bass|encore"
    r"|decibel|fans?\b|backstage|feedback|wah-|metronome|fuzzbox|reverb|on the bill|acoustic|chor"
    r"|melod|rhythm|tempo\b|vinyl|jukebox|piano|ballad|anthem|riff)\w*"
)
FORM = {"game": "goofspiel", "name": "Ada", "turn_seconds": DAY, "goofspiel.rounds": 4}


@pytest.fixture
def install(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "goofspiel")

    def add(seats=range(2, 5), **changes):
        changes |= {"seats": seats, "content_seats": lambda content: tuple(seats)}
        game = replace(import_module("goofspiel").GAME, **changes)
        monkeypatch.setitem(GAMES, game.id, game)

    yield add
    del sys.modules["goofspiel"]


def words_of(html):
    """All that a reader sees or a screen reader says."""
    tree = LexborHTMLParser(html)
    tree.strip_tags(["style", "script", "datalist"])
    spoken = ("placeholder", "aria-label", "alt", "title")
    labels = (node.attributes.get(name) or "" for node in tree.css("*") for name in spoken)
    return " ".join([tree.root.text(separator=" "), *labels])


def crawl(visitor, page):
    """The page, and those about its match or season that it links to.

    The forms for a new match or season offer every game, so they are left out.
    """
    links = {node.attributes["href"] for node in page.tree.css("main a[href]")}
    ours = re.compile(
        r"(?<!next=)/(matches|play|seasons(?!/new|/\w+/next)|organise|manage|join|rules)/"
    )
    opened = (visitor.http.get(re.sub(r"^http://[^/]+", "", e)) for e in links if ours.search(e))
    return [page.response.text, *(e.text for e in opened if e.mimetype == "text/html")]


def music_in(world, pages):
    mails = [Mail(message) for message in world.smtp.messages]
    texts = [*map(words_of, [*pages, *(mail.html for mail in mails)])]
    texts += [re.sub(r"http\S+", "", f"{mail.subject} {mail.text}") for mail in mails]
    return {
        text[max(0, found.start() - 40) : found.end() + 40]
        for text in texts
        for found in MUSIC.finditer(re.sub(r"\S{20,}", lambda long: " " * len(long[0]), text))
    }


def test_no_page_or_mail_of_a_match_has_a_musical_word(world, install):
    install()
    ada, ben, cleo = signed_in(world, ADA), Visitor(world), signed_in(world, CLEO)
    table = ada.start(**FORM, friends=BEN["email"], open=1, bots=1)
    invitation = ben.open(world.inbox(BEN)[-1].link)
    joining = cleo.open(table.tree.css_first("#join-link").attributes["value"])
    pages = [*crawl(ada, table), *crawl(ben, invitation), *crawl(cleo, joining)]
    assert not invitation.tree.css("[name=band]") + joining.tree.css("[name=band]")
    invitation.submit(choice="accept")
    joining.submit(name="Cleo")
    world.work()
    for typed in ("help", "status", "rules", "say hello", "what now?", "2"):
        answer(world, world.inbox(BEN)[-1], typed)
    pages += crawl(ada, table.reload().submit(choice="bid-1", say="Good luck"))
    pages += crawl(ben, ben.open(world.inbox(BEN)[-1].link))
    pages.append(ada.open(f"{world.host.urls.organiser(match_at(world, table))}/talk").source)
    world.wait(DAY)
    match = play_on(world, match_at(world, table).id)
    pages += crawl(ada, table.reload())
    pages += crawl(ada, table.reload().submit("/again"))
    world.work()

    assert match.names == ["Ada", "Ben", "Cleo", "Bot A"]
    assert len(pages) > 25
    assert music_in(world, pages) == set()


def test_no_page_or_mail_of_a_season_has_a_musical_word(world, install):
    install(range(4, 5), id="four")
    ada = signed_in(world, ADA)
    form = FORM | {"game": "four", "rounds": 1, "table_size": 4, "bots": 1}
    review = ada.open("/seasons/new").submit(**form, members=BEN["email"])
    season = review.submit(review="send")
    world.work()
    invitation = world.open(world.inbox(BEN)[-1].url("accept"))
    pages = [invitation.source, *crawl(ada, season)]
    invitation.submit(choice="accept", name="Ben")
    world.work()
    match = play_on(world, world.inbox(BEN)[-1].message["X-Backline-Match"])
    pages += crawl(ada, season.reload())

    assert sorted(match.names) == ["Ada", "Ben", "Bot A", "Bot B"]
    assert music_in(world, pages) == set()


def test_a_made_up_title_is_musical_only_in_a_game_of_bands(install):
    install()
    plain, usual = (
        {word for _ in range(500) for word in memorable_name(new_id_for(GAMES[game])).split()}
        for game in ("goofspiel", "rock-star-legend")
    )
    assert [word for word in plain if MUSIC.match(word)] == []
    assert any(map(MUSIC.match, usual))


@pytest.mark.parametrize(("side", "word"), [(None, "team"), ("fleet", "fleet")])
def test_a_side_goes_by_its_games_word_and_by_band_in_the_api(world, install, side, word):
    install(side=side)
    match = world.create([ADA | {"band": "Old Salts"}, BEN], "goofspiel")
    page = world.open(world.inbox(ADA)[-1].link)
    receipt = answer(world, world.inbox(BEN)[-1], f"{word} name: The Armada")
    answer(world, world.inbox(ADA)[-1], "Band name: Gulls")

    assert f"Your {word}'s name" in page.text
    assert "Ada (Old Salts)" in page.text
    assert f"Your {word} is now “The Armada”." in receipt.text
    assert [seat["band"] for seat in match.read()["seats"]] == ["Gulls", "The Armada"]
    assert match.events()[-1]["text"] == f"Ada named the {word} “Gulls”."


def test_twenty_seats_are_told_apart(world, install):
    install(range(2, MAX_SEATS + 1), id="crowd")
    ada = signed_in(world, ADA)
    table = ada.start(game="crowd", bots=MAX_SEATS - 1)
    match = play_on(world, match_at(world, table).id)
    chart = table.reload().tree.css_first(".chart > svg")
    height = float(chart.attributes["viewBox"].split()[-1])
    tags = sorted(float(node.attributes["cy"]) for node in chart.css("circle"))

    assert len(set(match.names)) == len(set(theme.SEATS)) == len(tags) == MAX_SEATS
    assert all(f" {name}: " in world.inbox(ADA)[-1].text for name in match.names)
    assert 8 <= tags[0] < tags[-1] <= height - 8
    assert min(lower - upper for upper, lower in pairwise(tags)) >= 16
