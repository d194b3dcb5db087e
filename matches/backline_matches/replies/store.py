"""Mail that has come in: unread, held until its player confirms it, or kept for a restore."""

from typing import Any

import msgspec
from msgspec.structs import replace
from redis import Redis

from backline_matches.store import ageing, keys
from backline_matches.store.lanes import INBOUND
from backline_matches.store.transaction import Transaction
from backline_schemas.records.replies import HELD_REPLY, RECEIVED, HeldReply, Received

_FAULTS_SECONDS = 3600
"""The poller renews them, so they lapse once no mailbox is set."""
_UNCOUNT = """
if redis.call('EXISTS', KEYS[1]) == 1
  and redis.call('HINCRBY', KEYS[1], 'uncounted', 1) <= tonumber(ARGV[1])
then redis.call('HINCRBY', KEYS[1], 'attempts', -1) end
"""


class SetAside(msgspec.Struct, frozen=True):
    """A mail or a junk folder that the IMAP server won't serve."""

    name: str
    cause: str
    since: float
    retry_at: float


class MailboxFaults(msgspec.Struct):
    cause: str | None = None
    """Why none of the mailbox can be read."""
    since: float | None = None
    set_aside: tuple[SetAside, ...] = ()
    told_at: float | None = None
    """When the operator was last mailed."""


def add_received(tx: Transaction, item: str, record: Received, raw: bytes) -> None:
    tx.add("HSET", keys.received(item), "record", RECEIVED.encode(record), "raw", raw)
    tx.add("ZADD", keys.UNREAD, record.at, item)
    tx.schedule(INBOUND, item, record.at)


def remove_received(tx: Transaction, item: str) -> None:
    tx.add("DEL", keys.received(item))
    tx.add("ZREM", keys.UNREAD, item)
    tx.schedule(INBOUND, item, None)


def read_received(redis: Redis, item: str) -> tuple[Received, bytes] | None:
    record, raw = redis.hmget(keys.received(item), ["record", "raw"])
    if isinstance(record, bytes) and isinstance(raw, bytes):
        return RECEIVED.decode(record), raw
    return None


def count_attempt(redis: Redis, item: str) -> int:
    return redis.hincrby(keys.received(item), "attempts", 1)


def uncount_attempt(redis: Redis, item: str, at_most: int) -> None:
    redis.eval(_UNCOUNT, 1, keys.received(item), at_most)


def stop_holding_deadlines(redis: Redis, item: str) -> None:
    redis.zrem(keys.UNREAD, item)


def oldest_unread(redis: Redis) -> list[float]:
    """When the oldest unread mail arrived, if there is one."""
    return [float(entry[1]) for entry in redis.zrange(keys.UNREAD, 0, 0, withscores=True)]


def mark_mailbox_checked(redis: Redis, began_at: float) -> None:
    """All that was in the IMAP mailbox at that time is stored."""
    redis.set(keys.MAILBOX_CHECKED, began_at)


def mailbox_checked_at(redis: Redis) -> float:
    return float(redis.get(keys.MAILBOX_CHECKED) or 0)


def mailbox_faults(redis: Redis) -> MailboxFaults:
    return msgspec.json.decode(redis.get(keys.MAILBOX_FAULTS) or b"{}", type=MailboxFaults)


def store_mailbox_faults(redis: Redis, faults: MailboxFaults) -> None:
    if faults == MailboxFaults():
        redis.delete(keys.MAILBOX_FAULTS)
    else:
        redis.set(keys.MAILBOX_FAULTS, msgspec.json.encode(faults), ex=_FAULTS_SECONDS)


def save_held(
    tx: Transaction, person_id: str, reply_id: str, reply: HeldReply, seconds: int
) -> None:
    tx.add("HSET", keys.held_replies(person_id), reply_id, HELD_REPLY.encode(reply))
    ageing.expire(tx, keys.held_replies(person_id), seconds)


def read_held(redis: Redis, person_id: str) -> dict[str, HeldReply]:
    return {
        reply_id.decode(): HELD_REPLY.decode(saved)
        for reply_id, saved in redis.hgetall(keys.held_replies(person_id)).items()
        if isinstance(reply_id, bytes) and isinstance(saved, bytes)
    }


def remove_held(tx: Transaction, person_id: str, reply_id: str) -> None:
    tx.add("HDEL", keys.held_replies(person_id), reply_id)


def forget_sender(redis: Redis, tx: Transaction, address: str) -> None:
    """Erase a sender's address from held replies. The replies can still be confirmed."""
    for name in redis.scan_iter(keys.held_replies("*"), count=1000):
        owner = name.decode().removeprefix(keys.held_replies(""))
        for reply_id, reply in read_held(redis, owner).items():
            if reply.sender == address:
                tx.add("HSET", name, reply_id, HELD_REPLY.encode(replace(reply, sender=None)))


def add_kept(tx: Transaction, item: str) -> None:
    tx.add("ZADD", keys.KEPT_REPLIES, tx.now, item)
    tx.add("ZREM", keys.UNREAD, item)
    tx.schedule(INBOUND, item, None)


def count_kept(redis: Redis) -> int:
    return redis.zcard(keys.KEPT_REPLIES)


def drop_kept_before(redis: Redis, tx: Transaction, moment: float) -> None:
    items: Any = redis.zrangebyscore(keys.KEPT_REPLIES, "-inf", moment, start=0, num=100)
    for item in items:
        remove_received(tx, item.decode())
        tx.add("ZREM", keys.KEPT_REPLIES, item)


def read_again(redis: Redis, tx: Transaction) -> None:
    """Queue every stored mail: those that were kept, and those that no worker had come to."""
    tx.add("DEL", keys.KEPT_REPLIES)
    for name in redis.scan_iter(keys.received("*"), 1000):
        item = name.decode().removeprefix(keys.received(""))
        tx.add("DEL", name)
        if stored := read_received(redis, item):
            add_received(tx, item, *stored)
