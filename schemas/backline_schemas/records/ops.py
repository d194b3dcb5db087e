"""The form of a backup file, and the stored cause for which a match was set aside.

It is gzip, whose checksum covers everything. Inside is a line of JSON, the `Header`, and then
frames: four bytes of length, and a `Key` or the final `End` in MessagePack. A key may come more
than once, and its last frame counts. Values are plain, so any version of Redis can take them.
"""

from typing import Literal

from msgspec import Struct

from backline_schemas.records.format import Format, Stored


class Header(Stored, kw_only=True):
    kind: Literal["backline-backup"]
    secret_mark: str
    """Tells whether a server has the secret key that this one had, and nothing of that key."""


class Key(Struct, frozen=True, array_like=True, tag="key"):
    """`values` are in the order that the kind's write command takes. `none` is a deleted key."""

    name: bytes
    kind: Literal["none", "string", "hash", "set", "zset", "list"]
    milliseconds_left: int | None
    values: list[bytes]


class End(Struct, frozen=True, array_like=True, tag="end"):
    """`taken_at` is the instant that the whole backup shows."""

    taken_at: float
    keys: int


BACKUP = Format("backup", Header)


class Fault(Stored, kw_only=True):
    match: str
    at: float
    cause: str
    """The kind of error and where it arose. Never its text, which could quote a secret."""


FAULT = Format("fault", Fault)
