"""Seasons in Redis: one hash each, changed by compare-and-set, and each person's list of them."""

from dataclasses import dataclass

from redis import Redis

from backline_matches.core.store import changes, layout
from backline_matches.model import grants
from backline_matches.model.addresses import person_id
from backline_matches.model.names import is_id
from backline_matches.seasons.rules.season import Season
from backline_matches.store import heartbeats, keys, revocations
from backline_matches.store.connection import send
from backline_matches.store.lanes import SEASON_PREFIX, TURNS
from backline_matches.store.transaction import (
    READ_MAINTENANCE,
    Guarded,
    Transaction,
    refuse_during_restore,
)
from backline_schemas.errors import Refusal
from backline_schemas.records.season import SEASON, SeasonRecord


@dataclass(frozen=True, slots=True)
class Loaded:
    """A season, and what was stored when it was read. The defaults are those of a new season."""

    season: Season
    rev: int = 0
    record: bytes = b""
    people: frozenset[str] = frozenset()
    grants: frozenset[str] = frozenset()
    invited: frozenset[tuple[str, str]] = frozenset()
    content: bytes = b""

    def guard(self, tx: Transaction) -> Guarded:
        if not self.record and (request_id := self.season.record.request_id):
            return Guarded(tx, keys.request(request_id))
        return Guarded(tx, keys.season(self.season.id), self.rev)


def read(redis: Redis, season_id: str, now: float) -> Loaded:
    if not is_id(season_id):
        raise _unknown_season()
    commands = [
        ("HMGET", keys.season(season_id), "rev", "record", "content", "built-in"),
        ("HMGET", keys.DOWNTIME, *heartbeats.FIELDS),
        READ_MAINTENANCE,
    ]
    (rev, saved, content, built_in), outages, maintenance = send(redis, commands)
    refuse_during_restore(maintenance)
    if saved is None:
        raise _unknown_season()
    record = SEASON.decode(saved)
    season = Season(
        record=record,
        now=now,
        packed_content=content or (layout.built_in_content(redis, built_in) if built_in else b""),
        custom_content=bool(content),
        downtime=heartbeats.read_downtime(outages),
    )
    people, granted = _people_of(record), grants.of_season(record)
    return Loaded(
        season, int(rev or 0), saved, people, granted, _invited(season), season.packed_content
    )


def save(tx: Transaction, loaded: Loaded) -> bool:
    """Add the season and its index entries. False if there is no change."""
    season, record = loaded.season, loaded.season.record
    saved, people = SEASON.encode(record), _people_of(record)
    if saved == loaded.record:
        return False
    tx.add("HSET", keys.season(record.id), "record", saved, "rev", 1)
    if season.packed_content != loaded.content:
        tx.add("HDEL", keys.season(record.id), "content")
        layout.add_content(
            tx, keys.season(record.id), season.packed_content, custom=season.custom_content
        )
    revocations.add_lost(tx, "season", record.id, loaded.grants - grants.of_season(record))
    for address in people - loaded.people:
        tx.add("ZADD", _list_of(address), record.created_at, record.id)
    for address in loaded.people - people:
        tx.add("ZREM", _list_of(address), record.id)
    for address in {address for address, _ in loaded.invited ^ _invited(season)}:
        changes.publish_to_person(tx, address)
    if record.ended_at is not None:
        tx.add("ZADD", keys.ENDED_SEASONS, record.ended_at, record.id)
    return True


def schedule(tx: Transaction, season_id: str, due: float | None, *, keep: bool = False) -> None:
    tx.schedule(TURNS, SEASON_PREFIX + season_id, due, keep=keep)


def delete(tx: Transaction, season_id: str, record: SeasonRecord | None) -> None:
    """For an unreadable season, None: readers of people's lists then skip its entries."""
    tx.add("DEL", keys.season(season_id))
    tx.add("ZREM", keys.ENDED_SEASONS, season_id)
    tx.add("HSET", keys.BACKUPS, "removed_season", 1)
    for address in _people_of(record) if record else ():
        tx.add("ZREM", _list_of(address), season_id)
    if record and record.request_id:
        tx.add("DEL", keys.request(record.request_id))


def ids_of(redis: Redis, address: str) -> list[str]:
    """Every season that holds the address, newest first."""
    found = redis.zrevrange(_list_of(address), 0, -1)
    return [season_id.decode() for season_id in found if isinstance(season_id, bytes)]


def kept_matches(redis: Redis, match_ids: list[str]) -> set[str]:
    """Those that have not been removed."""
    found = send(redis, [("EXISTS", keys.match(each)) for each in match_ids]) if match_ids else []
    return {each for each, exists in zip(match_ids, found, strict=True) if exists}


def forget(tx: Transaction, address: str) -> None:
    tx.add("DEL", _list_of(address))


def ended_before(redis: Redis, moment: float, limit: int) -> list[str]:
    found = redis.zrangebyscore(keys.ENDED_SEASONS, "-inf", moment, start=0, num=limit)
    return [season_id.decode() for season_id in found if isinstance(season_id, bytes)]


def _list_of(address: str) -> str:
    return keys.seasons_of(person_id(address))


def _people_of(record: SeasonRecord) -> frozenset[str]:
    return frozenset(filter(None, [record.organiser, *(each.address for each in record.members)]))


def _invited(season: Season) -> frozenset[tuple[str, str]]:
    """With the status, since an invitation has a deadline only until the start."""
    invited = (each for each in season.members if each.status == "invited" and season.takes_members)
    return frozenset((each.address, season.record.status) for each in invited if each.address)


def _unknown_season() -> Refusal:
    return Refusal("not-found", "No season has this id. It may have been removed.")
