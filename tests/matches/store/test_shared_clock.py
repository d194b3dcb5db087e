import socket
import time
from datetime import datetime
from types import SimpleNamespace

import pytest

from backline_matches.host import connect
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service.health import read_health
from backline_matches.store import keys, shared_clock
from backline_matches.store.shared_clock import HOLD_SECONDS, SharedClock
from tests.harness.scenes import TURN, concert
from tests.harness.world import ADA, BEN, BOT

YEAR = 365 * DAY
JUMPS = [YEAR, -YEAR, 7, -7]


@pytest.fixture
def clocks(world):
    """The true time, how far each kind of clock is from it, and a maker of processes."""
    state = SimpleNamespace(true=world.now, redis=0, own=0)
    state.process = lambda: SharedClock(
        world.host.redis, lambda: state.true + state.own - 1e9, lambda _: state.true + state.redis
    )

    def errors(processes, seconds=1):
        state.true += seconds
        return [round(now() - state.true) for now in processes]

    state.errors = errors
    return state


@pytest.mark.parametrize("jump", JUMPS)
def test_a_process_goes_by_redis_and_reports_its_own_skew(world, monkeypatch, jump):
    true = time.time
    monkeypatch.setattr(shared_clock.time, "time", lambda: true() + jump)
    now = connect(world.host.settings).now()

    assert now == pytest.approx(true(), abs=2)
    skew = pytest.approx(jump, abs=2)
    assert shared_clock.skews(world.host.redis, now) == {socket.gethostname(): skew}
    assert shared_clock.skews(world.host.redis, now + 60) == {}
    troubles = " ".join(read_health(connect(world.host.settings)).troubles)
    assert f"The clock of {socket.gethostname()} is" in troubles


@pytest.mark.parametrize("jump", JUMPS)
@pytest.mark.parametrize("which", ["redis", "own"])
def test_a_short_jump_of_either_clock_shows_nowhere(world, clocks, which, jump):
    processes = [clocks.process(), clocks.process()]
    assert clocks.errors(processes) == [0, 0]
    setattr(clocks, which, jump)
    processes.append(clocks.process())
    assert clocks.errors(processes) == clocks.errors(processes) == [0, 0, 0]
    setattr(clocks, which, 0)
    assert clocks.errors(processes) == clocks.errors(processes) == [0, 0, 0]
    assert not world.host.redis.exists(keys.CLOCK)


def test_a_jump_that_lasts_is_accepted_by_all_at_once(clocks):
    processes, asleep = [clocks.process(), clocks.process()], clocks.process()
    clocks.errors([*processes, asleep])
    clocks.redis = HOUR
    seen = [clocks.errors(processes, 10) for _ in range(HOLD_SECONDS // 10 + 2)]
    assert seen == [[0, 0]] * (HOLD_SECONDS // 10) + [[HOUR, HOUR]] * 2
    assert clocks.errors([asleep, *processes]) == [HOUR] * 3


def test_a_clock_that_is_set_back_takes_deadlines_with_it_and_outages_still_count(world):
    older = concert(world)
    world.now += YEAR
    world.work()
    newer = concert(world)
    world.now -= YEAR
    world.work()

    def seconds_left():
        deadlines = [datetime.fromisoformat(m.read()["deadline"]) for m in (older, newer)]
        return [round(deadline.timestamp() - world.now) for deadline in deadlines]

    assert seconds_left() == [TURN, TURN]
    world.now += HOUR
    world.work()
    assert seconds_left() == [TURN, TURN]
    world.wait(TURN)
    assert [match.kinds(0).count("played-for-you") for match in (older, newer)] == [1, 1]


@pytest.mark.settings(BACKLINE_SMTP_RATE="1/minute")
@pytest.mark.parametrize("refusal", [None, "535 5.7.8 Wrong password"])
def test_mail_is_not_left_waiting_for_a_time_that_a_wrong_clock_named(world, refusal):
    world.now += YEAR
    world.smtp.reply_to_sender = refusal
    for person in (ADA, BEN):
        world.create([person, BOT, BOT])
    world.smtp.reply_to_sender = None
    world.now -= YEAR

    world.work()
    world.wait(60)

    assert world.inbox(ADA)
    assert world.inbox(BEN)
    assert read_health(world.host).outage is None
