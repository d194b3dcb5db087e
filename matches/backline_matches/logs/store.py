"""The operator's logs. Each is a sorted set, scored by time, and short enough to search whole."""

import math
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from redis import Redis

from backline_matches.model.times import DAY
from backline_matches.store import ageing, keys
from backline_matches.store.connection import send
from backline_matches.store.transaction import Transaction
from backline_schemas.records.format import Format, UnreadableError
from backline_schemas.records.logs import ACTION_LINE, MAIL_LINE, Line

L = TypeVar("L", bound=Line)


@dataclass(frozen=True)
class Log(Generic[L]):
    key: str
    format: Format[L]
    days: int
    max_lines: int

    def add(self, tx: Transaction, line: L) -> None:
        tx.add("ZADD", self.key, line.at, self.format.encode(line))
        tx.add("ZREMRANGEBYRANK", self.key, 0, -self.max_lines - 1)

    def remove(self, tx: Transaction, saved: bytes) -> None:
        tx.add("ZREM", self.key, saved)

    def read(self, redis: Redis, since: float = -math.inf) -> Iterator[tuple[L, bytes]]:
        """Newest first, each line with the bytes by which it can be removed."""
        found: Any = redis.zrevrangebyscore(self.key, "+inf", since)
        for saved in found:
            with suppress(UnreadableError):
                yield self.format.decode(saved), saved

    def recent(self, redis: Redis, now: float) -> Iterator[L]:
        return (line for line, _ in self.read(redis, self.cutoff(redis, now)))

    def cutoff(self, redis: Redis, now: float) -> float:
        return ageing.cutoff(redis, now, self.days * DAY)


MAIL = Log(keys.MAIL_LOG, MAIL_LINE, days=30, max_lines=20_000)
ACTIONS = Log(keys.ACTION_LOG, ACTION_LINE, days=365, max_lines=5_000)
LOGS = (MAIL, ACTIONS)


def new_line_id() -> str:
    return f"{time.time_ns():x}{secrets.token_hex(2)}"


def drop_old(redis: Redis, now: float) -> None:
    send(redis, [("ZREMRANGEBYSCORE", log.key, "-inf", log.cutoff(redis, now)) for log in LOGS])


def forget_person(redis: Redis, tx: Transaction, address: str) -> None:
    """Their mail goes. What the operator did stays, without their addresses."""
    for mail, saved in MAIL.read(redis):
        if mail.address == address:
            MAIL.remove(tx, saved)
    for action, saved in ACTIONS.read(redis):
        if address in (action.address, action.new_address):
            ACTIONS.remove(tx, saved)
            ACTIONS.add(tx, replace(action, address=None, new_address=None))


def forget_match(redis: Redis, tx: Transaction, match_id: str) -> None:
    for mail, saved in MAIL.read(redis):
        if mail.match == match_id:
            MAIL.remove(tx, saved)
