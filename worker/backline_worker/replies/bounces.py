"""Bounces and complaints."""

import logging
from functools import partial

from backline_mail.parse.kinds import Kind, read_failure
from backline_matches.core import service as core
from backline_matches.core.rules import clock
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.names import is_id
from backline_matches.notifications.rules import outbox, timing
from backline_matches.relay import service as relay
from backline_schemas.records.people import Person

log = logging.getLogger(__name__)


def record(host: Host, person_id: str, kind: Kind, at: float, raw: bytes) -> None:
    """Harmless to repeat."""
    person = host.people.find(person_id)
    if person is None:
        return
    failure = read_failure(raw)
    # A seat's mail has an id that opens with its match's.
    match_id = next(filter(is_id, failure.mail.split(".")[:1]), None)
    log_line = partial(logs.record_mail, host, address=person.address, match=match_id)
    if kind is Kind.COMPLAINT:
        log_line("complaint", "read", "They reported a mail as spam, so their mail is turned off.")
        host.people.change(person.address, _complain)
        return

    log_line("bounce", "bounced", failure.words)
    log.warning("Mail %s failed. %s", failure.mail, failure.words)
    judgement = relay.record_bounce(host, person.address, failure)
    if judgement.fault != "address":
        ask_again = partial(clock.requeue_question, delay=judgement.retry_in)
        core.change_seats(host, person.address, ask_again)
        return
    # Words about our own domain never turn a player's mail off.
    if failure.about != "sender":
        host.people.change(person.address, partial(timing.score_bounce, at=at))
    tell_organiser = partial(outbox.mark_unreachable, kind="mail-bounced")
    core.change_seats(host, person.address, tell_organiser)


def forgive_bounces(host: Host, address: str) -> None:
    """A reply shows that the mailbox works."""
    if host.people.get(address).bounces:
        host.people.change(address, timing.drop_bounces)


def _complain(person: Person) -> None:
    person.complained = True
