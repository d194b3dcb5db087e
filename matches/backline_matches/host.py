"""The wiring: everything a process needs to host matches, made in one place."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from redis import Redis

from backline_matches.access.tokens import Keyring
from backline_matches.access.urls import Urls
from backline_matches.settings import Settings
from backline_matches.storage.connection import open_redis
from backline_matches.storage.history import History
from backline_matches.storage.lanes import Lanes
from backline_matches.storage.people import People
from backline_matches.storage.rate_limits import RateLimits
from backline_matches.storage.store import Store
from backline_matches.storage.watch import Watch
from backline_matches.storage.writes import Writer


@dataclass(frozen=True, kw_only=True)
class Host:
    """Connections and settings only. It holds nothing about any match, and threads may share it."""

    settings: Settings
    now: Callable[[], float]
    redis: Redis
    keyring: Keyring
    urls: Urls
    lanes: Lanes
    writer: Writer
    store: Store
    history: History
    people: People
    watch: Watch
    limits: RateLimits


def connect(settings: Settings, now: Callable[[], float] = time.time) -> Host:
    """Nothing is sent to Redis yet, so a process can start while it is down."""
    redis = open_redis(settings)
    keyring = Keyring([settings.secret_key, *settings.old_secret_keys])
    urls = Urls(settings.base_url, keyring)
    lanes = Lanes(redis)
    writer = Writer(redis, lanes, settings.redis_replicas)
    return Host(
        settings=settings,
        now=now,
        redis=redis,
        keyring=keyring,
        urls=urls,
        lanes=lanes,
        writer=writer,
        store=Store(redis, writer, now, urls, settings.mail_hold_seconds),
        history=History(redis),
        people=People(redis, writer, now),
        watch=Watch(redis),
        limits=RateLimits(redis, settings.rate_limits),
    )
