"""Keeping replies for a restore, when a worker has started on a Redis that lost its data."""

from collections.abc import Iterable

from backline_matches.auth.reply_addresses import MemberReply, SeatReply
from backline_matches.domain.calendar import DAY
from backline_matches.host import Host
from backline_matches.services.mail import mail_log
from backline_matches.services.seasons.changes import readable_seasons
from backline_matches.store import ageing, backups, kept_replies, removal

KEPT_SECONDS = 30 * DAY
MAX_KEPT = 20_000
_KEPT = "This server doesn't hold its match or season. It is kept, to be read after a restore."


def keep_reply(host: Host, item: str, addressed: Iterable[object]) -> bool:
    """False if the mail is to be read now."""
    if not any(_is_missing(host, each) for each in addressed):
        return False
    if not backups.may_await_restore(host.redis) or kept_replies.count(host.redis) >= MAX_KEPT:
        return False
    with host.transaction() as tx:
        kept_replies.add(tx, item)
    mail_log.record(host, "reply", "no-move", _KEPT, address=None)
    return True


def drop_old_replies(host: Host) -> None:
    if kept_replies.count(host.redis):
        with host.transaction() as tx:
            kept_replies.drop_before(
                host.redis, tx, ageing.cutoff(host.redis, tx.now, KEPT_SECONDS)
            )


def _is_missing(host: Host, to: object) -> bool:
    if isinstance(to, SeatReply):
        return removal.revision(host.redis, to.link.match_id) is None
    return isinstance(to, MemberReply) and not any(readable_seasons(host, [to.season_id]))
