"""The world's clock starts on a Monday at noon UTC, which is 21:00 in Tokyo."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from backline_matches.core.service import change_match
from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.rules.timing import next_hour, quiet_until
from backline_matches.talk.rules import lines
from backline_schemas.records.people import Person
from tests.harness.replying import (
    PLAYERS,
    SETTINGS,
    answer,
    choices_in,
    deliver,
    held,
    last,
    reply_to,
)
from tests.harness.world import ADA, BEN, BOT, CLEO, local

pytestmark = pytest.mark.settings(**SETTINGS)

USUAL = {"summaries": "on", "preselect": "on", "time_zone": "asia/tokyo"}
QUIET = {"quiet_from": "20", "quiet_until": "7"}


def settings_link(world, person=ADA):
    return next(url for url in last(world, person).urls if re.search(r"/mail/ms[^/]+$", url))


@pytest.fixture
def solo(world):
    return world.create([ADA, BOT, BOT])


def choose(world, **form):
    page = world.post(settings_link(world), **USUAL | form)
    assert "Your settings are saved" in page.text
    world.work()


def move_by_link(world, question):
    """How many mails to Ada there are afterwards."""
    world.post(question.link, choice=choices_in(question)[0])
    world.work()
    return len(world.inbox(ADA))


def test_opening_a_settings_page_changes_nothing_and_leads_to_no_seat(world, solo):
    before = world.host.people.get(ADA["email"])
    for suffix in ("", "/unsubscribe", "/invitations"):
        page = world.open(settings_link(world) + suffix)
        assert page.status == 200
        assert "/play/" not in page.response.text
        assert solo.id not in page.response.text
    assert world.host.people.get(ADA["email"]) == before
    assert world.open(settings_link(world)[:-1]).status == 404


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"time_zone": "Mars/Olympus"}, "not a known time zone"),
        ({"digest": "24"}, "from 0 to 23"),
        ({"quiet_from": "22"}, "a start and a different end"),
        ({"digest": "8", "time_zone": ""}, "Give your time zone"),
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_saved(world, solo, form, cause):
    page = world.post(settings_link(world), **USUAL | {"preselect": ""} | form)
    assert (page.status, cause in page.text) == (422, True)
    assert world.host.people.get(ADA["email"]).preselect


def test_time_zone_and_preselection_show_in_the_next_mail(world, solo):
    assert "?choice=" in last(world).text
    choose(world, preselect="")
    assert "on their way" in world.post(settings_link(world) + "/resend").text
    world.work()
    assert last(world).turn == solo.read()["turn"]
    assert "21:00 JST" in last(world).text
    assert "?choice=" not in last(world).text + last(world).html


def test_with_only_questions_a_summary_is_not_sent_and_its_news_is_kept(world, sealed):
    choose(world, summaries="")
    before = [len(world.inbox(player)) for player in (ADA, BEN)]

    def sum_up(match):
        lines.say(match, 2, "Encore")
        outbox.notify_all(match, "summary", headline="Round 1 is over")

    change_match(world.host, sealed.id, sum_up)
    world.work()
    assert [len(world.inbox(player)) for player in (ADA, BEN)] == [before[0], before[1] + 1]
    world.wait(1.5 * DAY)
    assert "Cleo says: “Encore”" in last(world).text


def test_quiet_hours_hold_a_question_until_morning_but_not_a_receipt(world, solo):
    choose(world, **QUIET)
    assert move_by_link(world, last(world)) == 1
    world.wait(10 * HOUR - 1)
    assert len(world.inbox(ADA)) == 1
    world.wait(1)
    assert last(world).turn == solo.read()["turn"]
    world.wait(14 * HOUR)
    assert answer(world, last(world), choices_in(last(world))[0]).turn


def test_held_mail_goes_as_soon_as_the_setting_is_turned_off(world, solo):
    choose(world, **QUIET)
    assert move_by_link(world, last(world)) == 1
    choose(world)
    assert last(world).turn == solo.read()["turn"]


@pytest.mark.parametrize("form", [QUIET, {"digest": "7"}])
def test_a_question_that_would_lose_over_half_its_time_goes_at_once(world, form):
    match = world.create([ADA, BOT, BOT], turn_seconds=19 * HOUR)
    choose(world, **form)
    assert move_by_link(world, last(world)) == 2
    assert last(world).turn == match.read()["turn"]


def test_one_digest_a_day_links_every_match_and_each_link_plays(world):
    matches = [world.create([ADA, BOT, BOT], turn_seconds=7 * DAY) for _ in range(2)]
    choose(world, digest="7")
    assert [move_by_link(world, question) for question in world.inbox(ADA)] == [2, 2]
    world.wait(10 * HOUR)
    world.wait(HOUR)
    (digest,) = world.inbox(ADA)[2:]
    assert digest.subject == "Your matches on Tuesday 8 January: 2 turns waiting"
    turns = [match.read()["turn"] for match in matches]
    for link in (url for url in digest.urls if "/play/" in url):
        page = world.open(link)
        page.submit(choice=page.choices[0])
    world.work()
    assert all(match.read()["turn"] > turn for match, turn in zip(matches, turns, strict=True))
    assert len(world.inbox(ADA)) == 3
    world.wait(23 * HOUR)
    assert len(world.inbox(ADA)) == 4


def test_a_digest_says_what_was_played_at_a_deadline(world):
    match = world.create([ADA, BOT, BOT], turn_seconds=7 * DAY)
    prompt = held(world, match).prompt(0)
    choose(world, digest="7")
    world.wait(7 * DAY)
    world.wait(10 * HOUR)
    assert last(world).subject.startswith("Your matches")
    assert f"played for you: {prompt.choice(prompt.default).label}" in last(world).text


def test_a_waiting_digest_follows_a_change_of_its_hour(world, solo):
    choose(world, digest="7")
    move_by_link(world, last(world))
    choose(world, digest="23")
    world.wait(2 * HOUR)
    assert last(world).subject.endswith("1 turn waiting")


def test_if_a_digest_is_refused_for_now_the_turn_comes_by_itself(world, solo):
    choose(world, digest="7")
    move_by_link(world, last(world))
    world.smtp.reply_with = "450 Mailbox busy"
    world.wait(10 * HOUR)
    world.smtp.reply_with = None
    world.wait(60)
    assert last(world).turn == solo.read()["turn"]


def test_local_hours_hold_across_a_change_of_the_clocks():
    saturday_night = datetime(2030, 3, 30, 23, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    person = Person(format=1, address=ADA["email"], quiet_hours=(22, 7))
    assert quiet_until(person, saturday_night, "Europe/Berlin") == saturday_night + 7 * HOUR
    assert next_hour(saturday_night, 2, "Europe/Berlin") == saturday_night + 3 * HOUR


def test_one_click_stops_mail_after_one_last_word_and_does_not_resign(world):
    match = world.create([ADA, BOT, BOT], organiser=CLEO["email"])
    question, link = last(world), settings_link(world)
    assert question.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    target = local(question.message["List-Unsubscribe"].strip("<>"))
    for _ in range(2):
        assert world.http.post(target, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert move_by_link(world, question) == 2
    assert "your deadlines still run" in last(world).text
    assert "Mail to Ada is turned off" in last(world, CLEO).text
    assert held(world, match).seats[0].standing == "playing"

    world.open(link).submit("/resubscribe")
    world.work()
    assert last(world).turn == match.read()["turn"]


def start_moving(world, new):
    world.open(settings_link(world)).submit("/move")
    world.work()
    page = world.open(last(world).url("/mail/from/")).submit(address=new)
    world.work()
    return page


def test_an_address_changes_only_when_both_have_confirmed_and_old_mail_then_dies(world, solo):
    question = last(world)
    choose(world, preselect="")
    start_moving(world, "Ada@Example.net")
    confirmation = last(world, "ada@example.net").url("/mail/to/")
    page = world.open(confirmation)
    assert held(world, solo).seats[0].address == ADA["email"]
    assert "have moved" in page.submit().text
    world.work()

    fresh = last(world, "ada@example.net")
    assert "?choice=" not in fresh.text
    assert world.open(question.link).status == world.open(confirmation).status == 404
    assert deliver(world, reply_to(question, choices_in(question)[0])) == []
    assert answer(world, fresh, choices_in(fresh)[0]).turn > fresh.turn
    assert world.host.people.match_ids(ADA["email"]) == []


def test_a_forwarded_settings_link_cannot_name_a_new_address(world, solo):
    token = settings_link(world).rpartition("/")[2]
    for step in ("from", "to"):
        assert world.post(f"/mail/{step}/{token}", address="eve@example.net").status == 404
    world.post(f"/mail/{token}/move", address="eve@example.net")
    world.work()
    assert world.inbox("eve@example.net") == []


def test_a_mistyped_address_is_replaced_and_a_confirmation_expires(world, solo):
    start_moving(world, "adda@example.net")
    start_moving(world, "ada@example.net")
    assert world.post(last(world, "adda@example.net").url("/mail/to/")).status == 404
    world.wait(DAY + 1)
    assert "expired" in world.post(last(world, "ada@example.net").url("/mail/to/")).text
    assert held(world, solo).seats[0].address == ADA["email"]


def test_nobody_gets_two_seats_in_a_match_by_changing_address(world):
    match = world.create(PLAYERS)
    start_moving(world, BEN["email"])
    assert "plays already" in world.post(last(world, BEN).url("/mail/to/")).text
    assert held(world, match).seats[0].address == ADA["email"]
