"""What an organiser is told, and sending an invitation again."""

import pytest

from backline_matches.model.times import DAY, HOUR
from tests.harness.client import bearer
from tests.harness.seasons import SHORT, key_of, start_season
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

OLGA = {"email": "olga@example.org"}


def topics(world, person):
    return [mail.subject.rpartition(": ")[2] for mail in world.inbox(person)]


@pytest.mark.parametrize("kind", ["matches", "seasons"])
def test_after_two_days_the_organiser_is_told_once_and_may_invite_once_more(world, kind):
    headers = bearer(key_of(world, OLGA))
    body = {**SHORT, "seats" if kind == "matches" else "players": [ADA, BEN, CLEO]}
    created = world.http.post(f"/v1/{kind}", json=body, headers=headers).json

    def invite_again():
        response = world.http.post(f"/v1/{kind}/{created['id']}/invite-again", headers=headers)
        world.work()
        return response

    world.wait(HOUR)
    world.open(world.inbox(ADA)[0].url("accept")).submit(choice="accept")
    world.wait(46 * HOUR)
    assert "after 2 days" in invite_again().json["detail"]
    assert world.inbox(OLGA) == []

    world.wait(2 * HOUR)
    assert "no answer from Ben and Cleo." in world.inbox(OLGA)[0].text
    assert [invite_again().status_code, invite_again().status_code] == [200, 200]
    world.wait(3 * DAY)
    invite_again()

    assert [len(world.inbox(person)) for person in (OLGA, ADA, BEN, CLEO)] == [1, 1, 2, 2]
    reminder = world.inbox(BEN)[1]
    assert reminder.subject.startswith("Reminder: your invitation")
    assert "no more mail" in reminder.text
    assert "You have joined" in world.open(reminder.url("accept")).submit(choice="accept").text


def test_a_seasons_organiser_invites_again_from_its_page(world):
    season = start_season(world, [BEN, CLEO, OLGA | {"name": "Olga"}], key_of(world, OLGA))
    season.post("join", key_of(world, CLEO))
    world.wait(2 * DAY)
    page = signed_in(world, OLGA).open(season.page)
    assert page.tree.css_first("[formaction$='/invite-again']").text() == "Send 1 invitation again"

    page = page.submit("/start").submit("/invite-again")
    world.work()

    assert "Send it again" not in page.text
    assert len(world.inbox(BEN)) == 2


def test_home_lists_first_a_match_that_needs_its_organiser(world):
    world.create([ADA, BOT, BOT], title="Mine to move")
    world.create([BEN, BOT, BOT], invite=True, organiser=ADA["email"], title="Stuck")
    ada = signed_in(world, ADA)
    assert "No answer" not in ada.open("/").text
    world.wait(2 * DAY)

    first = ada.open("/").tree.css_first(".tickets li")
    desk = ada.open(first.css_first("a[href*='/organise/']").attributes["href"])
    desk.submit("/invite-again")
    world.work()

    assert "Stuck" in first.text()
    assert "No answer yet from Ben." in first.text()
    assert len(world.inbox(BEN)) == 2
    assert "No answer" not in ada.open("/").text


def test_an_organiser_who_does_not_play_is_mailed_the_start_and_the_result(world):
    match = play_on(world, world.create([ADA, BEN], organiser=OLGA["email"], **SHORT).id)

    result = world.inbox(OLGA)[-1]
    assert topics(world, OLGA) == ["The match has begun", "Final score"]
    assert f"1st {match.names[match.record.outcome.winners[0]]}: " in result.text
    assert world.open(result.url("/matches/")).status == 200


def test_an_organiser_who_plays_is_told_nothing_twice(world):
    play_on(world, world.create([ADA, BEN], organiser=ADA["email"], **SHORT).id)

    assert topics(world, ADA).count("Final score") == 1
    assert all("/play/" in mail.text for mail in world.inbox(ADA))


def test_a_seasons_tables_leave_their_start_and_end_to_the_seasons_mail(world):
    season = start_season(world, [ADA, BEN], organiser=OLGA["email"])
    season.play_round()
    season.post("end-round", round=2)

    assert [season.page in mail.text for mail in world.inbox(OLGA)] == [True] * 3
