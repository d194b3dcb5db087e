"""Taking a match out of play after a fault of ours, and putting it back."""

import logging

from redis import RedisError

from backline_matches.core.rules import clock, status, turns
from backline_matches.core.service import change_match
from backline_matches.core.store import effects, history
from backline_matches.host import Host
from backline_matches.logs import process
from backline_matches.logs import service as logs
from backline_matches.model.match import Match
from backline_matches.notifications.store import notify_address
from backline_matches.ops import store
from backline_matches.play.rules.advance import advance
from backline_matches.store.lanes import TURNS
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.ops import FAULT, Fault

log = logging.getLogger(__name__)

# One bug in the rules can set every match aside.
_OPERATOR_MAIL = Limit("operator-mail", "10 per hour", "mails to the operator")


def set_aside(host: Host, match_id: str, error: Exception) -> None:
    """Stop the match's clock and tell the operator, once. If it can be paused, players are told."""
    try:
        change_match(host, match_id, _pause)
    except (RedisError, Refusal):
        raise
    except Exception:
        log.debug("A match is too damaged to pause", extra={"match": match_id})
    with host.transaction() as tx:
        tx.schedule(TURNS, match_id, None)
        if not store.find_fault(host.redis, match_id):
            log.error("A match was set aside", exc_info=error, extra={"match": match_id})
            fault = Fault(
                format=FAULT.version, match=match_id, at=tx.now, cause=process.summary(error)
            )
            store.add_fault(tx, fault)
            _tell_operator(host, fault, tx)


def listed(host: Host) -> list[Fault]:
    """Oldest first."""
    return store.read_faults(host.redis)


def retry(host: Host, match_id: str) -> None:
    """Resume, with a whole turn's time. If the fault is still there it raises, changing nothing."""
    fault = store.find_fault(host.redis, match_id)
    if fault is None:
        raise Refusal("not-found", "No match with this id is set aside.")

    def resume(match: Match) -> None:
        record = match.record
        # Each raises if its part of the match is still damaged.
        match.view(None)
        list(history.entries(host.redis, match))
        if record.status == "active" or record.status_reason == "set-aside":
            turns.resume(match)
        else:
            clock.extend(record, match.now - fault.at)
        advance(match)

    def release(match: Match, tx: Transaction) -> None:
        store.remove_fault(tx, match_id)
        for number in range(len(match.seats)):
            effects.reschedule_mail(tx, match, number, host.settings.mail_hold_seconds)

    change_match(host, match_id, resume, also=release)
    logs.record_action(host, "retry", match=match_id)


def _pause(match: Match) -> None:
    if match.record.status == "active":
        status.pause(match, "set-aside")


def _tell_operator(host: Host, fault: Fault, tx: Transaction) -> None:
    address = host.settings.operator_mail
    if address and host.limits.allows(_OPERATOR_MAIL, address):
        notify_address(tx, address, "set-aside", match_id=fault.match, cause=fault.cause)
