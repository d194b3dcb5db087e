"""Hiding talk, resetting names, muting and reporting, as each kind of user meets them."""

import json
import re
import zlib

import pytest

from backline_matches.core.service import change_match, load_match
from backline_matches.core.store import changes
from backline_matches.logs import service as logs
from backline_matches.model import journal
from backline_matches.people.service import accounts, address_change
from backline_matches.seats.rules import attendance
from backline_matches.talk.rules import lines
from backline_schemas.events import PlayedForYou
from tests.harness import exports
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.replying import SETTINGS, answer
from tests.harness.scenes import say
from tests.harness.seasons import key_of, people_of_a_club, start_season
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

INSULT = "You drum like a wet sock"
RUDE = {"name": "Rudeword", "email": "ben@example.org", "band": "The Slurs"}
OLGA = "olga@example.org"
OPERATOR = bearer(OPERATOR_KEY)
EXPRESS = {"pace": "express"}


def all_of_redis(world):
    redis, found = world.host.redis, []
    for key in redis.keys("backline:*"):
        kind = redis.type(key)
        values = redis.hvals(key) if kind == b"hash" else redis.mget(key)
        found += [
            zlib.decompress(each) if each[:2] == b"x\x9c" else each for each in filter(None, values)
        ]
    return b"\n".join(found).decode(errors="replace")


def all_that_is_shown(world, match):
    pages = [f"/matches/{match.id}{tail}" for tail in ("", "/replay?turn=0", "/replay?turn=1")]
    return json.dumps([match.read(), match.events(), *(world.open(p).text for p in pages)])


def texts(match, seat):
    return [line["text"] for line in match.get("/talk", seat).json["lines"]]


def reports(world):
    return world.http.get("/v1/operator/reports", headers=OPERATOR).json["reports"]


def fresh_mail(world, person):
    world.post(link_of(world, person) + "/resend")
    world.work()
    return world.inbox(person)[-1]


def link_of(world, person):
    return [mail for mail in world.inbox(person) if "/play/" in mail.text][-1].link


def desk(world, match):
    return world.open(f"/organise/{match.organiser_token}/talk")


@pytest.fixture
def table(world):
    match = world.create(
        [ADA, RUDE, *clients(1)], options=EXPRESS, title="Filthy title", organiser=OLGA
    )
    say(world.host, match.id, 0, "Good luck")
    say(world.host, match.id, 1, INSULT)
    return match


def test_a_hidden_line_leaves_every_page_event_and_later_mail_and_keeps_its_number(world, table):
    play_on(world, table.id, lambda match: match.record.turn > 2)
    before, etag = table.events(2), table.get("/events").headers["ETag"]
    assert INSULT in all_that_is_shown(world, table)

    page = desk(world, table).submit("/hide", lines="2")

    assert "This line was removed" in page.text
    assert "Good luck" in page.text
    assert INSULT not in all_that_is_shown(world, table) + all_of_redis(world) + page.text
    changed = [now for now, old in zip(table.events(2), before, strict=True) if now != old]
    assert [event["details"] for event in changed] == [{"kind": "said", "seat": 1, "line": ""}]
    assert table.get("/events").headers["ETag"] != etag


def test_mail_that_has_yet_to_go_leaves_a_hidden_line_out(world, table):
    assert table.organise("talk/hide", lines=[2]).status_code == 204

    mail = fresh_mail(world, ADA)

    assert "Good luck" in mail.text
    assert INSULT not in mail.text + mail.html


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("talk/hide", {"lines": [2, 3]}, 404),
        ("talk/hide", {"lines": []}, 422),
        ("reset-name", {"what": "name"}, 422),
        ("reset-name", {"what": "title", "seat": 0}, 422),
        ("reset-name", {"what": "band", "seat": 3}, 404),
    ],
)
def test_a_bad_request_of_the_organiser_changes_nothing(world, table, route, body, status):
    before = world.stored()

    assert table.organise(route, **body).status_code == status
    assert world.stored() == before


def test_a_player_can_neither_hide_nor_read_reports_and_a_stranger_gets_no_transcript(world, table):
    seat = bearer(table.seats[2]["token"])

    hiding = world.http.post(f"{table.path}/talk/hide", json={"lines": [1]}, headers=seat)

    assert hiding.status_code == 401
    assert world.http.get("/v1/operator/reports", headers=seat).status_code == 401
    assert table.get("/talk").status_code == 401
    assert world.open(f"/matches/{table.id}/talk").status == 403


def test_a_reset_name_leaves_stored_wording_and_queued_notes_but_no_other_word(world, table):
    def play_for_ada(match):
        label = f"Battle {match.references[1]} for Rudewordville"
        journal.announce(match, PlayedForYou(2, "go", label, "plan"), (2,))
        attendance.resign(match, 1)

    change_match(world.host, table.id, play_for_ada)

    for name in ("name-1", "band-1", "title"):
        assert desk(world, table).submit("/reset", name=name).status == 200

    assert "Battle Player 2 for Rudewordville" in json.dumps(table.events(2))
    left = (all_of_redis(world) + all_that_is_shown(world, table)).replace("Rudewordville", "")
    assert [word for word in ("Rudeword", "The Slurs", "Filthy") if word in left] == []
    assert table.kinds().count("name-reset") == 3
    world.work()
    assert "Player 2 has resigned" in world.inbox(OLGA)[-1].text


def test_a_reset_band_cannot_be_named_again_and_its_earlier_names_go_too(world, table):
    table.act(2, "name-band", "First slur")
    table.act(2, "name-band", "Second slur")

    table.organise("talk/hide", lines=[4])

    assert table.read()["seats"][2]["band"] is None
    assert " slur" not in all_of_redis(world)
    assert table.act(2, "name-band", "Second slur").status_code == 403


def test_a_mute_spares_one_seat_and_changes_nothing_that_another_can_read(world, table):
    def others_read():
        marks = changes.reader_marks(load_match(world.host, table.id))
        page = world.open(link_of(world, BEN) + "/talk").text
        return marks[1], marks[None], page, table.read(), table.events(2), texts(table, 2)

    fresh_mail(world, BEN)
    link, before = link_of(world, ADA), others_read()

    page = world.open(link + "/talk").submit("/mute", mute="1")

    assert others_read() == before
    ada = signed_in(world, ADA)
    replay = f"/matches/{table.id}/replay?turn=1"
    seen = [page.text, world.open(link).text, fresh_mail(world, ADA).text]
    play_on(world, table.id, lambda match: match.record.turn > 1)
    seen += [world.open(link).text, ada.open(replay).text]
    assert [(INSULT in text, "Good luck" in text) for text in seen] == [(False, True)] * 5
    assert INSULT in ada.open(f"/matches/{table.id}/talk").submit("/mute", unmute="1").text


def test_a_muted_players_band_and_lines_are_on_no_page_and_can_still_be_reported(world, table):
    link = link_of(world, ADA)
    talk = world.open(link + "/talk").submit("/mute", mute="1")
    seen = [talk.text, world.open(link).text, fresh_mail(world, ADA).text]
    play_on(world, table.id)
    result = world.open(link)
    replay = result.tree.css_first("[href*='/replay']").attributes["href"]
    seen += [result.text, world.open(f"{replay}?turn=1").text, world.inbox(ADA)[-1].text]

    assert [word for word in (INSULT, RUDE["band"]) for text in seen if word in text] == []
    assert RUDE["band"] in world.open(f"/matches/{table.id}/replay?turn=1").text
    assert INSULT in world.open(link + "/talk?muted=show").text
    talk.submit("/report", lines=talk.tree.css_first("[name=lines]").attributes["value"])
    assert [report["text"] for report in reports(world)] == [INSULT]


def test_a_program_mutes_and_keeps_its_event_numbers(table):
    count = len(table.events(2))

    assert table.act(2, "mute", "1").status_code == 202

    assert len(table.events(2)) == count
    assert INSULT not in json.dumps(table.events(2))
    assert (texts(table, 2), table.get("/talk", 2).json["muted"]) == (["Good luck", ""], [1])
    assert [table.act(2, "mute", bad).status_code for bad in ("2", "3", "Ben")] == [422] * 3
    table.act(2, "unmute", "1")
    assert texts(table, 2) == ["Good luck", INSULT]


def test_a_report_outlasts_the_organisers_hiding_and_the_operator_closes_it(world, table):
    page = world.open(link_of(world, ADA) + "/talk")
    assert "Pick at least one line" in page.submit("/report").text
    assert page.submit("/report", lines="1").status == 422
    page.submit("/report", lines="2")
    assert "· reported" in page.submit("/report", lines="2").text
    assert table.act(2, "report", "1").status_code == 202
    assert "reported" not in desk(world, table).text

    table.organise("talk/hide", lines=[2])

    assert [(r["text"], r["address"], r["reported_by"], r["hidden"]) for r in reports(world)] == [
        (INSULT, BEN["email"], 0, True),
        ("Good luck", ADA["email"], 2, False),
    ]
    world.http.post(f"{table.path}/talk/hide", json={"lines": [2]}, headers=OPERATOR)
    world.http.post(f"/v1/operator/matches/{table.id}/dismiss-reports", json={}, headers=OPERATOR)
    assert reports(world) == []
    assert INSULT not in all_of_redis(world)
    assert texts(table, 2) == ["Good luck", ""]
    assert {line.action for line in logs.recent_actions(world.host)} == {
        "hide-talk",
        "dismiss-reports",
    }


def test_muting_and_reporting_are_rate_limited_and_the_operator_gets_one_mail(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on", BACKLINE_OPERATOR_MAIL="op@example.org")
    match = world.create(clients(3))
    match.act(1, "say", INSULT)

    assert [match.act(0, "report", "1").status_code for _ in range(11)] == [202] * 10 + [429]
    assert [match.act(0, "mute", "1").status_code for _ in range(31)] == [202] * 30 + [429]
    world.work()
    assert ["backline talk reports" in mail.text for mail in world.inbox("op@example.org")] == [
        True
    ]


def test_an_old_link_opens_no_talk_of_a_private_match(world):
    match = world.create([ADA, BEN, BOT], private=True)
    say(world.host, match.id, 1, INSULT)
    old = link_of(world, ADA)
    play_on(world, match.id, lambda held: held.record.turn > 12)

    for page in (world.open(old + "/talk"), world.post(old + "/report", lines="1")):
        assert (page.status, INSULT in page.text) == (409, False)


def test_deleting_an_account_removes_its_talk_and_the_export_keeps_its_seal(world, table, tmp_path):
    table.act(2, "report", "2")
    play_on(world, table.id, lambda match: match.waiting_for == [2])
    receipt = table.move(2, table.choices(2)[0]).json["receipt"]
    world.work()
    play_on(world, table.id)
    old = table.get("/export").json
    last_words = lambda match: lines.say_after_the_end(match, 1, "Parting shot")  # noqa: E731
    change_match(world.host, table.id, last_words)

    accounts.delete(world.host, BEN["email"])

    new = table.get("/export").json
    left = all_of_redis(world) + all_that_is_shown(world, table) + json.dumps(new)
    gone = (INSULT, "Parting shot", "Rudeword", "The Slurs", BEN["email"])
    assert [words for words in gone if words in left] == []
    assert "Good luck" in left
    assert new["seal"] == old["seal"]
    kept = ("--receipt", receipt, "--log-hash", old["seal"]["log_hash"])
    assert exports.verify(tmp_path, new, *kept).exit_code == 0


@pytest.mark.parametrize(("leaver", "left"), [("new@example.org", 2), (CLEO["email"], 1)])
def test_each_holder_of_a_seat_takes_only_their_own_talk_with_them(world, table, leaver, left):
    change_match(world.host, table.id, lambda match: attendance.resign(match, 1))
    path = f"{table.path}/seats/1/substitute"
    world.http.post(path, json=CLEO | {"invite": False}, headers=OPERATOR)
    say(world.host, table.id, 1, "Hello, all")
    address_change.complete(world.host, world.host.people.get(BEN["email"]), "new@example.org")
    lines = table.get("/talk", 2).json["lines"]
    assert [line["name"] for line in lines] == ["Ada", "Rudeword", "Cleo"]

    accounts.delete(world.host, leaver)

    assert list(filter(None, texts(table, 2))) == ["Good luck", lines[left]["text"]]
    assert leaver not in all_of_redis(world)


def substitute(world, match, person):
    path = f"{match.path}/seats/1/substitute"
    assert world.http.post(path, json=person | {"invite": False}, headers=OPERATOR).json["seat"]


def test_a_substitute_is_not_credited_with_what_earlier_players_said_or_did(world, table):
    for person in (CLEO, {"name": "Dan", "email": "dan@example.org"}):
        change_match(world.host, table.id, lambda match: attendance.take_vacation(match, 1, 1))
        change_match(world.host, table.id, lambda match: attendance.resign(match, 1))
        substitute(world, table, person)
        say(world.host, table.id, 1, f"I am {person['name']}")
    play_on(world, table.id, until=lambda match: match.record.turn > 1, work=False)

    for shown in (
        *(" ".join(event["text"] for event in table.events(seat)) for seat in (None, 2)),
        world.open(f"/matches/{table.id}").text,
        world.open(f"/matches/{table.id}/replay?turn=1").text,
        " ".join(fresh_mail(world, ADA).text.split()),
    ):
        speakers = list(dict.fromkeys(re.findall(r"(\w+) says", shown)))
        assert speakers[-3:] == [
            "Rudeword",
            "Cleo",
            "Dan",
        ]
        assert "An earlier player is on vacation" in shown
        assert "Dan is on vacation" not in shown


def test_talk_goes_with_someone_who_left_before_the_start_and_was_replaced(world):
    match = world.create([ADA, BEN, BOT], invite=True)
    page = world.open(world.inbox(BEN)[-1].link).submit(choice="accept")
    say(world.host, match.id, 1, INSULT)
    page.submit("/leave", sure="on")
    substitute(world, match, CLEO)

    accounts.delete(world.host, BEN["email"])

    assert INSULT not in all_of_redis(world)


@pytest.mark.settings(**SETTINGS)
def test_talk_after_the_end_can_be_muted_reported_and_hidden(world):
    match = world.create([ADA, BEN, CLEO], options=EXPRESS)
    match.organise("end")
    world.work()
    events = match.events()
    world.post(link_of(world, CLEO) + "/mute", mute="1")

    answer(world, world.inbox(BEN)[-1], f"say {INSULT}")

    assert [INSULT in world.inbox(each)[-1].text for each in (ADA, CLEO)] == [True, False]
    assert match.events() == events
    world.post(link_of(world, ADA) + "/report", lines="1")
    assert [each["text"] for each in reports(world)] == [INSULT]
    change_match(world.host, match.id, lambda held: lines.say_after_the_end(held, 1, "And again"))
    sent = len(world.inbox(ADA))
    match.organise("talk/hide", lines=[2])
    world.work()
    assert len(world.inbox(ADA)) == sent


def test_a_name_reset_at_one_table_goes_from_the_whole_season_and_stays_gone(world):
    club = [RUDE | {"band": None}, *people_of_a_club(2)]
    season = start_season(world, club, title="Filthy title", rounds=3, table_size=3)
    season.play_round()
    (match_id,) = season.read()["rounds"][-1]["matches"]
    seat = load_match(world.host, match_id).names.index("Rudeword")

    for path, body in (
        (f"matches/{match_id}", {"what": "name", "seat": seat}),
        (f"seasons/{season.id}", {"what": "title"}),
    ):
        done = world.http.post(f"/v1/{path}/reset-name", json=body, headers=OPERATOR)
        assert done.status_code == 204

    key = key_of(world, RUDE)
    season.post("leave", key)
    assert season.post("join", key, name="Rudeword").status_code == 200
    assert season.standing("Player 1")
    assert [word for word in ("Rudeword", "Filthy") if word in all_of_redis(world)] == []


def test_hiding_a_line_stops_its_mention_even_after_a_name_in_it_was_reset(world, table):
    sent = len(world.inbox(ADA))
    say(world.host, table.id, 1, f"@Ada and Client 0 alike: {INSULT}")

    table.organise("reset-name", what="name", seat=2)
    table.organise("talk/hide", lines=[3])
    world.work()

    assert len(world.inbox(ADA)) == sent


def test_a_muted_player_stays_muted_after_a_substitution_and_the_substitute_is_heard(world, table):
    link = link_of(world, ADA)
    world.open(link + "/talk").submit("/mute", mute="1")
    table.act(2, "mute", "1")
    change_match(world.host, table.id, lambda match: attendance.resign(match, 1))
    substitute(world, table, CLEO)
    say(world.host, table.id, 1, "Hello all")

    seen = [world.open(link).text, world.open(link + "/talk").text, fresh_mail(world, ADA).text]
    seen += [json.dumps(table.events(2)), " ".join(texts(table, 2))]

    assert [(INSULT in text, "Hello all" in text) for text in seen] == [(False, True)] * 5
    assert RUDE["band"] not in " ".join(seen[:3])
    assert "You said: “Good luck”" in seen[0]
    play_on(world, table.id, until=lambda match: match.record.turn > 1, work=False)
    replay = world.open(link).tree.css_first("[href*='/replay']").attributes["href"]
    story = world.open(replay.partition("?")[0] + "?turn=1").text
    assert (INSULT in story, "Hello all" in story) == (False, True)


def test_talk_in_a_seat_that_was_left_outlasts_a_change_of_address_but_not_erasure(world):
    new = "ada@example.net"
    match = world.create([ADA, {"name": "Lovelace", "email": new}, BEN], invite=True)
    for each in (ADA, new):
        world.post(world.inbox(each)[0].link, choice="accept")
    say(world.host, match.id, 1, INSULT)
    world.post(world.inbox(new)[0].link + "/leave", sure="on")

    address_change.complete(world.host, world.host.people.get(ADA["email"]), new)
    assert INSULT in json.dumps(match.events())
    accounts.delete(world.host, new)

    assert [word for word in (INSULT, "Lovelace", new) if word in all_of_redis(world)] == []
