"""Backups in a fault run: the workers' own, and one that is restored while play goes on."""

import asyncio
import shutil
import time
from contextlib import suppress

from redis import RedisError

from backline_matches.auth.credentials import key_of_bearer
from backline_matches.backups import store as backups_store
from backline_matches.backups.service import folder as backups_folder
from backline_matches.backups.service import restoring
from backline_matches.core.service import load_match
from backline_matches.people.service import keys as people_keys
from backline_matches.store import backups, keys


def make_due(redis):
    """As if a day had passed since the last."""
    redis.hdel(keys.BACKUPS, "taken_at", "tried_at", "fault")


async def collect(host, archive, every):
    """Have the workers take a backup so often, and copy each before it is rotated out."""
    while True:
        await asyncio.sleep(0.2)
        with suppress(RedisError):
            if time.time() > (backups.read(host.redis).tried_at or time.time()) + every:
                make_due(host.redis)
        for each in backups_folder.listed(host.settings.backup_dir):
            if not (archive / each.path.name).exists():
                with suppress(FileNotFoundError):
                    shutil.copy(each.path, archive)


def back_up_and_restore(host, match_id, address):
    """What went wrong, if anything. A key is minted for this player on each side of the restore."""

    def mint():
        return people_keys.mint_seat_key(host, match_id, address, "App")

    *frames, end = backups_store.copy(host.redis, host.now)
    undone = mint()[2]
    host.redis.flushall()
    restoring.restore_all(host, end.taken_at, frames)
    _, key, fresh = mint()
    match = load_match(host, match_id)
    people_keys.revoke_seat_key(host, match_id, address, key)
    works = [key_of_bearer(host.keyring, match, each.token) is not None for each in (undone, fresh)]
    return [] if works == [False, True] else ["A key from undone play worked after a restore."]
