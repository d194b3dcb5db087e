"""What goes wrong with the IMAP mailbox, and telling the operator."""

from collections.abc import Sequence

from backline_matches.host import Host
from backline_matches.model.times import DAY, MINUTE, in_words
from backline_matches.notifications.store import notify_address
from backline_matches.replies import store
from backline_matches.replies.store import MailboxFaults, SetAside
from backline_schemas.events import span

PATIENCE = 15 * MINUTE
"""After this long the operator is mailed, and an unreadable mail no longer holds deadlines."""
_LATE_SECONDS = MINUTE
_MAX_NAMED = 20


def set_aside(host: Host) -> list[SetAside]:
    return list(store.mailbox_faults(host.redis).set_aside)


def record_set_aside(host: Host, mails: Sequence[SetAside]) -> None:
    """Replace the list of mails and folders that are set aside."""
    faults = store.mailbox_faults(host.redis)
    faults.set_aside = tuple(mails)
    store.store_mailbox_faults(host.redis, faults)


def record_read(host: Host, began_at: float, refused: Sequence[SetAside]) -> None:
    """All that the mailbox held at `began_at` is stored, but for the mails that it refused."""
    told_at = store.mailbox_faults(host.redis).told_at if refused else None
    faults = MailboxFaults(set_aside=tuple(refused), told_at=told_at)
    store.store_mailbox_faults(host.redis, faults)
    host.heartbeats.mailbox_worked()
    waits = [began_at - mail.since for mail in refused]
    if all(wait >= PATIENCE for wait in waits):
        store.mark_mailbox_checked(host.redis, began_at)
    if any(wait >= PATIENCE for wait in waits):
        _tell_operator(host, "mail-unreadable")


def record_failure(host: Host, cause: str) -> None:
    faults = store.mailbox_faults(host.redis)
    faults.cause, faults.since = cause, faults.since or host.now()
    store.store_mailbox_faults(host.redis, faults)
    unread_for = host.now() - (store.mailbox_checked_at(host.redis) or faults.since)
    if unread_for > _LATE_SECONDS:
        host.heartbeats.mailbox_failed(host.now())
    if unread_for >= PATIENCE:
        _tell_operator(host, "mailbox-unread")


def check_poller(host: Host) -> None:
    """Report a poller that hangs, since it can't report that itself."""
    faults, checked = store.mailbox_faults(host.redis), store.mailbox_checked_at(host.redis)
    if host.now() - checked > _LATE_SECONDS and not faults.set_aside:
        record_failure(host, faults.cause or "It has stopped answering, or is very slow.")


def troubles(host: Host) -> list[str]:
    faults, found = store.mailbox_faults(host.redis), []
    checked = store.mailbox_checked_at(host.redis)
    unread_for = host.now() - (checked or faults.since or host.now())
    # With no worker running, no cause is recorded.
    is_silent = host.settings.imap_url and unread_for > PATIENCE and not faults.set_aside
    if is_silent or (faults.cause and (unread_for > _LATE_SECONDS or not checked)):
        found.append(
            f"The mailbox has not been read for {span(unread_for)}. "
            f"{faults.cause or 'No worker is reading it.'}\nMail players' deadlines wait until it "
            "is read, or BACKLINE_IMAP_URL is removed. Run: backline doctor"
        )
    if faults.set_aside:
        named = [
            f"Set aside since {in_words(mail.since, 'UTC')}: {mail.name}. {mail.cause}"
            for mail in faults.set_aside[:_MAX_NAMED]
        ]
        advice = "Each is tried again. Open it in a mail program, and delete it if it is no move."
        found.append("\n".join(["The mailbox has mail that can't be read.", *named, advice]))
    return found


def _tell_operator(host: Host, kind: str) -> None:
    address, faults = host.settings.operator_mail, store.mailbox_faults(host.redis)
    if not address or (faults.told_at and host.now() - faults.told_at < DAY):
        return
    with host.transaction() as tx:
        lines = "\n".join(troubles(host)).splitlines()
        notify_address(tx, address, kind, lines=lines)
    faults.told_at = host.now()
    store.store_mailbox_faults(host.redis, faults)
