"""Sends mail to an SMTP relay through Flask-Mail.

Flask-Mail's connection has no timeout and checks no certificate, so `configure_host` is replaced.
"""

import base64
import ipaddress
import smtplib
import socket
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

import flask
import flask_mail

from backline_mail.compose import OutgoingMail, compose
from backline_mail.errors import (
    BadAddressError,
    RelayUnavailableError,
    RelayUnreachableError,
    SendError,
    classify_failure,
    quote,
)
from backline_schemas.addresses import ascii_address, read_mailbox

TIMEOUT_SECONDS = 20
ACCEPT_TIMEOUT_SECONDS = 600
"""For the answer to a whole mail (RFC 5321, 4.5.3.2.6). Giving up sooner makes duplicates."""

_QUIT_SECONDS = 0.5
_REFUSALS = (smtplib.SMTPSenderRefused, smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError)
_DEFAULT_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class Relay:
    """Reuses one connection. Only `interrupt` and `is_open` may be used from another thread."""

    def __init__(self, smtp_url: str, mail_from: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self._mail_from = mail_from
        self._app = flask.Flask(__name__)
        self._connection = _Connection(flask_mail.Mail(self._app), smtp_url, timeout)

    def send(self, mail: OutgoingMail) -> str:
        """Return the relay's words once it has accepted the mail, or raise a `SendError`."""
        try:
            _, sender = read_mailbox(self._mail_from)
        except ValueError as error:
            raise RelayUnavailableError(f"Our sender can't be used: {error}") from None
        with self._app.app_context():
            try:
                message = _Message(mail, self._mail_from)
                envelope_from = ascii_address(mail.envelope_from or sender)
            except ValueError as error:
                raise BadAddressError(f"The letter can't be written: {error}") from None
            try:
                self._connection.open()
                self._send_with_fallback(message, envelope_from, sender)
            except (OSError, UnicodeError) as error:
                failure = self._connection.explain(error)
                # After a refusal the connection is kept, as each login counts against the account.
                if not isinstance(error, _REFUSALS):
                    self._connection.drop()
                raise failure from None
        return self._connection.last_reply()

    def check(self) -> None:
        """Connect, start TLS and log in as `send` would, or raise `RelayUnavailableError`."""
        try:
            self._connection.open()
        except (OSError, UnicodeError) as error:
            self._connection.drop()
            raise self._connection.explain(error) from None

    @property
    def is_open(self) -> bool:
        return self._connection.ready

    def interrupt(self) -> None:
        """Make a `send` that is waiting for the relay fail now."""
        if sock := getattr(self._connection.host, "sock", None):
            with suppress(OSError):
                # Not the TLS socket's own, which would change its state under the other thread.
                socket.socket.shutdown(sock, socket.SHUT_RDWR)

    def _send_with_fallback(
        self, message: flask_mail.Message, envelope_from: str, sender: str
    ) -> None:
        try:
            self._connection.send(message, envelope_from)
        except (smtplib.SMTPSenderRefused, smtplib.SMTPRecipientsRefused) as error:
            # A personal mail account may accept only its own address as the envelope sender.
            refuses_us = isinstance(self._connection.explain(error), RelayUnavailableError)
            if envelope_from == sender or not (refuses_us and self._connection.is_alive()):
                raise
            self._connection.send(message, sender)

    def close(self) -> None:
        if (host := self._connection.host) and host.sock:
            with suppress(OSError):
                host.sock.settimeout(_QUIT_SECONDS)
                host.quit()
        self._connection.drop()


class _Smtp(smtplib.SMTP):
    """Knows how far a mail has got, and waits longer for the answer to its end."""

    after_rcpt = False
    last_reply = ""
    _sending_data = False

    def rcpt(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        self.after_rcpt = True
        return super().rcpt(*args, **kwargs)

    def getreply(self) -> tuple[int, bytes]:
        if self.sock and self._sending_data:
            self.sock.settimeout(ACCEPT_TIMEOUT_SECONDS)
        code, reply = super().getreply()
        if self.sock and self._sending_data:
            self.sock.settimeout(self.timeout)
        self._sending_data = code == 354
        self.last_reply = f"{code} {reply.decode(errors='replace')}"
        return code, reply


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class _Connection(flask_mail.Connection):
    def __init__(self, extension: flask_mail.Mail, smtp_url: str, timeout: float) -> None:
        super().__init__(extension)
        self._url = urlsplit(smtp_url)
        self._timeout = timeout
        self.ready = False
        """Logged in, and not known to have been closed since."""

    def open(self) -> None:
        if not self.is_alive():
            self.drop()
            self.host = self.configure_host()
            self.ready = True

    def is_alive(self) -> bool:
        """Asked before each mail, since resending after a failed send could deliver twice."""
        with suppress(OSError):
            if isinstance(self.host, _Smtp) and self.host.noop()[0] == 250:
                self.host.after_rcpt = False
                return True
        return False

    def drop(self) -> None:
        if self.host:
            self.host.close()
        self.host, self.ready = None, False

    def last_reply(self) -> str:
        return quote(getattr(self.host, "last_reply", ""), self._secrets())

    def explain(self, error: Exception) -> SendError:
        return classify_failure(error, getattr(self.host, "after_rcpt", False), self._secrets())

    def _secrets(self) -> list[str]:
        user, password = unquote(self._url.username or ""), unquote(self._url.password or "")
        forms = (f"\0{user}\0{password}", password) if password else ()
        return [*(base64.b64encode(form.encode()).decode() for form in forms), password]

    def configure_host(self) -> smtplib.SMTP:
        url = self._url
        name, port = url.hostname or "", url.port or _DEFAULT_PORTS[url.scheme]
        if url.username and url.scheme == "smtp" and not is_loopback(name):
            raise RelayUnreachableError(
                "A password is never sent unencrypted: use smtp+starttls:// or smtps://"
            )
        if url.scheme == "smtps":
            context = ssl.create_default_context()
            self.host = _SmtpOverTls(name, port, timeout=self._timeout, context=context)
        else:
            self.host = _Smtp(name, port, timeout=self._timeout)
        if url.scheme == "smtp+starttls":
            self.host.starttls(context=ssl.create_default_context())
        # A relay that has too many connections may say so only now.
        self.host.ehlo_or_helo_if_needed()
        if url.username:
            _log_in(self.host, unquote(url.username), unquote(url.password or ""))
        return self.host


def _log_in(host: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        host.login(user, password)
        return
    # smtplib knows only ASCII; RFC 4616 allows UTF-8.
    secret = base64.b64encode(f"\0{user}\0{password}".encode()).decode()
    code, reply = host.docmd("AUTH", f"PLAIN {secret}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class _Message(flask_mail.Message):
    def __init__(self, mail: OutgoingMail, mail_from: str) -> None:
        super().__init__(sender=mail_from, recipients=[ascii_address(mail.to)])
        self._bytes = compose(mail, mail_from)

    def as_bytes(self) -> bytes:
        return self._bytes
