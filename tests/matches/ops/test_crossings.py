"""What the operator does to a person or a match, in a club that uses every feature at once."""

import re

import pytest

from backline_matches.auth.credentials import Creator
from backline_matches.core.service import load_match
from backline_matches.logs import service as logs
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service import players, removal
from backline_matches.people.service import mail_settings
from backline_matches.people.service.mail_settings import Preferences
from backline_matches.ratings import service as ratings
from backline_matches.seasons.service import names
from backline_matches.seats import service as seats
from backline_matches.seats.rules import organising
from backline_matches.seats.service import make_rematch
from backline_matches.talk import service as talk
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.operating import keys_holding
from tests.harness.replying import SETTINGS, answer, bounce, last
from tests.harness.scenes import say
from tests.harness.seasons import key_of, start_season
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, Mail

pytestmark = pytest.mark.settings(**SETTINGS, BACKLINE_RATE_LIMITS="on")

ZED = {"name": "Zebulon Quux", "email": "zq77@example.org", "band": "Quux Quartet"}
LINE = "xyzzy plugh"
UNTIL_MORNING = 11.5 * HOUR
TRACES = ("Zebulon", "Quux", "zq77", "xyzzy")


def traces(world):
    return {(text, key) for text in TRACES for key in keys_holding(world, text)}


def sleeps_until_morning(world, person):
    """So that notes to them stay queued."""
    quiet = Preferences(
        summaries=True, digest_hour=None, quiet_hours=(0, 23), time_zone="UTC", preselect=True
    )
    mail_settings.save(world.host, person["email"], quiet)


def mail_after(world, seconds):
    seen = len(world.smtp.messages)
    world.wait(seconds)
    return "\n".join(f"{m['Subject']}\n{Mail(m).text}" for m in world.smtp.messages[seen:])


def table_of(season, person):
    (match,) = [each for each in season.matches() if person["name"] in each.names]
    return match, match.names.index(person["name"])


@pytest.fixture
def club(world):
    """A season in its second round. Zed organises it, plays in it, talks and has been reported."""
    members = [ZED, ADA, BEN]
    season = start_season(
        world, members, organiser=ZED["email"], title="Xyzzy Cup", rounds=3, table_size=3
    )
    for person in (ADA, BEN):
        sleeps_until_morning(world, person)
    for last_round in (False, True):
        match, seat = table_of(season, ZED)
        say(world.host, match.id, seat, f"@Ada {LINE}")
        page = world.open(world.host.urls.play(match, (seat + 1) % 3, match.record.turn) + "/talk")
        lines = [box.attributes["value"] for box in page.tree.css("[name=lines]")]
        assert page.submit("/report", lines=lines).status == 200
        if not last_round:
            season.play_round()
    return season


def test_erasing_leaves_no_trace_and_the_season_finishes(world, club):
    answer(world, [m for m in world.inbox(ZED) if m.message["Reply-To"]][-1], f"say {LINE}")
    bounce(world, last(world, ZED), why=f"550 5.1.1 <{ZED['email']}>: no such user")
    start_season(world, [ZED, ADA, CLEO], key_of(world, ZED), title="Mine")
    world.create([ZED, CLEO, BOT], organiser=BEN["email"], invite=True)
    world.post(last(world, ZED).link, choice="decline")
    assert len(traces(world)) > 8

    players.erase(world.host, ZED["email"])

    assert traces(world) == set()
    assert re.search(r"Former player: \d+ points", mail_after(world, UNTIL_MORNING))
    for _ in range(2):
        club.play_round()
    assert club.read()["status"] == "finished"
    assert traces(world) == set()


@pytest.mark.parametrize(
    ("what", "member", "gone"), [("name", 0, "Zebulon"), ("title", None, "Cup")]
)
def test_a_reset_reaches_the_standings_that_have_yet_to_be_mailed(world, club, what, member, gone):
    names.reset_in_season(world.host, club.id, what, member, by_operator=True)

    later = mail_after(world, UNTIL_MORNING)
    assert "Standings after round 1" in later
    assert gone not in later
    assert logs.recent_actions(world.host)[0].season == club.id


def test_a_ban_resumes_what_they_paused_and_stops_their_queued_invitations(world, club):
    table, _ = table_of(club, ZED)
    seats.organise(world.host, table.id, organising.pause)
    start_season(world, [ADA, BEN], key_of(world, ZED))

    players.ban(world.host, ZED["email"])

    assert load_match(world.host, table.id).record.status == "active"
    assert "invites you" not in mail_after(world, UNTIL_MORNING)
    for _ in range(2):
        club.play_round()
    assert (club.read()["status"], club.seated()) == ("finished", {"Ada", "Ben"})
    again = make_rematch(world.host, load_match(world.host, table.id), Creator(ADA["email"]))
    assert sorted(again.names) == ["Ada", "Ben", "Roadie"]


def test_a_ban_opens_a_seat_that_was_taken_by_the_join_link(world):
    match = world.create([ADA, {"open": True}, {"open": True}])
    signed_in(world, ZED).open(world.host.urls.join(match.id)).submit(name=ZED["name"])

    players.ban(world.host, ZED["email"])

    assert load_match(world.host, match.id).names == ["Ada", "Open seat", "Open seat"]


def test_a_lost_mailbox_gets_no_queued_standings_and_its_successor_plays_on(world, club):
    seen = len(world.inbox(ADA))

    players.set_address(world.host, ADA["email"], CLEO["email"])
    world.wait(UNTIL_MORNING)

    assert [mail.subject for mail in world.inbox(ADA)[seen:]] == [
        "Your matches have moved to a new address"
    ]
    club.play_round()
    match, seat = table_of(club, ADA)
    assert match.seats[seat].address == CLEO["email"]
    assert [each.matches for each in ratings.listed(world.host, CLEO["email"])] == [2]


@pytest.mark.settings(BACKLINE_RETENTION_DAYS="30")
def test_a_season_outlasts_a_restore_and_a_deleted_table_and_then_expires(
    world, club, backline, tmp_path
):
    players.ban(world.host, CLEO["email"])
    backline(world, "backup", tmp_path / "backup.gz")
    club.play_round()
    world.host.redis.flushall()
    assert backline(world, "matches").exit_code == 0
    assert backline(world, "restore", tmp_path / "backup.gz").exit_code == 0

    assert len(talk.open_reports(world.host)) == 2
    assert players.profile(world.host, CLEO["email"]).banned
    removal.delete_match(world.host, table_of(club, ZED)[0].id)
    world.work()
    assert world.open(club.page).status == 200
    club.play_round()
    assert [row["played"] for row in club.read()["standings"]] == [3, 3, 3]
    assert [each.matches for each in ratings.listed(world.host, ADA["email"])] == [2]

    for seconds in (UNTIL_MORNING, DAY, 30 * DAY):
        world.wait(seconds)
    removal.remove_expired(world.host)
    assert keys_holding(world, club.id) == keys_holding(world, LINE) == set()


def test_the_operator_changing_a_tables_chat_is_logged(world):
    match = world.create([ADA, BOT, BOT])

    world.http.post(f"{match.path}/chat", json={"url": ""}, headers=bearer(OPERATOR_KEY))

    (line,) = logs.recent_actions(world.host)
    assert (line.action, line.match) == ("chats.set-match-chat", match.id)
