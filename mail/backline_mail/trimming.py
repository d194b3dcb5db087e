"""Cuts an incoming mail down to what may be read, as it arrives: no attachments, no endless text.

Every MIME part starts at a line that opens with `--`, so the mail is taken in sections between
such lines. A large mail is never held whole, and the parser gets only a small one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from backline_mail import mime

MAX_BYTES = 75_000_000
"""Fastmail delivers up to 70 MB, Gmail 50, and Postmark 35 before encoding."""
MAX_KEPT_BYTES = 1_000_000
"""Sections that start after this much was kept are dropped."""

_STEP_BYTES = 1_000_000
_MAX_SECTIONS = 10_000
_MAX_BODY_BYTES = mime.MAX_TEXT_BYTES + 10
"""A little more than is read, so that the reader knows that the text was cut."""
_MAX_SECTION_BYTES = mime.MAX_HEADER_BYTES + _MAX_BODY_BYTES
_MEDIA_TYPE = re.compile(rb"(?im)^content-type:\s*+([a-z]+)/([\w.+-]*)")
_ATTACHED = re.compile(rb"(?im)^content-disposition:\s*+attachment")
_HEADER = re.compile(rb"(?m)^[!-9;-~]++:.*+\n(?>(?:[ \t].*+\n)*)")
_MAX_SALVAGED_HEADERS = 100
_MAX_SALVAGED_HEADER_BYTES = 2_000


@dataclass(frozen=True)
class Trimmed:
    """If the mail is past a limit, `past_limit` names it and `raw` has only headers to answer."""

    raw: bytes
    past_limit: str | None = None


class Trimmer:
    def __init__(self) -> None:
        self._size = self._sections = 0
        self._kept = bytearray()
        self._section = bytearray()

    def feed(self, chunk: bytes) -> None:
        self._size += len(chunk)
        for start in range(0, len(chunk), _STEP_BYTES):
            self._take(chunk[start : start + _STEP_BYTES])

    def _take(self, chunk: bytes) -> None:
        searched = max(len(self._section) - 2, 0)
        self._section += chunk
        while not self._is_full() and (found := self._section.find(b"\n--", searched)) >= 0:
            self._keep(found + 1)
            searched = 0
        # The last two bytes may be the start of the next section's marker.
        del self._section[_MAX_SECTION_BYTES:-2]

    def finish(self) -> Trimmed:
        if not self._is_full():
            self._keep(len(self._section))
        raw = bytes(self._kept)
        if self._size > MAX_BYTES:
            return Trimmed(_headers(raw), f"The mail is larger than {MAX_BYTES // 1_000_000} MB.")
        try:
            mime.parse(raw)
        except mime.MailRefusedError as refusal:
            return Trimmed(_headers(raw), refusal.detail)
        return Trimmed(raw)

    def _is_full(self) -> bool:
        return len(self._kept) >= MAX_KEPT_BYTES or self._sections >= _MAX_SECTIONS

    def _keep(self, length: int) -> None:
        section = bytes(self._section[: min(length, _MAX_SECTION_BYTES)])
        del self._section[:length]
        headers = mime.split_head(section)[0]
        end = len(headers) + (0 if _is_attachment(headers) else _MAX_BODY_BYTES)
        self._kept += section[:end] + (b"\n" if end < length else b"")
        self._sections += 1


def trim(chunks: Iterable[bytes]) -> Trimmed:
    trimmer = Trimmer()
    for chunk in chunks:
        trimmer.feed(chunk)
    return trimmer.finish()


def _is_attachment(headers: bytes) -> bool:
    """Attached mail doesn't count: a bounce returns ours that way."""
    found = _MEDIA_TYPE.search(headers)
    kind, subtype = (found[1].lower(), found[2].lower()) if found else (b"text", b"plain")
    if kind in (b"multipart", b"message") or subtype == b"rfc822-headers":
        return False
    return kind != b"text" or bool(_ATTACHED.search(headers))


def _headers(raw: bytes) -> bytes:
    """The first headers of ordinary length, as a mail with no body that is within every limit."""
    usable = [
        header
        for header in _HEADER.findall(mime.split_head(raw)[0] + b"\n")
        if len(header) <= _MAX_SALVAGED_HEADER_BYTES and not header.lower().startswith(b"content-")
    ]
    return b"".join(usable[:_MAX_SALVAGED_HEADERS]) + b"\n"
