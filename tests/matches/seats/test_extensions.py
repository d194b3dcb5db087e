import pytest

from backline_matches.core.service import load_match
from backline_matches.model.times import DAY
from tests.harness.scenes import duel
from tests.harness.world import clients


def days_left(world, match):
    return (load_match(world.host, match.id).record.clock.deadline - world.now) / DAY


@pytest.mark.parametrize(
    ("steps", "days"),
    [
        ("pause resume", 2),
        ("pause extend resume", 9),
        ("extend pause resume", 9),
        ("extend pause wait wait resume", 9),
        ("extend wait pause extend resume", 15),
        ("extend pause resume pause resume", 9),
        ("extend " + "wait " * 8 + "pause resume", 2),
    ],
)
def test_an_extension_and_a_pause_work_in_any_order(world, steps, days):
    match = duel(world, clients(3))

    for step in steps.split():
        if step == "wait":
            world.wait(DAY)
        else:
            body = {"seconds": 7 * DAY} if step == "extend" else {}
            assert match.organise(step, **body).status_code == 200

    assert days_left(world, match) == days


def test_what_a_pause_kept_is_for_one_turn_only(world):
    match = duel(world, clients(3))
    match.organise("pause")
    match.organise("extend", seconds=DAY)
    match.organise("resume")

    for seat in match.read()["waiting_for"]:
        match.move(seat, match.choices(seat)[0])
    world.work()

    assert days_left(world, match) == 2


def test_neither_the_pause_nor_the_turn_after_it_can_pass_ninety_days(world):
    match = duel(world, clients(3))
    match.organise("pause")

    answers = [match.organise("extend", seconds=30 * DAY).status_code for _ in range(3)]

    stored = load_match(world.host, match.id)
    assert (answers, stored.record.clock.expires_at) == ([200, 200, 422], world.now + 90 * DAY)
    assert (
        "get 2 days and an extension of 60 days"
        in world.open(world.host.urls.organiser(stored)).text
    )
