"""Matches that the operator deals with: those set aside, and what a deleted one leaves."""

from collections.abc import Callable

from redis import Redis

from backline_matches.logs import store as logs_store
from backline_matches.notifications import store as notifications_store
from backline_matches.people import store as people_store
from backline_matches.replies import store as replies_store
from backline_matches.store import ageing, keys
from backline_matches.store.lanes import LANES
from backline_matches.store.transaction import Transaction
from backline_schemas.records.ops import FAULT, Fault
from backline_schemas.records.replies import HeldReply

_BATCH = 1000
_RANKED = [lane.name for lane in LANES if lane.ranked]
_SORTED_SETS = (
    *(lane.key for lane in LANES),
    *map(keys.waiting, _RANKED),
    *map(keys.leases, _RANKED),
    keys.LOBBY,
    keys.DIRECTORY,
)


def add_fault(tx: Transaction, fault: Fault) -> None:
    tx.add("HSET", keys.SET_ASIDE, fault.match, FAULT.encode(fault))


def remove_fault(tx: Transaction, match_id: str) -> None:
    tx.add("HDEL", keys.SET_ASIDE, match_id)


def find_fault(redis: Redis, match_id: str) -> Fault | None:
    saved = redis.hget(keys.SET_ASIDE, match_id)
    return FAULT.decode(saved) if isinstance(saved, bytes) else None


def count_faults(redis: Redis) -> int:
    return redis.hlen(keys.SET_ASIDE)


def read_faults(redis: Redis) -> list[Fault]:
    saved = (fault for fault in redis.hvals(keys.SET_ASIDE) if isinstance(fault, bytes))
    return sorted(map(FAULT.decode, saved), key=lambda fault: fault.at)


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
    for name in map(keys.ranks, _RANKED):
        for item, _ in redis.hscan_iter(name, pattern, _BATCH):
            tx.add("HDEL", name, item)
    for note in notifications_store.queued(redis):
        if note.match == match_id:
            notifications_store.remove_note(tx, note.id)
    logs_store.forget_match(redis, tx, match_id)


def clear_keys(
    redis: Redis, tx: Transaction, match_id: str, answers_it: Callable[[HeldReply], bool]
) -> None:
    for name in redis.scan_iter(f"{keys.PREFIX}*{match_id}*", _BATCH):
        tx.add("DEL", name)
    people_store.delete_confirmations(redis, tx, lambda pending: pending.match == match_id)
    for name in redis.scan_iter(keys.held_replies("*"), _BATCH):
        owner = name.decode().removeprefix(keys.held_replies(""))
        for reply_id, reply in replies_store.read_held(redis, owner).items():
            if answers_it(reply):
                replies_store.remove_held(tx, owner, reply_id)


def clear_lists(redis: Redis, tx: Transaction, match_id: str) -> None:
    """For a match whose people can't be read from it."""
    for name in redis.scan_iter(keys.matches_of("*"), _BATCH):
        if redis.zscore(name, match_id) is not None:
            tx.add("ZREM", name, match_id)


def free_request(tx: Transaction, request_id: str) -> None:
    tx.add("DEL", keys.request(request_id))
    ageing.cancel_expiry(tx, keys.request(request_id))
