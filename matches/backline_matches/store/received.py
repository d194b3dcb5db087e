"""Mail that has come in and is not yet read, and the state of the IMAP mailbox."""

import msgspec
from redis import Redis

from backline_matches.store import keys
from backline_matches.store.lanes import INBOUND
from backline_matches.store.transaction import Transaction
from backline_schemas.records.received import RECEIVED, Received

_FAULTS_SECONDS = 3600
"""The poller renews them, so they lapse once no mailbox is set."""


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


def add(tx: Transaction, item: str, record: Received, raw: bytes) -> None:
    tx.add("HSET", keys.received(item), "record", RECEIVED.encode(record), "raw", raw)
    tx.add("ZADD", keys.UNREAD, record.at, item)
    tx.schedule(INBOUND, item, record.at)


def remove(tx: Transaction, item: str) -> None:
    tx.add("DEL", keys.received(item))
    tx.add("ZREM", keys.UNREAD, item)
    tx.schedule(INBOUND, item, None)


def read(redis: Redis, item: str) -> tuple[Received, bytes] | None:
    record, raw = redis.hmget(keys.received(item), ["record", "raw"])
    if isinstance(record, bytes) and isinstance(raw, bytes):
        return RECEIVED.decode(record), raw
    return None


def count_attempt(redis: Redis, item: str) -> int:
    return redis.hincrby(keys.received(item), "attempts", 1)


def stop_holding_deadlines(redis: Redis, item: str) -> None:
    redis.zrem(keys.UNREAD, item)


def oldest_unread(redis: Redis) -> list[float]:
    """Its time of arrival, if there is one."""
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
