"""A restore: loading a backup, applying later revocations again, and telling the players."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from backline_matches.backups import rules
from backline_matches.backups import store as backups_store
from backline_matches.backups.service import automatic, reapplying
from backline_matches.backups.service import folder as backups_folder
from backline_matches.backups.service.files import REDIS_TIMEOUT_SECONDS
from backline_matches.core.service import change_match, readable_matches
from backline_matches.core.store import matches
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.notifications.store import notify_address
from backline_matches.replies import store as replies_store
from backline_matches.seasons.service.changes import readable_seasons
from backline_matches.store import backups as store
from backline_matches.store import revocations
from backline_matches.store.connection import open_redis
from backline_schemas.errors import suppress_refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.ops import Key
from backline_schemas.records.revocation import Revocation


@dataclass(slots=True)
class Report:
    reapplied: int
    known_until: float | None
    """Revocations are known up to this time. None if nothing has a record of this server's."""
    missed: list[str]
    told: int = 0
    """The matches whose players are mailed."""


def would_replace(host: Host) -> bool:
    return not store.is_restoring(host.redis) and store.has_had_play(host.redis)


def back_up_current_state(host: Host) -> Path:
    """Back up what a restore is about to replace."""
    automatic.RevocationCopier(host).copy()
    return automatic.take(host, Event())


def restore_all(
    host: Host,
    taken_at: float,
    copies: Iterable[Key],
    folders: Sequence[Path] = (),
    *,
    replace: bool = False,
) -> Report:
    """`folders` may hold a copy of the revocations. No request or job runs until all is done."""
    redis = open_redis(host.settings, REDIS_TIMEOUT_SECONDS)
    copied = [backups_folder.read_revocations(folder) for folder in folders]
    with backups_store.locked(redis, replace=replace) as interrupted:
        running = _running_matches(host) if replace else []
        if not interrupted:
            own = store.read(redis).server
            entries = [(own, each) for each in revocations.read(redis)]
            copied.append(backups_folder.Copied(entries, {own: host.now()} if replace else {}))
        backups_store.load(redis, copies, taken_at, host.now())
        server = store.read(redis).server
        held, later = _split_revocations(revocations.read(redis), copied, server, taken_at)
        until = [at for each in copied for name, at in each.until.items() if name == server]
        report = Report(len(later), max(until, default=None), reapplying.to_server(host, later))
        with host.transaction() as tx:
            # Applying them has added entries, which a later restore must not take for new.
            revocations.replace_all(tx, [*held, *later])
        restored = backups_store.running_ids(redis)
        report.told = sum(_tell_players(host, match_id) for match_id in restored)
        _tell_seasons(host, backups_store.season_ids(redis), taken_at)
        _tell_lost_matches(host, running, taken_at)
        with host.transaction() as tx:
            replies_store.read_again(redis, tx)
        store.update(redis, restored_at=host.now(), taken_at=taken_at, fault="", purge=1)
        logs.record_action(host, "restore")
    host.writer.confirm()
    return report


def restore_match(host: Host, taken_at: float, copies: Iterable[Key], match_id: str) -> None:
    with host.transaction() as tx:
        saved = backups_store.restore_match(host.redis, tx, copies, taken_at, match_id)
    held = {each.id for each in saved}
    with suppress(UnreadableError):
        later = [each for each in revocations.read(host.redis) if each.id not in held]
        reapplying.to_match(host, later, match_id)
    _tell_players(host, match_id)
    logs.record_action(host, "restore", match=match_id)


def _split_revocations(
    held: list[Revocation], copied: Sequence[backups_folder.Copied], server: str, taken_at: float
) -> tuple[list[Revocation], list[Revocation]]:
    """The entries that the backup holds, and the later ones. Erased addresses are left out."""
    found = {each.id: each for each in held}
    # Another server in the folder may be the empty one that ran in this one's place.
    for source, entry in (each for copy in copied for each in copy.entries):
        is_new = entry.id not in found and (source == server or entry.at > taken_at)
        if is_new or (entry.id in found and entry.address is None):
            found[entry.id] = entry
    entries = list(found.values())
    return entries[: len(held)], entries[len(held) :]


def _tell_players(host: Host, match_id: str) -> bool:
    with suppress(UnreadableError), suppress_refusal("unknown-match"):
        return change_match(host, match_id, rules.tell_players)
    return False


def _running_matches(host: Host) -> list[MatchRecord]:
    return [each.record for each in readable_matches(host, backups_store.running_ids(host.redis))]


def _tell_lost_matches(host: Host, records: Iterable[MatchRecord], taken_at: float) -> None:
    for record in records:
        if matches.revision(host.redis, record.id) is None:
            players = (seat.address for seat in record.seats if seat.in_play)
            with host.transaction() as tx:
                for address in sorted(filter(None, {record.organiser, *players})):
                    notify_address(tx, address, "match-lost", time=taken_at, zone=record.time_zone)


def _tell_seasons(host: Host, season_ids: Sequence[str], taken_at: float) -> None:
    for season in readable_seasons(host, season_ids):
        if season.over:
            continue
        # Once it has begun, its players hear from their tables.
        waiting = season.members if season.record.status == "inviting" else []
        members = (each.address for each in waiting if each.status in ("invited", "playing"))
        with host.transaction() as tx:
            for address in sorted(filter(None, {season.record.organiser, *members})):
                notify_address(
                    tx,
                    address,
                    "season-restored",
                    season=season.id,
                    time=taken_at,
                    zone=season.record.time_zone,
                )
