"""The list "Your orders", by link and when signed in."""

import pytest

from backline_games.catalog import GAMES
from backline_matches.core.service import load_match
from backline_matches.orders.rules import ahead, book, sittings
from tests.harness.scenes import concert, ordered, skip_to
from tests.harness.showcase import MANAGER, played
from tests.harness.visitors import asked, play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO
from tests.matches.orders.hosting import legend, move

PEOPLE = [ADA, BEN, CLEO]
BEGINNERS = "total-3-5"


def link_of(world, match):
    now = load_match(world.host, match.id)
    return world.host.urls.play(now, 0, now.record.turn)


def held(world, match):
    return ordered(load_match(world.host, match.id), 0)


def rows(page):
    return [" ".join(row.text(separator=" ").split()) for row in page.tree.css(".orders li")]


@pytest.mark.parametrize("sign_in", [False, True], ids=["by-link", "signed-in"])
def test_each_tap_is_the_latest_word_and_only_the_signed_in_see_the_amount(world, sign_in):
    match = played(world, MANAGER, asked(0, "auction-bid"))
    visitor = signed_in(world, ADA) if sign_in else world
    table = f"/matches/{match.id}" if sign_in else link_of(world, match)
    form = visitor.open(f"{table}?order={BEGINNERS}")

    given = form.submit(answer="bid-2000")
    [row] = rows(given)
    assert "Your answer is stored. Pay for a beginner" in given.text
    assert ("what would you pay for a beginner" in row, "$2,000" in row) == (True, sign_in)
    assert rows(visitor.open(table)) == [row]
    assert "That replaces your earlier answer." in form.submit(answer="bid-1000").text

    for _ in range(2):
        assert "That order is stopped." in given.submit(answer="later").text
        assert (rows(given.submit(answer="later")), held(world, match)) == ([], {})
        form.submit(answer="bid-1000")
        assert held(world, match) == {BEGINNERS: "bid-1000"}
    assert load_match(world.host, match.id).waiting_for == [0]


@pytest.mark.parametrize("game", GAMES)
def test_every_question_on_request_can_be_reached_and_answered(world, game):
    match, ada, reached = played(world, game, lambda now: True), signed_in(world, ADA), 0
    key = sittings.private_key(match, 0)

    while link := ada.open(f"/matches/{match.id}?order=all").tree.css_first(".on-request a"):
        page = ada.open(link.attributes["href"])
        answers = [each.attributes["value"] for each in page.tree.css("[name=answer]")]
        assert "later" in answers
        answers = [each for each in answers if each not in ("no", "later")]
        page.submit(answer=answers[0])
        reached += 1
        assert len(held(world, match)) == reached

    assert reached >= 3
    assert ahead.on_request(load_match(world.host, match.id), 0, key) == ()


def test_a_later_stop_of_a_route_can_still_be_changed_once_it_is_the_next():
    match, key = legend("accra", "eilat"), "k"
    for stop in ("fez", "goa"):
        move_there = next(e for e in ahead.on_request(match, 1, key) if e.prompt.kind == "move")
        book.give(match, 1, move_there.id, stop, key)
    book.give(match, 1, "random-cards", "random", key)
    while "move-4" in ordered(match, 1) or match.prompt(0).kind != "move":
        move(match, 0, match.prompt(0).default if match.prompt(0).kind != "move" else "stay")
    [order] = [each for each in book.listed(match, 1, key) if not each.standing]

    assert book.give(match, 1, order.question.id, "stay", key).result == "changed"


def test_a_tap_says_what_lapsed_with_it_and_so_does_that_order_s_link(world):
    match, ada = world.create(PEOPLE), signed_in(world, ADA)
    skip_to(world, match, lambda prompt: prompt.kind == "select-card")
    play_on(world, match.id, lambda now: now.waiting_for != [0] and ahead.next_question(now, 0))
    pick = ahead.next_question(load_match(world.host, match.id), 0)
    duel, table = pick.id.replace("picks", "duel"), f"/matches/{match.id}"
    form = ada.open(f"{table}?order={pick.id}")
    form.submit(answer=pick.prompt.choices[0].id)
    ada.open(f"{table}?order={duel}").submit(answer="bid-0")

    changed = form.submit(answer=pick.prompt.choices[1].id)

    for page in (changed, world.open(f"{link_of(world, match)}?order={duel}")):
        assert "duel bid” lapsed: an answer that it was built on" in " ".join(
            notice.text() for notice in page.tree.css(".notice")
        )


def test_a_stop_that_comes_too_late_says_what_was_played(world):
    match, ada = concert(world, PEOPLE), signed_in(world, ADA)
    table = f"/matches/{match.id}"
    ada.open(table).submit(choice="skill", question="card-1", ahead="popularity")
    old_link, listing = link_of(world, match), ada.open(f"{table}?order=all")
    play_on(world, match.id, lambda now: not ordered(now, 0) and 0 in now.waiting_for)

    late = listing.submit(answer="later")

    assert "Your order played: Popularity" in late.text
    assert "Mail me a fresh link" in world.open(f"{old_link}?order=card-1").text
    assert world.post(f"{old_link}/orders", order="card-1", answer="skill").status == 409
