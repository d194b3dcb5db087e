"""The practice match. `PRACTICE_SEEDS=500` lengthens the test of its lessons."""

import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from backline_games.game import LATER, Choice
from backline_matches.auth.credentials import OPERATOR
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Move
from backline_matches.model.times import DAY
from backline_matches.ops.service import players, removal
from backline_matches.orders.rules import ahead, book
from backline_matches.people.service import accounts, match_lists
from backline_matches.people.service.practice import practice_request, start_practice
from backline_matches.play.rules import practice
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.play.service import vacations
from backline_matches.ratings import service as ratings
from backline_matches.seats.rules.creation import new_match
from tests.harness.exports import verify
from tests.harness.replying import SETTINGS, answer, choices_in
from tests.harness.visitors import Visitor, match_at, play_on, signed_in
from tests.harness.world import ADA, BEN

SEEDS = int(os.environ.get("PRACTICE_SEEDS", 4))
LESSONS = ["This is an auction", "This is a question asked ahead", "This is a sealed duel"]
MOST_ANSWERS = 20


def shy(choices, rng):
    """Buys nobody, dismisses while it may, and takes the furthest card that nobody is on."""
    free = [each for each in choices if "duelling" not in each.label]
    unwilling = [each for each in free if each.id.startswith(("pass", "dismiss"))]
    return unwilling[0] if unwilling else max(free, key=lambda each: each.id[-1])


TAPPERS = {
    "first": lambda choices, rng: choices[0],
    "last": lambda choices, rng: choices[-1],
    "random": lambda choices, rng: rng.choice(choices),
    "shy": shy,
}


def lessons_met(tap, seed, *, gives_standing_orders=False):
    """For each lesson, the number of the answer that it first comes with."""
    request, rng, met = practice_request(ADA["email"], "Ada"), random.Random(seed), {}
    match = new_match(request, OPERATOR, 0, Downtime(), secret=str(seed))
    for count in range(1, 100):
        advance(match)
        question, prompt = ahead.next_question(match, 0), match.prompt(0)
        said = " ".join(practice.lesson(match, question or prompt))
        met = {each: count for each in LESSONS if each in said} | met
        if len(met) == len(LESSONS):
            break
        if gives_standing_orders and count == 1:
            for each in ahead.on_request(match, 0):
                if each.standing:
                    book.give(match, 0, each.id, each.prompt.choices[0].id, "")
        if question:
            choices = (*question.prompt.choices, Choice(LATER, ""))
            choice = LATER if tap is shy else tap(choices, rng).id
            book.give(match, 0, question.id, choice, "")
            practice.release_bots(match)
        else:
            make_move(match, Move(0, match.record.turn, tap(prompt.choices, rng).id))
    return [met.get(each) for each in LESSONS], match.view(0).round


@pytest.mark.parametrize("standing", [False, True])
@pytest.mark.parametrize("tapper", TAPPERS)
def test_whatever_is_tapped_the_three_lessons_come_by_the_second_round(tapper, standing):
    for seed in range(SEEDS):
        (auction, asked_ahead, duel), career_round = lessons_met(
            TAPPERS[tapper], seed, gives_standing_orders=standing
        )
        assert (auction, asked_ahead) == (1, 2)
        assert duel <= MOST_ANSWERS
        assert career_round <= 2


def begin(world, visitor):
    page = visitor.open("/").submit("/practice")
    world.work()
    return page.reload()


def taught_in(texts):
    return [each for each in LESSONS if any(each in text for text in texts)]


@pytest.mark.settings(BACKLINE_CREATORS="olga@example.org")
@pytest.mark.parametrize("by_link", [False, True])
def test_pages_teach_on_a_closed_server_and_the_export_verifies(world, tmp_path, by_link):
    ada = signed_in(world, ADA)
    page = table = begin(world, ada)
    if by_link:
        page = Visitor(world).open(world.inbox(ADA)[-1].link)
    seen = [page.text]
    while LESSONS[-1] not in page.text:
        field, offered = ("ahead", page.ahead) if page.ahead else ("choice", page.choices)
        page = page.submit(**{field: offered[0]})
        world.work()
        seen.append((page := page.reload()).text)
    match = play_on(world, match_at(world, table).id)

    assert taught_in(seen) == LESSONS
    assert "a bot has signed three" in seen[0]
    for text in (table.reload().text, world.inbox(ADA)[-1].text):
        assert "To play with friends, ask the operator" in text
        assert "ematch" not in text
    assert verify(tmp_path, ada.http.get(f"/matches/{match.id}/export").data).exit_code == 0
    assert ratings.listed(world.host, ADA["email"]) == []
    assert "Your record" not in ada.open("/").text
    assert match.record.organiser is None


@pytest.mark.settings(**SETTINGS)
def test_mail_teaches_someone_who_only_replies(world):
    start_practice(world.host, ADA["email"])
    world.work()
    mail = world.inbox(ADA)[-1]
    while LESSONS[-1] not in mail.text:
        mail = answer(world, mail, choices_in(mail)[0] if mail.turn else "Pay: 7000")

    assert taught_in([each.text for each in world.inbox(ADA)]) == LESSONS
    assert taught_in([each.html for each in world.inbox(ADA)]) == LESSONS


@pytest.mark.settings(**SETTINGS)
def test_resigning_by_reply_says_that_it_ends_the_practice(world):
    start_practice(world.host, ADA["email"])
    world.work()
    answer(world, world.inbox(ADA)[-1], "resign")
    asked = next(each for each in world.inbox(ADA) if "confirm that you resign" in each.subject)

    assert "The practice would end" in asked.text
    assert "The match has ended" in answer(world, asked, "resign").text


def test_the_first_mail_puts_its_question_above_the_bots_moves(world):
    begin(world, signed_in(world, ADA))
    text = world.inbox(ADA)[-1].text

    assert text.index("Choose at the table") < text.index("played by the bot")


def test_the_front_page_and_the_mail_say_that_the_bots_wait_for_the_newcomer(world):
    ada = signed_in(world, ADA)
    page = begin(world, ada).submit(choice="pass")
    world.work()

    assert "The bots go on once you have answered" in world.inbox(ADA)[-1].text
    assert "Waiting for you" in ada.open("/").text
    page.reload().submit("/leave")
    assert "The practice has ended" in ada.open("/").text


def test_turning_the_questions_off_lets_the_bots_go_on(world):
    page = begin(world, signed_in(world, ADA)).submit(choice="pass")
    world.work()
    assert page.reload().ahead
    page = page.reload().submit("/ahead")
    world.work()

    assert page.reload().choices


def test_taps_at_once_or_after_going_back_give_one_match(world):
    with ThreadPoolExecutor(4) as pool:
        started = set(pool.map(lambda _: start_practice(world.host, ADA["email"]).id, range(4)))
    ada = signed_in(world, ADA)

    assert {match_at(world, begin(world, ada)).id} == started
    assert len(match_lists.running(world.host, ADA["email"])) == 1


@pytest.mark.settings(BACKLINE_RATE_LIMITS="on")
def test_it_is_left_with_one_tap_and_begun_again_up_to_ten_times_a_day(world):
    ada = signed_in(world, ADA)
    started = set()
    for _ in range(10):
        page = ada.open("/").submit("/practice")
        started.add(page.path)
        ended = page.submit("/leave")
    world.work()

    assert len(started) == 10
    assert "To play with friends, start a match" in ended.text
    assert "Too many practice matches" in ended.submit("/practice").text
    assert len(world.inbox(ADA)) == 1


@pytest.mark.parametrize("moves", [0, 1])
def test_left_alone_it_ends_with_no_more_mail(world, moves):
    page = begin(world, signed_in(world, ADA))
    if moves:
        page.submit(choice="pass")
        world.work()
    mails = len(world.inbox(ADA))
    for _ in range(3):
        world.wait(5 * DAY)

    assert match_at(world, page).over
    assert len(world.inbox(ADA)) == mails


def test_deleting_the_account_ends_it_and_a_new_account_gets_another(world):
    first = begin(world, signed_in(world, ADA))
    accounts.delete(world.host, ADA["email"])

    assert match_at(world, first).over
    assert begin(world, signed_in(world, ADA)).path != first.path


@pytest.mark.settings(BACKLINE_RETENTION_DAYS="1")
def test_another_can_be_started_once_the_last_has_been_removed_for_its_age(world):
    ada = signed_in(world, ADA)
    begin(world, ada).submit("/leave")
    for _ in range(3):
        world.wait(DAY)
        removal.remove_expired(world.host)
    assert world.stored() == {}

    assert begin(world, ada).choices


def test_it_moves_with_its_player_and_their_old_address_gets_another(world):
    first = start_practice(world.host, ADA["email"])
    players.set_address(world.host, ADA["email"], BEN["email"])

    assert start_practice(world.host, BEN["email"]).id == first.id
    assert start_practice(world.host, ADA["email"]).id != first.id


@pytest.mark.parametrize("moves", [0, 1])
def test_it_waits_for_a_vacation(world, moves):
    page = begin(world, signed_in(world, ADA))
    if moves:
        page.submit(choice="pass")
        world.work()
    world.wait(10 * DAY)
    vacations.take(world.host, ADA["email"], 7)
    world.wait(7 * DAY)

    assert not match_at(world, page).over
    world.wait(15 * DAY)
    assert match_at(world, page).over
