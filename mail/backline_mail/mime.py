"""The standard library's mail parser, stopped at fixed limits. Give it a mail from `trimming`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.errors import HeaderParseError, MissingHeaderBodySeparatorDefect
from email.feedparser import BytesFeedParser
from email.header import decode_header
from email.message import Message
from typing import Any

import webencodings

from backline_schemas.errors import Refusal
from backline_schemas.typed_text import decode_text

MAX_LEVELS = 20
MAX_PARTS = 1_000
MAX_LINES = 100_000
MAX_HEADERS = 10_000
MAX_HEADER_BYTES = 500_000
"""Both are totals over all parts."""
MAX_BOUNDARY_LENGTH = 200
"""RFC 2046 allows 70. The library compiles a pattern from each."""
MAX_PARAMETERS = 50
"""In one Content-Type. The library's time grows with the square of their number."""
MAX_TEXT_BYTES = 250_000
"""How much of a text part is read."""

_MAX_HEADER_VALUE_LENGTH = 4_000
_BLANK_LINE = re.compile(rb"\n\r?\n")


class MailRefusedError(Refusal):
    """The mail is past a limit, which the message names."""

    def __init__(self, detail: str) -> None:
        super().__init__("too-large", detail)


@dataclass
class _Totals:
    parts: int = 0
    headers: int = 0
    header_bytes: int = 0


class Part(Message):
    """A mail or a part of one. The parser builds it through the methods that check the limits."""

    def __init__(self, totals: _Totals) -> None:
        super().__init__()
        self._totals, self._level = totals, 1
        self.children: list[Part] = []
        self.body = ""
        """Still in its transfer encoding."""

    def attach(self, payload: Any) -> None:
        self._totals.parts += 1
        if self._totals.parts >= MAX_PARTS:
            raise MailRefusedError(f"The mail has more than {MAX_PARTS:,} parts.")
        if self._level >= MAX_LEVELS:
            raise MailRefusedError(f"The mail is nested more than {MAX_LEVELS} levels deep.")
        payload._level = self._level + 1
        if not self._has_broken_headers():
            self.children.append(payload)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self._totals.headers += 1
        if self._totals.headers > MAX_HEADERS:
            raise MailRefusedError(f"The mail has more than {MAX_HEADERS:,} headers.")
        self._totals.header_bytes += len(f"{name}: {value}\n")
        if self._totals.header_bytes > MAX_HEADER_BYTES:
            raise MailRefusedError(f"The mail has more than {MAX_HEADER_BYTES:,} bytes of headers.")
        if name.lower() == "content-type" and value.count(";") > MAX_PARAMETERS:
            raise MailRefusedError(f"A header has more than {MAX_PARAMETERS} parameters.")
        written = value[:_MAX_HEADER_VALUE_LENGTH].encode("ascii", "surrogateescape")
        super().set_raw(name, decode_text(written))

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        self.body = "" if self._has_broken_headers() else payload
        # Base64 can't be decoded from half a line.
        start = self.body[:MAX_TEXT_BYTES]
        super().set_payload((self.truncated and start[: start.rfind("\n") + 1]) or start)

    def _has_broken_headers(self) -> bool:
        """A stray line among them may be the first typed line, or hide an auto-reply's headers."""
        return any(isinstance(each, MissingHeaderBodySeparatorDefect) for each in self.defects)

    def get_content_type(self) -> str:
        """A report's fields stay text. The parser would make a part of each paragraph."""
        is_report = self.type.startswith("message/") and self.type != "message/rfc822"
        return "text/plain" if is_report else self.type

    def get_boundary(self, failobj: Any = None) -> Any:
        if len(boundary := self.parameter("boundary").strip()) > MAX_BOUNDARY_LENGTH:
            raise MailRefusedError(f"A boundary has more than {MAX_BOUNDARY_LENGTH} characters.")
        return boundary or failobj

    @property
    def type(self) -> str:
        """In lower case, like `text/plain`."""
        return super().get_content_type()

    def all_values(self, name: str) -> list[str]:
        """Each header of this name, on one line and otherwise as written."""
        return [" ".join(value.split()) for value in self.get_all(name, [])]

    def value(self, name: str) -> str:
        return next(iter(self.all_values(name)), "")

    def words(self, name: str) -> str:
        """A header for people, such as the subject, decoded and on one line."""
        value = self.value(name)
        with suppress(HeaderParseError, ValueError):
            value = "".join(
                piece if isinstance(piece, str) else decode(piece, charset or "")
                for piece, charset in decode_header(value)
            )
        return " ".join(value.split())

    def parameter(self, name: str) -> str:
        # A malformed RFC 2231 continuation makes the email package raise.
        with suppress(TypeError, ValueError):
            value = self.get_param(name, "")
            return value if isinstance(value, str) else value[2]
        return ""

    @property
    def truncated(self) -> bool:
        return len(self.body) > MAX_TEXT_BYTES

    def text(self) -> str:
        """The start of the body, with `\\n` for line ends."""
        data = self.get_payload(decode=True)
        text = decode(data, self.parameter("charset")) if isinstance(data, bytes) else ""
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def parts(self) -> Iterator["Part"]:
        """This part and those in it, without entering an attached mail."""
        yield self
        if self.type.startswith("multipart/"):
            for child in self.children:
                yield from child.parts()


def parse(raw: bytes) -> Part:
    """Accepts any bytes. Raises `MailRefusedError` if they exceed a limit."""
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MAX_LINES:
        raise MailRefusedError(f"The mail has more than {MAX_LINES:,} lines of text.")
    totals = _Totals()
    parser = BytesFeedParser(lambda: Part(totals))
    last_line = raw[raw.rfind(b"\n") + 1 :]
    # A multipart mail that ends within a line may be cut off, and `bid-1000` be half of its line.
    is_multipart = re.search(rb"(?im)^content-type:\s*+multipart/", split_head(raw)[0])
    parser.feed(raw.removesuffix(last_line) if is_multipart else raw)
    return parser.close()


def split_head(raw: bytes) -> tuple[bytes, bytes]:
    """The headers with the blank line under them, and the rest."""
    end = found.end() if (found := _BLANK_LINE.search(raw)) else len(raw)
    return raw[:end], raw[end:]


def decode(data: bytes, charset: str) -> str:
    """Mail programs label text as browsers do. "US-ASCII" and its kin are often only a default."""
    encoding = webencodings.lookup(charset)
    if encoding is None or encoding.name == "windows-1252":
        return decode_text(data)
    return str(webencodings.decode(data, encoding)[0])
