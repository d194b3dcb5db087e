import re

import pytest

from backline_matches.store import keys
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.visitors import AWKWARD, Visitor, fault_beside, signed_in
from tests.harness.world import ADA, BEN, CLEO

FORM = {"game": "rockband-manager", "name": "Ada", "rounds": 2, "turn_seconds": 3600}


def count_seasons(world):
    return len(world.host.redis.keys(keys.season("*")))


@pytest.mark.parametrize(
    ("form", "field", "cause"),
    [
        ({"members": "ben@example.org\nCleo"}, "members", "“Cleo” has no mail address"),
        ({"members": "ben@example..org"}, "members", "ben@example..org: This is not a mail"),
        ({"members": ""}, "members", "two members or more"),
        ({"members": " ".join(p["email"] for p in people_of_a_club(200))}, "members", "for 200"),
        ({"table_size": 2}, "table_size", "seats 3, 4, 5 or 6, not 2"),
        ({"rounds": "many"}, "rounds", "whole number"),
        ({"bots": 999999999}, "bots", "up to 30 bots"),
        ({"round_days": 0}, "round_days", "between 1 and 365"),
    ],
)
def test_a_bad_list_size_or_address_gets_its_cause_beside_the_field(world, form, field, cause):
    form = FORM | {"members": BEN["email"]} | form

    page = signed_in(world, ADA).open("/seasons/new").submit(**form)

    assert cause in fault_beside(page, field)
    assert page.tree.css_first("#members").text() == form["members"]
    assert count_seasons(world) == 0


def test_each_form_is_safe_to_send_twice(world):
    review = signed_in(world, ADA).open("/seasons/new").submit(**FORM, members=BEN["email"])
    assert count_seasons(world) == 0

    def twice(page, action="", **fields):
        first, second = page.submit(action, **fields), page.submit(action, **fields)
        world.work()
        assert (first.status, first.text) == (200, second.text)
        return second

    page = twice(twice(review, review="send"), "/bot")
    page = twice(page.submit("/invite", members="Cleo cleo@example.org"), review="send")
    twice(world.open(world.inbox(BEN)[0].url("accept")), choice="accept", name="Benny")
    page = twice(twice(page, "/start"), "/remove", member=3)
    page.submit("/stop", sure_stop_1="on")
    world.work()
    twice(page, "/stop", sure_stop_1="on")

    assert count_seasons(world) == 1
    assert [len(world.inbox(CLEO)), sum("invitation" in m.subject for m in world.inbox(BEN))] == [
        1,
        1,
    ]
    assert len(world.host.redis.keys(keys.match("*"))) == 2


def test_a_member_declines_changes_their_mind_and_withdraws_by_their_link(world):
    season = start_season(world, [ADA, BEN], invite=True)
    link = world.inbox(BEN)[0].url("decline")

    def status():
        return season.read()["members"][1]["status"]

    page = world.open(link)
    assert status() == "invited"
    page = page.submit(choice="decline")
    assert (status(), "Changed your mind?" in page.text) == ("declined", True)
    page = page.submit(choice="accept", name=AWKWARD)
    assert (status(), AWKWARD in page.text) == ("playing", True)
    assert world.post(link, choice="decline").status == 422
    page.submit(choice="withdraw")
    assert status() == "withdrawn"


def test_the_join_link_works_until_it_is_turned_off(world):
    season = start_season(world, [ADA], open=True, private=True, organiser=ADA["email"])
    link, cleo = season.created["join_url"], signed_in(world, CLEO)
    form = cleo.open(link)

    assert "Mail me a link" in Visitor(world).open(link).text
    assert signed_in(world, BEN).open(link).submit(name="Ben").path == season.page
    signed_in(world, ADA).open(season.page).submit("/link", open="no")

    assert form.submit(name="Cleo").status == 403
    assert [member["name"] for member in season.read()["members"]] == ["Ada", "Ben"]


def test_a_private_season_shows_nothing_to_strangers_or_to_one_who_declined(world):
    season = start_season(world, [ADA, BEN], invite=True, private=True, title="Secret club")
    world.open(world.inbox(ADA)[0].url("accept")).submit(choice="accept")
    invited = world.open(world.inbox(BEN)[0].url("decline"))
    declined = invited.submit(choice="decline")
    cleo = signed_in(world, CLEO)

    assert ("Secret club" in invited.text, "Ada" in invited.text) == (True, False)
    assert "Secret club" not in declined.response.text
    assert world.open(f"{declined.path}/standings.csv").status == 403
    for path in (season.page, f"{season.page}/standings.csv"):
        assert Visitor(world).open(path).path == "/sign-in"
        assert cleo.open(path).status == 403


def test_only_the_organiser_can_use_the_controls(world):
    season = start_season(world, [ADA, BEN], organiser=ADA["email"])
    ben = signed_in(world, BEN)
    csrf = ben.open(season.page).tree.css_first("[name=csrf]").attributes["value"]

    assert ben.post(f"{season.page}/end", csrf=csrf, sure_end="on").status == 403
    assert ben.open(f"{season.page}/next").status == 403
    page = signed_in(world, ADA).open(season.page)
    assert "Tick the box" in fault_beside(page.submit("/end"), "sure_end")
    assert "Called off" in page.submit("/end", sure_end="on").text


def test_home_lists_seasons_and_matches_with_their_titles_dates_and_places(world):
    season = start_season(world, [ADA, BEN], title="Club")
    start_season(world, [ADA, BEN], invite=True, title="Cheap watches")
    season.play_round()

    text = signed_in(world, ADA).open("/").text

    assert "Club A season of Rock Star Legend Round 2 of 2" in text
    assert "Club, round 1" in text
    assert "Ended Monday 7 January" in text
    assert "An invitation A season of" in text
    assert "Cheap" not in text


def test_a_table_shows_whom_it_waits_for_to_those_who_may_open_it(world):
    people = people_of_a_club(4)
    season = start_season(world, people, table_size=2, private=True, organiser=ADA["email"])

    assert signed_in(world, ADA).open(season.page).text.count("Waiting for Member") == 2
    assert signed_in(world, people[0]).open(season.page).text.count("Waiting for Member") == 1


def test_the_mail_names_the_finalists_and_their_places(world):
    season = start_season(world, [ADA, BEN], rounds=1, final=True)
    season.play_round()
    season.play_round()

    standings, result = (mail.text for mail in world.inbox(ADA) if season.page in mail.text)
    assert re.search("The final has begun, between (Ada and Ben|Ben and Ada)", standings)
    assert ", 1st in the final" in result


def test_a_mistyped_address_can_be_replaced_under_the_same_name(world):
    ada = signed_in(world, ADA)
    page = ada.open("/seasons/new").submit(**FORM, members="Ben ben@exmaple.org")
    page = page.submit(review="send").submit("/remove", member=1)

    page = page.submit("/invite", members="Ben ben@example.org").submit(review="send")

    assert page.tree.css_first("form.ask p").text() == "Ben."


def test_an_organisers_home_leaves_the_other_members_tables_to_the_seasons_page(world):
    season = start_season(world, [ADA, *people_of_a_club(3)], table_size=2, organiser=ADA["email"])
    season.play_round()

    assert len(signed_in(world, ADA).open("/").tree.css(".tickets a[href^='/matches/']")) == 2


def test_next_season_shows_the_organiser_no_address_that_they_did_not_type(world):
    season = start_season(world, [ADA], organiser=ADA["email"], open=True)
    signed_in(world, BEN).open(season.created["join_url"]).submit(name="Ben")
    season.post("end")

    form = signed_in(world, ADA).open(f"{season.page}/next")
    review = form.submit(**FORM, members=CLEO["email"])

    assert "Cleo cleo@example.org Ben from last season Send 2 invitations" in review.text
    assert BEN["email"] not in review.source
    review.submit(review="send")
    world.work()
    assert "An invitation to a season" in world.inbox(BEN)[-1].subject
