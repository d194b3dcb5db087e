"""Splits a mail into its parts, within fixed limits.

The standard library decodes headers and bodies. It doesn't do the splitting, because its parser
makes an object of every line and can't be stopped at a limit.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import HeaderParser

from backline_schemas.encoding import decode_text
from backline_schemas.errors import Refusal

MAX_LEVELS = 20
MAX_PARTS = 1_000
MAX_HEADER_BYTES = 500_000
"""The total over all parts."""
MAX_TEXT_BYTES = 250_000
"""How much of a text part is read."""

_MAX_HEADER_VALUE_LENGTH = 4_000
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LAST_UTF8_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]{0,3}\Z")
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape"}


class MailRefusedError(Refusal):
    """The mail is past a limit, which the message names."""

    def __init__(self, detail: str) -> None:
        super().__init__("too-large", detail)


@dataclass(frozen=True)
class Part:
    """`type` is in lower case, like `text/plain`. `body` is still in its transfer encoding."""

    headers: Message
    type: str
    body: memoryview
    children: tuple["Part", ...]

    def values(self, name: str) -> list[str]:
        """Each header of this name, on one line and otherwise as written."""
        return [" ".join(value.split()) for value in self.headers.get_all(name, [])]

    def value(self, name: str) -> str:
        return next(iter(self.values(name)), "")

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
        return _parameter(self.headers, name)

    @property
    def truncated(self) -> bool:
        return len(self.body) > MAX_TEXT_BYTES

    def text(self) -> str:
        """The start of the body, with `\\n` for line ends."""
        message = Message()
        message["Content-Transfer-Encoding"] = self.value("Content-Transfer-Encoding")
        encoded = bytes(self.body[:MAX_TEXT_BYTES])
        if self.truncated:
            encoded = encoded[: encoded.rfind(b"\n") + 1] or encoded
        message.set_payload(encoded.decode("ascii", "surrogateescape"))
        data = message.get_payload(decode=True)
        if not isinstance(data, bytes):
            return ""
        if self.truncated:
            # Half a character at the end would make the whole text invalid as UTF-8.
            data = _LAST_UTF8_CHARACTER.sub(b"", data)
        text = decode(data, self.parameter("charset"))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def walk(self) -> Iterator["Part"]:
        """This part and those in it, without entering an attached mail."""
        yield self
        if self.type.startswith("multipart/"):
            for child in self.children:
                yield from child.walk()


def parse(raw: bytes) -> Part:
    """Accepts any bytes. Raises `MailRefusedError` if they exceed a limit."""
    return _Splitter(raw).part(0, len(raw), level=1)


def decode(data: bytes, charset: str) -> str:
    # UTF-7 can yield lone surrogates, which can't be stored.
    return decode_text(data, _codec_name(charset)).encode(errors="replace").decode()


def _codec_name(charset: str) -> str:
    """Python has codecs that are not charsets, and a sender must not be able to select those."""
    with suppress(LookupError, ValueError):
        if (name := codecs.lookup(charset).name) not in _NOT_CHARSETS:
            return name
    return "utf-8"


def _parameter(headers: Message, name: str) -> str:
    # A malformed RFC 2231 continuation makes the email package raise.
    with suppress(TypeError, ValueError):
        value = headers.get_param(name, "")
        return value if isinstance(value, str) else value[2]
    return ""


@dataclass
class _Splitter:
    raw: bytes
    parts: int = 0
    header_bytes: int = 0

    def part(self, start: int, end: int, level: int) -> Part:
        self.parts += 1
        if self.parts > MAX_PARTS:
            raise MailRefusedError(f"The mail has more than {MAX_PARTS:,} parts.")
        if level > MAX_LEVELS:
            raise MailRefusedError(f"The mail is nested more than {MAX_LEVELS} levels deep.")
        headers, start = self._headers(start, end)
        kind = headers.get_content_type()
        spans: Iterator[tuple[int, int]] = iter(())
        if kind.startswith("multipart/") and (boundary := _parameter(headers, "boundary").strip()):
            spans = self._between(boundary, start, end)
        elif kind == "message/rfc822":
            spans = iter([(start, end)])
        children = tuple(self.part(*span, level + 1) for span in spans)
        return Part(headers, kind, memoryview(self.raw)[start:end], children)

    def _headers(self, start: int, end: int) -> tuple[Message, int]:
        """The headers, and where the body starts."""
        if self.raw.startswith((b"\n", b"\r\n"), start, end):
            return Message(), self.raw.index(b"\n", start) + 1
        blank = _BLANK_LINE.search(self.raw, start, end)
        body = blank.end() if blank else end
        self.header_bytes += body - start
        if self.header_bytes > MAX_HEADER_BYTES:
            raise MailRefusedError(f"The mail has more than {MAX_HEADER_BYTES:,} bytes of headers.")
        parsed = HeaderParser().parsestr(decode_text(self.raw[start:body]))
        headers = Message()
        for name, value in parsed.raw_items():
            headers.set_raw(name, value[:_MAX_HEADER_VALUE_LENGTH])
        # A non-header line among the headers may be the first typed line, and may hide later
        # auto-reply headers. Treat the body as empty.
        return headers, end if parsed.get_payload() else body

    def _between(self, boundary: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        delimiter = re.compile(rb"\n--%b(--)?[ \t\r]*+(?=\n|\Z)" % re.escape(boundary.encode()))
        opened = None
        for found in delimiter.finditer(self.raw, max(start - 1, 0), end):
            if opened is not None:
                yield min(opened, found.start() + 1), found.start() + 1
            if found[1]:
                return
            opened = min(found.end() + 1, end)
        if opened is not None:
            # With no closing delimiter the mail may be cut off, and `bid-1000` be half a line.
            yield opened, max(opened, self.raw.rfind(b"\n", opened, end) + 1)
