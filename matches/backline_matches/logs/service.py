"""The operator's two logs: what became of recent mail, and what the operator has done.

The operator may be a player too. So a line has no subject, body or link, and its kind and reason
never tell a plan from any other mail or command.
"""

import logging
from itertools import islice

from redis import RedisError

from backline_matches.host import Host
from backline_matches.logs import store
from backline_schemas.errors import Refusal
from backline_schemas.records.logs import (
    ACTION_LINE,
    MAIL_LINE,
    ActionLine,
    LoggedKind,
    MailLine,
    MailResult,
)

log = logging.getLogger(__name__)

MAIL_DAYS, MAX_MAIL_LINES = store.MAIL.days, store.MAIL.max_lines
_INCOMING: tuple[LoggedKind, ...] = ("reply", "bounce", "complaint", "other")


def record_mail(
    host: Host,
    kind: LoggedKind,
    result: MailResult,
    detail: str,
    *,
    address: str | None,
    match: str | None = None,
    seat: int | None = None,
) -> None:
    """It never raises for the store, as that would have the mail sent or read again."""
    try:
        line = MailLine(
            format=MAIL_LINE.version,
            id=store.new_line_id(),
            at=host.now(),
            address=address,
            match=match,
            seat=seat,
            direction="in" if kind in _INCOMING else "out",
            kind=kind,
            result=result,
            detail=detail,
        )
        with host.transaction() as tx:
            store.MAIL.add(tx, line)
    except (RedisError, Refusal) as error:
        log.warning("A mail is missing from the mail log: %s", type(error).__name__)


def forget_mail(host: Host, address: str) -> None:
    with host.transaction() as tx:
        store.forget_person(host.redis, tx, address)


def recent_mail(
    host: Host, *, address: str | None = None, match: str | None = None, limit: int = MAX_MAIL_LINES
) -> list[MailLine]:
    """Newest first."""
    lines = store.MAIL.recent(host.redis, host.now())
    wanted = (x for x in lines if address in (None, x.address) and match in (None, x.match))
    return list(islice(wanted, limit))


def record_action(
    host: Host,
    action: str,
    *,
    match: str | None = None,
    season: str | None = None,
    seat: int | None = None,
    address: str | None = None,
    new_address: str | None = None,
) -> None:
    """Call it once the action is done. `action` is a fixed name like `ban`, never typed text."""
    line = ActionLine(
        format=ACTION_LINE.version,
        id=store.new_line_id(),
        at=host.now(),
        action=action,
        match=match,
        season=season,
        seat=seat,
        address=address,
        new_address=new_address,
    )
    with host.transaction() as tx:
        store.ACTIONS.add(tx, line)


def recent_actions(host: Host) -> list[ActionLine]:
    """Newest first."""
    return list(store.ACTIONS.recent(host.redis, host.now()))
