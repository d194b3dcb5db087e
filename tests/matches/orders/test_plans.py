import pytest

from backline_matches.core.service import change_match, load_match
from backline_matches.model.times import HOUR
from backline_matches.orders.rules import plans
from tests.harness.scenes import awaited, concert, ordered, skip_to
from tests.harness.world import ADA, BEN, CLEO, clients


def entries(match, seat):
    return {entry["slot"]: entry["picks"] for entry in match.plan(seat)["entries"]}


def test_a_plan_answers_when_its_question_comes_and_nobody_else_learns_of_it(world):
    match = world.create(clients(3))
    opener = awaited(match)
    planner = match.read()["view"]["turn_order"][1]
    rockstar = next(slot["id"] for slot in match.plan(planner)["slots"])
    public = match.read(), match.events(), match.read(opener), match.plan(opener)

    assert match.set_plan(planner, {rockstar: ["bid-4000"]}).status_code == 202
    assert (match.read(), match.events(), match.read(opener), match.plan(opener)) == public
    match.move(opener, "vocals")
    world.work()

    assert match.read()["turn"] == 3
    assert "$4,000" in match.events()[-1]["text"]
    assert "played-for-you" not in match.kinds(opener)
    assert (
        match.events(planner)[-2]["text"] == "Your order played: Bid $4,000 (Bid for Barry Tone)."
    )
    assert entries(match, planner) == {}


def test_a_plan_for_the_open_question_is_played_at_once_and_can_still_be_overruled(world):
    match = concert(world)

    match.set_plan(0, {"cards": ["creativity", "skill"]})

    assert (match.read()["waiting_for"], entries(match, 0)) == ([1, 2], {"cards": ["skill"]})
    assert match.move(0, "popularity").status_code == 202
    assert match.read(0)["prompt"]["answer"] == "popularity"


def test_a_plan_can_be_changed_and_withdrawn_slot_by_slot(world):
    match = world.create(clients(3))
    seat = (awaited(match) + 1) % 3
    match.set_plan(seat, {"outbid": ["pass"], "match": ["bid-2000"], "unopposed": ["recruit"]})

    match.set_plan(seat, {"outbid": [], "match": ["bid-5000"]})

    assert entries(match, seat) == {"match": ["bid-5000"], "unopposed": ["recruit"]}


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"time-travel": ["yes"]}, "That can't be planned now"),
        ({"match": ["bid-99000"]}, "?” doesn't offer 'bid-99000'"),
        ({"match": ["bid-1000", "bid-2000"]}, "?” takes up to 1 pick"),
    ],
)
def test_an_impossible_plan_is_refused_and_the_earlier_one_stands(world, plan, cause):
    match = world.create(clients(3))
    seat = (awaited(match) + 1) % 3
    match.set_plan(seat, {"match": ["bid-2000"]})

    response = match.set_plan(seat, {"outbid": ["pass"], **plan})

    assert (response.status_code, response.json["code"]) == (422, "impossible-plan")
    assert cause in response.json["detail"]
    assert entries(match, seat) == {"match": ["bid-2000"]}


def test_a_ranked_list_cannot_hold_a_pick_twice(world):
    match = world.create(clients(2), "rock-star-legend")

    response = match.set_plan(0, {"start": ["reykjavik", "reykjavik"]})

    assert (response.status_code, "the same pick twice" in response.json["detail"]) == (422, True)


def test_a_replayed_plan_cannot_come_back_and_a_retry_is_safe(world):
    match = concert(world)
    match.move(0, "skill")
    first, second = {"cards": ["skill"]}, {"cards": ["popularity"]}

    statuses = [
        match.set_plan(0, plan, revision).status_code
        for plan, revision in [(first, 1), (second, 2), (second, 2), (first, 1), (first, 2)]
    ]

    assert statuses == [202, 202, 202, 409, 409]
    assert entries(match, 0) == second


def test_a_plan_signed_by_another_seat_is_refused(world):
    match = concert(world)
    match.seats[0]["signing_key"] = match.seats[1]["signing_key"]

    assert match.set_plan(0, {"cards": ["skill"]}).status_code == 401
    assert match.act(0, "resign").status_code == 401


def test_a_plan_that_no_longer_fits_asks_and_says_why(world):
    match = world.create([ADA, BEN, CLEO])
    skip_to(world, match, lambda prompt: prompt.kind == "select-card")
    first, second, _ = match.read()["view"]["turn_order"]
    people = [ADA, BEN, CLEO]

    def plan_on_a1(held):
        slot = plans.slots_of(held, second)[0]
        pick = next(pick.id for pick in slot.picks if pick.id.endswith("-a1"))
        plans.change_plan(held, second, {slot.id: (pick,)})

    change_match(world.host, match.id, plan_on_a1)
    page = world.open(world.inbox(people[first])[-1].link)
    page.submit(choice=next(choice for choice in page.choices if choice.endswith("-a1")))
    world.work()

    mail = world.inbox(people[second])[-1]
    assert mail.turn == match.read()["turn"]
    assert "lapsed: a rival got there first." in mail.text
    assert "lapsed: a rival got there first." in world.open(mail.link).text


def test_a_player_who_could_unblock_the_table_is_invited_to_plan_but_not_flooded(world):
    match = world.create([ADA, *clients(5)])
    while awaited(match) != 0:
        play_one_turn(world, match)
    world.post(world.inbox(ADA)[-1].link, choice=world.open(world.inbox(ADA)[-1].link).choices[0])
    world.work()

    invitations = []
    for hours in (1, 5, 5):
        world.wait(hours * HOUR)
        play_one_turn(world, match)
        world.wait(HOUR / 4)
        invitations.append(sum("plan ahead?" in mail.subject for mail in world.inbox(ADA)))

    assert invitations == [0, 1, 1]
    page = world.open(world.inbox(ADA)[-1].link)
    assert (page.choices, page.submit(ahead=page.ahead[0]).status) == ([], 200)
    assert len(ordered(load_match(world.host, match.id), 0)) == 1


def play_one_turn(world, match):
    seat = awaited(match)
    assert match.move(seat, match.read(seat)["prompt"]["default"]).status_code == 202
    world.work()
