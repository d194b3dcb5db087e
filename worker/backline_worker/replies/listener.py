"""An SMTP or LMTP server that takes mail for our reply addresses, and never relays."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session, syntax

from backline_mail import trimming
from backline_mail.server import serving
from backline_matches.host import Host
from backline_matches.replies.service import inbox
from backline_schemas.errors import Refusal, SettingsError

log = logging.getLogger(__name__)

MAX_SESSIONS = 20
SESSION_SECONDS = 300
_DEFAULT_PORTS = {"smtp": 25, "lmtp": 24}
MAX_LINES = 2_000_000
_CUT_OFF_BYTES = 2 * trimming.MAX_BYTES
"""Up to this, a mail that is too large is heard out, so that its sender gets the refusal."""


class _Smtp(SMTP):
    # This is also how much of a mail is buffered at a time.
    line_length_limit = 100_000
    bytes_taken = lines_taken = 0

    def data_received(self, data: bytes) -> None:
        self.bytes_taken += len(data)
        self.lines_taken += data.count(b"\n")
        if self.bytes_taken <= _CUT_OFF_BYTES and self.lines_taken <= MAX_LINES:
            super().data_received(data)
        elif isinstance(self.transport, asyncio.Transport):
            self.transport.write(b"552 5.3.4 The mail is too large\r\n")
            self.transport.close()

    @syntax("DATA")
    async def smtp_DATA(self, arg: str | None) -> None:  # noqa: N802
        """aiosmtpd's own holds the whole mail in memory, several times over."""
        if not (self.envelope and self.envelope.rcpt_tos):
            await self.push("503 5.5.1 Name a recipient first")
            return
        await self.push("354 End the mail with a line that is only a dot")
        status = await self.event_handler.take(self.envelope, await self._read_mail())
        self.envelope = Envelope()
        await self.push(status)

    async def _read_mail(self) -> trimming.Trimmed:
        trimmer, data, ended = trimming.Trimmer(), b"\r\n", False
        while not ended:
            try:
                chunk = await self._reader.readuntil(b".\r\n")
            except asyncio.LimitOverrunError as overrun:
                chunk = await self._reader.read(overrun.consumed)
            # The two bytes before a chunk show whether it starts a line.
            data = data[-2:] + chunk
            ended = data.endswith(b"\r\n.\r\n")
            # RFC 5321, 4.5.2: the sender puts an extra dot before a line that starts with one.
            trimmer.feed((data[:-3] if ended else data).replace(b"\r\n.", b"\r\n")[2:])
        return await asyncio.to_thread(trimmer.finish)


class _Lmtp(_Smtp, LMTP):
    pass


def place_of(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or _DEFAULT_PORTS[parts.scheme]


@contextmanager
def listening(host: Host, url: str) -> Iterator[None]:
    place = place_of(url)
    try:
        family = socket.AF_INET6 if ":" in place[0] else socket.AF_INET
        listener = socket.create_server(place, family=family)
    except OSError as error:
        raise SettingsError(
            f"BACKLINE_LISTEN_URL can't be listened on: {error.strerror}."
        ) from None
    # It would log every command, and with them the tokens.
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    session = partial(
        _Lmtp if url.startswith("lmtp") else _Smtp,
        _Handler(host),
        hostname=(host.settings.reply_address or "").rpartition("@")[2],
        ident="Backline",
        data_size_limit=_CUT_OFF_BYTES,
        timeout=SESSION_SECONDS,
    )
    with serving(listener, session, MAX_SESSIONS):
        yield


@dataclass(frozen=True)
class _Handler:
    host: Host

    async def handle_RCPT(  # noqa: N802
        self, server: _Smtp, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if not self._is_ours(address.lower()):
            return "550 5.1.1 There is no such recipient here"
        # With one recipient, the one answer to DATA is right for LMTP too.
        if envelope.rcpt_tos:
            return "452 4.5.3 One recipient at a time, please"
        envelope.rcpt_tos.append(address)
        server.bytes_taken = server.lines_taken = 0
        return "250 2.1.5 OK"

    async def take(self, envelope: Envelope, mail: trimming.Trimmed) -> str:
        try:
            await asyncio.to_thread(self._store, envelope, mail)
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "too-large":
                return f"552 5.3.4 {error.detail}"
            log.error("A mail could not be stored: %s", type(error).__name__)
            return "451 4.3.0 The mail could not be stored. Try again later"
        # A stranger's mail is dropped, but refusing it would show whether an address plays here.
        return "250 2.0.0 OK"

    def _store(self, envelope: Envelope, mail: trimming.Trimmed) -> None:
        sender = (envelope.mail_from or "").strip("<>")
        to = envelope.rcpt_tos[0]
        inbox.receive(self.host, mail.raw, past_limit=mail.past_limit, recipient=to, sender=sender)

    def _is_ours(self, address: str) -> bool:
        """The bare address is where complaints come, and mail whose tag a forwarder has cut off."""
        ours = self.host.settings.reply_address or ""
        local, _, domain = ours.rpartition("@")
        is_tagged = address.startswith(f"{local}+") and address.endswith(f"@{domain}")
        return address == ours or (
            is_tagged and bool(self.host.reply_addresses.destinations(address))
        )
