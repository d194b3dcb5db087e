"""Giving an app an API key by device code (RFC 8628).

The app shows a short code. A signed-in person enters it and approves, which makes the key. The app
then collects the key, once, with a token that only it has.
"""

import re
import secrets
from dataclasses import dataclass

from backline_matches.auth.purposes import API_KEY, APPROVAL, DEVICE, Device, Owned
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.names import new_id
from backline_matches.notifications.store import notify_address
from backline_matches.people import store
from backline_matches.people.service import keys
from backline_matches.store.rate_limits import Limit
from backline_matches.store.transaction import Guarded
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.pairing import PAIRING, Pairing

POLL_SECONDS = 5
CODES = Limit("device-codes", "30 per hour", "requests to pair from your network")
POLLS = Limit("device-polls", f"2 per {POLL_SECONDS} seconds", "requests for this key")
GUESSES = Limit("device-guesses", "20 per hour", "codes entered")
GUESSES_BY_CLIENT = Limit("device-guesses-client", "60 per hour", "codes entered from your network")

# With no vowel a code spells no word, and has no letter that looks like a digit.
_LETTERS = "bcdfghjklmnpqrstvwxz"
_CODE_LENGTH = 8


class PairingError(Exception):
    """What an app is told in place of a key. `code` is one of the RFC's."""

    def __init__(self, code: str, description: str) -> None:
        super().__init__(description)
        self.code = code


@dataclass(frozen=True, slots=True)
class Request:
    """What the approving page shows. `approval` goes into its forms."""

    app: str
    user_code: str
    approval: str


def begin(host: Host, client_id: str, client: str) -> Device:
    host.limits.spend(CODES, client)
    pairing = Pairing(
        format=PAIRING.version,
        id=new_id(),
        client_id=_label(client_id),
        expires=DEVICE.expiry(host.now()),
    )

    def take_unused_code() -> tuple[Device, Guarded]:
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        write = store.save_pairing(host.now(), code, pairing, rev=0)
        return Device(code, pairing.id, pairing.expires), write

    return host.writer.compare_and_set("server", take_unused_code)


def read_code(typed: str) -> str:
    """Letter case, spaces and dashes don't matter."""
    code = re.sub(r"[\W_]", "", typed).lower()
    if len(code) != _CODE_LENGTH or not set(code) <= set(_LETTERS):
        detail = f"A code has {_CODE_LENGTH} letters and no vowel, like BCDF-GHJK."
        raise Refusal("invalid", detail, field="user_code")
    return code


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}".upper()


def look_up(host: Host, address: str, code: str, client: str) -> Request:
    """Right codes count too, so that nobody past the limit learns which are right."""
    host.limits.spend(GUESSES, address)
    host.limits.spend(GUESSES_BY_CLIENT, client)
    pairing, _ = store.read_pairing(host.redis, code)
    if pairing is None or pairing.status != "pending" or pairing.expires < host.now():
        raise _unknown_code()
    approval = host.keyring.sign(APPROVAL, Device(code, pairing.id, pairing.expires))
    return Request(pairing.client_id, shown(code), approval)


def answer(host: Host, address: str, approval: str, *, approves: bool) -> None:
    """Only the first answer counts. Approving again is harmless."""
    device = host.keyring.open(APPROVAL, approval)
    pairing, rev = _read(host, device) if device else (None, 0)
    if device is None or pairing is None:
        raise _unknown_code()
    if pairing.owner_id == person_id(address):
        if approves:
            return
        detail = "You have approved this app. To undo that, revoke its key in your account."
        raise Refusal("invalid", detail)
    if pairing.status != "pending":
        raise _unknown_code()
    pairing.status = "approved" if approves else "denied"
    if approves:
        key = keys.mint_api_key(host, address, pairing.client_id)
        pairing.owner_id, pairing.key_id = person_id(address), keys.key_id(host, key)
    if not _save(host, device, pairing, rev):
        if approves:
            keys.revoke_api_key(host, address, pairing.key_id)
        answer(host, address, approval, approves=approves)
    elif approves:
        # Other API keys are confirmed by mail. This needs only a sign-in, which can be stolen.
        with host.transaction() as tx:
            notify_address(tx, address, "app-paired")


def collect(host: Host, device_code: str, client_id: str | None) -> str:
    """The API key, or a `PairingError`. The code is the proof, so `client_id` may be left out."""
    spent = PairingError("invalid_grant", "This code is wrong, used or another app's.")
    if (device := host.keyring.open(DEVICE, device_code)) is None:
        raise spent
    pairing, rev = _read(host, device)
    if pairing is None:
        raise PairingError("expired_token", "The code has expired. Start again.")
    if pairing.status == "collected" or (client_id and pairing.client_id != _label(client_id)):
        raise spent
    if pairing.status == "pending":
        if not host.limits.allows(POLLS, pairing.id):
            raise PairingError("slow_down", "Wait 5 seconds longer between requests.")
        raise PairingError("authorization_pending", "The code has not been approved yet.")
    key = host.keyring.sign(API_KEY, Owned(pairing.owner_id, pairing.key_id))
    if pairing.status == "denied" or keys.api_key_owner(host, key) is None:
        raise PairingError("access_denied", "The request was refused.")
    pairing.status = "collected"
    if not _save(host, device, pairing, rev):
        raise spent
    return key


def _read(host: Host, device: Device) -> tuple[Pairing | None, int]:
    pairing, rev = store.read_pairing(host.redis, device.user_code)
    is_live = pairing and pairing.id == device.id and pairing.expires >= host.now()
    return pairing if is_live else None, rev


def _save(host: Host, device: Device, pairing: Pairing, rev: int) -> bool:
    write = store.save_pairing(host.now(), device.user_code, pairing, rev)
    return host.writer.commit_each([write])[0]


def _label(client_id: str) -> str:
    return typed_text.printable(client_id).strip()[: typed_text.MAX_NAME].strip() or "An app"


def _unknown_code() -> Refusal:
    detail = "No app is waiting with this code. Check it, or start again in the app."
    return Refusal("not-found", detail, field="user_code")
