"""Why a mail was not sent, and what the relay's words suggest about whose fault that is."""

import re
import smtplib
import ssl
from collections.abc import Iterable
from typing import ClassVar

from backline_schemas.records.relay import About
from backline_schemas.typed_text import printable

MAX_QUOTE_LENGTH = 300

_ADDRESS = re.compile(r"[^\s@]*+@\S*")
_STATUS = re.compile(r"(?<![\d.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
# Microsoft numbers its refusals of a sender under 5.2, which is meant for mailboxes.
_SENDERS_ACCOUNT = re.compile(r"\b5\.2\.25\d\b|storedrv\.submission|sendasdenied")
_OUR_LIMIT = re.compile(
    r"\b[45]\.4\.5\b|throttling failure|(sending|relay|request) (limit|quota|rate)"
    r"|limit for sending|max emails per"
)
_MAILBOX_STATUS = re.compile(r"[45]\.(1\.([1-46]|10)|2\.[12])|4\.2\.0")
_SENDER_STATUS = re.compile(r"[45]\.(1\.[78]|7\.(0|8|9|1[0-4]|2[0-7]|57|60|515))")
_SENDER_WORDS = re.compile(
    r"\brelay(ing)?\b(?! recipient)|authenticat|\b(smtp ?)?auth\b|starttls|rcpthosts|throttl"
    r"|\b(sender|client host|helo|spf|dkim|dmarc|not verified|from address)\b"
    r"|not authori[sz]ed to|access denied: user"
)
_MAILBOX_WORDS = re.compile(
    r"\b(unknown|no such|invalid) (user|recipient|mailbox)|\buser (unknown|not found)|over quota"
    r"|\bmailbox (is )?(full|busy|not found|disabled)|\bgr[ae]ylist"
)
# A relay may quote our mail or our login back.
_SECRET = re.compile(r"\S*\b[a-z]{1,3}\d(-[a-z0-9]+){2,}\S*|(?=[\w+]*\d)[\w+]{32,}=*", re.I)

_WORD = re.compile(r"[^\W_]+")
_STATUS_OR_WORD = re.compile(rf"(?P<status>\b[245](?:\d\d|\.\d+\.\d+)\b)|{_WORD.pattern}")
_LINK_OR_ENCODED = re.compile(r"\S*(?:://|=\?[\w-]+\?[bq]\?)\S*", re.I)
_HIDDEN = "[hidden]"


class SendError(Exception):
    """The message quotes the relay, with no address, token or password."""

    about: ClassVar[About] = "unknown"


class RelayUnavailableError(SendError):
    """The relay is unreachable or rejects this server. Retry: the operator must fix it."""

    about = "sender"


class RelayUnreachableError(RelayUnavailableError):
    """The relay gave no answer, so trying again soon can't lock the account."""


class AmbiguousRejectionError(RelayUnavailableError):
    """Reads as a rejection of this server, but came after RCPT, so may concern one recipient."""


class TemporaryFailureError(SendError):
    """The relay deferred this recipient or message (4xx)."""


class MailboxBusyError(TemporaryFailureError):
    """The relay deferred the mail because of the recipient's address or mailbox."""

    about = "mailbox"


class ConnectionLostError(TemporaryFailureError):
    """The relay hung up or fell silent after RCPT. It may have taken the mail."""


class PermanentFailureError(SendError):
    """The relay rejected this recipient or message (5xx)."""


class BadAddressError(PermanentFailureError):
    """The relay knows no such mailbox, or the mail can't be written to this address."""

    about = "mailbox"


def classify_failure(error: Exception, after_rcpt: bool, secrets: Iterable[str]) -> SendError:
    def said(code: int, reply: bytes | str) -> str:
        text = reply if isinstance(reply, str) else reply.decode(errors="replace")
        return quote(f"{code} {text}", secrets)

    match error:
        case smtplib.SMTPRecipientsRefused():
            code, reply = next(iter(error.recipients.values()))
            return _classify_reply("the recipient", code, said(code, reply))
        case smtplib.SMTPResponseException():
            return _classify_response(error, said(error.smtp_code, error.smtp_error))
        case smtplib.SMTPNotSupportedError():
            return RelayUnreachableError(
                "The relay doesn't offer the STARTTLS or login that its URL asks for."
            )
        case ssl.SSLCertVerificationError():
            return RelayUnreachableError(
                f"The relay's certificate is not trusted: {error.verify_message}"
            )
    cause = getattr(error, "strerror", None) or type(error).__name__
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        cause = "timed out"
    elif isinstance(error, smtplib.SMTPServerDisconnected):
        cause = "it hung up"
    kind = ConnectionLostError if after_rcpt else RelayUnreachableError
    return kind(f"The connection to the relay failed: {cause}.")


def quote(text: str, secrets: Iterable[str] = ()) -> str:
    """Another server's words, as one short line that is safe to store and to print."""
    for secret in filter(None, secrets):
        # A password as short as a word is hidden only where it stands alone.
        pattern = re.escape(secret) if len(secret) > 5 else rf"(?<!\w){re.escape(secret)}(?!\w)"
        text = re.sub(pattern, "[hidden]", text)
    plain = printable(text[: 4 * MAX_QUOTE_LENGTH])
    line = " ".join(_SECRET.sub("[hidden]", _ADDRESS.sub("[address]", plain)).split())
    return line if len(line) <= MAX_QUOTE_LENGTH else f"{line[:MAX_QUOTE_LENGTH]}…"


def subject_of(words: str) -> About:
    """What a quoted refusal or bounce claims to be about. It is a hint, never a verdict."""
    text = words.lower()
    status = found[0] if (found := _STATUS.search(text)) else ""
    if _SENDERS_ACCOUNT.search(text) or is_over_limit(text):
        return "sender"
    if _MAILBOX_STATUS.fullmatch(status):
        return "mailbox"
    if _SENDER_STATUS.fullmatch(status) or _SENDER_WORDS.search(text):
        return "sender"
    return "mailbox" if _MAILBOX_WORDS.search(text) else "unknown"


def is_over_limit(words: str) -> bool:
    return _OUR_LIMIT.search(words.lower()) is not None


def _classify_response(error: smtplib.SMTPResponseException, words: str) -> SendError:
    match error:
        case smtplib.SMTPDataError():
            return _classify_reply("the message", error.smtp_code, words)
        case smtplib.SMTPSenderRefused(smtp_code=552):
            return PermanentFailureError(f"The relay refused the message: {words}")
        case smtplib.SMTPSenderRefused():
            return RelayUnavailableError(f"The relay refused our sender: {words}")
        case smtplib.SMTPAuthenticationError():
            return RelayUnavailableError(f"The relay refused our login: {words}")
    return RelayUnavailableError(f"The relay refused the session: {words}")


def _classify_reply(what: str, code: int, words: str) -> SendError:
    about, message = subject_of(words), f"The relay refused {what}: {words}"
    if about == "sender" or code in (421, 530, 535, 538) or not 400 <= code < 600:
        return AmbiguousRejectionError(message)
    if code < 500:
        return (MailboxBusyError if about == "mailbox" else TemporaryFailureError)(message)
    return (BadAddressError if about == "mailbox" else PermanentFailureError)(message)


def without_echo(words: str, mail_text: str) -> str:
    """Hide each link, and each run of words that the mail has too: three, or two with a number."""
    words = _LINK_OR_ENCODED.sub(_HIDDEN, words)
    text = mail_text.lower()
    theirs = [word for word in _STATUS_OR_WORD.finditer(words) if not word["status"]]
    echoed: set[int] = set()
    for length in (2, 3):
        for at in range(len(theirs) - length + 1):
            run = [word[0].lower() for word in theirs[at : at + length]]
            if (length == 3 or any(map(str.isdigit, run))) and _has_run(text, run):
                echoed.update(range(at, at + length))
    for at in sorted(echoed, reverse=True):
        goes_on = at - 1 in echoed
        start = theirs[at - 1].end() if goes_on else theirs[at].start()
        words = words[:start] + ("" if goes_on else _HIDDEN) + words[theirs[at].end() :]
    return words


def _has_run(text: str, run: list[str]) -> bool:
    # The plain search first: it is far quicker, and rules out nearly every run.
    pattern = r"(?<![^\W_])" + r"[\W_]+".join(run) + r"(?![^\W_])"
    return all(word in text for word in run) and re.search(pattern, text) is not None
