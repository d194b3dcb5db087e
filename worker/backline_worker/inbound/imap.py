"""Collecting replies from an ordinary mailbox.

Done is a keyword of our own and not "seen", so a person can look into the mailbox without losing a
move. Only a server that has no keywords gets "seen" instead.
"""

import imaplib
import logging
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from threading import Event
from urllib.parse import unquote, urlsplit

from imap_tools import (
    AND,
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
from backline_matches.domain.backoff import doubling
from backline_matches.domain.calendar import DAY, MINUTE
from backline_matches.host import Host
from backline_matches.services.mail import inbox
from backline_matches.store import received
from backline_schemas.errors import Refusal

log = logging.getLogger(__name__)

POLL_SECONDS = 5
KEYWORD = "BacklineDone"
_SEEN = "\\Seen"
_OLDEST = 30 * DAY
_MAX_RETRY_SECONDS = 5 * MINUTE
_CHUNK_BYTES = 1_000_000


class MailboxError(Exception):
    """The mailbox can't be read. The message has no password, and none of the server's words."""


def poll(host: Host, url: str, stopping: Event, every: float = POLL_SECONDS) -> None:
    """Collect until told to stop, connecting again after any failure."""
    failures = 0
    while not stopping.is_set():
        try:
            with opened(url) as mailbox:
                while not stopping.is_set():
                    collect(host, mailbox)
                    failures = 0
                    stopping.wait(every)
        except (MailboxError, Refusal) as error:
            log.warning("Replies could not be collected: %s", str(error))
        except RedisError:
            log.warning("Replies stay in the mailbox until Redis is back")
        except Exception:
            log.exception("Replies could not be collected")
        stopping.wait(doubling(every, _MAX_RETRY_SECONDS).delay(failures))
        failures += 1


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
    """Store each mail that isn't done, and only then mark it."""
    began_at = host.now()
    # Selecting afresh makes every server show new mail, and say which flags it keeps.
    mailbox.folder.set(mailbox.folder.get() or "INBOX")
    keeps_keywords = b"\\*" in (mailbox.client.response("PERMANENTFLAGS")[1][-1] or b"\\*")
    since = datetime.fromtimestamp(began_at - _OLDEST, UTC).date()
    undone = AND(no_keyword=KEYWORD) if keeps_keywords else AND(seen=False)
    for uid in mailbox.uids(AND(undone, date_gte=since)):
        ours = _store(host, mailbox, uid)
        flags = [KEYWORD] if keeps_keywords else []
        flags += [_SEEN] if ours or not keeps_keywords else []
        # The library's own `flag` would also expunge what a person has marked as deleted.
        _command(mailbox, "STORE", uid, "+FLAGS", f"({' '.join(flags)})")
    received.mark_mailbox_checked(host.redis, began_at)


def _store(host: Host, mailbox: BaseMailBox, uid: str) -> bool:
    # The library's `fetch` would parse the mail, with none of our limits.
    answer = _command(mailbox, "FETCH", uid, "(INTERNALDATE)")
    arrived = imaplib.Internaldate2tuple(b" ".join(x for x in answer if isinstance(x, bytes)))
    mail = trimming.trim(_chunks(mailbox, uid))
    at = time.mktime(arrived) if arrived else None
    try:
        return inbox.receive(host, mail.raw, past_limit=mail.past_limit, at=at)
    except Refusal as refusal:
        if refusal.code != "too-large":
            raise
        log.warning("A mail in the mailbox was not read: %s", refusal.detail)
    except RedisError:
        raise
    except Exception:
        # It would fail again at every poll, and keep all later mail from being read.
        log.exception("A mail in the mailbox was not read")
    return False


def _chunks(mailbox: BaseMailBox, uid: str) -> Iterator[bytes]:
    for start in range(0, trimming.MAX_BYTES + 1, _CHUNK_BYTES):
        answer = _command(mailbox, "FETCH", uid, f"(BODY.PEEK[]<{start}.{_CHUNK_BYTES}>)")
        yield (chunk := next((part[1] for part in answer if isinstance(part, tuple)), b""))
        if len(chunk) != _CHUNK_BYTES:
            return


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
        case MailboxLoginError():
            return "The mailbox refused our login."
        case MailboxFolderSelectError():
            return "The mailbox has no such folder."
        case ssl.SSLCertVerificationError():
            return f"The mailbox's certificate is not trusted: {error.verify_message}"
    cause = getattr(error, "strerror", None) or type(error).__name__
    return f"The connection to the mailbox failed: {cause}."
