"""Only time that a worker saw pass brings a deletion nearer."""

import pytest

from backline_matches.logs import service as logs_service
from backline_matches.model.times import DAY
from backline_matches.store import keys
from tests.harness.scenes import concert
from tests.harness.world import ADA, clients

YEARS = 1000 * DAY


@pytest.mark.settings(BACKLINE_RETENTION_DAYS="10")
@pytest.mark.parametrize("jumps", [[YEARS], [YEARS, -YEARS], [-YEARS, YEARS], [5 * DAY] * 3])
def test_a_jump_of_the_clock_deletes_nothing_and_time_then_counts_again(world, jumps):
    host, match = world.host, concert(world, [ADA, *clients(2)])
    match.move(1, "skill")
    match.organise("end")
    logs_service.record_action(host, "retry")
    world.wait(DAY)
    lasting = [keys.match(match.id), keys.nonces(match.id)]
    logs = logs_service.recent_actions(host), logs_service.recent_mail(host)
    assert all(logs)
    assert [host.redis.ttl(name) for name in lasting] == [-1, -1]

    for jump in jumps:
        world.now += jump
        world.work()
        world.wait(1)
        assert host.redis.exists(*lasting) == 2
        assert (logs_service.recent_actions(host), logs_service.recent_mail(host)) == logs

    world.wait(6 * DAY - 10)
    assert host.redis.exists(*lasting) == 2
    world.wait(3 * DAY)
    assert [host.redis.exists(name) for name in lasting] == [1, 0]
    world.wait(DAY + 20)
    assert not host.redis.exists(*lasting)
