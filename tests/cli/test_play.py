"""`backline play` left open at a real terminal while the match goes on."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from backline_matches.core.service import change_match
from backline_matches.seats.rules import attendance
from tests.harness.processes import command, eventually
from tests.harness.scenes import concert
from tests.harness.smtp import free_port


@pytest.fixture
def world(make_world):
    return make_world(BACKLINE_BASE_URL=f"http://127.0.0.1:{free_port()}")


@contextmanager
def sitting(world, match):
    """Yields a function that waits for some words on seat 0's screen, then may type a line."""
    seat = match.seats[0]
    keyboard, terminal = os.openpty()
    process = subprocess.Popen(
        command("play", world.host.urls.table(match.id)),
        stdin=terminal,
        stdout=subprocess.PIPE,
        env={"BACKLINE_TOKEN": seat["token"], "BACKLINE_SIGNING_KEY": seat["signing_key"]},
        encoding="utf-8",
    )

    def answer(shown, typed=None):
        assert any(shown in line for line in process.stdout)
        if typed is not None:
            os.write(keyboard, f"{typed}\n".encode())

    try:
        yield answer
    finally:
        process.kill()
        process.communicate()
        os.close(keyboard)
        os.close(terminal)


def test_a_sealed_answer_can_be_replaced_while_waiting(world):
    match = concert(world)
    first, second, *_ = match.choices(0)

    with world.serving(), sitting(world, match) as answer:
        answer("is played for you", first)
        answer("Waiting for", second)

        eventually(lambda: match.read(0)["prompt"]["answer"] == second)


def test_typing_takes_the_seat_back_from_a_bot(world):
    match = concert(world)

    def mind(held):
        held.seats[0].attendance.misses, held.seats[0].standing = (
            attendance.MISSES_BEFORE_BOT,
            "minded",
        )

    with world.serving(), sitting(world, match) as answer:
        answer("is played for you", match.choices(0)[0])
        answer("Waiting for")
        change_match(world.host, match.id, mind)
        answer("A bot is minding your seat", "")

        eventually(lambda: match.read()["seats"][0]["standing"] == "playing")
