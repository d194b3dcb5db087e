"""The wiring: everything a process needs to host matches, made in one place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from redis import Redis

from backline_matches.auth.reply_addresses import ReplyAddresses
from backline_matches.auth.tokens import Keyring
from backline_matches.auth.urls import Urls
from backline_matches.settings import Settings
from backline_matches.store.connection import open_redis
from backline_matches.store.guard import Guard
from backline_matches.store.heartbeats import Heartbeats
from backline_matches.store.lanes import Lanes
from backline_matches.store.people import People
from backline_matches.store.rate_limits import RateLimits
from backline_matches.store.shared_clock import SharedClock
from backline_matches.store.transaction import Transaction, Writer


@dataclass(frozen=True, kw_only=True)
class Host:
    """Connections and settings only. It holds nothing about any match, and threads may share it."""

    settings: Settings
    now: Callable[[], float]
    redis: Redis
    guard: Guard
    keyring: Keyring
    urls: Urls
    reply_addresses: ReplyAddresses
    lanes: Lanes
    writer: Writer
    people: People
    heartbeats: Heartbeats
    limits: RateLimits

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """One atomic write with no compare-and-set, made as the block ends unless it raises."""
        yield (tx := Transaction(self.now()))
        self.writer.commit(tx)


def connect(settings: Settings, now: Callable[[], float] | None = None) -> Host:
    """Nothing is sent to Redis yet, so a process can start while it is down.

    `now` replaces the clock that all processes share.
    """
    redis = open_redis(settings)
    now = now or SharedClock(redis)
    keyring = Keyring([settings.secret_key, *settings.old_secret_keys])
    lanes = Lanes(redis)
    guard = Guard(redis, settings)
    writer = Writer(redis, lanes, guard, settings.redis_replicas)
    return Host(
        settings=settings,
        now=now,
        redis=redis,
        guard=guard,
        keyring=keyring,
        urls=Urls(settings.base_url, keyring),
        reply_addresses=ReplyAddresses(keyring, settings.reply_address),
        lanes=lanes,
        writer=writer,
        people=People(redis, writer, now),
        heartbeats=Heartbeats(redis),
        limits=RateLimits(redis, settings.rate_limits),
    )
