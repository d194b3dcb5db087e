"""Signed tokens for links, bearers and reply addresses.

A token is `PURPOSE1-FIELD-...-MAC`: readable, lower case and never secret in its fields. The MAC
covers the purpose and the format's version, so a token is valid for one purpose only.
"""

import base64
import hmac
from collections.abc import Sequence

import msgspec

from backline_matches.auth.purposes import AddressChange, Link, Payload, Purpose, Session
from backline_schemas.errors import Refusal

_VERSION = 1
_MAX_LENGTH = 400


class Keyring:
    """Signs with the first secret and accepts all, so that a secret can be rotated."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = [secret.encode() for secret in secrets]

    def sign(self, purpose: Purpose[Payload], payload: Payload) -> str:
        """Fields hold only lower-case letters and digits. Those at their default are left out."""
        optional = payload._field_defaults
        fields = [str(v) for name, v in payload._asdict().items() if v or name not in optional]
        body = "-".join([f"{purpose.tag}{_VERSION}", *fields])
        return f"{body}-{_mac(self._secrets[0], body)[: purpose.mac_letters]}"

    def open(self, purpose: Purpose[Payload], token: str) -> Payload | None:
        """The payload of a token that we signed for this purpose. It may have expired."""
        body, _, mac = token.rpartition("-")
        head, *fields = body.split("-")
        if len(token) > _MAX_LENGTH or head != f"{purpose.tag}{_VERSION}" or not token.isascii():
            return None
        if not any(same(mac, _mac(each, body)[: purpose.mac_letters]) for each in self._secrets):
            return None
        names = purpose.payload._fields
        if purpose.added_field and len(fields) < len(names):
            fields.insert(names.index(purpose.added_field), "")
        return msgspec.convert(fields, purpose.payload, strict=False)

    def open_link(self, purpose: Purpose[Payload], token: str) -> Payload:
        """Like `open`, but refuses a damaged token."""
        if payload := self.open(purpose, token):
            return payload
        detail = "This link is damaged. Open it again from the mail, or copy the whole of it."
        raise Refusal("bad-link", detail)

    def derive(self, label: str) -> list[bytes]:
        """A key derived from each secret, the current one first."""
        return [keyed_hash(secret, f"key/{label}") for secret in self._secrets]


def has_expired(payload: Link | Session | AddressChange, now: float) -> bool:
    return 0 < payload.expires < now


def same(given: str, expected: str) -> bool:
    """Compare in constant time, whatever characters were given."""
    return hmac.compare_digest(given.encode(), expected.encode())


def keyed_hash(key: bytes, text: str) -> bytes:
    """HMAC-SHA256. `hmac.digest` would release the GIL, and a switch of threads costs far more."""
    return hmac.new(key, text.encode(), "sha256").digest()


def _mac(secret: bytes, body: str) -> str:
    return base64.b32encode(keyed_hash(secret, f"token/{body}")).decode().lower()
