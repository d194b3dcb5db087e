"""Redraw all that a reader may not know, and nothing that reaches them may change."""

import random
import re
from itertools import takewhile

import pytest

from backline_games.catalog import GAMES
from backline_games.game import LATER, Event
from backline_games.orders import NO, Order
from backline_matches.auth import credentials
from backline_matches.core.service import change_match, load_match
from backline_matches.model import journal
from backline_matches.model.match import Move
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead, book
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.store import keys
from backline_matches.store.lanes import decisions_item
from backline_schemas.events import PlayedForYou
from backline_schemas.records.match import Answer
from backline_worker.notifications.rendering import letter
from backline_worker.notifications.seat_mail import seat_draft
from tests.games.kits import KITS
from tests.harness.client import bearer
from tests.harness.showcase import played
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BEN, CLEO, local

READER = 0
SITTING = "the-readers-own"


@pytest.mark.parametrize("pace", ["classic", "express"])
@pytest.mark.parametrize("game", GAMES)
def test_a_seats_view_prompt_events_page_and_mail_depend_on_no_secret_of_others(world, game, pace):
    created = world.create([ADA, BEN, CLEO], game, options={"pace": pace})
    rng = random.Random(7)
    change_match(
        world.host, created.id, lambda match: setattr(match.seats[READER].auth, "keys", (1,))
    )
    token = credentials.seat_credentials(
        world.host.keyring, load_match(world.host, created.id), READER, 1
    ).token

    person, asked_ahead = world.host.people.get(ADA["email"]), []

    def all_that_reaches_the_reader():
        match = load_match(world.host, created.id)
        outbox.notify(match, READER, "summary", headline="A summary")
        link = local(world.host.urls.play(match, READER, match.record.turn))
        queries = (f"?order=all&sitting={SITTING}", "", f"?sitting={SITTING}")
        pages = [world.http.get(link + query) for query in queries]
        asked_ahead.append('name="ahead"' in pages[-1].text)
        answers = [
            world.http.get(created.path + path, headers=bearer(token))
            for path in ("", "/events", "/plan", "/orders")
        ]
        mail = letter(world.host, person, seat_draft(world.host, match, READER, person, "UTC"))
        assert mail.images
        assert re.search(r"(?m)^\* You \w|More news|Since your last mail", mail.text)
        return (
            [(answer.json, answer.headers.get("ETag")) for answer in answers],
            [as_seen(page) for page in pages],
            mail,
        )

    def play_on(match):
        """Some turns on, stopping where the others have answered, and at times the reader too."""
        for _ in range(rng.randint(4, 12)):
            for seat in match.waiting_for:
                make_move(match, Move(seat, match.record.turn, rng.choice(choices(match, seat))))
            advance(match)
        for seat in match.waiting_for[1:]:
            make_move(match, Move(seat, match.record.turn, choices(match, seat)[0]))
        if len(asked_ahead) % 4 and match.waiting_for == [READER]:
            answer = Move(READER, match.record.turn, rng.choice(choices(match, READER)))
            make_move(match, answer, sitting=SITTING)
            advance(match)
        return match.over

    def redraw(match):
        match.state = KITS[match.game.id].redraw(match.state, READER, rng)
        # The reader's own too, as none of this is read when signed in.
        match.seats[READER].private_notes = str(rng.random())
        for seat in (1, 2):
            question = match.record.questions.get(seat)
            if question and question.answer:
                question.answer = Answer(seat, rng.choice(question.choices), "plan")
                question.changes += 1
            match.seats[seat].private_notes = str(rng.random())
            match.seats[seat].orders.asks_ahead = rng.random() < 0.5
            give_orders(match, seat, rng)
            journal.write(match, [Event(PlayedForYou(seat, "pass", "Pass", "plan"), (seat,))])

    checked = 0
    while not change_match(world.host, created.id, play_on):
        before, snapshot = all_that_reaches_the_reader(), world.stored()
        change_match(world.host, created.id, redraw)
        assert all_that_reaches_the_reader() == before
        for key, fields in snapshot.items():
            world.host.redis.hset(key, mapping=fields)
        checked += 1
    assert checked >= 4
    assert any(asked_ahead)


@pytest.mark.parametrize("game", GAMES)
def test_a_forwarded_mail_and_its_link_depend_on_no_answer_given_ahead(world, game):
    match = played(world, game, lambda now: ahead.next_question(now, READER))
    link, person = (
        world.host.urls.play(match, READER, match.record.turn),
        world.host.people.get(ADA["email"]),
    )
    page, compared = world.open(link), 0

    while page.ahead:
        form, seen = page, []
        # That an order exists is no secret, and "No" gives none.
        for choice in [each for each in form.ahead if each not in (NO, LATER)][:4]:
            page = form.submit(ahead=choice)
            now = load_match(world.host, match.id)
            outbox.notify(now, READER, "summary", headline="A summary")
            mail = letter(world.host, person, seat_draft(world.host, now, READER, person, "UTC"))
            urls = [link, f"{link}?order=all", *re.findall(r"\S+\?order=\S+", mail.text)]
            pages = [as_seen(world.open(url).response) for url in urls]
            seen.append((pages, mail.text, mail.html, mail.images))
        assert all(each == seen[0] for each in seen)
        compared += len(seen) - 1
    assert compared >= 2


@pytest.mark.parametrize("game", GAMES)
def test_a_tap_in_the_list_reaches_no_rival_and_its_answer_no_link(world, game):
    created = world.create([ADA, BEN, CLEO], game)
    change_match(world.host, created.id, lambda match: setattr(match.seats[1].auth, "keys", (1,)))
    match, ben = load_match(world.host, created.id), signed_in(world, BEN)
    token = credentials.seat_credentials(world.host.keyring, match, 1, 1).token
    link, table = world.host.urls.play(match, READER, match.record.turn), f"/matches/{match.id}"

    def all_that_others_get():
        pages = [ben.open(table), ben.open(f"{table}?order=all"), world.open(table)]
        answers = [
            world.http.get(created.path + path, headers=bearer(token))
            for path in ("", "/events", "/orders")
        ]
        return [as_seen(each) for each in (*(page.response for page in pages), *answers)]

    before, mails = all_that_others_get(), len(world.smtp.messages)
    questions = ahead.on_request(match, READER)[:4]
    with world.host.redis.pubsub() as heard:
        heard.subscribe(keys.CHANGES)
        next(heard.listen())
        for question in questions:
            form, seen = world.open(f"{link}?order={question.id}"), []
            for choice in [each.id for each in question.prompt.choices if each.id != NO][:2]:
                own = form.submit(answer=choice)
                opened = (f"{link}?order={each}" for each in ("all", question.id))
                seen.append([as_seen(world.open(url).response) for url in opened])
                assert own.tree.css(".orders li")
                assert not own.tree.css(".orders b")
            assert seen[0] == seen[-1]
            assert all_that_others_get() == before
        form.submit(answer=LATER)
        world.work()
        world.host.redis.publish(keys.CHANGES, "end")
        topics = set(takewhile(lambda e: e != b"end", (each["data"] for each in heard.listen())))

    assert (all_that_others_get(), len(world.smtp.messages)) == (before, mails)
    own_topics = {f"{match.id}:{READER}".encode(), decisions_item(ADA["email"]).encode()}
    assert topics
    assert topics <= own_topics


def as_seen(response):
    return re.sub(r'name="nonce" value="[^"]*"', "", response.text), response.headers.get("ETag")


def choices(match, seat):
    return match.record.questions[seat].choices


def give_orders(match, seat, rng):
    for each in ahead.on_request(match, seat)[:3]:
        choice = rng.choice([LATER, each.prompt.choices[0].id])
        book.write(match, seat, Order(each.occasion, choice), "")
