"""How the server is doing, read from Redis alone, so that any process gives the same answer."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from backline_games.words import counted
from backline_matches.core.store import directory, indexes
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.downtime import GRACE_SECONDS
from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications.rules.timing import why_no_mail
from backline_matches.ops import store
from backline_matches.relay import rules as relay_rules
from backline_matches.relay import store as relay_store
from backline_matches.replies.service import mailbox
from backline_matches.store import backups, people, server, shared_clock
from backline_matches.store.lanes import BOTS, LANES, MAIL, Lane
from backline_schemas.events import span
from backline_schemas.records.relay import Failure, RelayHealth, Suspect

LATE_SECONDS = 30
OLD_BACKUP_SECONDS = DAY + 2 * HOUR
UNFINISHED_RESTORE = "A restore has not finished. If none is running, run it again."


@dataclass(frozen=True, slots=True)
class LaneHealth:
    name: str
    scheduled: int
    overdue: int
    late_by: float
    """How long the oldest overdue item has waited."""
    queued_jobs: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Health:
    """Times are seconds ago, or None for never."""

    unsafe: tuple[str, ...]
    """Why the server refuses to work."""
    lanes: tuple[LaneHealth, ...]
    worker_seen: float | None
    api_seen: float | None
    relay_failed: float | None
    """None once mail has gone out again."""
    outage: str | None
    """Why all mail is failing, in the relay's words."""
    mail_in_doubt: tuple[Failure, ...]
    """Failing by a fault that may be the operator's, like `bad_mail` the latest first."""
    bad_mail: tuple[Failure, ...]
    mailbox_troubles: tuple[str, ...]
    mail_paused_for: float
    failing_seats: int
    set_aside: int
    created: int
    ended: int
    moves: int
    turns: int
    seconds_lost: float
    skews: dict[str, float]
    """The machines whose clocks are wrong, each with the seconds by which it is ahead."""
    memory_used: int
    memory_limit: int
    backup_taken: float | None
    backup_troubles: tuple[str, ...]

    @property
    def mail_is_held_up(self) -> bool:
        late = any(lane.name == MAIL.name and lane.late_by > LATE_SECONDS for lane in self.lanes)
        return late or self.outage is not None

    @property
    def troubles(self) -> list[str]:
        """What the operator should act on. A player's full mailbox is not among them."""
        found = list(self.unsafe)
        found += [
            f"No {name} is {'working' if self.unsafe else 'running'}."
            for name, seen in (("worker", self.worker_seen), ("API process", self.api_seen))
            if seen is None or seen > GRACE_SECONDS
        ]
        found += [
            f"Work in the {lane.name} lane is {span(lane.late_by)} late."
            for lane in self.lanes
            # Matches of bots alone are meant to wait.
            if lane.late_by > (HOUR if lane.name == BOTS.name else LATE_SECONDS)
        ]
        found += [
            f"The clock of {machine} is {span(abs(skew))} {'ahead of' if skew > 0 else 'behind'} "
            "Redis's, which deadlines go by. Correct whichever is wrong."
            for machine, skew in self.skews.items()
        ]
        if self.outage:
            found.append(
                f"The mail relay is failing. {self.outage}\nMail players' deadlines are stopped, "
                "and all resumes by itself once that is mended. "
                "Run: backline doctor --send YOUR-ADDRESS"
            )
        elif self.mail_in_doubt:
            latest, people = self.mail_in_doubt[0], len(self.mail_in_doubt)
            found.append(
                f"Mail to {counted(people, 'address', 'addresses')} is failing, and the fault may "
                f"be this server's. Mail {latest.mail}: {latest.words}\nTheir deadlines wait. "
                "To see whose, run: backline mail-log\n"
                "Run: backline doctor --send YOUR-ADDRESS"
            )
        if self.mail_paused_for > LATE_SECONDS and not self.outage:
            wait = span(self.mail_paused_for)
            found.append(f"BACKLINE_SMTP_RATE is used up. Mail and its deadlines wait for {wait}.")
        found += self.mailbox_troubles
        if self.set_aside:
            matches = counted(self.set_aside, "match", "matches")
            found.append(f"{matches} set aside. Once the fault is mended, run: backline retry")
        if self.memory_used > 0.9 * self.memory_limit > 0:
            found.append("Redis has used over 90% of its maxmemory. When full, it takes no moves.")
        return [*found, *self.backup_troubles]


@dataclass(frozen=True, slots=True)
class FailingSeat:
    match: str
    seat: int
    name: str
    email: str
    cause: str


def ping(host: Host) -> None:
    server.ping(host.redis)
    host.guard.require_safe_redis()


def read_health(host: Host) -> Health:
    now = host.now()
    worker, api, relay_failed = host.heartbeats.ages(now)
    memory_used, memory_limit = server.memory(host.redis)
    evidence = relay_store.read_health(host.redis)
    outage = relay_rules.outage_at(evidence, now)
    suspects = _still_failing(host, evidence, now)
    # This command may lack a setting that the worker has.
    stopped = worker is None or worker > GRACE_SECONDS
    backup = backups.read(host.redis)
    return Health(
        unsafe=(*host.guard.redis_faults(), *(host.guard.relay_faults() if stopped else ())),
        lanes=tuple(_lane_health(host, lane, now) for lane in LANES),
        worker_seen=worker,
        api_seen=api,
        relay_failed=relay_failed if outage else None,
        outage=outage.words if outage else None,
        mail_in_doubt=tuple(s.failure for s in suspects if not s.blamed),
        mailbox_troubles=tuple(mailbox.troubles(host)),
        mail_paused_for=max(0, host.lanes.paused_until(MAIL) - now),
        bad_mail=tuple(s.failure for s in suspects if s.blamed),
        set_aside=store.count_faults(host.redis),
        seconds_lost=host.heartbeats.read().service.total(now),
        skews=shared_clock.skews(host.redis, now),
        memory_used=memory_used,
        memory_limit=memory_limit,
        backup_taken=None if backup.taken_at is None else max(0, now - backup.taken_at),
        backup_troubles=tuple(_backup_troubles(host, backup, now)),
        **indexes.totals(host.redis),
    )


def advice_to_restore(*arguments: str) -> str:
    return (
        "Redis holds no match, but there are backups. If it has lost its data, run: "
        f"backline restore {shlex.join(arguments)}"
    )


def _backup_troubles(host: Host, state: backups.State, now: float) -> Iterator[str]:
    if state.to_restore and not backups.has_had_play(host.redis):
        yield advice_to_restore(state.to_restore)
    if state.copy_fault:
        yield f"A restore would undo new erasures, bans and revocations. {state.copy_fault}"
    if not host.settings.backups_kept:
        return
    if state.fault:
        yield f"The last backup failed, and will be tried again. {state.fault}"
    if (age := now - (state.taken_at or state.tried_at or now)) > OLD_BACKUP_SECONDS:
        yield f"No backup has been taken for {span(age)}. A worker takes one each day."


def _still_failing(host: Host, evidence: RelayHealth, now: float) -> list[Suspect]:
    refused = (s for s in evidence.refused.values() if s.blamed or not s.others_got_through)
    bounced = (
        suspect
        for person, suspect in evidence.bounced.items()
        if (relay_store.mailed_at(host.redis, person) or 0) <= suspect.last_at
    )
    recent = (s for s in (*refused, *bounced) if now - s.last_at < DAY)
    return sorted(recent, key=lambda suspect: -suspect.last_at)


def _lane_health(host: Host, lane: Lane, now: float) -> LaneHealth:
    return LaneHealth(
        name=lane.name,
        scheduled=host.lanes.count(lane),
        overdue=host.lanes.count(lane, now),
        late_by=max(0, now - (host.lanes.first_due(lane) or now)),
        queued_jobs=host.lanes.queued(lane),
    )


def failing_seats(host: Host) -> list[FailingSeat]:
    """Without players who have left or are banned: nothing can be done about their mail."""
    marked = indexes.failing_seats(host.redis)
    records = {r.id: r for r in directory.records(host.redis, sorted({each for each, _ in marked}))}
    lines = logs.recent_mail(host) if marked else []
    failures = (x for x in reversed(lines) if x.result in ("deferred", "refused", "bounced"))
    last_failure = {line.address: line.detail for line in failures}
    found = []
    for match_id, number in marked:
        seat = records[match_id].seats[number] if match_id in records else None
        if not (seat and seat.address and seat.standing in ("invited", "playing", "minded")):
            continue
        if not people.is_banned(host.redis, seat.address):
            off = why_no_mail(host.people.get(seat.address))
            words = last_failure.get(seat.address, "The last mail did not get through.")
            cause = f"Their mail is turned off, as {off}." if off else words
            found.append(FailingSeat(match_id, number, seat.name, seat.address, cause))
    return found


def is_restoring(host: Host) -> bool:
    return backups.is_restoring(host.redis)
