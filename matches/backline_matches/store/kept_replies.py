"""Replies to matches that a Redis has lost, which are read again once it is restored."""

from typing import Any

from redis import Redis

from backline_matches.store import keys, received
from backline_matches.store.lanes import INBOUND
from backline_matches.store.transaction import Transaction


def add(tx: Transaction, item: str) -> None:
    tx.add("ZADD", keys.KEPT_REPLIES, tx.now, item)
    tx.add("ZREM", keys.UNREAD, item)
    tx.schedule(INBOUND, item, None)


def count(redis: Redis) -> int:
    return redis.zcard(keys.KEPT_REPLIES)


def drop_before(redis: Redis, tx: Transaction, moment: float) -> None:
    items: Any = redis.zrangebyscore(keys.KEPT_REPLIES, "-inf", moment, start=0, num=100)
    for item in items:
        received.remove(tx, item.decode())
        tx.add("ZREM", keys.KEPT_REPLIES, item)


def read_again(redis: Redis, tx: Transaction) -> None:
    """Queue every stored mail: those that were kept, and those that no worker had come to."""
    tx.add("DEL", keys.KEPT_REPLIES)
    for name in redis.scan_iter(keys.received("*"), 1000):
        item = name.decode().removeprefix(keys.received(""))
        tx.add("DEL", name)
        if stored := received.read(redis, item):
            received.add(tx, item, *stored)
