"""A mail's text as plain lines, with `>` before each quoted one, whatever form it came in."""

import re
from collections import Counter
from contextlib import suppress
from html.parser import HTMLParser

from backline_mail.mime import Part

_BLOCKS = {"blockquote", "div", "h1", "h2", "h3", "h4", "li", "p", "pre", "table", "td", "tr"}
_HIDDEN_TAGS = {"head", "script", "style", "template", "title"}
_VOID = {"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "wbr"}
_HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden")
# Classes, ids and names that mail programs give to what the sender didn't type.
_QUOTE = re.compile(r"quot|cite")
_END = re.compile(r"signature|rplyfwdmsg|appendonsend|olk_src_body|forward|original")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffc"))


def body_lines(mail: Part, subtype: str) -> list[str]:
    """The first `plain` or `html` body that isn't blank. Attached files are never read."""
    for part in _bodies(mail)[:3]:
        if part.type == f"text/{subtype}":
            lines = _lines(part)
            if any(lines):
                return lines
    return []


def _bodies(part: Part) -> list[Part]:
    """The alternatives of the first text part. A later part may continue a quote, so is ignored."""
    if part.value("Content-Disposition").lower().startswith("attachment"):
        return []
    if part.type == "multipart/alternative":
        return [body for child in part.children for body in _bodies(child)]
    if part.type.startswith("multipart/"):
        return next(filter(None, map(_bodies, part.children)), [])
    is_file = part.parameter("name") or "filename" in part.value("Content-Disposition").lower()
    if part.type not in ("text/plain", "text/html") or is_file:
        return []
    return [part] if part.body.strip() else []


def _lines(part: Part) -> list[str]:
    text = part.text()
    if part.type == "text/html":
        lines = _from_html(text)
    elif part.parameter("format").lower() == "flowed":
        lines = _unflowed(text, delete_space=part.parameter("delsp").lower() == "yes")
    else:
        lines = text.split("\n")
    lines = [" ".join(line.translate(_INVISIBLE).split()) for line in lines]
    while part.truncated and lines and not lines.pop():
        pass  # Drop the last non-blank line, which may be incomplete.
    return lines


def _unflowed(text: str, delete_space: bool) -> list[str]:
    """RFC 3676: a line that ends in a space continues on the next."""
    paragraphs: list[list[str]] = []
    flowing_at = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth != flowing_at or content in ("", "-- "):
            paragraphs.append(["> " if depth else ""])
        flows = content.endswith(" ") and content != "-- " and bool(content.strip())
        paragraphs[-1].append(content[:-1] if flows and delete_space else content)
        flowing_at = depth if flows else None
    return ["".join(pieces) for pieces in paragraphs]


def _from_html(text: str) -> list[str]:
    reader = _HtmlLines()
    # The parser asserts on some malformed declarations. Closing it is slow on unclosed tags.
    with suppress(AssertionError, ValueError):
        reader.feed(f"{text}<p>")
    return reader.lines


class _HtmlLines(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._open: list[tuple[str, str]] = []
        self._tags: Counter[str] = Counter()
        self._roles: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "body":
            self.handle_endtag("head")
        role = _role(tag, {name: (value or "").lower() for name, value in attrs})
        if tag in _BLOCKS or tag == "br" or role in ("quote", "end"):
            self._end_line(even_if_blank=tag == "br")
        if role == "end" and not self._roles["quote"]:
            self.lines.append("--")
        if tag not in _VOID:
            self._open.append((tag, role))
            self._tags[tag] += 1
            self._roles[role] += 1

    def handle_endtag(self, tag: str) -> None:
        while self._tags[tag]:
            closed, role = self._open.pop()
            if closed in _BLOCKS or role == "quote":
                self._end_line()
            self._tags[closed] -= 1
            self._roles[role] -= 1
            if role == "quote" and not self._roles["quote"]:
                # The blank line marks what follows as typed, not as a wrapped quote.
                self.lines.append("")
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        if self._roles["hidden"]:
            return
        if self._roles["struck"] and data.strip():
            data = f"~{data}~"
        first, *others = data.split("\n") if self._tags["pre"] else [data]
        self._add(first)
        for piece in others:
            self._end_line(even_if_blank=True)
            self._add(piece)

    def _add(self, piece: str) -> None:
        if self._pieces or piece.strip(" \t\n"):
            self._pieces.append(f">{piece}" if self._roles["quote"] and not self._pieces else piece)

    def _end_line(self, even_if_blank: bool = False) -> None:
        if self._pieces or even_if_blank:
            self.lines.append("".join(self._pieces))
        self._pieces = []


def _role(tag: str, attributes: dict[str, str]) -> str:
    style = attributes.get("style", "")
    names = " ".join(attributes.get(name, "") for name in ("class", "id", "name", "type"))
    if tag in _HIDDEN_TAGS or "hidden" in attributes or _HIDDEN_STYLE.search(style):
        return "hidden"
    if tag == "blockquote" or _QUOTE.search(names) or "border-left" in style:
        return "quote"
    if tag == "hr" or _END.search(names):
        return "end"
    if tag in ("del", "s", "strike") or "line-through" in style:
        return "struck"
    return "text"
