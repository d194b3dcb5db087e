"""Matches in Redis: one hash each, changed by compare-and-set."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from redis import Redis, RedisError

from backline_matches.core.store import changes, directory, indexes, layout
from backline_matches.core.store.indexes import Indexed
from backline_matches.host import Host
from backline_matches.model.match import Match, MissingGameError, rules_for
from backline_matches.model.names import is_id
from backline_matches.repeats import store as repeats_store
from backline_matches.store import ageing, heartbeats, keys, people
from backline_matches.store.connection import Command, send
from backline_matches.store.lanes import MAIL, RESULT_PREFIX, TURNS, seat_item
from backline_matches.store.transaction import (
    READ_MAINTENANCE,
    Guarded,
    Transaction,
    refuse_during_restore,
)
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError, UnreadableError
from backline_schemas.records.match import MATCH, UsedNonce

_READ_DOWNTIME = ("HMGET", keys.DOWNTIME, *heartbeats.FIELDS)


@dataclass(frozen=True, slots=True)
class Loaded:
    """A match, and what was stored when it was read. The defaults are those of a new match."""

    match: Match
    rev: int = 0
    record: bytes = b""
    page: bytes = b""
    nonce: bytes = b""

    def guard(self, tx: Transaction) -> Guarded:
        if not self.record and (request_id := self.match.record.request_id):
            return Guarded(tx, keys.request(request_id))
        return Guarded(tx, keys.match(self.match.id), self.rev)


def read_match(host: Host, match_id: str, nonce: tuple[int, str] | None = None) -> Loaded:
    """`nonce` is a seat and the nonce of its move."""
    if not is_id(match_id):
        raise _unknown_match()
    name = layout.nonce_field(*nonce) if nonce else b""
    # The nonce is read last, so a copy of this move that lands in between counts as a repeat.
    read_nonce = [("HGET", keys.nonces(match_id), name)] if nonce else []
    commands = [_read_command(match_id), _READ_DOWNTIME, *read_nonce, READ_MAINTENANCE]
    *replies, maintenance = send(host.redis, commands)
    refuse_during_restore(maintenance)
    try:
        return _decode(host, name, *replies)
    except UnreadableError as error:
        ended = isinstance(error, MissingGameError) and error.match_over
        if not (ended or isinstance(error, NewerFormatError)):
            report_damage(host, match_id)
        raise


def read_matches(host: Host, match_ids: Sequence[str]) -> list[Loaded]:
    """In one round trip. Those that can't be read are left out."""
    commands = [*map(_read_command, match_ids), _READ_DOWNTIME, READ_MAINTENANCE]
    *replies, outages, maintenance = send(host.redis, commands)
    refuse_during_restore(maintenance)
    found = []
    for reply in replies:
        with suppress(Exception):
            found.append(_decode(host, b"", reply, outages))
    return found


def save_match(tx: Transaction, loaded: Loaded, indexed: Indexed) -> bool:
    """Add the match, its spent nonce and its index entries. False if there is no change.

    `indexed` is from before the change.
    """
    match, saved = loaded.match, MATCH.encode(loaded.match.record)
    spent = match.spent_nonce if loaded.nonce else None
    if saved == loaded.record and not (tx.arguments or spent):
        return False
    if not loaded.record:
        # With no revision, a change that raced the match's deletion would bring it back.
        tx.add("HSET", keys.match(match.id), "rev", 1)
        layout.add_content(
            tx, keys.match(match.id), match.packed_content, custom=match.custom_content
        )
    fields = layout.changed_fields(match, saved, loaded.page, indexed.over)
    tx.add("HSET", keys.match(match.id), *fields)
    if spent:
        tx.add("HSET", keys.nonces(match.id), loaded.nonce, msgspec.msgpack.encode(spent))
    indexes.update(match, indexed, tx)
    return True


def delete_match(tx: Transaction, match_id: str, match: Match | None) -> None:
    """Pass None for an unreadable match. Readers of indexes and lanes skip what it leaves there."""
    tx.add("DEL", keys.match(match_id))
    tx.add("DEL", keys.nonces(match_id))
    ageing.cancel_expiry(tx, keys.nonces(match_id))
    tx.add("ZREM", keys.ENDED, match_id)
    tx.add("ZREM", keys.REPORTED, match_id)
    tx.add("HDEL", keys.SET_ASIDE, match_id)
    tx.schedule(TURNS, match_id, None)
    tx.schedule(TURNS, RESULT_PREFIX + match_id, None)
    if match:
        directory.remove(tx, match.record)
        if match.record.request_id:
            repeats_store.expire_request(tx, match.record.request_id)
        for address in indexes.people_of(match.record):
            tx.add("ZREM", people.match_list_key(address), match_id)
            changes.publish_to_person(tx, address)
        for number in range(len(match.seats)):
            tx.schedule(MAIL, seat_item(match_id, number), None)


def report_damage(host: Host, match_id: str) -> None:
    """Make the match due now, so that a worker sets it aside before its deadline."""
    with suppress(RedisError):
        host.redis.zadd(TURNS.key, {match_id: host.now()}, lt=True)


def _decode(
    host: Host, nonce: bytes, stored: list[Any], outages: list[Any], used: bytes | None = None
) -> Loaded:
    if not any(stored):
        raise _unknown_match()
    rev, saved, state, page, content, built_in = stored
    record = MATCH.decode(saved := layout.unpack(saved))
    match = Match(
        record=record,
        game=rules_for(record),
        now=host.now(),
        packed_content=content or layout.built_in_content(host.redis, built_in or b""),
        custom_content=bool(content),
        saved_state=layout.unpack(state),
        page=page or b"",
        downtime=heartbeats.read_downtime(outages),
        used_nonce=msgspec.msgpack.decode(used, type=UsedNonce) if used else None,
    )
    return Loaded(match, int(rev or 0), saved, match.page, nonce)


def _read_command(match_id: str) -> Command:
    return ("HMGET", keys.match(match_id), *layout.FIELDS)


def _unknown_match() -> Refusal:
    return Refusal("unknown-match", "No match has this id. It may have been removed.")


def revision(redis: Redis, match_id: str) -> int | None:
    """None if there is no such match."""
    name = keys.match(match_id)
    return int(redis.hget(name, "rev") or 0) if redis.exists(name) else None
