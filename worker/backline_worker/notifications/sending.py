"""Handing one mail to the relay, and noting the result in the mail log."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from backline_mail.errors import (
    AmbiguousRejectionError,
    ConnectionLostError,
    PermanentFailureError,
    RelayUnavailableError,
    RelayUnreachableError,
    SendError,
    is_over_limit,
    without_echo,
)
from backline_mail.pool import NoConnectionError, RelayPool
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.model.times import MINUTE, in_words
from backline_matches.notifications.rules.kinds import Share, kind_of
from backline_matches.notifications.rules.timing import Verdict, why_no_mail
from backline_matches.relay import service as relay
from backline_matches.relay.rules import Judgement
from backline_matches.store import people
from backline_schemas.records.logs import LoggedKind, MailResult
from backline_schemas.records.notifications import Note
from backline_schemas.records.people import Person
from backline_schemas.records.relay import Failure
from backline_worker.notifications import rendering

log = logging.getLogger(__name__)

_LOST_CONNECTION_SECONDS = 2 * MINUTE
"""How long a blamed mail that breaks connections is tried. Each try may deliver a copy."""
_SHARE_RECHECK_SECONDS = 10 * MINUTE
"""A seat may have been asked a question just as its mail was put off."""
_FAULTS = {"operator": "as all mail does", "doubt": "cause unknown", "address": "by its address"}

Result = Literal["sent", "later", "undeliverable"]
"""The last two are the address's own trouble."""


class NotSentError(Exception):
    """The mail is still queued, by no known fault of its address."""

    def __init__(self, retry_in: float = 0) -> None:
        self.retry_in = retry_in


@dataclass(frozen=True, slots=True)
class LogEntry:
    kind: LoggedKind
    match: str | None = None
    seat: int | None = None

    def record(self, host: Host, person: Person, result: MailResult, detail: str) -> None:
        address, match, seat = person.address, self.match, self.seat
        logs.record_mail(host, self.kind, result, detail, address=address, match=match, seat=seat)

    def record_held_back(self, host: Host, person: Person, verdict: Verdict) -> None:
        if verdict.action in ("wait", "digest"):
            cause = "their daily digest" if verdict.action == "digest" else "their quiet hours"
            until = in_words(verdict.until, "UTC")
            self.record(host, person, "held", f"It waits until {until}, for {cause}.")
        elif people.is_banned(host.redis, person.address):
            self.record(host, person, "not-sent", "This address is banned.")
        else:
            unwanted = "invitations" if self.kind == "invitation" else "summaries"
            cause = why_no_mail(person) or f"they want no {unwanted}"
            self.record(host, person, "not-sent", f"This mail is turned off, as {cause}.")


def send(
    host: Host,
    pool: RelayPool,
    person: Person,
    write: Callable[[], rendering.Draft],
    logged: LogEntry,
    share: Share | None = None,
) -> Result:
    """The mail is written only once it may go, so that it is never stale."""
    if share and (wait := relay.take_share(host, share)):
        raise NotSentError(min(wait, _SHARE_RECHECK_SECONDS))
    if not relay.admit(host):
        if share:
            relay.return_share(host, share)
        raise NotSentError
    try:
        return _attempt(host, pool, person, write(), logged)
    finally:
        # The account may have been deleted while the relay had the mail.
        if host.people.find(person_id(person.address)) is None:
            logs.forget_mail(host, person.address)
            relay.forget_address(host, person.address)


def _attempt(
    host: Host, pool: RelayPool, person: Person, draft: rendering.Draft, logged: LogEntry
) -> Result:
    began_at = host.now()
    letter = rendering.letter(host, person, draft)
    mail_text = f"{letter.subject}\n{letter.text}"
    try:
        words = without_echo(pool.send(letter), mail_text)
    except NoConnectionError:
        raise NotSentError from None
    except SendError as error:
        words = without_echo(str(error), mail_text)
        failure = Failure(draft.id, error.about, words, is_over_limit(words))
        judgement = _judge(host, person, failure, error)
        fields = {"match": draft.match} if draft.match else {}
        log.warning(
            "Mail %s failed, %s. %s", draft.id, _FAULTS[judgement.fault], words, extra=fields
        )
        is_final = judgement.fault == "address" and _is_final(error, judgement)
        logged.record(host, person, "refused" if is_final else "deferred", words)
        if judgement.fault != "address":
            raise NotSentError(judgement.retry_in) from None
        return "undeliverable" if is_final else "later"
    logged.record(host, person, "sent", words)
    relay.record_accepted(host, person.address, began_at)
    return "sent"


def _judge(host: Host, person: Person, failure: Failure, error: SendError) -> Judgement:
    if isinstance(error, RelayUnavailableError) and not isinstance(error, AmbiguousRejectionError):
        answered = not isinstance(error, RelayUnreachableError)
        return relay.record_relay_failure(host, failure.words, answered=answered)
    return relay.record_refusal(host, person.address, failure)


def _is_final(error: SendError, judgement: Judgement) -> bool:
    if isinstance(error, ConnectionLostError):
        return judgement.failing_for >= _LOST_CONNECTION_SECONDS
    return isinstance(error, PermanentFailureError)


def seat_log_entry(match: Match, number: int) -> LogEntry:
    seat = match.seats[number]
    topics = {kind_of(each).topic for each in seat.mail.queued}
    kind: LoggedKind = "update"
    if any(each.in_reply_to for each in seat.mail.queued):
        kind = "receipt"
    elif seat.standing == "invited":
        kind = "invitation"
    elif match.record.status == "active" and number in match.waiting_for:
        kind = "reminder" if "reminder" in topics else "turn"
    return LogEntry(kind, match.id, number)


def note_log_entry(note: Note) -> LogEntry:
    setting = kind_of(note.notification).setting
    kind: LoggedKind = "note" if setting else "requested"
    return LogEntry("invitation" if setting == "invitations" else kind, note.match)
