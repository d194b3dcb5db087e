"""`backline doctor --send`: one real mail out, and one out and back in."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from redis import RedisError

from backline_cli.checks import TIMEOUT_SECONDS, Finding
from backline_cli.local.launcher import LOCAL_REPLY_ADDRESS
from backline_mail.compose import OutgoingMail
from backline_mail.errors import SendError
from backline_mail.transport import Relay
from backline_matches.domain.addresses import person_id
from backline_matches.domain.ids import new_id
from backline_matches.host import Host
from backline_matches.services.mail import relay_health
from backline_matches.settings import SettingsError
from backline_matches.store import echoes, relay
from backline_worker.outbound import rendering
from backline_worker.outbound.note_mail import note_values

WAIT_SECONDS = 60

_SUBJECT = "A test of Backline's mail"
_TEXT = (
    "The operator of a Backline server sent this with: backline doctor --send",
    "If it is in your spam folder, look in its headers for the results of SPF, DKIM and DMARC.",
)
_REMEDIES = {
    "sender": "Check that the account may send as BACKLINE_MAIL_FROM, and is within its limits.",
    "mailbox": "Check the address.",
    "unknown": "Try another address, to see whether the relay refuses all mail.",
}


def check(host: Host, address: str) -> Iterator[Finding]:
    settings, began_at = host.settings, host.now()
    try:
        with closing(Relay(settings.smtp_url, settings.mail_from, TIMEOUT_SECONDS)) as connection:
            mail = _test_mail(host, address)
            connection.send(mail)
            relay_health.probe_now(host)
            if settings.reply_address == LOCAL_REPLY_ADDRESS:
                text = "The mail went to the local mailbox of `backline up`, and no further."
                yield Finding("warn", text, "Set BACKLINE_SMTP_URL to send real mail.")
                return
            yield Finding("ok", f"The relay took a mail to {address}.", "See that it arrives.")
            if settings.reply_address:
                yield _round_trip(host, connection, mail)
        bounce = relay.read_health(host.redis).bounced.get(person_id(address))
        if bounce and bounce.last_at >= began_at:
            yield Finding("FAIL", bounce.failure.words, "Check your SPF, DKIM and DMARC records.")
    except SendError as error:
        yield Finding("FAIL", str(error), _REMEDIES[error.about])
    except (RedisError, SettingsError):
        yield Finding("FAIL", "The test could not be made.", "Mend the faults above first.")


def _test_mail(host: Host, address: str) -> OutgoingMail:
    values = note_values(_SUBJECT, _TEXT)
    draft = rendering.Draft(id=f"test.{new_id()}", subject=_SUBJECT, template="note", values=values)
    return rendering.letter(host, host.people.remember(address), draft)


def _round_trip(host: Host, connection: Relay, model: OutgoingMail) -> Finding:
    """The mail has its token only in its address, so it is lost if the plus part is."""
    name = f"{new_id()}@backline.invalid"
    own = host.reply_addresses.tagged(host.reply_addresses.return_token(name)) or ""
    echoes.expect(host.redis, person_id(name))
    connection.send(
        replace(
            model,
            to=own,
            text=_TEXT[0],
            html=_TEXT[0],
            message_id=f"<test.{new_id()}@{host.settings.sending_domain}>",
            headers={"Auto-Submitted": "auto-generated"},
            envelope_from=None,
        )
    )
    give_up = time.monotonic() + WAIT_SECONDS
    while not echoes.has_arrived(host.redis, person_id(name)):
        if time.monotonic() > give_up:
            text = f"A mail to our own plus address did not come in within {WAIT_SECONDS} seconds."
            remedy = (
                "Check that a worker runs, and that the provider delivers NAME+anything@ to "
                "BACKLINE_REPLY_ADDRESS."
            )
            return Finding("FAIL", text, remedy)
        time.sleep(0.1)
    return Finding("ok", "A mail to our own plus address came back in, and a worker read it.")
