"""The checks of `backline doctor`. Each makes a real connection, and suggests a fix on failure."""

import html
import re
import smtplib
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Literal
from urllib.parse import urlsplit

import urllib3
from redis import RedisError, ResponseError

from backline_art import registry
from backline_cli.local.launcher import LOCAL_REPLY_ADDRESS
from backline_games import catalog
from backline_mail import dkim
from backline_mail.compose import OutgoingMail
from backline_mail.errors import RelayUnavailableError, SendError
from backline_mail.transport import Relay, is_loopback
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.names import new_id
from backline_matches.people.service import mail_settings
from backline_matches.relay import service as relay
from backline_matches.relay import store as relay_store
from backline_matches.store import server
from backline_schemas.errors import SettingsError
from backline_worker.notifications import rendering
from backline_worker.notifications.note_mail import note_values
from backline_worker.replies import imap, listener

TIMEOUT_SECONDS = 10
_WORKER_SILENCE_SECONDS = 15
_PROBE_ADDRESS = "doctor@backline.invalid"
_FORGED_ADDRESS = "192.0.2.1"
_STYLESHEET = "/art/theme.css"
_MICROSOFT = re.compile(r"(.+\.)?(office365|office|outlook|live|hotmail)\.com\.?")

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


@dataclass(frozen=True, slots=True)
class Finding:
    grade: Literal["ok", "warn", "FAIL"]
    text: str
    remedy: str = ""


def _redis(host: Host) -> Iterator[Finding]:
    try:
        swept_at = host.heartbeats.read().counted_at
        faults = host.guard.redis_faults()
        trusted = host.settings.trust_redis and server.durability_faults(host.redis)
    except ResponseError as error:
        remedy = "Give its user the rights that docs/hosting.md lists."
        yield Finding("FAIL", f"It refuses a command: {error}", remedy)
        return
    except RedisError as error:
        remedy = "Start it, or mend the host, port and password in BACKLINE_REDIS_URL."
        yield Finding("FAIL", f"It can't be used ({type(error).__name__}).", remedy)
        return
    yield from (Finding("FAIL", fault) for fault in faults)
    if trusted:
        text = "It may not keep every write, and is used only because BACKLINE_TRUST_REDIS is on."
        yield Finding("warn", text, "Ask its host what a crash or a full memory would lose.")
    elif not faults:
        yield Finding("ok", "It answers, and keeps every write.")
    if swept_at is None or host.now() - swept_at > _WORKER_SILENCE_SECONDS:
        yield Finding("FAIL", "No worker is using it.", "Start one with: backline worker")


def _base_url(host: Host) -> Iterator[Finding]:
    base = host.settings.base_url
    parts = urlsplit(base)
    try:
        broken = _broken_page(host)
    except urllib3.exceptions.HTTPError as error:
        fault = (
            "has a certificate that is not trusted" if "SSL" in repr(error) else "doesn't answer"
        )
        remedy = "Start `backline serve`, and set BACKLINE_BASE_URL to where players can reach it."
        yield Finding("FAIL", f"{base} {fault}.", remedy)
        return
    except RedisError:
        broken = Finding("FAIL", f"Links to {base} can't be tried.", "Mend Redis first.")
    if broken:
        yield broken
    elif is_loopback(parts.hostname or ""):
        remedy = "For other players, set BACKLINE_BASE_URL to a public https:// address."
        yield Finding("warn", f"Links to {base} work only on this machine.", remedy)
    elif parts.scheme != "https":
        remedy = "Put a proxy with TLS before the API. One-click unsubscribing needs it too."
        yield Finding("warn", f"Links to {base} work, but travel unencrypted.", remedy)
    else:
        yield Finding("ok", f"Links to {base} work.")
    if parts.scheme == "https" and not broken:
        yield _visitors(base)


def _visitors(base: str) -> Finding:
    """Claims another address, as a visitor might to escape a rate limit."""
    reply = _request("GET", f"{base}/healthz", {"X-Forwarded-For": _FORGED_ADDRESS})
    remedy = (
        "Have the proxy add to X-Forwarded-For, as the examples in deploy/ do. Unset "
        "BACKLINE_PROXIES for one proxy on a private network; otherwise set it to their number."
    )
    counted = reply.headers.get("Backline-Visitor")
    if counted is None:
        return Finding("FAIL", "Every visitor counts as the proxy, and shares one limit.", remedy)
    if counted == _FORGED_ADDRESS:
        return Finding("FAIL", "A visitor can choose their address, and escape limits.", remedy)
    return Finding("ok", f"Visitors are limited by their own address. Yours is {counted}.")


def _broken_page(host: Host) -> Finding | None:
    """Follows a link as a player's browser would."""
    base, root = host.urls.base, host.urls.root
    pass_on = f"Have the proxy pass all of {root}/ on, unchanged, as the examples in deploy/ do."
    health = _request("GET", f"{base}/healthz")
    if health.status in (502, 504):
        text = f"The proxy at {base} can't reach Backline: it answers {health.status}."
        return Finding("FAIL", text, "Start `backline serve`, and give the proxy its port.")
    if "json" not in health.headers.get("Content-Type", ""):
        text = f"{base}/healthz answers {health.status}, and not as Backline would."
        return Finding("FAIL", text, f"Give the API this BACKLINE_BASE_URL too. {pass_on}")
    # Only a server with our secret and our Redis knows this link.
    page = _request("GET", mail_settings.settings_url(host, _PROBE_ADDRESS))
    if page.status != 200:
        remedy = "Give the API the same BACKLINE_SECRET_KEY and BACKLINE_REDIS_URL as this command."
        text = f"{base} answers, but links in mail would not work there."
        return Finding("FAIL", text, f"{remedy} {pass_on}")
    if f'"{root}{_STYLESHEET}"' not in html.unescape(page.data.decode(errors="replace")):
        text = f"The pages at {base} link to another path, so their forms would not work."
        return Finding("FAIL", text, "Give the API this BACKLINE_BASE_URL too, and restart it.")
    if "text/css" not in _request("GET", base + _STYLESHEET).headers.get("Content-Type", ""):
        return Finding("FAIL", f"The pages at {base} would have no styles.", pass_on)
    return None


def needs_oauth(host: Host) -> Iterator[Finding]:
    settings = host.settings
    for name, text in (("SMTP", settings.smtp_url), ("IMAP", settings.imap_url)):
        url = urlsplit(text or "")
        if url.username and _MICROSOFT.fullmatch(url.hostname or ""):
            yield Finding(
                "FAIL" if name == "IMAP" else "warn",
                "Microsoft's mailboxes need OAuth, which Backline lacks. They take no password "
                "for IMAP, and are ending that for SMTP.",
                "Run Email OAuth 2.0 Proxy (pip install emailproxy) on this machine, and set "
                f"BACKLINE_{name}_URL={name.lower()}://USER:PASSWORD@127.0.0.1:ITS-PORT. "
                "Or use a mailbox at another provider: docs/mail.md lists some.",
            )


def _sending(host: Host) -> Iterator[Finding]:
    settings, url = host.settings, urlsplit(host.settings.smtp_url)
    with suppress(RedisError):
        yield from (Finding("FAIL", fault) for fault in host.guard.relay_faults())
    try:
        with closing(Relay(settings.smtp_url, settings.mail_from, TIMEOUT_SECONDS)) as relay:
            relay.check()
    except RelayUnavailableError as error:
        remedy = (
            "Set BACKLINE_SMTP_URL like smtps://USER:PASSWORD@HOST for port 465, or "
            "smtp+starttls:// for 587. Write @ in a name as %40. You may need an app password."
        )
        yield Finding("FAIL", str(error), remedy)
        return
    if url.scheme == "smtp" and not is_loopback(url.hostname or ""):
        remedy = "Use smtps:// or smtp+starttls:// in BACKLINE_SMTP_URL."
        yield Finding("warn", "The relay answers, but mail goes to it unencrypted.", remedy)
    else:
        tls = "" if url.scheme == "smtp" else " over verified TLS"
        login = ", and takes our login" if url.username else ""
        yield Finding("ok", f"The relay answers{tls}{login}.")
    if "." not in settings.sending_domain:
        remedy = "For other players, set BACKLINE_MAIL_FROM to an address that the relay sends for."
        yield Finding("warn", "The sender's address has no public domain.", remedy)


def _signing(host: Host) -> Iterator[Finding]:
    if key_file := host.settings.dkim_key_file:
        try:
            name, text = dkim.dns_record(
                key_file, host.settings.dkim_selector, host.settings.sending_domain
            )
        except SettingsError as error:
            yield Finding("FAIL", str(error), "Mend it, or unset it and let the relay sign.")
        else:
            yield Finding("ok", f"The key can sign. {name} must have this TXT record:", text)


def _replies(host: Host) -> Iterator[Finding]:
    settings = host.settings
    if settings.reply_address is None:
        remedy = "To allow it, set BACKLINE_REPLY_ADDRESS and BACKLINE_IMAP_URL."
        yield Finding("warn", "Players can't move by reply, and bounces go unread.", remedy)
        return
    if not (settings.imap_url or settings.listen_url or settings.inbound_key):
        remedy = "Set BACKLINE_IMAP_URL, BACKLINE_LISTEN_URL or BACKLINE_INBOUND_KEY."
        yield Finding("FAIL", "Mail asks for replies, but nothing collects them.", remedy)
    if settings.reply_address.rpartition("@")[2] != settings.sending_domain.lower():
        remedy = "Use one domain in BACKLINE_REPLY_ADDRESS and BACKLINE_MAIL_FROM, for DMARC."
        yield Finding("warn", "Bounces go to another domain than the sender's.", remedy)
    if settings.imap_url:
        yield _mailbox(settings.imap_url)
    if settings.listen_url:
        yield _listener(host, settings.listen_url)
    if settings.inbound_key:
        yield _inbound_route(settings.base_url, settings.inbound_key)


def _mailbox(url: str) -> Finding:
    try:
        with imap.opened(url):
            return Finding("ok", "The IMAP mailbox takes our login.")
    except imap.MailboxError as error:
        remedy = (
            "Set BACKLINE_IMAP_URL like imaps://USER:PASSWORD@HOST/INBOX. Write @ in a name as "
            "%40. You may need to turn IMAP on, and an app password."
        )
        return Finding("FAIL", str(error), remedy)


def _listener(host: Host, url: str) -> Finding:
    name, port = listener.place_of(url)
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(name, name)
    address = host.reply_addresses.tagged(host.reply_addresses.return_token(_PROBE_ADDRESS)) or ""
    client = smtplib.LMTP if url.startswith("lmtp") else smtplib.SMTP
    try:
        with client(name, port, "localhost", timeout=TIMEOUT_SECONDS) as server:
            server.ehlo()
            server.mail("")
            if server.rcpt(address)[0] == 250:
                return Finding("ok", f"The listener on port {port} takes our addresses.")
    except OSError:
        remedy = "Start `backline worker` on this machine, with the same BACKLINE_LISTEN_URL."
        return Finding("FAIL", f"No listener answers on port {port}.", remedy)
    remedy = "Give the worker the same BACKLINE_SECRET_KEY and BACKLINE_REPLY_ADDRESS."
    return Finding("FAIL", f"The listener on port {port} refuses our addresses.", remedy)


def _inbound_route(base: str, key: str) -> Finding:
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "message/rfc822"}
    try:
        status = _request("POST", f"{base}/v1/inbound", headers, b"Subject: doctor\r\n\r\n").status
    except urllib3.exceptions.HTTPError:
        return Finding("FAIL", "POST /v1/inbound can't be reached.", "Mend the base URL first.")
    if status == 202:
        return Finding("ok", "POST /v1/inbound takes mail.")
    remedy = "Give the API the same BACKLINE_INBOUND_KEY, and have any proxy pass Authorization on."
    return Finding("FAIL", f"POST /v1/inbound answers {status}.", remedy)


def _request(
    method: str, url: str, headers: dict[str, str] | None = None, body: bytes = b""
) -> urllib3.BaseHTTPResponse:
    return urllib3.request(
        method, url, headers=headers, body=body or None, retries=False, timeout=TIMEOUT_SECONDS
    )


def _plugins(host: Host) -> Iterator[Finding]:
    for fault in (*catalog.PLUGIN_FAULTS, *registry.PLUGIN_FAULTS):
        yield Finding("FAIL", fault, "Upgrade or uninstall that package, then restart.")
    if added := [game for game in catalog.GAMES if game not in catalog.BUILT_IN]:
        yield Finding("ok", f"They add {', '.join(added)}.")


CHECKS: dict[str, Callable[[Host], Iterator[Finding]]] = {
    "Redis": _redis,
    "Base URL": _base_url,
    "Provider": needs_oauth,
    "Sending": _sending,
    "DKIM": _signing,
    "Replies": _replies,
    "Plug-ins": _plugins,
}


def check_mail(host: Host, address: str) -> Iterator[Finding]:
    settings, began_at = host.settings, host.now()
    try:
        with closing(Relay(settings.smtp_url, settings.mail_from, TIMEOUT_SECONDS)) as connection:
            mail = _test_mail(host, address)
            connection.send(mail)
            relay.probe_now(host)
            if settings.reply_address == LOCAL_REPLY_ADDRESS:
                text = "The mail went to the local mailbox of `backline up`, and no further."
                yield Finding("warn", text, "Set BACKLINE_SMTP_URL to send real mail.")
                return
            yield Finding("ok", f"The relay took a mail to {address}.", "See that it arrives.")
            if settings.reply_address:
                yield _round_trip(host, connection, mail)
        bounce = relay_store.read_health(host.redis).bounced.get(person_id(address))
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
    relay_store.expect_test_mail(host.redis, person_id(name))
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
    while not relay_store.has_test_mail_arrived(host.redis, person_id(name)):
        if time.monotonic() > give_up:
            text = f"A mail to our own plus address did not come in within {WAIT_SECONDS} seconds."
            remedy = (
                "Check that a worker runs, and that the provider delivers NAME+anything@ to "
                "BACKLINE_REPLY_ADDRESS."
            )
            return Finding("FAIL", text, remedy)
        time.sleep(0.1)
    return Finding("ok", "A mail to our own plus address came back in, and a worker read it.")
