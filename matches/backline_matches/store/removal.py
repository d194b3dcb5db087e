"""What is left of a deleted match. It searches by the id, so it serves a damaged match too."""

from collections.abc import Callable

from redis import Redis

from backline_matches.store import ageing, confirmations, held_replies, keys, logs, notes
from backline_matches.store.lanes import MAIL, TURNS, WEBHOOKS
from backline_matches.store.transaction import Transaction
from backline_schemas.records.held_reply import HeldReply

_BATCH = 1000
_SORTED_SETS = (
    *(lane.key for lane in (TURNS, MAIL, WEBHOOKS)),
    keys.waiting(MAIL.name),
    keys.leases(MAIL.name),
    keys.LOBBY,
    keys.DIRECTORY,
)


def revision(redis: Redis, match_id: str) -> int | None:
    """None if there is no such match."""
    name = keys.match(match_id)
    return int(redis.hget(name, "rev") or 0) if redis.exists(name) else None


def count_as_ended(redis: Redis, tx: Transaction, match_id: str) -> None:
    """So that it is no longer counted among the live ones."""
    if redis.zscore(keys.ENDED, match_id) is None:
        tx.add("HINCRBY", keys.TOTALS, "ended", 1)


def clear_queues(redis: Redis, tx: Transaction, match_id: str) -> None:
    pattern = f"*{match_id}*"
    for name in _SORTED_SETS:
        for member, _ in redis.zscan_iter(name, pattern, _BATCH):
            tx.add("ZREM", name, member)
    for name in (keys.FAILING_MAIL, keys.PARKED):
        for member in redis.sscan_iter(name, pattern, _BATCH):
            tx.add("SREM", name, member)
    for item, _ in redis.hscan_iter(keys.ranks(MAIL.name), pattern, _BATCH):
        tx.add("HDEL", keys.ranks(MAIL.name), item)
    for note in notes.queued(redis):
        if note.match == match_id:
            notes.remove_note(tx, note.id)
    logs.forget_match(redis, tx, match_id)


def clear_keys(
    redis: Redis, tx: Transaction, match_id: str, answers_it: Callable[[HeldReply], bool]
) -> None:
    for name in redis.scan_iter(f"{keys.PREFIX}*{match_id}*", _BATCH):
        tx.add("DEL", name)
    confirmations.delete_each(redis, tx, lambda pending: pending.match == match_id)
    for name in redis.scan_iter(keys.held_replies("*"), _BATCH):
        owner = name.decode().removeprefix(keys.held_replies(""))
        for reply_id, reply in held_replies.read_all(redis, owner).items():
            if answers_it(reply):
                held_replies.remove(tx, owner, reply_id)


def clear_lists(redis: Redis, tx: Transaction, match_id: str) -> None:
    """For a match whose people can't be read from it."""
    for name in redis.scan_iter(keys.matches_of("*"), _BATCH):
        if redis.zscore(name, match_id) is not None:
            tx.add("ZREM", name, match_id)


def free_request(tx: Transaction, request_id: str) -> None:
    tx.add("DEL", keys.request(request_id))
    ageing.cancel_expiry(tx, keys.request(request_id))
