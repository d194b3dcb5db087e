"""Backing a running server up, emptying its Redis and restoring it."""

from backline_matches.auth.credentials import key_of_bearer
from backline_matches.ops import restoring
from backline_matches.services.playing import seat_keys
from backline_matches.services.unit_of_work import load_match
from backline_matches.store import dump


def back_up_and_restore(host, match_id, address):
    """What went wrong, if anything. A key is minted for this player on each side of the restore."""

    def mint():
        return seat_keys.mint(host, match_id, address, "App")

    *frames, end = dump.copy(host.redis, host.now)
    undone = mint()[2]
    host.redis.flushall()
    restoring.restore_all(host, end.taken_at, frames)
    _, key, fresh = mint()
    match = load_match(host, match_id)
    seat_keys.revoke(host, match_id, address, key)
    works = [key_of_bearer(host.keyring, match, each.token) is not None for each in (undone, fresh)]
    return [] if works == [False, True] else ["A key from undone play worked after a restore."]
