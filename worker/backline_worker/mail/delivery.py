"""Sending one item of the mail lane, and recording how it went. Delivery is at least once."""

import logging
from typing import Literal

from redis import RedisError

from backline_matches import journal, keys, notes, outbox
from backline_matches.calendar import DAY, HOUR, MINUTE
from backline_matches.host import Host
from backline_matches.lanes import MAIL
from backline_matches.match import Alert, Match
from backline_matches.writes import Write
from backline_schemas.match_record import Seat
from backline_schemas.note_record import NOTE
from backline_schemas.refusals import Refusal
from backline_worker.mail.note_mail import note_letter
from backline_worker.mail.seat_mail import seat_letter
from backline_worker.smtp import Letter, Relay, RelayDown, TryLater, Undeliverable

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 5
_LONGEST_RELAY_RETRY = 30
_MOST_FAILURES = 30
_NOTE_LIFE = 2 * DAY

Result = Literal["sent", "later", "undeliverable"]


def deliver(host: Host, relay: Relay, item: str) -> None:
    try:
        if item.startswith(notes.ITEM_PREFIX):
            _deliver_note(host, relay, item)
        else:
            match_id, _, seat = item.partition(":")
            _deliver_to_seat(host, relay, host.store.load(match_id), int(seat))
    except RelayDown as error:
        log.warning("The mail relay is down: %s", error)
        _wait_for_relay(host, item)
    except RedisError:
        raise
    except Exception as error:
        if isinstance(error, Refusal) and error.code == "unknown-match":
            host.lanes.finish(MAIL, item)
            return
        log.exception("Could not write mail %s", item)
        host.lanes.postpone(MAIL, item, host.now() + 5 * MINUTE)


def _deliver_to_seat(host: Host, relay: Relay, match: Match, number: int) -> None:
    seat = match.seats[number]
    owed = outbox.mail_due(match.record, seat, host.settings.mail_hold_seconds) is not None
    result = _send(host, relay, seat_letter(host, match, number)) if owed else None

    def record(current: Match) -> None:
        same_player = current.seats[number].generation == seat.generation
        if result and same_player:
            _record(current, number, result, seat, journal.event_count(match, number))

    def reschedule(current: Match, write: Write) -> None:
        host.store.reschedule_mail(current, number, write)

    host.store.change(match.id, record, also=reschedule)


def _record(match: Match, number: int, result: Result, as_mailed: Seat, events: int) -> None:
    seat = match.seats[number]
    mail = seat.mail
    if result == "sent":
        outbox.mark_sent(seat, as_mailed.mail.serial, events, match.now)
    elif result == "later" and mail.failures < _MOST_FAILURES:
        mail.not_before = match.now + min(_FIRST_RETRY_SECONDS * 2**mail.failures, HOUR)
        mail.failures += 1
    else:
        if not mail.unreachable:
            text = f"Mail to {seat.name} is being refused. Their deadlines still run."
            match.alerts.append(Alert("A player can't be reached", text))
        outbox.mark_sent(seat, as_mailed.mail.serial, mail.sent_events, match.now)
        mail.unreachable = True


def _deliver_note(host: Host, relay: Relay, item: str) -> None:
    note_id = item.removeprefix(notes.ITEM_PREFIX)
    saved = host.redis.hget(keys.NOTES, note_id)
    if isinstance(saved, bytes):
        note = NOTE.decode(saved)
        age = host.now() - note.created_at
        if age < _NOTE_LIFE and _send(host, relay, note_letter(host, note)) == "later":
            host.lanes.postpone(MAIL, item, host.now() + min(_FIRST_RETRY_SECONDS + age, HOUR))
            return
    write = Write(host.now())
    notes.remove_note(write, note_id)
    host.writer.commit(write)


def _send(host: Host, relay: Relay, letter: Letter) -> Result:
    result: Result = "sent"
    try:
        relay.send(letter)
    except (TryLater, Undeliverable) as error:
        log.warning("Mail %s was refused: %s", letter.message_id, error)
        result = "later" if isinstance(error, TryLater) else "undeliverable"
    host.watch.relay_worked()
    return result


def _wait_for_relay(host: Host, item: str) -> None:
    now = host.now()
    down_for = now - (host.watch.read().mail.since or now)
    host.watch.relay_failed(now)
    host.lanes.postpone(MAIL, item, now + min(2 + down_for / 4, _LONGEST_RELAY_RETRY))
