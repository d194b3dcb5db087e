"""Checking the text that people type, the same way for the API, pages and replies."""

import unicodedata
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bs4 import UnicodeDammit

from backline_schemas.addresses import ascii_address, split_mailbox
from backline_schemas.errors import Refusal

MAX_NAME = 60
MAX_TALK = 280
MAX_NOTES = 2000
MAX_ENTROPY = 128
_SAVED_AS = ("utf-8", "windows-1252", "latin-1")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decode_text(data: bytes) -> str:
    """Text as editors save it: UTF-8, Windows' Western code page, or with a byte order mark."""
    return (data and UnicodeDammit(data, user_encodings=_SAVED_AS).unicode_markup) or ""


def one_line(text: str, most: int, field: str) -> str:
    """The text without surrounding spaces, or a refusal."""
    line = unicodedata.normalize("NFC", text).strip().replace("\t", " ")
    if not line:
        raise Refusal("invalid", "This can't be empty.", field=field)
    if len(line) > most:
        raise Refusal("invalid", f"This can have up to {most} characters.", field=field)
    if any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _DIRECTION_OVERRIDES
        for letter in line
    ):
        raise Refusal("invalid", "This can't hold line breaks or control characters.", field=field)
    return line


def printable(text: str) -> str:
    """One line, with nothing that a terminal or a mail program would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def whole_number(text: str, field: str) -> int:
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise Refusal("invalid", "This must be a whole number.", field=field)
    return int(digits)


def mail_address(text: str, field: str) -> str:
    """An address in lower case, checked for syntax only."""
    try:
        return ascii_address(text.strip(), any_host=False).lower()
    except ValueError as error:
        raise Refusal("invalid", f"This is not a mail address: {error}", field=field) from None


def name_and_address(text: str) -> tuple[str, str]:
    """Split `Ada <ada@example.org>`. For a bare address, the name is its local part."""
    name, address = split_mailbox(text)
    if not name or "@" in name:
        name = address.partition("@")[0].partition("+")[0].replace(".", " ").title()[:MAX_NAME]
    return name, address


def time_zone(text: str, field: str) -> str:
    """An IANA zone's own spelling, from any letter case."""
    try:
        return _zones()[text.strip().lower().replace(" ", "_")]
    except KeyError:
        detail = f"{text[:60]!r} is not a known time zone. Use a name like Europe/Berlin."
        raise Refusal("invalid", detail, field=field) from None


def zone_of_place(text: str, field: str) -> str:
    """Like `time_zone`, but a city will do, and a fixed offset such as EST won't."""
    wanted = "/" + text.strip().lower().replace(" ", "_")
    found = [name for name in places() if f"/{name.lower()}".endswith(wanted)]
    # Some cities have a second name, such as Asia/Istanbul.
    if len({ZoneInfo(name).utcoffset(datetime(2030, 1, 1, tzinfo=UTC)) for name in found}) == 1:
        return found[0]
    detail = (
        f"“{text[:60]}” is not a known time zone of a place. Type a big city near you, such as "
        "London or New York, so that your summer time is right."
    )
    raise Refusal("invalid", detail, field=field)


@cache
def places() -> list[str]:
    named = (name for name in _zones().values() if "/" in name and not name.startswith("Etc/"))
    return [*sorted(named), "UTC"]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() if name != "localtime"}
