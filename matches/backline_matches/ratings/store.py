"""Everyone's ratings, in one hash: a match changes several, and one revision guards them all."""

from collections.abc import Sequence

from redis import Redis

from backline_matches.store import keys
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.records.people import RATINGS, Ratings


def guarded(redis: Redis, tx: Transaction) -> Guarded:
    """Call it before reading anything that the write depends on."""
    rev = redis.hget(keys.RATINGS, "rev")
    # So that even a write which adds no rating makes a racing one start over.
    tx.add("HSET", keys.RATINGS, "rev", 1)
    return Guarded(tx, keys.RATINGS, int(rev or 0))


def read(redis: Redis, person_ids: Sequence[str]) -> list[Ratings | None]:
    found = redis.hmget(keys.RATINGS, list(person_ids)) if person_ids else []
    return [RATINGS.decode(saved) if isinstance(saved, bytes) else None for saved in found]


def save(tx: Transaction, person_id: str, ratings: Ratings) -> None:
    tx.add("HSET", keys.RATINGS, person_id, RATINGS.encode(ratings))
    tx.add("ZADD", keys.LAST_RATED, ratings.rated_at, person_id)


def delete(tx: Transaction, person_id: str) -> None:
    tx.add("HDEL", keys.RATINGS, person_id)
    tx.add("ZREM", keys.LAST_RATED, person_id)


def last_rated_before(redis: Redis, moment: float, limit: int) -> list[str]:
    found = redis.zrangebyscore(keys.LAST_RATED, "-inf", moment, start=0, num=limit)
    return [person_id.decode() for person_id in found if isinstance(person_id, bytes)]


def exist(redis: Redis) -> bool:
    return bool(redis.exists(keys.LAST_RATED))
