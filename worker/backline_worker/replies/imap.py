"""Collecting replies from an ordinary mailbox.

A collected mail is marked with our own keyword, so a person can open mail without losing a move.
On a server that has no keywords, it is marked as answered.
"""

import imaplib
import logging
import re
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from threading import Event
from urllib.parse import unquote, urlsplit

from imap_tools import (
    AND,
    NOT,
    OR,
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailboxFolderSelectError,
    MailboxLoginError,
    MailBoxStartTls,
    MailBoxUnencrypted,
)
from redis import RedisError

from backline_mail import trimming
from backline_mail.transport import TIMEOUT_SECONDS, is_loopback
from backline_matches.host import Host
from backline_matches.model.times import MINUTE, doubling
from backline_matches.replies import store as replies_store
from backline_matches.replies.service import inbox
from backline_matches.replies.service import mailbox as replies_mailbox
from backline_matches.replies.store import SetAside
from backline_schemas.errors import Refusal

log = logging.getLogger(__name__)

POLL_SECONDS = 5
KEYWORD = "BacklineDone"
_SEEN = "\\Seen"
_ANSWERED = "\\Answered"
_OLDEST = timedelta(days=30)
_FIRST_RETRY_SECONDS = 30
_MAX_RETRY_SECONDS = 5 * MINUTE
_CHUNK_BYTES = 1_000_000
_QUOTED_CHUNK = re.compile(rb'BODY\[]<\d+> "(.*)"')
_SERVER_ERRORS = OSError | imaplib.IMAP4.error | ImapToolsError
_JUNK_NAME = re.compile(
    r"(?i)(?:(?:inbox|\[gmail])[./])?(?:(?:junk|bulk)(?:[ -]?e?-?mail)?|spam(?:verdacht)?"
    r"|courrier indésirable|correo no deseado|posta indesiderata|ongewenste e-mail|спам)"
)
"""For servers that don't mark the folder as RFC 6154 says."""


class MailboxError(Exception):
    """The mailbox can't be read. The message has no password, and none of the server's words."""


def poll(host: Host, url: str, stopping: Event, every: float = POLL_SECONDS) -> None:
    """Collect until told to stop, connecting again after any failure."""
    failures = 0
    while not stopping.is_set():
        try:
            with opened(url) as mailbox:
                home = mailbox.folder.get() or "INBOX"
                while not stopping.is_set():
                    try:
                        collect(host, mailbox)
                    except RedisError:
                        # The mailbox is not at fault, so there is no new login and no back-off.
                        log.debug("Replies stay in the mailbox until Redis is back")
                        mailbox.folder.set(home)
                    failures = 0
                    stopping.wait(every)
        except Exception as error:
            is_known = isinstance(error, MailboxError | Refusal)
            cause = str(error) if is_known else "The worker's log has the cause."
            log.warning("Replies could not be collected: %s", cause, exc_info=not is_known)
            with suppress(RedisError, Refusal):
                replies_mailbox.record_failure(host, cause)
        stopping.wait(doubling(every, _MAX_RETRY_SECONDS).delay(failures))
        failures += 1


def watch_poller(host: Host, stopping: Event, every: float = MINUTE) -> None:
    """It waits first, so that the time in which no worker ran is not blamed on the mailbox."""
    while not stopping.wait(every):
        with suppress(RedisError, Refusal):
            replies_mailbox.check_poller(host)


@contextmanager
def opened(url: str) -> Iterator[BaseMailBox]:
    """Logged in, at the URL's folder. Any failure of the mailbox's is a `MailboxError`."""
    parts = urlsplit(url)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    try:
        mailbox = _connect(parts.scheme, parts.hostname or "", parts.port)
        try:
            log_in = mailbox.login if (user + password).isascii() else mailbox.login_utf8
            log_in(user, password, unquote(parts.path.strip("/")) or "INBOX")
            yield mailbox
        finally:
            # On a broken connection, logging out doesn't get as far as closing it.
            with suppress(OSError, imaplib.IMAP4.error):
                mailbox.client.logout()
            with suppress(OSError):
                mailbox.client.shutdown()
    except (OSError, imaplib.IMAP4.error, ImapToolsError) as error:
        raise MailboxError(_cause(error)) from None


def collect(host: Host, mailbox: BaseMailBox) -> None:
    """Store each mail that isn't done, here and under Junk, and only then mark it."""
    home, visit = mailbox.folder.get() or "INBOX", _Visit(host, mailbox)
    visit.read_folder(home, is_junk=False)
    for name in _junk_folders(mailbox):
        if name != home:
            with visit.setting_aside(f"the folder {name}") as is_due:
                if is_due:
                    visit.read_folder(name, is_junk=True)
    mailbox.folder.set(home)
    replies_mailbox.record_read(host, visit.began_at, [*visit.refused.values()])


def _junk_folders(mailbox: BaseMailBox) -> Iterator[str]:
    for folder in mailbox.folder.list():
        flags = {flag.lower() for flag in folder.flags}
        if "\\noselect" not in flags and ("\\junk" in flags or _JUNK_NAME.fullmatch(folder.name)):
            yield folder.name


class _Visit:
    """One pass over the mailbox."""

    def __init__(self, host: Host, mailbox: BaseMailBox) -> None:
        self.host, self.mailbox, self.began_at = host, mailbox, host.now()
        self.earlier = {mail.name: mail for mail in replies_mailbox.set_aside(host)}
        self.refused: dict[str, SetAside] = {}
        self.has_read_one = False

    def read_folder(self, folder: str, *, is_junk: bool) -> None:
        mailbox = self.mailbox
        # Selecting afresh makes every server show new mail, and say which flags it keeps.
        mailbox.folder.set(folder)
        keeps_keywords = b"\\*" in (mailbox.client.response("PERMANENTFLAGS")[1][-1] or b"\\*")
        checked = replies_store.mailbox_checked_at(self.host.redis) or self.began_at
        checked_on = datetime.fromtimestamp(min(checked, self.began_at), UTC).date()
        since, undone, done = checked_on - _OLDEST, AND(no_keyword=KEYWORD), KEYWORD
        if not keeps_keywords:
            # Earlier releases marked mail here only as seen.
            is_new = OR(seen=False, date_gte=checked_on - timedelta(days=1))
            undone, done = AND(is_new, answered=False), _ANSWERED
        for uid in mailbox.uids(AND(undone, date_gte=since)):
            with self.setting_aside(f"the mail with UID {uid} in {folder}") as is_due:
                if is_due:
                    flags = [done, _SEEN] if self._store(uid, is_junk) else [done]
                    # The library's own `flag` would also expunge what is marked as deleted.
                    _command(mailbox, "STORE", uid, "+FLAGS", f"({' '.join(flags)})")
        if self.refused and not (self.has_read_one or is_junk):
            self._require_readable(mailbox.uids(AND(NOT(undone), date_gte=since)))

    def _require_readable(self, done: list[str]) -> None:
        """If a mail that was read before is refused too, the fault is the whole mailbox's."""
        try:
            if done:
                _chunk(self.mailbox, done[-1], 0, 1)
        except Exception:
            replies_mailbox.record_set_aside(self.host, [])
            raise

    @contextmanager
    def setting_aside(self, name: str) -> Iterator[bool]:
        """Yields whether to try it now. The wait after a failure doubles, up to a limit."""
        now, before = self.began_at, self.earlier.get(name)
        if before and now < before.retry_at:
            self.refused[name] = before
            yield False
            return
        try:
            yield True
        except (RedisError, Refusal):
            raise
        except Exception as error:
            is_known = isinstance(error, MailboxError | _SERVER_ERRORS)
            cause = _cause(error) if is_known else "The worker's log has the cause."
            log.warning("Set aside %s. %s", name, cause, exc_info=not is_known)
            since = before.since if before else now
            retry_at = now + min(max(now - since, _FIRST_RETRY_SECONDS), _MAX_RETRY_SECONDS)
            self.refused[name] = SetAside(name, cause, since, retry_at)
            replies_mailbox.record_set_aside(self.host, [*(self.earlier | self.refused).values()])
            # Dovecot hangs up at a mail that it can't read. The next connection passes over it.
            if isinstance(error, OSError | imaplib.IMAP4.abort):
                raise

    def _store(self, uid: str, is_junk: bool) -> bool:
        # The library's `fetch` would hold and parse the whole mail, with none of our limits.
        answer = _command(self.mailbox, "FETCH", uid, "(INTERNALDATE)")
        arrived = imaplib.Internaldate2tuple(b" ".join(x for x in answer if isinstance(x, bytes)))
        mail = trimming.trim(_chunks(self.mailbox, uid))
        self.has_read_one = True
        # Spam often forges a From address, so under Junk a player's address alone isn't enough.
        if is_junk and not self.host.reply_addresses.destinations(inbox.searchable(mail.raw)):
            return False
        at = time.mktime(arrived) if arrived else None
        try:
            return inbox.receive(self.host, mail.raw, past_limit=mail.past_limit, at=at)
        except Refusal as refusal:
            if refusal.code != "too-large":
                raise
        return False


def _chunks(mailbox: BaseMailBox, uid: str) -> Iterator[bytes]:
    for start in range(0, trimming.MAX_BYTES + 1, _CHUNK_BYTES):
        yield (chunk := _chunk(mailbox, uid, start, _CHUNK_BYTES))
        if len(chunk) != _CHUNK_BYTES:
            return


def _chunk(mailbox: BaseMailBox, uid: str, start: int, length: int) -> bytes:
    for part in _command(mailbox, "FETCH", uid, f"(BODY.PEEK[]<{start}.{length}>)"):
        if isinstance(part, tuple):
            return bytes(part[1])
        if isinstance(part, bytes) and (quoted := _QUOTED_CHUNK.search(part)):
            return quoted[1]
    raise MailboxError("The mailbox answered FETCH with no mail.")


def _command(mailbox: BaseMailBox, *words: str) -> list[object]:
    status, answer = mailbox.client.uid(*words)
    if status != "OK":
        raise MailboxError(f"The mailbox refused {words[0]}.")
    return list(answer)


def _connect(scheme: str, name: str, port: int | None) -> BaseMailBox:
    # imaplib's own default checks no certificate.
    context = ssl.create_default_context()
    if scheme == "imaps":
        return MailBox(name, port or 993, TIMEOUT_SECONDS, ssl_context=context)
    if scheme == "imap+starttls":
        return MailBoxStartTls(name, port or 143, TIMEOUT_SECONDS, ssl_context=context)
    if not is_loopback(name):
        raise MailboxError("A password is never sent unencrypted: use imaps:// or imap+starttls://")
    return MailBoxUnencrypted(name, port or 143, TIMEOUT_SECONDS)


def _cause(error: Exception) -> str:
    match error:
        case MailboxError():
            return str(error)
        case MailboxLoginError():
            return "The mailbox refused our login."
        case MailboxFolderSelectError():
            return "The mailbox has no such folder."
        case ssl.SSLCertVerificationError():
            return f"The mailbox's certificate is not trusted: {error.verify_message}"
    cause = getattr(error, "strerror", None) or type(error).__name__
    return f"The connection to the mailbox failed: {cause}."
