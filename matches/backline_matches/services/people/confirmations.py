"""Proving that someone reads an address's mail: a link that works once, for half an hour."""

from backline_matches.auth.links import damaged_link
from backline_matches.auth.tokens import Purpose
from backline_matches.domain.calendar import MINUTE
from backline_matches.domain.ids import new_id
from backline_matches.host import Host
from backline_matches.services.mail import shares
from backline_matches.store import confirmations, notes
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.events import span
from backline_schemas.records.confirmation import CONFIRMATION, Confirmation, ConfirmedAction
from backline_schemas.records.note import Action

LIFE_SECONDS = 30 * MINUTE
BY_CLIENT = Limit("confirm-client", "30 per hour", "requests for mail from your network")
BY_ADDRESS = Limit("confirm-address", "6 per hour", "requests for mail to this address")
BY_ADDRESS_DAILY = Limit("confirm-address-day", "20 per day", "requests for mail to this address")
BY_SITE = Limit("confirm-site", "1000 per hour", "requests for mail on this server")

_CONFIRM = Purpose("wt")

# Anyone can type a stranger's address, so these hold nothing that was typed.
_MAILS: dict[ConfirmedAction, tuple[str, str, str]] = {
    "sign-in": ("Sign in to Backline", "Here is the sign-in link you asked for.", "Sign in"),
    "api-key": (
        "Confirm your new API key",
        "You asked for an API key, with which a program can create matches and play as you.",
        "Get the key",
    ),
    "seat-key": (
        "Confirm a key for your seat",
        "You asked for a key with which a program can read and play your seat in one match.",
        "Get the key",
    ),
    "delete-account": (
        "Confirm deleting your account",
        "You asked to delete your Backline account. You would resign from all your matches.",
        "Go on to delete it",
    ),
}


def ask(
    host: Host,
    address: str,
    deed: ConfirmedAction,
    about: str,
    match: str,
    *,
    browser: str,
    client: str,
) -> None:
    """Mail the link. It does the same whether or not the address is known here."""
    host.limits.spend(BY_CLIENT, client)
    host.limits.spend(BY_ADDRESS, address)
    host.limits.spend(BY_ADDRESS_DAILY, address)
    host.limits.spend(BY_SITE, "")
    shares.reserve_link(host)
    tx, confirmation_id = Transaction(host.now()), new_id()
    waiting = Confirmation(
        format=CONFIRMATION.version,
        address=address,
        deed=deed,
        about=about,
        match=match,
        browser=browser,
        expires_at=tx.now + LIFE_SECONDS,
    )
    confirmations.add(tx, confirmation_id, waiting, LIFE_SECONDS)
    subject, opening, button = _MAILS[deed]
    notes.add_note(
        tx,
        address,
        subject,
        opening,
        f"The link works once, for {span(LIFE_SECONDS)}. If you didn't ask for it, do nothing.",
        actions=(Action(button, host.urls.confirm(host.keyring.sign(_CONFIRM, confirmation_id))),),
        asked_for=True,
        rationed=True,
        link_seconds=LIFE_SECONDS,
        goes_first=shares.may_go_first(host),
    )
    host.writer.commit(tx)


def find(host: Host, token: str) -> Confirmation:
    """What a link would confirm. The link stays valid."""
    found = confirmations.find(host.redis, _id_of(host, token))
    if found is None or found.expires_at < host.now():
        raise _spent()
    return found


def consume(host: Host, token: str) -> None:
    """Only one of several concurrent callers succeeds."""
    find(host, token)
    write = confirmations.use_up(Transaction(host.now()), _id_of(host, token), LIFE_SECONDS)
    if not host.writer.commit_each([write])[0]:
        raise _spent()


def _id_of(host: Host, token: str) -> str:
    fields = host.keyring.verify(_CONFIRM, token)
    if fields is None:
        raise damaged_link()
    return fields[0]


def _spent() -> Refusal:
    return Refusal("bad-link", "This link has been used or has expired. Ask for a new one.")
