"""Queued notes: mail that is not a seat's turn mail, such as a sign-in link."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from redis import Redis

from backline_matches.model.names import new_id
from backline_matches.notifications.rules.kinds import SHARE_PRIORITIES, kind_of
from backline_matches.store import keys
from backline_matches.store.lanes import MAIL, NOTE_PREFIX
from backline_matches.store.transaction import Transaction
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.notifications import NOTE, Note, Notification

# A note that has been sent meanwhile must not come back.
_REPLACE = """
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
"""


def notify_address(
    tx: Transaction,
    to: str,
    kind: str,
    *,
    match: str | None = None,
    season: str | None = None,
    in_reply_to: str | None = None,
    goes_first: bool = False,
    **params: object,
) -> None:
    """Queue one of `KINDS` as a mail of its own."""
    notification = Notification(kind, tx.now, params, in_reply_to=in_reply_to)
    queue_note(tx, to, notification, match=match, season=season, goes_first=goes_first)


def queue_note(
    tx: Transaction,
    to: str,
    notification: Notification,
    *,
    match: str | None = None,
    season: str | None = None,
    goes_first: bool = False,
) -> None:
    kind = kind_of(notification)
    note = Note(
        format=NOTE.version,
        id=new_id(),
        to=to,
        notification=notification,
        match=match,
        season=season,
        stale_at=kind.life and tx.now + kind.life,
    )
    tx.add("HSET", keys.NOTES, note.id, NOTE.encode(note))
    priority = SHARE_PRIORITIES[kind.share] if kind.share and not goes_first else kind.priority
    tx.schedule(MAIL, NOTE_PREFIX + note.id, tx.now, rank=priority + tx.now)


def read_note(redis: Redis, note_id: str) -> Note | None:
    saved = redis.hget(keys.NOTES, note_id)
    return NOTE.decode(saved) if isinstance(saved, bytes) else None


def replace_note(redis: Redis, note: Note) -> None:
    redis.eval(_REPLACE, 1, keys.NOTES, note.id, NOTE.encode(note))


def remove_note(tx: Transaction, note_id: str) -> None:
    tx.add("HDEL", keys.NOTES, note_id)
    tx.schedule(MAIL, NOTE_PREFIX + note_id, None)


def readdress(redis: Redis, old: str, new: str, kept_by: Collection[str]) -> None:
    """Send on the news of matches and seasons, except those with the ids `kept_by` the old address.

    A link that was asked for stays where it was asked for, and an invitation is queued anew.
    """
    for note in queued(redis):
        about = note.match or note.season
        is_news = note.to == old and kind_of(note.notification).setting == "mail"
        if is_news and about and about not in kept_by:
            replace_note(redis, replace(note, to=new, failing_since=None))


def erase_address(redis: Redis, address: str) -> None:
    """From others' notes, which may name it as the sender of a reply or as an inviter."""
    for note in queued(redis):
        if note.notification.params.get("sender") == address:
            note.notification.params["sender"] = "(erased)"
            replace_note(redis, note)
        _replace_in_finished_text(redis, note, address, "(erased)")


def rename_in_old_notes(redis: Redis, owner_id: str, old: str, new: str) -> None:
    """For the notes that an earlier release queued about a match or season."""
    for note in queued(redis) if old != new else ():
        if owner_id in (note.match, note.season):
            _replace_in_finished_text(redis, note, old, new)


def _replace_in_finished_text(redis: Redis, note: Note, old: str, new: str) -> None:
    if worded := note.notification.worded:
        whole = re.compile(rf"(?<![\w.+'-]){re.escape(old)}(?!\.?[\w-])")
        swap = partial(whole.sub, lambda found: new)
        lines, rows = tuple(map(swap, worded.lines)), tuple(map(swap, worded.rows))
        worded = replace(worded, headline=swap(worded.headline), lines=lines, rows=rows)
        replace_note(redis, replace(note, notification=replace(note.notification, worded=worded)))


def drop_invitations(redis: Redis, tx: Transaction, season_id: str) -> None:
    for note in queued(redis):
        if kind_of(note.notification).topic == "invitation" and note.season == season_id:
            remove_note(tx, note.id)


def queued(redis: Redis) -> Iterator[Note]:
    for _, saved in redis.hscan_iter(keys.NOTES, count=1000):
        with suppress(UnreadableError):
            yield NOTE.decode(saved)
