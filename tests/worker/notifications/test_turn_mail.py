import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from backline_games.rockband_manager.cards import dollars
from backline_matches.core.service import change_match, load_match
from backline_matches.model.match import Move
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import plans
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.play.service.news import MAX_LINES
from backline_matches.store.lanes import MAIL, TURNS
from backline_matches.talk.rules import lines
from tests.harness.scenes import concert, duel, skip_to
from tests.harness.showcase import LEGEND, played
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

PEOPLE = [ADA, BEN, CLEO]


def answer(world, person):
    page = world.open(world.inbox(person)[-1].link)
    page.submit(choice=page.choices[0])
    world.work()


def test_a_turn_mail_is_enough_to_decide_on_in_both_its_parts(world):
    match = duel(world, [{**ADA, "time_zone": "Asia/Tokyo"}, BEN, CLEO])
    held = load_match(world.host, match.id)
    prompt, mail = held.prompt(0), world.inbox(ADA)[-1]
    html = LexborHTMLParser(mail.html)

    assert mail.message.envelope_to == [ADA["email"]]
    assert (mail.message["X-Backline-Match"], mail.turn) == (match.id, held.record.turn)
    links = {node.attributes["href"] for node in html.css("a")}
    for choice in prompt.choices:
        assert f"{mail.link}?choice={choice.id}" in links & set(mail.urls)
    for part in (mail.text, html.body.text() + html.css_first("img").attributes["alt"]):
        for fact in (prompt.question, "Wednesday 9 January, 21:00 JST", "A tie goes to", "Ben"):
            assert fact in part
        assert all(dollars(each.worth) in part for each in held.view(0).own.envelopes)
        assert all(each.card.label in part for each in held.view(0).rows[1].spots[:1])


def test_a_long_list_of_choices_is_one_link(world):
    match = world.create([ADA, BOT, BOT])
    skip_to(world, match, lambda prompt: len(prompt.choices) > 12)

    mail = world.inbox(ADA)[-1]

    assert [url for url in mail.urls if "/play/" in url] == [mail.link]


def test_each_event_is_mailed_once(world):
    match = world.create([ADA, BOT, BOT])
    for _ in range(6):
        answer(world, ADA)

    mailed = "".join(mail.text for mail in world.inbox(ADA))

    signed = [e["details"]["rockstar"] for e in match.events() if e["kind"] == "rockstar-recruited"]
    assert {mailed.count(f"signed {name}") for name in signed} == {1}


def test_a_bystander_gets_summaries_and_questions_and_no_mail_for_the_moves_of_others(world):
    match = world.create([ADA, *clients(2)])
    asked, summaries = 0, set()
    while (seen := match.read())["status"] == "active":
        if 0 in seen["waiting_for"]:
            asked += 1
            answer(world, ADA)
        else:
            match.play(until=lambda now: 0 in now["waiting_for"], pick=lambda p: p["default"])

    mails = world.inbox(ADA)
    for mail in mails:
        summaries |= set(re.findall(r"(?:Debut|Apex), round \d", mail.text.partition("\n")[0]))
    assert sum(1 for mail in mails if mail.turn) == asked
    # The start, recruitment and ten rounds, and at most one duel result a round.
    assert len(mails) - asked <= 1 + 1 + 10 + 10 < seen["turn"] - asked
    assert len(summaries) == 10
    assert len({mail.subject for mail in mails}) == len(mails)


def test_those_in_a_duel_are_mailed_its_result_with_any_question_in_the_same_mail(world):
    match = duel(world, PEOPLE)
    before = [len(world.inbox(person)) for person in PEOPLE]

    for person in PEOPLE:
        world.post(world.inbox(person)[-1].link, choice="bid-0")
    world.work()

    winner = next(e["details"]["winner"] for e in match.events() if "bids" in e["details"])
    for seat, person in enumerate(PEOPLE):
        (mail,) = world.inbox(person)[before[seat] :]
        assert f"You {'won' if seat == winner else 'lost'} the duel for " in mail.text
        assert bool(mail.turn) == (seat in match.read()["waiting_for"])


def test_mail_waits_for_a_turn_that_is_about_to_resolve(world):
    match = world.post_match([ADA, BOT, BOT]).json
    assert world.http.get(f"/v1/matches/{match['id']}").json["waiting_for"] == []

    world.work(lanes=[MAIL])
    world.work(lanes=[TURNS, MAIL])

    assert [bool(mail.turn) for mail in world.inbox(ADA)] == [True]


def test_mail_is_held_right_after_a_move_and_dropped_if_the_player_plays_on(make_world):
    world = make_world(BACKLINE_MAIL_HOLD_SECONDS="120")
    match = world.create([ADA, BOT, BOT])
    page = world.open(world.inbox(ADA)[-1].link)
    for _ in range(3):
        waiting = page.submit(choice=page.choices[0])
        world.wait(30)
        page = world.open(waiting.path)
    assert len(world.inbox(ADA)) == 1

    world.wait(120)

    assert [mail.turn for mail in world.inbox(ADA)[1:]] == [match.read()["turn"]]


def test_names_stay_text_in_mail(world):
    name = '<b>Motörhead & "Co"</b> {{ 7 * 7 }}'
    world.create([{**ADA, "name": name}, BOT, BOT])

    mail = world.inbox(ADA)[-1]

    assert name in mail.text
    assert name in LexborHTMLParser(mail.html).body.text()
    assert "<b>Motörhead" not in mail.html


def test_with_smtp_down_moves_still_work_and_only_the_current_turn_is_mailed_later(world):
    match = world.create([ADA, BOT, BOT])
    page = world.open(world.inbox(ADA)[-1].link)
    world.smtp.stop()
    try:
        for _ in range(3):
            waiting = page.submit(choice=page.choices[0])
            world.wait(30)
            page = world.open(waiting.path)
    finally:
        world.smtp.start()

    world.wait(30)

    assert [mail.turn for mail in world.inbox(ADA)[1:]] == [match.read()["turn"]]


def test_a_mail_that_is_put_off_is_retried_under_the_same_message_id(world):
    match = world.post_match(PEOPLE).json
    snapshot = world.stored()
    world.smtp.reply_with = "450 4.2.0 Greylisted"
    world.work()
    assert world.smtp.messages == []
    world.smtp.reply_with = None
    world.wait(60)

    # As if the worker had died after sending, before it could record that.
    for key, fields in snapshot.items():
        world.host.redis.hset(key, mapping=fields)
    world.host.redis.zadd(MAIL.key, {f"{match['id']}:0": 0})
    world.work()

    first, again = world.inbox(ADA)
    assert first.message["Message-ID"] == again.message["Message-ID"]
    assert first.message["Message-ID"] != world.inbox(BEN)[0].message["Message-ID"]


@pytest.mark.parametrize("path", ["/healthz", "/v1/matches/" + "a" * 20, "LINK"])
def test_with_redis_down_the_answer_is_503_and_afterwards_nothing_is_lost(world, path):
    match = world.create([ADA, *clients(2)])
    turn, link = match.read()["turn"], world.inbox(ADA)[-1].link
    world.redis_server.stop()

    response = world.open(link).response if path == "LINK" else world.http.get(path)

    assert (response.status_code, "Retry-After" in response.headers) == (503, True)
    world.redis_server.start()
    assert match.read()["turn"] == turn


def test_what_a_plan_played_is_listed_however_much_has_happened_since(world):
    match = concert(world, [ADA, BEN, CLEO])

    def play_and_chat(held):
        plans.change_plan(held, 0, {"cards": ("popularity",)})
        for seat in (1, 2):
            make_move(held, Move(seat, held.record.turn, "skill"))
        advance(held)
        for _ in range(2 * MAX_LINES):
            lines.say(held, 1, "Encore")
        outbox.notify(held, 0, "summary", headline="Round 1 is over")

    change_match(world.host, match.id, play_and_chat)
    world.work()

    mail = world.inbox(ADA)[-1]
    for part in (mail.text, mail.html):
        assert re.search(r"Popularity \(played by your (standing )?order\)", part)
    assert mail.text.count("“Encore”") == MAX_LINES


def test_an_address_is_checked_for_syntax_only(world):
    addresses = ["ada@club.local", "ben@example.invalid", "cleo@example.test"]
    world.create([{"name": "Fan", "email": address} for address in addresses])
    assert all(map(world.inbox, addresses))


def test_an_eliminated_player_is_told_so_first_and_is_not_invited_to_plan(world):
    def out(match):
        return sorted({0, 1, 2} - set(match.game.playing(match.state)))

    match = played(world, LEGEND, out, ending="conquest")
    mail = world.inbox(PEOPLE[out(match)[0]])[-1]
    page = world.open(mail.link)

    assert mail.text.startswith("You are out of the match")
    assert page.tree.css_first("h1").text() == "You are out of the match"
    assert "had no city left" in page.tree.css_first(".yours").text()
    assert "had no city left" in mail.text.partition("See the table")[0]
    assert not re.search(r"(plan|answers?) ahead", mail.text + page.text)


def test_no_two_links_to_tap_share_a_table_cell_so_classic_outlook_keeps_them_apart(world):
    duel(world, PEOPLE)
    links = LexborHTMLParser(world.inbox(ADA)[-1].html).css("a[href*=choice]")

    assert len(links) > 1
    assert {(link.parent.tag, len(link.parent.css("a"))) for link in links} == {("td", 1)}
