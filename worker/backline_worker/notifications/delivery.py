"""Sending one item of the mail lane, and recording how it went. Delivery is at least once."""

from functools import partial

from msgspec.structs import replace

from backline_mail.pool import RelayPool
from backline_matches.core import service as core
from backline_matches.core.rules import clock
from backline_matches.core.service import change_match, load_match
from backline_matches.core.store import effects
from backline_matches.host import Host
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.model.times import DAY, HOUR, MINUTE, doubling
from backline_matches.notifications import store as notifications_store
from backline_matches.notifications.rules import kinds, outbox, timing
from backline_matches.notifications.rules.timing import Verdict
from backline_matches.people.service.mail_settings import with_mailbox_opt_outs
from backline_matches.relay import store as relay_store
from backline_matches.store import people
from backline_matches.store.lanes import DIGEST_PREFIX, MAIL, NOTE_PREFIX, digest_item
from backline_matches.store.transaction import Transaction
from backline_schemas.records.notifications import Note
from backline_schemas.records.people import Person
from backline_schemas.records.seat import Seat
from backline_worker.consumer import Handler
from backline_worker.notifications import digest_mail, sending
from backline_worker.notifications.note_mail import note_draft
from backline_worker.notifications.seat_mail import help_in_mail, seat_draft
from backline_worker.notifications.sending import NotSentError, Result, send
from backline_worker.notifications.wording import StaleError, word_note

_RECIPIENT_RETRIES = doubling(5, HOUR, max_retries=30)
_NOTE_LIFE = 2 * DAY
"""How long a note is tried at a failing address."""
_DIGEST_SLACK = 10 * MINUTE
"""A seat's mail is checked again this long after its digest, in case that was not sent."""


class MailHandler(Handler):
    """It claims only what it has a connection for, so that pressing mail can still go first."""

    lane = MAIL

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        settings = host.settings
        self.threads = settings.smtp_connections
        self._pool = RelayPool(settings.smtp_url, settings.mail_from, self.threads)

    def claim_limit(self, running: int) -> int:
        return self._pool.capacity - running

    def handle(self, item: str) -> None:
        host, pool = self.host, self._pool
        try:
            if item.startswith(NOTE_PREFIX):
                _deliver_note(host, pool, item)
            elif item.startswith(DIGEST_PREFIX):
                _deliver_digest(host, pool, item)
            else:
                match_id, _, seat = item.partition(":")
                _deliver_to_seat(host, pool, load_match(host, match_id), int(seat))
        except NotSentError as error:
            if error.retry_in:
                relay_store.park(host.redis, item, host.now() + error.retry_in)
            else:
                host.lanes.postpone(MAIL, item, host.now())

    def match_to_set_aside(self, item: str) -> str | None:
        """A player whose mail can't be written would miss deadlines without knowing."""
        return None if item.startswith((NOTE_PREFIX, DIGEST_PREFIX)) else item.partition(":")[0]

    def close(self) -> None:
        self._pool.close()


def _deliver_to_seat(host: Host, pool: RelayPool, match: Match, number: int) -> None:
    seat, hold = match.seats[number], host.settings.mail_hold_seconds
    verdict, result = None, None
    due = outbox.mail_due(match.record, seat, hold)
    if seat.address and due is not None:
        share = outbox.seat_share(seat)
        person = _recipient(host, seat.address, share)
        zone = person.time_zone or seat.time_zone or match.record.time_zone
        verdict = timing.judge_seat_mail(person, match, number, zone)
        entry = sending.seat_log_entry(match, number)
        if verdict.action == "send":
            # On this copy too, so that the mail names the deadline that will hold.
            clock.start_clock_at_sending(match, number, seat.mail.serial, hold)
            write = partial(seat_draft, host, match, number, person, zone)
            result = send(host, pool, person, write, entry, share)
        else:
            entry.record_held_back(host, person, verdict)

    def record(current: Match) -> None:
        if verdict is None or current.seats[number].auth.generation != seat.auth.generation:
            return
        if result == "sent":
            clock.start_clock_at_sending(current, number, seat.mail.serial, hold)
            mail = current.seats[number].mail
            mail.explained = tuple(sorted({*mail.explained, *help_in_mail(match, number)}))
        if result:
            _record_result(current, number, result, seat, journal.event_count(match, number))
        else:
            _hold_back(current, number, verdict, seat)

    def reschedule(current: Match, tx: Transaction) -> None:
        effects.reschedule_mail(tx, current, number, hold)
        if verdict and verdict.action == "digest":
            item, rank = digest_item(seat.address or ""), kinds.QUESTION + verdict.until
            tx.schedule(MAIL, item, verdict.until, keep=True, rank=rank)

    change_match(host, match.id, record, also=reschedule)


def _record_result(match: Match, number: int, result: Result, as_mailed: Seat, events: int) -> None:
    seat = match.seats[number]
    mail = seat.mail
    if result == "sent":
        outbox.mark_sent(seat, as_mailed.mail.serial, events, match.now)
    elif result == "later" and not _RECIPIENT_RETRIES.exhausted(mail.failures):
        mail.not_before = match.now + _RECIPIENT_RETRIES.delay(mail.failures)
        mail.failures += 1
    else:
        outbox.clear_through(seat, as_mailed.mail.serial)
        outbox.mark_unreachable(match, number, "mail-refused")


def _hold_back(match: Match, number: int, verdict: Verdict, as_judged: Seat) -> None:
    seat = match.seats[number]
    if verdict.action in ("skip", "stop"):
        outbox.clear_through(seat, as_judged.mail.serial)
        if verdict.action == "stop":
            outbox.mark_unreachable(match, number, "mail-off")
    # A notification added since may be more urgent, so its timing is decided separately.
    elif seat.mail.serial == as_judged.mail.serial:
        seat.mail.not_before = verdict.until + (_DIGEST_SLACK if verdict.action == "digest" else 0)


def _deliver_note(host: Host, pool: RelayPool, item: str) -> None:
    note_id = item.removeprefix(NOTE_PREFIX)
    note = notifications_store.read_note(host.redis, note_id)
    if note and not _is_stale(note, host.now()) and (due := _try_note(host, pool, note)):
        host.lanes.postpone(MAIL, item, due)
        return
    with host.transaction() as tx:
        notifications_store.remove_note(tx, note_id)


def _is_stale(note: Note, now: float) -> bool:
    """Most notes outlast an outage of ours. A link that was asked for expires meanwhile."""
    if note.stale_at is not None and now >= note.stale_at:
        return True
    return note.failing_since is not None and now - note.failing_since >= _NOTE_LIFE


def _try_note(host: Host, pool: RelayPool, note: Note) -> float | None:
    """When to try it again, if at all."""
    kind = kinds.kind_of(note.notification)
    person, now = _recipient(host, note.to, kind.share), host.now()
    verdict, entry = timing.judge_note(person, kind, now), sending.note_log_entry(note)
    if verdict.action != "send":
        entry.record_held_back(host, person, verdict)
        return verdict.until if verdict.action == "wait" else None
    try:
        write = partial(note_draft, note, word_note(host, note))
    except StaleError:
        return None
    if send(host, pool, person, write, entry, kind.share) != "later":
        return None
    # Read again, as an address in it may have been erased meanwhile.
    if note.failing_since is None and (
        stored := notifications_store.read_note(host.redis, note.id)
    ):
        notifications_store.replace_note(host.redis, replace(stored, failing_since=now))
    return now + _RECIPIENT_RETRIES.delay_after(now - (note.failing_since or now))


def _deliver_digest(host: Host, pool: RelayPool, item: str) -> None:
    person = host.people.find(item.removeprefix(DIGEST_PREFIX))
    if person and person.digest_hour is not None and not timing.gets_no_mail(person):
        seats = digest_mail.seats_to_list(core.seats_in_play(host, person.address))
        if seats:
            write = partial(digest_mail.digest_draft, host, person, seats)
            result = send(host, pool, person, write, sending.LogEntry("digest"))
            for match, number in seats:
                covered = partial(_record_digest, host, number, result, match.seats[number])
                change_match(host, match.id, covered)
    host.lanes.finish(MAIL, item)


def _record_digest(host: Host, number: int, result: Result, as_mailed: Seat, match: Match) -> None:
    """If the digest failed, each seat's own mail is tried in its place, with the usual retries."""
    seat = match.seats[number]
    if seat.auth.generation != as_mailed.auth.generation:
        return
    if result == "sent":
        clock.start_clock_at_sending(
            match, number, as_mailed.mail.serial, host.settings.mail_hold_seconds
        )
        outbox.mark_sent(seat, as_mailed.mail.serial, seat.mail.sent_events, match.now)
    elif seat.mail.queued:
        _record_result(match, number, result, as_mailed, seat.mail.sent_events)


def _recipient(host: Host, address: str, share: kinds.Share | None) -> Person:
    def forgive_one_bounce(person: Person) -> Person:
        person.bounces = person.bounces[1 - timing.MAX_BOUNCES :]
        return person

    person = host.people.remember(address)
    if people.is_banned(host.redis, address):
        # As after a complaint, not even a mail that was asked for is sent.
        return replace(person, complained=True)
    due = timing.should_retry_bouncing(person, host.now())
    person = host.people.change(address, forgive_one_bounce) if due else person
    return with_mailbox_opt_outs(host, person) if share else person
