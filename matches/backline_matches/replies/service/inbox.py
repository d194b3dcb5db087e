"""Storing inbound mail for the worker to read. HTTP, SMTP and IMAP all call `receive`."""

import logging
from collections.abc import Iterable
from email.parser import HeaderParser

from backline_matches.auth.reply_addresses import MemberReply, SeatReply
from backline_matches.core.store import matches
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.model.names import new_id
from backline_matches.model.times import DAY
from backline_matches.replies import store
from backline_matches.seasons.service.changes import readable_seasons
from backline_matches.store import ageing, backups
from backline_matches.store.lanes import INBOUND
from backline_matches.store.rate_limits import Limit
from backline_schemas.addresses import addresses_in
from backline_schemas.errors import Refusal
from backline_schemas.records.replies import RECEIVED, Received

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 10
_ATTEMPTS_HOLDING_DEADLINES = 2
MAX_WAITING = 5_000
LARGE_BYTES = 100_000
MAX_WAITING_FOR_LARGE = 20
"""With the worker stopped, long texts must not fill Redis. Their senders are told to try again."""
SEARCHED_BYTES = 500_000
"""How far into a mail a token is looked for."""
NOT_A_REPLY = "It was not sent to the reply address of any mail of ours."
_STRAYS_LOGGED = Limit("strays-logged", "20 per hour", "stray mails in the mail log")
"""So that spam can't crowd out the other lines."""
_HEADER_BYTES = 50_000

KEPT_SECONDS = 30 * DAY
MAX_KEPT = 20_000
_KEPT = "This server doesn't hold its match or season. It is kept, to be read after a restore."


def receive(
    host: Host,
    raw: bytes,
    *,
    past_limit: str | None = None,
    recipient: str | None = None,
    sender: str | None = None,
    at: float | None = None,
) -> bool:
    """Store a mail for the worker to read. A stranger's with no token is dropped: False.

    `raw` and `past_limit` come from `trimming`. A mail past a limit is stored, so that its player
    gets a receipt, and then refused. Give the envelope where it is known, and `at` if the mail
    arrived earlier than now.
    """
    at = host.now() if at is None else min(at, host.now())
    record = Received(
        format=RECEIVED.version, at=at, recipient=recipient, sender=sender, past_limit=past_limit
    )
    stored = _store(host, raw, record)
    if past_limit:
        raise Refusal("too-large", past_limit)
    return stored


def _store(host: Host, raw: bytes, record: Received) -> bool:
    recipient = record.recipient
    has_token = host.reply_addresses.destinations(f"{recipient or ''} {searchable(raw)}")
    if not has_token:
        writer = _sender_to_bare_address(host, raw, recipient)
        if not (writer and players_behind(host, writer)):
            if writer and host.limits.allows(_STRAYS_LOGGED, ""):
                logs.record_mail(host, "other", "no-move", NOT_A_REPLY, address=writer)
            return False
    limit = MAX_WAITING_FOR_LARGE if len(raw) > LARGE_BYTES else MAX_WAITING
    waiting = host.lanes.count(INBOUND)
    if waiting >= limit:
        raise Refusal("unavailable", "Too much mail is waiting to be read.", retry_after=60)

    # A lane orders items of the same time by name, so the name starts with a count.
    item = f"{waiting:05}{new_id()}"
    with host.transaction() as tx:
        store.add_received(tx, item, record, raw)
    return True


def players_behind(host: Host, sender: str) -> list[str]:
    """The addresses with matches here that belong to a sender's mailbox."""
    return [each for each in host.people.spellings(sender) if host.people.match_ids(each)]


def _sender_to_bare_address(host: Host, raw: bytes, recipient: str | None) -> str | None:
    """The sender, if the mail names our bare reply address."""
    headers = HeaderParser().parsestr(searchable(raw[:_HEADER_BYTES]))
    named = " ".join([recipient or "", *headers.get_all("To", []), *headers.get_all("Cc", [])])
    ours = host.settings.reply_address
    senders = addresses_in(headers.get("From", "")[:1_000])[-1:]
    return senders[0] if senders and ours and ours in named.lower() else None


def searchable(raw: bytes) -> str:
    """The part of a mail in which a token may stand. A report has it in the headers it quotes."""
    return raw[:SEARCHED_BYTES].decode("ascii", "replace")


def begin_reading(host: Host, item: str) -> tuple[Received, bytes] | None:
    """None if the mail is gone or has been tried too often.

    The attempt is counted first, so that even a mail that kills its worker is given up.
    """
    attempt = store.count_attempt(host.redis, item)
    if attempt > _ATTEMPTS_HOLDING_DEADLINES:
        store.stop_holding_deadlines(host.redis, item)
    if attempt > MAX_ATTEMPTS:
        log.error("Gave up reading mail %s", item)
        return None
    return store.read_received(host.redis, item)


def discard(host: Host, item: str) -> None:
    with host.transaction() as tx:
        store.remove_received(tx, item)


def unread_since(host: Host) -> float | None:
    """The earliest that a mail still unread may have come in. Call it before loading the match."""
    times = []
    # Mail moves from the mailbox to the store, so checking them in that order misses none.
    if host.settings.imap_url:
        times.append(store.mailbox_checked_at(host.redis))
    times += store.oldest_unread(host.redis)
    return min(times, default=None)


def keep_reply(host: Host, item: str, addressed: Iterable[object]) -> bool:
    """False if the mail is to be read now."""
    if not any(_is_missing(host, each) for each in addressed):
        return False
    if not backups.may_await_restore(host.redis) or store.count_kept(host.redis) >= MAX_KEPT:
        return False
    with host.transaction() as tx:
        store.add_kept(tx, item)
    logs.record_mail(host, "reply", "no-move", _KEPT, address=None)
    return True


def drop_old_replies(host: Host) -> None:
    if store.count_kept(host.redis):
        with host.transaction() as tx:
            store.drop_kept_before(host.redis, tx, ageing.cutoff(host.redis, tx.now, KEPT_SECONDS))


def _is_missing(host: Host, to: object) -> bool:
    if isinstance(to, SeatReply):
        return matches.revision(host.redis, to.link.match_id) is None
    return isinstance(to, MemberReply) and not any(readable_seasons(host, [to.season_id]))
