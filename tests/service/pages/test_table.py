import re

import pytest

from backline_games.catalog import GAMES
from backline_matches.audit.rules.receipts import find_receipts
from backline_matches.core.service import change_match
from backline_matches.seats.rules import attendance
from tests.harness.scenes import concert, duel, say
from tests.harness.visitors import Visitor, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, local

PEOPLE = [ADA, BEN, CLEO]
DORA = {"name": "Dora", "email": "dora@example.org"}


def table(match):
    return f"/matches/{match.id}"


def etag(visitor, path):
    return visitor.open(path).response.headers["ETag"]


def test_a_signed_in_player_moves_at_the_table_and_reads_that_back(world):
    match, ada = concert(world, PEOPLE), signed_in(world, ADA)

    page = ada.open(table(match)).submit(choice="skill")

    assert "Your answer is in: Skill" in page.text.replace(" .", ".")
    by_link = ada.open(world.inbox(ADA)[-2].link).text
    assert "Your answer is in." in by_link


def test_a_stale_table_answers_no_new_question_and_carries_no_choice_over(world):
    match, ada = concert(world, PEOPLE), signed_in(world, ADA)
    stale, turn = ada.open(table(match)), match.read()["turn"]
    play_on(world, match.id, lambda now: now.record.turn > turn and len(now.waiting_for) == 3)
    before = world.stored()

    page = stale.submit(choice="skill", say="Still here")

    assert (page.status, world.stored()) == (409, before)
    assert ("skill" in page.choices, page.tree.css("[checked]")) == (True, [])
    assert page.tree.css_first("[name=say]").attributes["value"] == "Still here"


def test_a_player_who_went_quiet_is_called_back_and_one_who_resigned_only_watches(world):
    match, ada = world.create([ADA, BOT, BOT], turn_seconds=600), signed_in(world, ADA)
    for _ in range(2):
        world.wait(600)

    assert "A bot is minding your seat" in ada.open("/").text
    ada.open(table(match)).submit("/back")
    world.work()
    assert ada.open(table(match)).choices

    change_match(world.host, match.id, lambda now: attendance.resign(now, 0))
    pages = [ada.open(table(match) + suffix).text for suffix in ("", "/replay")]
    assert "You have resigned" in pages[0]
    assert not any("Your envelopes" in text for text in pages)


def test_a_spectator_sees_no_seat_s_secrets_and_cannot_move(world):
    match, dora = world.create(PEOPLE), signed_in(world, DORA)
    csrf = dora.open("/account").tree.css_first("[name=csrf]").attributes["value"]

    for page in (world.open(table(match)), dora.open(table(match))):
        assert ("Your envelopes" in page.text, page.choices) == (False, [])
    assert "Your envelopes" in signed_in(world, ADA).open(table(match)).text
    assert dora.post(table(match), csrf=csrf, turn=1, choice="pass").status == 403


@pytest.mark.parametrize("suffix", ["", "/replay", "/export"])
def test_a_private_match_admits_only_its_players_and_organiser(world, suffix):
    match = world.create([ADA, BOT, BOT], private=True, organiser=BEN["email"])
    play_on(world, match.id)
    visitors = [Visitor(world), *(signed_in(world, person) for person in (DORA, ADA, BEN))]

    statuses = [visitor.open(table(match) + suffix).status for visitor in visitors]

    assert statuses == [403, 403, 200, 200]


def test_an_unchanged_page_is_not_sent_again_and_a_changed_bid_shows_in_no_etag(world):
    match = duel(world, PEOPLE)
    ada, link = Visitor(world), world.inbox(BEN)[-1].link
    paths = [local(world.inbox(ADA)[-1].link), table(match)]
    unanswered = [etag(ada, path) for path in paths]

    again = ada.http.get(paths[0], headers={"If-None-Match": unanswered[0]})
    world.post(link, choice="bid-0")
    answered = [etag(ada, path) for path in paths]
    world.post(link, choice=max(world.open(link).choices))

    assert (again.status_code, again.data) == (304, b"")
    assert not set(answered) & set(unanswered)
    assert [etag(ada, path) for path in paths] == answered


def test_a_reveal_and_table_talk_come_before_the_next_question(world):
    match = concert(world, PEOPLE)
    turn = match.read()["turn"]
    say(world.host, match.id, 1, "Nice try")
    now = play_on(world, match.id, lambda now: now.record.turn > turn)

    page = world.open(world.host.urls.play(now, now.waiting_for[0], now.record.turn))

    *told, question = page.tree.css(".yours p, .news > .story > li, .ask")
    assert question.attributes["class"] == "card ask"
    for words in ("Nice try", "(won|failed to win) "):
        assert len([node for node in told if re.search(words, node.text())]) == 1


def test_talk_sent_with_a_move_is_in_the_next_mail_of_the_others(world):
    match = concert(world, PEOPLE)
    turn = match.read()["turn"]

    world.open(world.inbox(ADA)[-1].link).submit(choice="skill", say="Break a string")
    play_on(world, match.id, lambda now: now.record.turn > turn and 1 in now.waiting_for)

    assert "Ada says: “Break a string”" in " ".join(world.inbox(BEN)[-1].text.split())


def test_a_link_s_choice_is_named_by_the_button_unless_the_player_has_turned_that_off(world):
    concert(world, PEOPLE)
    link = world.inbox(ADA)[-1].link + "?choice=skill"
    assert world.open(link).tree.css_first(".confirm .picked").text() == "Skill"

    world.host.people.change(ADA["email"], lambda person: setattr(person, "preselect", False))

    assert world.open(link).tree.css("[checked], .as-sent") == []


def test_a_move_on_the_page_has_a_receipt_that_an_old_link_cannot_fetch(world):
    match = concert(world, PEOPLE)
    link, turn = world.inbox(ADA)[-1].link, match.read()["turn"]
    world.post(link, choice="skill")

    text = world.http.get(local(link) + "/receipts").text
    play_on(world, match.id, lambda now: now.seats[0].play.asked_turn > turn)

    last = find_receipts(text)[-1]
    assert (last.seat, last.turn, last.is_genuine, "skill" in text) == (0, turn, True, False)
    assert world.open(link + "/receipts").status == 409
    assert world.open(table(match) + "/receipts").status == 403
    assert signed_in(world, ADA).http.get(table(match) + "/receipts").text.startswith(text)


def test_home_lists_matches_that_wait_for_me_first_by_deadline_and_then_my_record(world):
    ada = signed_in(world, ADA)
    done = play_on(world, world.create([ADA, BOT, BOT]).id)
    soon, later, others = (concert(world, PEOPLE, turn_seconds=s) for s in (3600, 7200, 600))
    world.now += 60
    ada.open(table(others)).submit(choice="skill")

    page = ada.open("/")

    listed = [node.attributes["href"] for node in page.tree.css(".tickets a")]
    assert listed == [table(match) for match in (soon, later, others, done)]
    assert "Your move. Until Monday 7 January, 13:00 UTC" in page.text
    assert f"1 match finished {int(0 in done.record.outcome.winners)} won" in page.text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_full_table_with_the_longest_names_weighs_under_150_kb(world, game):
    seats = [{"name": "W" * 60, "email": f"{n}@example.org"} for n in range(game.seats[-1])]
    match = world.create(seats, game.id)
    now = play_on(world, match.id, lambda now: now.record.turn > 150, work=False)

    page = world.open(world.host.urls.play(now, now.waiting_for[0], now.record.turn))

    linked = [node.attributes["href"] for node in page.tree.css("link")]
    assets = [*linked, "/static/pages.js", "/static/refresh.js", "/art/poster.woff2"]
    weight = len(page.response.data) + sum(len(world.http.get(path).data) for path in assets)
    assert page.choices
    assert weight < 150_000


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_a_page_of_rules(world, game):
    page = world.open(f"/rules/{game.id}")

    assert len(page.tree.css("article h2")) == game.rules_text.count("## ") > 2
    assert world.open(f"/rules/{game.id}s").status == 404
