"""Backing a running server up, emptying its Redis and restoring it."""

from backline_matches.auth.credentials import key_of_bearer
from backline_matches.backups import store as backups_store
from backline_matches.backups.service import restoring
from backline_matches.core.service import load_match
from backline_matches.people.service import keys


def back_up_and_restore(host, match_id, address):
    """What went wrong, if anything. A key is minted for this player on each side of the restore."""

    def mint():
        return keys.mint_seat_key(host, match_id, address, "App")

    *frames, end = backups_store.copy(host.redis, host.now)
    undone = mint()[2]
    host.redis.flushall()
    restoring.restore_all(host, end.taken_at, frames)
    _, key, fresh = mint()
    match = load_match(host, match_id)
    keys.revoke_seat_key(host, match_id, address, key)
    works = [key_of_bearer(host.keyring, match, each.token) is not None for each in (undone, fresh)]
    return [] if works == [False, True] else ["A key from undone play worked after a restore."]
