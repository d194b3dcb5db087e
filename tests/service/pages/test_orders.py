"""Questions asked ahead, on the pages. No test names a question, since the games choose them."""

import pytest

from backline_games.catalog import GAMES
from backline_matches.core.service import change_match, load_match
from backline_matches.orders.rules import ahead, plans
from tests.harness.scenes import concert, duel, ordered, skip_to
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO

PEOPLE = [ADA, BEN, CLEO]


def stored(world, match):
    return load_match(world.host, match.id)


def link_of(world, match, seat):
    now = stored(world, match)
    return world.host.urls.play(now, seat, now.record.turn)


def question_on(page):
    field = page.tree.css_first("[name=question]")
    return field and field.attributes["value"]


def after_first_move(world, match, open_page=None):
    """The seat that moved, and the page that its move led to."""
    seat = stored(world, match).waiting_for[0]
    page = open_page(seat) if open_page else world.open(link_of(world, match, seat))
    while page.choices:
        assert page.ahead == []
        page = page.submit(choice=page.choices[0])
        world.work()
        page = page.reload()
    return seat, page


def express_round(world):
    match = world.create(PEOPLE, options={"pace": "express"})
    skip_to(world, match, lambda prompt: prompt.kind == "select-card")
    return match


@pytest.mark.parametrize("sign_in", [False, True], ids=["by-link", "signed-in"])
@pytest.mark.parametrize("game", GAMES)
def test_a_move_leads_through_the_questions_one_at_a_time_to_the_table(world, game, sign_in):
    match = world.create(PEOPLE, game)
    at_the_table = sign_in and (lambda n: signed_in(world, PEOPLE[n]).open(f"/matches/{match.id}"))
    seat, page = after_first_move(world, match, at_the_table)
    put = []

    while page.ahead:
        assert (page.choices, page.tree.css("[checked]"), page.ahead[-1]) == ([], [], "later")
        assert question_on(page.reload()) == question_on(page)
        put.append(question_on(page))
        page = page.submit(ahead=page.ahead[0])

    assert 2 <= len(set(put)) == len(put) <= 6
    assert ordered(stored(world, match), seat)
    assert page.tree.css_first("h1").text().startswith("Waiting for")


def test_later_stores_no_answer_and_a_form_sent_twice_answers_one_question(world):
    match = world.create(PEOPLE)
    seat, page = after_first_move(world, match)

    once, twice = page.submit(ahead="later"), page.submit(ahead="later")

    assert question_on(page) != question_on(once) == question_on(twice)
    assert ordered(stored(world, match), seat) == {}


def test_a_page_gone_back_to_replaces_its_own_answer_or_takes_it_back(world):
    match = world.create(PEOPLE)
    seat, page = after_first_move(world, match)
    books = []

    for choice in (*page.ahead[:2], "later"):
        page.submit(ahead=choice)
        books.append(ordered(stored(world, match), seat))

    assert len(books[0]) == 1
    assert (books[0] != books[1], books[2]) == (True, {})


@pytest.mark.parametrize("sign_in", [False, True], ids=["by-link", "signed-in"])
def test_each_answer_can_be_changed_from_the_next_page(world, sign_in):
    match = world.create(PEOPLE)
    seat = stored(world, match).waiting_for[0]
    visitor = signed_in(world, PEOPLE[seat]) if sign_in else world
    start = f"/matches/{match.id}" if sign_in else link_of(world, match, seat)
    _, page = after_first_move(world, match, lambda _: visitor.open(start))
    assert page.ahead

    while page.ahead:
        question, heading = question_on(page), page.tree.css_first("h1").text()
        change = page.submit(ahead=page.ahead[0]).tree.css_first("[role=status] a")
        before = ordered(stored(world, match), seat)
        forwarded = world.open(f"{link_of(world, match, seat)}?question={question}&sitting=guess")
        again = visitor.open(change.attributes["href"])

        assert (question_on(again), forwarded.tree.css("[checked]")) == (question, [])
        assert (again.tree.css_first("h1").text(), again.tree.css("[checked]")) == (heading, [])
        page = again.submit(ahead=again.ahead[1])
        assert ordered(stored(world, match), seat) != before


@pytest.mark.parametrize(
    ("form", "status", "said"),
    [
        ({"ahead": "kazoo"}, 422, "not offered"),
        ({"ahead": "pass", "question": "gone"}, 200, "That question has passed"),
        ({}, 422, "Nothing was chosen"),
    ],
)
def test_an_answer_that_does_not_fit_says_so_and_puts_the_question_again(world, form, status, said):
    match = world.create(PEOPLE)
    _, page = after_first_move(world, match)
    before = world.stored()

    again = page.submit(**form)

    assert (again.status, said in again.text, world.stored()) == (status, True, before)
    assert question_on(again) == question_on(page)


def test_the_questions_can_be_turned_off_and_on_again(world):
    match = world.create(PEOPLE)
    seat, page = after_first_move(world, match)

    off = page.submit("/ahead")
    assert (off.ahead, world.open(link_of(world, match, seat)).ahead) == ([], [])
    assert "Ask me ahead again" in off.text

    assert question_on(off.submit("/ahead")) == question_on(page)


def test_an_answer_given_as_the_table_moves_on_leads_to_the_move_that_is_now_due(world):
    match = world.create(PEOPLE)
    seat, page = after_first_move(world, match)
    old_link = link_of(world, match, seat)
    play_on(world, match.id, lambda now: seat in now.waiting_for)

    assert world.post(old_link, question=question_on(page), ahead="later").status == 409
    assert page.submit(ahead="later").choices


def test_a_forwarded_link_learns_nothing_of_a_sealed_pick_from_the_questions(world):
    match = express_round(world)
    link = link_of(world, match, 0)
    picks = {choice[-2:]: choice for choice in world.open(link).choices}
    own, forwarded = set(), set()

    for pick in picks.values():
        page = world.post(link, choice=pick)
        own.add(page.tree.css_first(".ask legend").text())
        for query in ("", f"?question={question_on(page)}", "?sitting=guess&done=played"):
            forwarded.add((query[:3], world.open(link + query).text))

    assert (len(own) > 1, len(forwarded)) == (True, 3)


def test_a_forwarded_link_is_not_told_how_many_questions_were_answered(world):
    match = world.create(PEOPLE)
    seat, page = after_first_move(world, match)

    own, forwarded = page.submit(ahead="later"), world.open(link_of(world, match, seat))

    assert ("2 of at most 6" in own.text, "1 of at most 6" in forwarded.text) == (True, True)


def test_an_answered_link_offers_both_to_replace_the_answer_and_to_go_on(world):
    match = express_round(world)
    link = link_of(world, match, 0)
    going_on = world.post(link, choice=world.open(link).choices[0])

    replacing = world.open(going_on.tree.css_first(".hint a").attributes["href"])

    assert (bool(replacing.choices), replacing.ahead) == (True, [])
    assert world.open(replacing.tree.css_first("a[href*=question]").attributes["href"]).ahead


def test_a_link_s_choice_replaces_a_bid_only_by_a_button_that_says_so(world):
    match = duel(world, PEOPLE)
    link = link_of(world, match, 0)
    high = max(world.open(link).choices)
    world.post(link, choice=high)

    page = world.open(f"{link}?choice=bid-0")
    page.submit(say="Good luck")

    assert (page.tree.css("[checked]"), "Your choice" in page.text) == ([], False)
    assert stored(world, match).record.questions[0].answer.choice == high
    button = page.tree.css_first("button[name=choice][value=bid-0]")
    assert button.text() == "Replace your bid with “Bid nothing”"


@pytest.mark.parametrize("game", GAMES)
def test_a_mail_with_no_move_due_opens_with_the_question_that_its_links_tick(world, game):
    match = world.create(PEOPLE, game)
    now = stored(world, match)
    seat = next(n for n in range(3) if n not in now.waiting_for)
    question, mail = ahead.next_question(now, seat), world.inbox(PEOPLE[seat])[-1]
    before = world.stored()

    page = world.open(mail.url("?question=") + "&ahead=later")

    assert (mail.text.splitlines()[4], mail.turn) == (question.prompt.question, None)
    assert (question_on(page), world.stored()) == (question.id, before)
    assert [node.attributes["value"] for node in page.tree.css("[checked]")] == ["later"]
    assert world.open(mail.link + "?question=another&ahead=later").tree.css("[checked]") == []


def test_the_next_page_and_mail_say_what_was_played(world):
    match = concert(world, PEOPLE)
    link = link_of(world, match, 0)
    world.post(link, choice="skill", question="card-1", ahead="popularity")
    play_on(world, match.id, lambda now: not ordered(now, 0) and 0 in now.waiting_for)

    mail = world.inbox(ADA)[-1]

    for told in (mail.text, world.open(mail.link).text):
        assert "Popularity (played by your order)" in told


def test_a_second_button_of_one_mail_replaces_the_first_and_says_so(world):
    match = world.create(PEOPLE, "rock-star-legend")
    seat = next(n for n in range(3) if n not in match.read()["waiting_for"])
    start, mail = ahead.next_question(stored(world, match), seat), world.inbox(PEOPLE[seat])[-1]
    first, second = (choice.id for choice in start.prompt.choices[:2])

    for city in (first, second):
        page = world.open(f"{mail.link}?question={start.id}&ahead={city}")
        assert [node.attributes["value"] for node in page.tree.css("[checked]")] == [city]
        page = page.submit(ahead=city)

    assert ordered(stored(world, match), seat) == {start.id: second}
    assert "That replaces your earlier answer." in page.text


def test_an_answer_that_comes_just_as_its_question_opens_is_named_to_its_sender_alone(world):
    match = concert(world, PEOPLE)
    link = link_of(world, match, 0)
    change_match(world.host, match.id, lambda now: plans.change_plan(now, 0, {"cards": ("skill",)}))
    world.post(link, question="card-1", ahead="later")

    page = world.post(link, question="card-1", ahead="popularity")

    assert "Played for you: Popularity" in page.text
    assert "Played for you:" not in world.open(f"{link}?done=played").text
