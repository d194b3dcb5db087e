"""An SMTP server that keeps what it is sent, and fails on demand."""

import asyncio
import email
import email.policy
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiosmtpd.smtp import SMTP

from tests.harness.smtp import free_port

# The step at which each fault occurs, and the reply.
REFUSALS = {
    "SMTP 451 to the message": ("data", "451 4.3.0 Try again later"),
    "SMTP 421 to the sender": ("mail", "421 4.3.2 Shutting down"),
    "SMTP 554 to the sender": ("mail", "554 5.3.0 Transaction failed"),
    "SMTP 550 to the recipient": ("rcpt", "550 5.1.1 No such user"),
}
HANG = ("hang", None)


@dataclass(frozen=True, slots=True)
class Mail:
    message_id: str
    subject: str
    turn: int | None
    text: str
    reply_to: str = ""
    at: float = field(default_factory=time.monotonic)

    @property
    def link(self):
        return re.search(r"/play/[a-z0-9-]+", self.text)[0]


class Relay:
    """The next `faults_left` mails get `fault`. `inboxes` are by match and address."""

    def __init__(self, hang_seconds):
        self.port = free_port()
        self.inboxes = defaultdict(list)
        self.rejected, self.never_rejected = set(), set()
        self.fault, self.faults_left = HANG, 0
        self.hanging, self.taken = False, 0
        self._hang_seconds = hang_seconds

    async def listen(self):
        loop = asyncio.get_running_loop()
        return await loop.create_server(
            lambda: SMTP(self, hostname="relay"), "127.0.0.1", self.port
        )

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self._fails_at("mail"):
            return self.fault[1]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.never_rejected and self._fails_at("rcpt"):
            self.rejected.add(address)
            return self.fault[1]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self._fails_at("data"):
            return self.fault[1]
        message = email.message_from_bytes(envelope.content, policy=email.policy.compat32)
        self.inboxes[message["X-Backline-Match"], envelope.rcpt_tos[0]].append(_read(message))
        self.taken += 1
        # Hang after storing the mail, so that the sender gets no acknowledgement.
        if self._fails_at("hang"):
            self.hanging = True
            try:
                await asyncio.sleep(self._hang_seconds)
                server.transport.abort()
            finally:
                self.hanging = False
        return "250 OK"

    def _fails_at(self, step):
        if self.faults_left > 0 and self.fault[0] == step:
            self.faults_left -= 1
            return True
        return False


def _read(message):
    text = next(part for part in message.walk() if part.get_content_type() == "text/plain")
    turn = int(message["X-Backline-Turn"] or 0) or None
    body = text.get_payload(decode=True).decode()
    reply_to = " ".join(message.get("Reply-To", "").split())
    return Mail(message["Message-ID"].strip(), message["Subject"], turn, body, reply_to)
