"""What the first release left out is filled in, by migrations and by a worker's steps."""

import json

from backline_matches import upgrade
from backline_matches.core.service import load_match
from backline_matches.core.store import layout
from backline_matches.model.times import DAY
from backline_matches.repeats.store import made_by_request
from backline_matches.store import keys
from backline_schemas.records.match import MATCH
from tests.compat.test_frozen_servers import Frozen
from tests.service.api.test_http import create


def test_a_worker_runs_each_step_once_and_again_after_a_restore(world, backline, tmp_path):
    redis, match = world.host.redis, Frozen(world, 1).bidding
    unused = ["backline:ids-given", "backline:refused"]
    redis.mset(dict.fromkeys(unused, 1))
    backline(world, "backup", tmp_path / "old")

    for _ in range(2):
        assert made_by_request(redis, match.id) is None
        world.work()
        assert made_by_request(redis, match.id) == match.id
        assert redis.exists(*unused) == 0
        assert {name.decode() for name in redis.smembers(keys.UPGRADED)} == set(upgrade.STEPS)

        redis.delete(keys.DIRECTORY)
        world.work()
        assert not redis.exists(keys.DIRECTORY)
        backline(world, "restore", tmp_path / "old", "--yes")


def test_a_substitute_is_marked_and_their_invitation_gets_a_time(world):
    match = Frozen(world, 1).bidding
    stored = json.loads(layout.unpack(world.host.redis.hget(keys.match(match.id), "record")))
    stored["seats"][0] |= {"standing": "invited", "inherited_sequence": 2}
    deadline = load_match(world.host, match.id).record.clock.deadline

    new, other, *_ = (seat.seating for seat in MATCH.decode(json.dumps(stored).encode()).seats)

    assert (new.substitute, new.invited_until) == (True, deadline + 7 * DAY)
    assert (other.substitute, other.invited_until) == (False, None)


def test_a_keyed_request_that_comes_before_any_worker_finds_the_earlier_keys(world):
    match = Frozen(world, 1).bidding

    assert create(world, "one").status_code == 201

    assert made_by_request(world.host.redis, match.id) == match.id
