"""Putting a backup, already checked, into Redis. The server may be running: it answers 503."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from typing import cast

from redis import Redis

from backline_matches.domain.restores import note_restore
from backline_matches.store import backups, directory, keys, layout
from backline_matches.store.dump import TIMERS, lasting_keys
from backline_matches.store.keys import MAINTENANCE, SET_ASIDE
from backline_matches.store.pipeline import Command, send
from backline_matches.store.transaction import Transaction, in_restore, new_rev
from backline_schemas.errors import Refusal
from backline_schemas.records.backup import Key
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import MATCH
from backline_schemas.records.revocation import REVOCATION, Revocation

_COMMANDS = {"string": "SET", "hash": "HSET", "set": "SADD", "zset": "ZADD", "list": "RPUSH"}
_BATCH = 500
_MAX_VALUES = 1000


@dataclass(frozen=True, slots=True)
class Loaded:
    running_matches: list[str]
    seasons: list[str]


@contextmanager
def locked(redis: Redis, *, replace: bool = False) -> Iterator[bool]:
    """Keep all others out, and for good if the block fails. Yields whether the last one did.

    A backup that is running loses its lock, and gives up.
    """
    interrupted = redis.getset(MAINTENANCE, "restore") == b"restore"
    if not (interrupted or replace) and backups.has_had_play(redis):
        redis.delete(MAINTENANCE)
        raise Refusal("forbidden", "This Redis has gained a match meanwhile. Run it again.")
    token = in_restore.set(True)
    try:
        yield interrupted
    finally:
        in_restore.reset(token)
    redis.delete(MAINTENANCE, keys.CHANGED)


def load(redis: Redis, copies: Iterable[Key], taken_at: float, now: float) -> Loaded:
    """Within `locked`. Of all that was there, only unread mail stays."""
    for names in lasting_keys(redis):
        if doomed := [name for name in names if not name.startswith(keys.received("").encode())]:
            redis.delete(*doomed)
    batch: list[Command] = []
    last: list[Command] = []
    for key in copies:
        (last if key.name in TIMERS else batch).extend(_commands(_marked(key, taken_at, now)))
        if len(batch) >= _BATCH:
            send(redis, batch)
            batch.clear()
    # Workers count the time since this heartbeat as an outage, which moves every deadline.
    send(redis, [*batch, *last, ("HSETNX", keys.DOWNTIME, "worker_at", str(taken_at))])
    ended = {*cast(list[bytes], redis.zrange(keys.ENDED, 0, -1))}
    running = [each for each in _ids(redis, keys.match("")) if each.encode() not in ended]
    return Loaded(running, _ids(redis, keys.season("")))


def _ids(redis: Redis, prefix: str) -> list[str]:
    return sorted({n.decode().removeprefix(prefix) for n in redis.scan_iter(f"{prefix}*", _BATCH)})


def restore_match(
    redis: Redis, tx: Transaction, copies: Iterable[Key], taken_at: float, match_id: str
) -> list[Revocation]:
    """Replace a match that is set aside with the backup's copy. It still needs a retry.

    Returns the revocations that the backup holds.
    """
    if not redis.hexists(SET_ASIDE, match_id):
        raise Refusal("not-found", "Only a match that is set aside can be restored by itself.")
    record, nonces = keys.match(match_id).encode(), keys.nonces(match_id).encode()
    listed = keys.REVOCATIONS.encode()
    found = {name: Key(name, "none", None, []) for name in (record, nonces, listed)}
    found |= {key.name: key for key in copies if key.name in found}
    held = [*map(REVOCATION.decode, found.pop(listed).values)]
    if found[record].kind == "none":
        raise Refusal("not-found", "The backup doesn't hold this match.")
    for key in found.values():
        for command in _commands(_marked(key, taken_at, tx.now)):
            tx.add(*command)
    with suppress(UnreadableError):
        directory.put(tx, MATCH.decode(layout.unpack(_fields(found[record]).get(b"record"))))
    return held


def _marked(key: Key, taken_at: float, now: float) -> Key:
    """A match with this restore noted in it. Any other key, or an unreadable match, as it is."""
    if key.kind != "hash" or not key.name.startswith(keys.match("").encode()):
        return key
    fields = _fields(key)
    try:
        record = MATCH.decode(layout.unpack(fields.get(b"record")))
    except UnreadableError:
        return key
    note_restore(record, taken_at, now)
    fields[b"record"] = layout.pack(MATCH.encode(record), record.over)
    # Or a change that was read before the restore could be written over the mark.
    fields[b"rev"] = str(new_rev()).encode()
    return Key(key.name, key.kind, key.milliseconds_left, [*chain(*fields.items())])


def _fields(key: Key) -> dict[bytes, bytes]:
    return dict(zip(key.values[::2], key.values[1::2], strict=True))


def _commands(key: Key) -> Iterator[Command]:
    yield ("DEL", key.name)
    for start in range(0, len(key.values), _MAX_VALUES):
        yield (_COMMANDS[key.kind], key.name, *key.values[start : start + _MAX_VALUES])
    if key.milliseconds_left is not None:
        yield ("PEXPIRE", key.name, max(1, key.milliseconds_left))
