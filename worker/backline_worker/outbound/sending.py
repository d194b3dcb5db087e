"""Handing one mail to the relay. Every attempt, and its result, passes through `send`."""

import logging
from collections.abc import Callable
from typing import Literal

from backline_mail.echoes import without_echo
from backline_mail.errors import (
    AmbiguousRejectionError,
    ConnectionLostError,
    PermanentFailureError,
    RelayUnavailableError,
    RelayUnreachableError,
    SendError,
    is_over_limit,
)
from backline_mail.pool import NoConnectionError, RelayPool
from backline_matches.domain.addresses import person_id
from backline_matches.domain.calendar import MINUTE
from backline_matches.domain.mail.diagnosis import Judgement
from backline_matches.domain.mail.mail_priority import Share
from backline_matches.host import Host
from backline_matches.services.mail import mail_log, relay_health, shares
from backline_schemas.records.person import Person
from backline_schemas.records.relay import Failure
from backline_worker.outbound import rendering
from backline_worker.outbound.logged import Logged

log = logging.getLogger(__name__)

_LOST_CONNECTION_SECONDS = 2 * MINUTE
"""How long a blamed mail that breaks connections is tried. Each try may deliver a copy."""
_SHARE_RECHECK_SECONDS = 10 * MINUTE
"""A seat may have been asked a question just as its mail was put off."""
_FAULTS = {"operator": "as all mail does", "doubt": "cause unknown", "address": "by its address"}

Result = Literal["sent", "later", "undeliverable"]
"""The last two are the address's own trouble."""


class NotSentError(Exception):
    """The mail is still owed, by no known fault of its address."""

    def __init__(self, retry_in: float = 0) -> None:
        self.retry_in = retry_in


def send(
    host: Host,
    pool: RelayPool,
    person: Person,
    write: Callable[[], rendering.Draft],
    logged: Logged,
    share: Share | None = None,
) -> Result:
    """The mail is written only once it may go, so that it is never stale."""
    if share and (wait := shares.take(host, share)):
        raise NotSentError(min(wait, _SHARE_RECHECK_SECONDS))
    if not relay_health.admit(host):
        if share:
            shares.give_back(host, share)
        raise NotSentError
    try:
        return _attempt(host, pool, person, write(), logged)
    finally:
        # The account may have been deleted while the relay had the mail.
        if host.people.find(person_id(person.address)) is None:
            mail_log.forget(host, person.address)
            relay_health.forget(host, person.address)


def _attempt(
    host: Host, pool: RelayPool, person: Person, draft: rendering.Draft, logged: Logged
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
    relay_health.record_accepted(host, person.address, began_at)
    return "sent"


def _judge(host: Host, person: Person, failure: Failure, error: SendError) -> Judgement:
    if isinstance(error, RelayUnavailableError) and not isinstance(error, AmbiguousRejectionError):
        answered = not isinstance(error, RelayUnreachableError)
        return relay_health.record_relay_failure(host, failure.words, answered=answered)
    return relay_health.record_refusal(host, person.address, failure)


def _is_final(error: SendError, judgement: Judgement) -> bool:
    if isinstance(error, ConnectionLostError):
        return judgement.failing_for >= _LOST_CONNECTION_SECONDS
    return isinstance(error, PermanentFailureError)
