"""A season's controls do what they say, and everyone is told the same of what follows."""

import pytest

from backline_matches.core.rules import status
from backline_matches.core.service import change_match, load_match
from backline_matches.model.times import DAY, HOUR
from backline_matches.people.service import accounts, address_change
from backline_matches.seasons.rules import members
from backline_matches.seasons.service.changes import change_season, load_season
from backline_matches.seats.rules import attendance
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO

OLGA = {"email": "olga@example.org"}
DEV = {"name": "Dev", "email": "dev@example.org"}
THREE = [ADA, BEN, CLEO]


def run(world, people=THREE, **terms):
    return start_season(world, people, organiser=OLGA["email"], **terms)


def control(world, match, action, **body):
    path = f"/v1/matches/{match.id}/{action}"
    response = world.http.post(path, json=body, headers=bearer(OPERATOR_KEY))
    assert response.status_code == 200, response.json
    world.work()


def last_mail(world, person, subject):
    return [mail for mail in world.inbox(person) if subject in mail.subject][-1]


def champions(season):
    return [row["name"] for row in season.read()["standings"] if row["champion"]]


@pytest.mark.parametrize("count", ["scores", "void"])
def test_the_organiser_scores_a_table_as_it_stands_or_voids_it(world, count):
    season = run(world, rounds=1, final=True)
    for _ in range(2):
        desk = world.open(world.host.urls.organiser(season.matches()[0]))
        assert "no result" not in desk.text
        assert "Choose whether" in desk.submit("/end", sure="on").text
        desk.submit("/end", sure="on", count=count)
        world.work()

    points = sum(row["points"] for row in season.read()["standings"])
    told, news = last_mail(world, ADA, ", final"), last_mail(world, ADA, "The season ")
    if count == "void":
        assert (points, champions(season)) == (0, [])
        assert "counts for nothing" in told.text
        assert "no champion" in news.subject
        assert "no champion" in world.open(season.page).text
    else:
        assert (points, bool(champions(season))) == (18, True)
        assert "counts as it stood" in told.subject
        assert "without a result" not in told.text


def test_a_tie_in_the_final_is_explained(world):
    season = run(world, [ADA, BEN], rounds=1, final=True)
    change_match(world.host, season.matches()[0].id, lambda match: attendance.resign(match, 0))
    for _ in range(2):
        control(world, season.matches()[0], "end")

    assert [(row["rank"], row["final_rank"]) for row in season.read()["standings"]] == [
        *((1, 1), (2, 1))
    ]
    for text in (world.open(season.page).text, last_mail(world, ADA, "is won by").text):
        assert "A tie in the final goes to" in text


def test_the_api_still_scores_an_ended_table_and_can_void_one(world):
    season = run(world)
    for name in ("end", "void"):
        control(world, season.matches()[0], name)

    tables = [each["tables"][0] for each in season.read()["rounds"]]
    assert [(t["stopped"], t["void"], bool(t["ranks"])) for t in tables] == [
        *((True, False, True), (False, True, False))
    ]


def test_the_tables_of_a_season_that_is_called_off_are_ordinary_matches(world):
    season = run(world, round_days=1)
    season.post("end")

    (match,) = season.matches()
    assert "The round ends" not in world.open(f"/matches/{match.id}").text
    assert "with no result" in world.open(world.host.urls.organiser(match)).text


def test_a_tick_ends_only_the_round_that_its_page_showed(world):
    season = run(world, rounds=3)
    first = signed_in(world, OLGA).open(season.page)
    other_tab = first.reload()
    first.submit("/stop", sure_stop_1="on")
    world.work()

    assert "was over already" in other_tab.submit("/stop", sure_stop_1="on").text
    assert "Tick the box" in first.reload().submit("/stop", sure_stop_1="on").text
    world.work()
    assert len(season.read()["rounds"]) == 2
    assert "The organiser ended its round" in last_mail(world, ADA, "was stopped").text


def test_a_forfeit_is_last_everywhere_even_if_its_bot_has_the_best_score(world, monkeypatch):
    season = run(world, rounds=1, final=True)
    season.play_round()
    (final,) = season.matches()

    finish = status.finish

    def leave_the_winner_to_a_bot(match, outcome):
        seat = match.seats[outcome.winners[0]]
        seat.standing, seat.play.answered = "minded", 0
        finish(match, outcome)

    monkeypatch.setattr(status, "finish", leave_the_winner_to_a_bot)
    final = play_on(world, final.id)

    absent = final.seats[final.record.outcome.winners[0]]
    person, row = {"email": absent.address}, season.standing(absent.name)
    assert (row["rank"], row["final_rank"], row["champion"]) == (3, 3, False)
    mail, page = last_mail(world, person, "Final score"), world.open(f"/matches/{final.id}")
    for text in (mail.text, page.text, world.open(season.page).text):
        assert f"3rd {absent.name} (forfeit)" in text
        assert f"1st {champions(season)[0]}" in text
        assert f"{absent.name} wins" not in text
    assert "3rd in the final (forfeit)" in last_mail(world, person, "is won by").text
    assert "You came 3rd (forfeit)" in signed_in(world, person).open("/").text


def test_a_leader_who_is_taken_out_keeps_their_results_and_cannot_win(world):
    season = run(world, rounds=2)
    season.play_round()
    leader = season.read()["standings"][0]

    signed_in(world, OLGA).open(season.page).submit("/remove", member=leader["member"])
    control(world, season.matches()[0], "void")

    row, (champion, *_) = season.standing(leader["name"]), champions(season)
    assert (row["points"], row["rank"], row["champion"]) == (leader["points"], 3, False)
    assert f"won by {champion}" in last_mail(world, OLGA, "The season ").subject
    accounts.delete(world.host, f"{champion.lower()}@example.org")
    assert "Former player" in champions(season)


@pytest.mark.parametrize("told_by", ["this release", "the first check after an upgrade"])
def test_a_table_shows_the_rounds_last_day_and_reminds_before_it(world, told_by):
    season = run(world, round_days=3, turn_seconds=7 * DAY)
    (match,) = season.matches()
    if told_by != "this release":
        change_match(world.host, match.id, lambda held: setattr(held.record, "stops_at", None))
    address = match.seats[match.waiting_for[0]].address
    first = world.inbox(address)[-1]

    for _ in range(5):
        world.wait(12 * HOUR)

    reminder = last_mail(world, address, "Reminder")
    for text in (first.text, reminder.text, world.open(reminder.link).text):
        assert "The round ends on Thursday 10 January" in text
        assert "14 January" not in text
    assert world.http.get(f"/v1/matches/{match.id}").json["deadline"] == "2030-01-10T12:00:00Z"


def test_a_substitute_is_named_and_inherits_neither_links_nor_reports(world):
    season = run(world, private=True)
    (match,) = season.matches()
    table, seat, ben = f"/matches/{match.id}", match.names.index("Ben"), signed_in(world, BEN)
    signed_in(world, ADA).open(table).submit("/band", band="Boo")
    report = ben.open(f"{table}/talk").submit("/report", lines=1)
    assert "reported" in report.text
    change_match(world.host, match.id, lambda held: attendance.resign(held, seat))

    control(world, match, f"seats/{seat}/substitute", **DEV, invite=False)

    dev, page = signed_in(world, DEV), ben.open(season.page)
    assert "Dev for Ben" in page.text
    assert "reported" not in dev.open(f"{table}/talk").text
    for visitor, shown in ((ben, page), (dev, dev.open(table))):
        links = [a.attributes["href"] for a in shown.tree.css("main a[href^='/']")]
        assert {visitor.open(link).status for link in links} == {200}
    dev.open(f"{table}/talk").submit("/report", lines=1)
    assert len(load_match(world.host, match.id).record.reports) == 2


def test_a_page_replaces_only_the_player_whom_it_showed(world):
    (match,) = run(world).matches()
    change_match(world.host, match.id, lambda held: attendance.resign(held, 0))
    desk = world.open(world.host.urls.organiser(match))
    other_tab = desk.reload()
    desk.submit("/substitute", seat=0, guest="Dev dev@example.org")

    assert "has gone to Dev" in other_tab.submit("/substitute", seat=0, **{"with": "bot"}).text
    assert load_match(world.host, match.id).names[0] == "Dev"


def test_mail_that_was_waiting_follows_a_change_of_address(world):
    season, new = run(world), "ada@example.net"
    world.host.people.change(ADA["email"], lambda person: setattr(person, "quiet_hours", (11, 14)))
    season.post("members", name="Typo", email=new)
    world.http.delete(f"{season.path}/members/3", headers=bearer(OPERATOR_KEY))
    season.play_round()
    before = len(world.inbox(ADA))

    address_change.complete(world.host, world.host.people.get(ADA["email"]), new)
    world.wait(3 * HOUR)

    assert len(world.inbox(ADA)) == before
    assert "You are " in last_mail(world, new, "Standings after round 1").text


def test_the_organiser_sees_for_whom_each_table_waits_and_since_when(world):
    season = run(world, people_of_a_club(4), table_size=2, turn_seconds=7 * DAY)
    world.wait(DAY)
    away, moved = season.matches()
    change_match(world.host, away.id, lambda m: attendance.take_vacation(m, m.waiting_for[0], 2))
    moved = play_on(world, moved.id, lambda match: match.record.turn > 1)

    page = signed_in(world, OLGA).open(season.page)

    first, second = (" ".join(each.text().split()) for each in page.tree.css(".tickets li"))
    assert f"Waiting for {away.names[away.waiting_for[0]]}. Since Monday 7 January" in first
    assert "On vacation until Thursday 10 January" in first
    assert f"Waiting for {moved.names[moved.waiting_for[0]]}. Since Tuesday 8 January" in second


def test_all_in_a_tie_for_the_finals_last_seat_are_told_that_it_was_a_lot(world):
    people = people_of_a_club(4)
    season = run(world, people, rounds=1, table_size=2, final=True)
    for match in season.matches():
        control(world, match, "void")

    assert season.read()["rounds"][1]["drawn"] == [0, 1, 2, 3]
    assert "a lot was drawn" in world.open(season.page).text
    for person in people:
        text = last_mail(world, person, "Standings").text
        assert "a lot was drawn for the final's last seats" in " ".join(text.split())
        assert f"You {'won' if person['name'] in season.seated() else 'lost'} that lot" in text


@pytest.mark.parametrize("gone", [0, 3])
def test_of_two_memberships_the_one_that_plays_keeps_the_address(world, gone):
    season = run(world, [*THREE, DEV], rounds=3)
    change_season(world.host, season.id, lambda held: members.leave(held, gone))

    address_change.complete(world.host, world.host.people.get(ADA["email"]), DEV["email"])
    held = load_season(world.host, season.id)

    assert (held.member_at(ADA["email"]), held.member_at(DEV["email"])) == (None, 3 - gone)
    accounts.delete(world.host, DEV["email"])
    assert not {"Ada", "Dev"} & set(load_season(world.host, season.id).names)


def test_the_mail_that_confirms_resigning_says_that_it_is_a_forfeit(world):
    run(world)
    world.post(world.inbox(ADA)[-1].link + "/resign")
    world.work()

    assert "it is a forfeit" in last_mail(world, ADA, "confirm that you resign").text


def test_a_shared_place_is_called_joint(world):
    control(world, run(world).matches()[0], "end")

    assert "You are joint 1st of 3" in last_mail(world, ADA, "Standings after round 1").text
