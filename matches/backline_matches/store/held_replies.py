"""Replies from other addresses, which wait for their seat's player to confirm them."""

from msgspec.structs import replace
from redis import Redis

from backline_matches.store import ageing, keys
from backline_matches.store.transaction import Transaction
from backline_schemas.records.held_reply import HELD_REPLY, HeldReply


def save(tx: Transaction, person_id: str, reply_id: str, reply: HeldReply, seconds: int) -> None:
    tx.add("HSET", keys.held_replies(person_id), reply_id, HELD_REPLY.encode(reply))
    ageing.expire(tx, keys.held_replies(person_id), seconds)


def read_all(redis: Redis, person_id: str) -> dict[str, HeldReply]:
    return {
        reply_id.decode(): HELD_REPLY.decode(saved)
        for reply_id, saved in redis.hgetall(keys.held_replies(person_id)).items()
        if isinstance(reply_id, bytes) and isinstance(saved, bytes)
    }


def remove(tx: Transaction, person_id: str, reply_id: str) -> None:
    tx.add("HDEL", keys.held_replies(person_id), reply_id)


def forget_sender(redis: Redis, tx: Transaction, address: str) -> None:
    """Their replies stay, to be confirmed with no sender shown."""
    for name in redis.scan_iter(keys.held_replies("*"), count=1000):
        owner = name.decode().removeprefix(keys.held_replies(""))
        for reply_id, reply in read_all(redis, owner).items():
            if reply.sender == address:
                tx.add("HSET", name, reply_id, HELD_REPLY.encode(replace(reply, sender=None)))
