"""Questions asked ahead, for programs."""

import pytest

from tests.harness.scenes import awaited
from tests.harness.world import clients


@pytest.fixture
def match(world):
    return world.create(clients(3), "rock-star-legend")


def test_a_client_is_told_what_to_ask_and_its_answers_are_played(world, match):
    first = awaited(match)
    seat = match.read()["view"]["order_of_play"][1]
    where = match.plan(seat)["ahead"][0]
    city = where["choices"][-2]

    assert match.answer_ahead(seat, where["id"], city["id"]).status_code == 202

    plan = match.plan(seat)
    assert plan["entries"] == [{"slot": "start", "picks": [city["id"]]}]
    assert plan["ahead"][0]["question"].startswith(f"If {city['label'].partition(',')[0]} is taken")
    taken = next(each for each in match.read()["view"]["cities"] if each["id"] == city["id"])
    match.move(first, next(genre for genre in match.choices(first) if genre != taken["genre"]))
    world.work()
    match.play(until=lambda read: first not in read["waiting_for"])
    assert match.read()["view"]["bands"][seat]["city"] == city["id"]


@pytest.mark.parametrize(
    ("question", "choice", "code"),
    [("move-9", "stay", "impossible-plan"), ("random-cards", "skill", "choice-not-offered")],
)
def test_a_stale_question_or_a_choice_that_is_not_offered_is_refused(
    world, match, question, choice, code
):
    before = world.stored()
    assert match.answer_ahead(0, question, choice).json["code"] == code
    assert world.stored() == before


def test_a_client_can_turn_the_questions_off(match):
    assert match.act(0, "ask-ahead", "never").json["code"] == "invalid"
    assert match.act(0, "ask-ahead", "off").status_code == 202
    assert (match.plan(0)["ahead"], match.plan(0)["asks_ahead"]) == ([], False)


def test_orders_are_listed_in_their_questions_words_and_stopped_by_their_ids(match):
    match.answer_ahead(0, "random-throws", "random")

    listed = match.orders(0)
    [order] = listed["orders"]

    assert (order["answer"], order["question"]["standing"]) == ("Yes, pick at random for me", True)
    assert "in battles" in order["question"]["question"]
    assert [each["id"] for each in listed["questions"] if each["standing"]] == ["random-cards"]
    assert match.answer_ahead(0, order["id"], "later").status_code == 202
    assert match.orders(0)["orders"] == []
