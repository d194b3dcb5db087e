"""A season plays every table with the content that it was set up with."""

import io
from dataclasses import replace

import pytest

from backline_games.catalog import GAMES
from backline_games.content import ContentError
from backline_matches.auth.credentials import Creator
from backline_matches.core.service import load_match
from backline_matches.seasons.service.changes import load_season
from backline_matches.seats.rules import creation
from backline_matches.seats.service import make_rematch
from backline_matches.store import keys
from tests.harness.operating import keys_holding
from tests.harness.seasons import SHORT, bots, people_of_a_club, post_season, start_season
from tests.harness.visitors import fault_beside, signed_in
from tests.harness.world import ADA

GAME = GAMES[SHORT["game"]]
NOTE = "custom cards or map"
_HEAD, _FOR_TWO_OR_THREE, *_ = GAME.content_text.split("\n[[map]]\n")
FOR_THREE = f"{_HEAD}\n[[map]]\n{_FOR_TWO_OR_THREE}\n# Mötley\n".replace(
    "min-bands = 2", "min-bands = 3"
)
FORM = {"game": GAME.id, "name": "Ada", "rounds": 1, "turn_seconds": 3600, "bots": 2}


def upgrade(monkeypatch, mark):
    text = f"{GAME.content_text}\n# {mark}\n"
    monkeypatch.setitem(GAMES, GAME.id, replace(GAME, content_text=text))
    return text


def contents(season):
    return {(match.content_text, match.custom_content) for match in season.matches()}


def test_tables_have_only_sizes_that_the_content_allows_as_members_come_and_go(world):
    season = start_season(world, people_of_a_club(3), content=FOR_THREE, final=True)
    season.post("members", **bots(1)[0])
    season.play_round()
    assert [len(match.seats) for match in season.matches()] == [3, 3]
    assert contents(season) == {(FOR_THREE, True)}

    for member in (0, 1):
        token = season.created["organiser_token"]
        world.http.delete(
            f"{season.path}/members/{member}", headers={"Authorization": f"Bearer {token}"}
        )
    season.play_round()

    final = season.read()["rounds"][-1]
    assert final["final"]
    assert final["tables"][0]["members"].count(None) == 1
    assert contents(season) == {(FOR_THREE, True)}
    assert season.read()["custom_content"]
    assert NOTE in world.open(season.page).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(FOR_THREE, "enough for 3 seats, not 4"), ("[[broken", "TOML"), ("#" * 40_000, "32 KB")],
    ids=["too small", "broken", "too long"],
)
def test_faulty_content_is_refused_as_for_a_match(world, content, cause):
    refused = post_season(world, bots(4), content=content, table_size=4).json
    same = world.post_match(bots(4), GAME.id, content=content).json

    assert (refused["code"], refused["detail"]) == ("invalid-content", same["detail"])
    assert cause in refused["detail"]


def test_new_built_in_content_is_for_the_next_season_and_a_rematch(world, monkeypatch):
    club = people_of_a_club(2)
    season = start_season(world, club)
    newer = upgrade(monkeypatch, "Newer")
    season.play_round()
    assert contents(season) == {(GAME.content_text, False)}
    assert NOTE not in world.open(season.page).text
    season.play_round()

    following = load_season(world.host, season.post("next").json["id"])
    rematch = make_rematch(world.host, season.matches()[0], Creator(club[0]["email"]))

    assert following.content_text == rematch.content_text == newer


@pytest.mark.parametrize("own", [None, FOR_THREE], ids=["built in", "custom"])
def test_a_season_whose_content_its_game_no_longer_reads_goes_on_with_the_new(
    world, monkeypatch, own
):
    def read_content(text):
        if text != newer:
            raise ContentError(["it is in an old format"])
        return GAME.read_content(text)

    season = start_season(world, people_of_a_club(3), content=own)
    season.play_round(work=False)
    newer = upgrade(monkeypatch, "Another format")
    monkeypatch.setitem(GAMES, GAME.id, replace(GAMES[GAME.id], read_content=read_content))
    # An upgrade starts new processes.
    creation._read_content.cache_clear()
    world.work()

    assert contents(season) == {(newer, False)}
    assert not season.read()["custom_content"]


def test_a_season_stored_without_content_keeps_that_of_its_next_round(world, monkeypatch):
    season = start_season(world, people_of_a_club(2), rounds=3)
    assert world.host.redis.hdel(keys.season(season.id), "built-in")
    newer = upgrade(monkeypatch, "Newer")
    season.play_round()
    upgrade(monkeypatch, "Newest")
    season.play_round()

    assert [season.matches(n)[0].content_text for n in (1, 2)] == [newer, newer]


def test_an_uploaded_file_is_checked_played_and_offered_for_the_next_season(world):
    ada = signed_in(world, ADA)

    def send(table_size):
        file = (io.BytesIO(FOR_THREE.encode("utf-16")), "map.toml")
        return ada.open("/seasons/new").submit(**FORM, table_size=table_size, content_file=file)

    refused = send(4)
    assert "enough for 3 seats, not 4" in fault_beside(refused, "content")
    assert refused.tree.css_first("#content").text() == FOR_THREE
    review = send(3)
    assert "your own cards or map" in review.text
    page = review.submit(review="send")
    season = load_season(world.host, page.path.split("/")[2])
    assert load_match(world.host, season.open_round.tables[0].match).content_text == FOR_THREE

    page.submit("/end", sure_end="on")
    assert ada.open(f"{page.path}/next").tree.css_first("#content").text() == FOR_THREE


def test_content_is_kept_only_with_the_season_and_its_matches(world):
    season = start_season(world, people_of_a_club(3), content=FOR_THREE)

    holders = {keys.season(season.id), keys.match(season.matches()[0].id)}
    assert set(keys_holding(world, "Mötley")) == holders
