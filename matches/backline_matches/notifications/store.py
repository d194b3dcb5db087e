"""Queued notes: mail that is not a seat's turn mail, such as a sign-in link."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

import msgspec
from redis import Redis

from backline_matches.model.names import new_id
from backline_matches.notifications.rules import outbox
from backline_matches.store import keys
from backline_matches.store.lanes import MAIL, NOTE_PREFIX
from backline_matches.store.transaction import Transaction
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.notifications import NOTE, Action, Note

# A note that has been sent meanwhile must not come back.
_REPLACE = """
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
"""


def add_note(
    tx: Transaction,
    to: str,
    subject: str,
    *paragraphs: str,
    actions: tuple[Action, ...] = (),
    match: str | None = None,
    season: str | None = None,
    in_reply_to: str | None = None,
    reply_to: str | None = None,
    asked_for: bool = False,
    rationed: bool = False,
    link_seconds: float | None = None,
    goes_first: bool = False,
    invitation: bool = False,
    rows: tuple[str, ...] = (),
) -> None:
    note = Note(
        format=NOTE.version,
        id=new_id(),
        to=to,
        subject=subject,
        paragraphs=paragraphs,
        actions=actions,
        match=match,
        season=season,
        in_reply_to=in_reply_to,
        reply_to=reply_to,
        asked_for=asked_for,
        rationed=rationed,
        expires_at=link_seconds and tx.now + link_seconds,
        invitation=invitation,
        rows=rows,
        created_at=tx.now,
    )
    tx.add("HSET", keys.NOTES, note.id, NOTE.encode(note))
    rank = outbox.AWAITED + tx.now if goes_first else outbox.note_rank(note)
    tx.schedule(MAIL, NOTE_PREFIX + note.id, tx.now, rank=rank)


def read_note(redis: Redis, note_id: str) -> Note | None:
    saved = redis.hget(keys.NOTES, note_id)
    return NOTE.decode(saved) if isinstance(saved, bytes) else None


def replace_note(redis: Redis, note: Note) -> None:
    redis.eval(_REPLACE, 1, keys.NOTES, note.id, NOTE.encode(note))


def remove_note(tx: Transaction, note_id: str) -> None:
    tx.add("HDEL", keys.NOTES, note_id)
    tx.schedule(MAIL, NOTE_PREFIX + note_id, None)


def reword(redis: Redis, changes: Mapping[str, Callable[[str], str]]) -> None:
    """Change the words of the notes that have yet to go, by the id of their match or season."""
    for note in queued(redis) if changes else ():
        if change := changes.get(note.match or note.season or ""):
            replace_note(redis, _reworded(note, change))


def erase_address(redis: Redis, address: str) -> None:
    """From others' notes, which may name it as an inviter or as the sender of a reply."""
    whole = re.compile(rf"(?<![\w.+'-]){re.escape(address)}(?!\.?[\w-])", re.IGNORECASE)
    for note in queued(redis):
        if (new := _reworded(note, partial(whole.sub, "(erased)"))) != note:
            replace_note(redis, new)


def _reworded(note: Note, change: Callable[[str], str]) -> Note:
    return msgspec.structs.replace(
        note,
        subject=change(note.subject),
        paragraphs=tuple(map(change, note.paragraphs)),
        rows=tuple(map(change, note.rows)),
    )


def drop_invitations(redis: Redis, tx: Transaction, season_id: str) -> None:
    for note in queued(redis):
        if note.invitation and note.season == season_id:
            remove_note(tx, note.id)


def queued(redis: Redis) -> Iterator[Note]:
    for _, saved in redis.hscan_iter(keys.NOTES, count=1000):
        with suppress(UnreadableError):
            yield NOTE.decode(saved)
