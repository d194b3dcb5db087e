"""On a phone, what the reader came for is near the top, and what is settled is out of the way."""

from tests.harness.seasons import bots, key_of, people_of_a_club, start_season
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.tree.css(selector)]


def test_home_has_an_invitation_first_and_past_seasons_below_running_matches(world):
    start_season(world, [ADA, BEN], key_of(world, BEN))
    world.now += 1
    start_season(world, [ADA, BEN], title="Autumn").post("end")
    start_season(world, [ADA, BEN], title="Winter")

    page = signed_in(world, ADA).open("/")

    assert texts(page, ".tickets a[href*=seasons] b") == ["An invitation", "Winter", "Autumn"]
    assert texts(page, "main h2")[-1] == "Past seasons"


def test_each_member_finds_their_own_table_first(world):
    season = start_season(world, people_of_a_club(6), table_size=2)

    for number in range(6):
        page = world.open(world.host.urls.season_member(season.stored(), number))
        labels = texts(page, ".tickets b")
        assert labels[0].endswith("yours")
        assert sorted(label[:7] for label in labels) == ["Table 1", "Table 2", "Table 3"]


def test_standings_name_the_opponents_points_only_where_they_broke_a_tie(world):
    season = start_season(world, bots(8), table_size=2, rounds=3)
    rows = season.read()["standings"]

    def broke_a_tie(row):
        level = [
            each for each in rows if (each["points"], each["wins"]) == (row["points"], row["wins"])
        ]
        return any(each["rank"] != row["rank"] for each in level)

    shown = ["opponents" in text for text in texts(world.open(season.page), ".standings tbody th")]
    assert shown == [broke_a_tie(row) for row in rows]
    assert set(shown) == {True, False}


def test_the_desk_offers_a_replacement_only_when_there_is_a_seat_to_fill(world):
    def desk(match):
        return world.open(f"/organise/{match.organiser_token}")

    gathering = world.create([ADA, BEN, CLEO], invite=True)
    playing = world.create([ADA, BOT, BOT])

    assert texts(desk(gathering), "main h2") == ["Replace a player", "The clock"]
    assert texts(desk(playing), "main h2") == ["The clock"]
    assert texts(desk(playing).submit("/pause"), "main button")[0] == "Resume the match"


def test_a_notes_headline_is_its_news_with_the_title_above(world):
    start_season(world, [ADA, BEN], title="<Winter>").play_round()

    html = next(mail.html for mail in world.inbox(ADA) if "Standings" in mail.subject)
    assert "Rock Star Legend “&lt;Winter&gt;”</div>" in html
    assert ">Standings after round 1</h1>" in html
