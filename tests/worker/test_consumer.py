"""The one policy for leases, retries and giving up, with and without threads."""

import threading

import pytest
import redis

from backline_matches.model.times import DAY
from backline_matches.store.lanes import LEASE_SECONDS, MAIL, WEBHOOKS
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError
from backline_worker.consumer import Consumer, Handler


@pytest.fixture(params=[1, 4], ids=["in-turn", "in-parallel"])
def drain(request, world):
    """Runs a job over the items `one` and `two`, which are finished unless `handle` raises."""
    world.host.redis.zadd(WEBHOOKS.key, {"one": world.now, "two": world.now})

    def run(handle):
        consumer = Consumer(world.host)

        class Test(Handler):
            lane, threads, batch = WEBHOOKS, request.param, 2

            def group(self, item):
                return "the same"

            def handle(self, item):
                if not handle(consumer, item):
                    self.host.lanes.finish(self.lane, item)

        consumer.drain(Test)

    return run


def due(world):
    items = world.host.redis.zrange(WEBHOOKS.key, 0, -1, withscores=True)
    return {item.decode(): at - world.now for item, at in items}


def failing(error):
    def handle(consumer, item):
        if item == "one":
            raise error

    return handle


def test_slow_work_keeps_its_lease_and_so_does_the_work_behind_it(world, drain):
    stolen = []

    def handle(consumer, item):
        for _ in range(3 * LEASE_SECONDS):
            world.now += 1
            consumer.renew_leases()
            stolen.extend(world.host.lanes.claim(WEBHOOKS, world.now, 2))

    drain(handle)

    assert (stolen, due(world)) == ([], {})


def test_an_item_that_was_never_finished_comes_back_when_its_lease_ends(world, drain):
    drain(lambda consumer, item: item == "one")

    assert due(world) == {"one": LEASE_SECONDS}


def test_renewing_a_lease_does_not_put_off_work_that_was_rescheduled(world, drain):
    def handle(consumer, item):
        world.host.lanes.postpone(WEBHOOKS, item, when)
        world.now += 2.5
        consumer.renew_leases()
        return True

    when = world.now + 6
    drain(handle)

    assert due(world) == {"one": 1, "two": 1}


def test_a_failing_item_backs_off_holds_up_nothing_and_is_dropped_after_two_days(world, drain):
    delays = []
    while len(delays) < 1000:
        drain(failing(KeyError()))
        if not due(world):
            break
        assert list(due(world)) == ["one"]
        delays.append(due(world)["one"])
        world.now += delays[-1]

    assert delays[:10] == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    assert 2 * DAY < sum(delays) < 2.5 * DAY


@pytest.mark.parametrize("error", [Refusal("unavailable", ""), NewerFormatError()])
def test_trouble_that_passes_never_drops_an_item(world, drain, error):
    for _ in range(700):
        world.host.lanes.tally(WEBHOOKS, "one")

    drain(failing(error))

    assert list(due(world)) == ["one"]


def test_an_item_whose_match_is_gone_is_dropped(world, drain):
    drain(failing(Refusal("unknown-match", "")))

    assert due(world) == {}


def test_an_item_that_is_claimed_again_before_its_thread_ends_is_handled_again(world):
    world.host.redis.zadd(WEBHOOKS.key, {"one": world.now})
    claims, claimed_again = [], threading.Event()

    class Twice(Handler):
        lane, threads = WEBHOOKS, 2

        def threads_for(self, group):
            return 2

        def group(self, item):
            claims.append(item)
            if len(claims) == 2:
                claimed_again.set()

        def handle(self, item):
            if claimed_again.is_set():
                self.host.lanes.finish(self.lane, item)
            else:
                self.host.lanes.postpone(self.lane, item, world.now)
                claimed_again.wait(10)

    Consumer(world.host).drain(Twice)

    assert (claims, due(world)) == (["one", "one"], {})


def queue_mail(world, item, due=0, rank=None):
    tx = Transaction(world.now)
    tx.schedule(MAIL, item, None if due is None else world.now + due, rank=rank)
    world.host.writer.commit(tx)


def test_a_lease_on_mail_outlasts_rescheduling_until_its_holder_or_time_ends_it(world):
    lanes, until = world.host.lanes, world.now + LEASE_SECONDS
    queue_mail(world, "one")
    assert lanes.claim(MAIL, world.now, 5) == ["one"]
    queue_mail(world, "one", None)
    queue_mail(world, "one")
    queue_mail(world, "two", rank=3e10)
    lanes.renew(MAIL, ["one"], until, until + 5)
    lanes.release(MAIL, "one", until)

    assert lanes.claim(MAIL, until, 1) == ["two"]
    assert lanes.claim(MAIL, until + 5, 1) == ["one"]
    queue_mail(world, "one")
    lanes.release(MAIL, "one", until + 5 + LEASE_SECONDS)
    assert lanes.claim(MAIL, until + 5, 1) == ["one"]


def test_mail_that_is_due_goes_by_rank_and_still_shows_how_late_it_is(world):
    lanes = world.host.lanes
    for item, at, rank in [("c", -90, 3), ("b", -30, 2), ("not due", 5, 0), ("a", 0, 1)]:
        queue_mail(world, item, at, rank)

    assert lanes.claim(MAIL, world.now, 1) == ["a"]
    assert (lanes.first_due(MAIL), lanes.count(MAIL, world.now)) == (world.now - 90, 2)
    lanes.finish(MAIL, "c")
    assert lanes.first_due(MAIL) == world.now - 30
    assert lanes.claim(MAIL, world.now, 5) == ["b"]


def test_a_thread_that_has_lost_redis_ends_no_job_and_its_item_comes_back(world):
    world.host.redis.zadd(WEBHOOKS.key, {"one": world.now, "two": world.now})

    class CutOff(Handler):
        lane, threads = WEBHOOKS, 2

        def handle(self, item):
            if item == "one":
                raise redis.ConnectionError
            self.host.lanes.finish(self.lane, item)

    Consumer(world.host).drain(CutOff)

    assert due(world) == {"one": LEASE_SECONDS}
