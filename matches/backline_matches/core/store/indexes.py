"""The lists and counts that are derived from matches, and written in the same step."""

from dataclasses import dataclass
from typing import cast

from redis import Redis

from backline_matches.core.rules.results import rated_ranks
from backline_matches.core.store import changes, directory
from backline_matches.model import grants
from backline_matches.model.match import Match
from backline_matches.model.times import DAY
from backline_matches.store import ageing, keys, revocations
from backline_matches.store.lanes import RESULT_PREFIX, TURNS, WEBHOOKS, chat_item
from backline_matches.store.people import match_list_key
from backline_matches.store.transaction import Transaction
from backline_schemas.records.match import MatchRecord, Status

NONCE_SECONDS = 7 * DAY


@dataclass(frozen=True, slots=True)
class Indexed:
    """All that the indexes know of a match. The defaults are those of one that isn't stored."""

    status: Status | None = None
    turns: int = 0
    people: frozenset[str] = frozenset()
    failing: frozenset[int] = frozenset()
    listed: bool = False
    reported: bool = False
    over: bool = False
    grants: frozenset[str] = frozenset()
    asked: frozenset[tuple[str, object]] = frozenset()


@dataclass(frozen=True, slots=True)
class Entry:
    match_id: str
    created_at: float
    ended_at: float | None

    @property
    def sort_key(self) -> tuple[int, str]:
        return int(self.created_at * 1000), self.match_id


def indexed(match: Match) -> Indexed:
    record, over = match.record, match.over
    failing = (n for n, s in enumerate(record.seats) if s.mail.failures or s.mail.unreachable)
    return Indexed(
        status=record.status,
        turns=max(0, record.turn - 1),
        people=people_of(record),
        failing=frozenset(() if over else failing),
        listed=_listed(record),
        reported=bool(record.reports),
        over=over,
        grants=grants.of_match(record),
        asked=changes.person_marks(match),
    )


def update(match: Match, before: Indexed, tx: Transaction) -> None:
    now, created_at = indexed(match), match.record.created_at
    if match.spent_nonce and match.spent_nonce.choice:
        tx.add("HINCRBY", keys.TOTALS, "moves", 1)
    # A reply can spend a nonce long after the end.
    if now.over and (match.spent_nonce or not before.over):
        ageing.expire(tx, keys.nonces(match.id), NONCE_SECONDS)
    if now == before:
        return
    revocations.add_lost(tx, "match", match.id, before.grants - now.grants)
    for address in {address for address, _ in now.asked ^ before.asked}:
        changes.publish_to_person(tx, address)
    if now.status != before.status:
        directory.put(tx, match.record, is_new=before.status is None)
    if now.turns > before.turns:
        tx.add("HINCRBY", keys.TOTALS, "turns", now.turns - before.turns)
    for address in now.people ^ before.people:
        _place(tx, match_list_key(address), match.id, created_at if address in now.people else None)
    for seat in now.failing ^ before.failing:
        tx.add("SADD" if seat in now.failing else "SREM", keys.FAILING_MAIL, f"{match.id}:{seat}")
    if now.listed != before.listed:
        _place(tx, keys.LOBBY, match.id, created_at if now.listed else None)
    if now.reported != before.reported:
        _place(tx, keys.REPORTED, match.id, match.now if now.reported else None)
    if now.over and not before.over:
        _note_end(match, tx)


def _place(tx: Transaction, index: str, match_id: str, score: float | None) -> None:
    if score is None:
        tx.add("ZREM", index, match_id)
    else:
        tx.add("ZADD", index, score, match_id)


def _note_end(match: Match, tx: Transaction) -> None:
    tx.add("ZADD", keys.ENDED, match.now, match.id)
    tx.add("HINCRBY", keys.TOTALS, "ended", 1)
    if match.record.season or rated_ranks(match.record):
        tx.schedule(TURNS, RESULT_PREFIX + match.id, tx.now)
    if match.record.chat:
        tx.schedule(WEBHOOKS, chat_item("match", match.id), tx.now)


def held_by(redis: Redis, person_id: str) -> tuple[list[str], list[str]]:
    """The ids of the matches, and of the seasons, that hold a person's address."""
    names = (keys.matches_of(person_id), keys.seasons_of(person_id))
    matches, seasons = (cast(list[bytes], redis.zrange(name, 0, -1)) for name in names)
    return [each.decode() for each in matches], [each.decode() for each in seasons]


def entries(redis: Redis, address: str | None) -> list[Entry]:
    """A person's matches, or with None the lobby's. Newest first, with no match loaded."""
    index = match_list_key(address) if address else keys.LOBBY
    scored = cast(list[tuple[bytes, float]], redis.zrange(index, 0, -1, withscores=True))
    created = {match_id.decode(): at for match_id, at in scored}
    endings = redis.zmscore(keys.ENDED, list(created)) if created else []
    found = map(Entry, created, created.values(), endings)
    return sorted(found, key=lambda entry: entry.sort_key, reverse=True)


def ended_before(redis: Redis, moment: float, limit: int) -> list[str]:
    found = redis.zrangebyscore(keys.ENDED, "-inf", moment, start=0, num=limit)
    return [match_id.decode() for match_id in found if isinstance(match_id, bytes)]


def reported(redis: Redis, limit: int) -> list[str]:
    """The matches that have had open reports for longest."""
    return [each.decode() for each in cast(list[bytes], redis.zrange(keys.REPORTED, 0, limit - 1))]


def totals(redis: Redis) -> dict[str, int]:
    names = ("created", "ended", "moves", "turns")
    counts = dict(zip(names, (int(n or 0) for n in redis.hmget(keys.TOTALS, names)), strict=True))
    return counts | {"failing_seats": redis.scard(keys.FAILING_MAIL)}


def failing_seats(redis: Redis) -> list[tuple[str, int]]:
    members = (m.decode() for m in redis.smembers(keys.FAILING_MAIL) if isinstance(m, bytes))
    return sorted((match_id, int(seat)) for match_id, seat in (m.split(":") for m in members))


def people_of(record: MatchRecord) -> frozenset[str]:
    """Every address that the match holds, so that deleting an account can find them all."""
    held = [each.address for seat in record.seats for each in seat.holders]
    held += [seat.seating.left_by for seat in record.seats]
    return frozenset(filter(None, [record.organiser, *held]))


def _listed(record: MatchRecord) -> bool:
    return (
        record.listed
        and record.status == "inviting"
        and any(seat.standing == "open" for seat in record.seats)
    )
