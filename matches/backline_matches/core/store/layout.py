"""How a match is laid out in Redis.

Its hash has `rev`, `record`, `state`, the journal's open `page` and each filled `page:N`. Cards or
a map of its own are in `content`; otherwise `built-in` names a field of a hash that all share.
A season's hash holds its content in the same way.
"""

import hashlib
import zlib
from contextlib import suppress

import msgspec
from redis import Redis

from backline_matches.model.match import Match
from backline_matches.store import keys
from backline_matches.store.transaction import Transaction

FIELDS = ("rev", "record", "state", "page", "content", "built-in")

_ZLIB_MARK = b"x"
_CONTENTS: dict[bytes, bytes] = {}
"""Each version of a game's built-in content. The key is its hash, so caching is safe."""


def add_content(tx: Transaction, key: str, packed: bytes, *, custom: bool) -> None:
    if custom:
        tx.add("HSET", key, "content", packed)
        return
    digest = hashlib.sha256(packed).hexdigest()[:32]
    tx.add("HSETNX", keys.CONTENTS, digest, packed)
    tx.add("HSET", key, "built-in", digest)


def built_in_content(redis: Redis, digest: bytes) -> bytes:
    if digest not in _CONTENTS:
        packed = redis.hget(keys.CONTENTS, digest)
        if not isinstance(packed, bytes):
            return b""
        _CONTENTS[digest] = packed
    return _CONTENTS[digest]


def changed_fields(
    match: Match, record: bytes, old_page: bytes, was_over: bool
) -> list[str | bytes]:
    """Names and values in turn, as HSET takes them."""
    fields: list[str | bytes] = ["record", pack(record, match.over)]
    if match.state_changed:
        fields += ["state", pack(msgspec.json.encode(match.state), match.over)]
    elif match.over and not was_over and match.saved_state:
        fields += ["state", pack(match.saved_state, match.over)]
    if match.page != old_page:
        fields += ["page", match.page]
    for number, page in match.filled_pages.items():
        fields += [f"page:{number}", page]
    return fields


def unpack(stored: bytes | None) -> bytes:
    """Damaged data is returned as it is, so that the decoder reports it."""
    if stored and stored.startswith(_ZLIB_MARK):
        with suppress(zlib.error):
            return zlib.decompress(stored)
    return stored or b""


def nonce_field(seat: int, nonce: str) -> bytes:
    return hashlib.sha256(f"{seat}/{nonce}".encode()).digest()[:8]


def pack(text: bytes, over: bool) -> bytes:
    """A match that is over is kept for years and seldom read, so its JSON is compressed."""
    return zlib.compress(text) if over else text
