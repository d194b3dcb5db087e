"""Finds the lines that the sender typed.

Many programs quote with no `>` at all, so the body is never searched: reading starts at the top,
skips only what is surely a banner or a quote, and ends where a quote or a marked signature begins.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from backline_mail.parse import asides

MAX_LINES = 100

_MAX_WRAP_WIDTH = 80
_MAX_SIGNATURE_LINES = 12
_QUOTE_MARKS = (">", "|", "＞")
_RULE = re.compile(r"[-_=—–]{2}|[—–]$")
_QUOTE_RULE = re.compile(r"^-{2,} ?\w.*--$")
_WHEN_OR_WHO = re.compile(r"\d:\d\d|\w@\w")
_WROTE = re.compile(r"\b(wrote|writes|quoting|schrieb|a écrit|escribió|scritto|schreef|skrev)\b")
_DATED = re.compile(r"\d[:./-]\d|\b20[2-9]\d")
_US = re.compile(r"Backline|\w@\w")
# How an attribution begins: with a word and a date, with a year, or with our name.
_DATE_BEGINS = re.compile(
    r"(?:On|Am|Le|El|Il|Op|Em|Den|Dne|Dnia|W dniu) (?:[^\W\d]+[.,]* ){0,3}\d{1,2}\b"
    r"|20[2-9]\d(?:[年년]|[/.-] ?\d)|Backline <\S+> (?=.*\d:\d\d)"
)
_FIRST_PERSON = re.compile(r"\bI(['’][a-z]+)? [a-z]+ [^@]*$")
_ORIGINAL = re.compile(
    r"(original (message|mail)|ursprüngliche nachricht|message d.origine|mensaje original"
    r"|원본 메일|原始邮件|元のメッセージ):?",
    re.I,
)
_HEADER = re.compile(
    r"\*?(from|von|de|da|van|fra|från|od|от|差出人|发件人|보낸 ?사람) ?[:：]", re.I
)
# How our own mail begins, in its text and its HTML, for programs that quote it with no mark.
_OUR_HEADING = re.compile(
    r"^Your move, .+ \(.+: .+\)$|^[^·]{1,120} · [^·]{1,60}$"
    r"|\? Reply (yes, or use this link|with just that one|yes if so)\."
)
_BANNER = re.compile(
    r"^\W*external( (e-?mail|sender|message))?\W*$|^\W*(caution|warning|external)\b.*\b(e-?mail|"
    r"message|sender|links)\b|\b(e-?mail|message) (originated|came|comes|is|was sent) from "
    r"(outside|an external)|^you don.t often get e-?mail from",
    re.I,
)
_MORE_BANNER = re.compile(
    r"\b(links?|attachments?|sender|safe|phishing|suspicious|organi[sz]ation|learn why)\b|^[\W_]+$",
    re.I,
)
_PGP_SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"


def typed_lines(lines: Sequence[str]) -> tuple[str, ...]:
    """All that was typed, with a blank line between paragraphs. `lines` are stripped."""
    lines = _without_armour(lines[_skip_banner(lines) :])
    lines = _with_attribution_apart(lines)
    typed: list[str] = []
    for index in range(_skip_quotes(lines, 0), len(lines)):
        line = lines[index]
        if line and (not _is_typed(line) or _opens_quote(lines, index)):
            typed += _afterthoughts(lines, index) if typed else []
            break
        if line or (typed and typed[-1]):
            typed.append(line)
        if len(typed) > MAX_LINES:
            break
    return tuple(typed if typed and typed[-1] else typed[:-1])


def may_be_wrapped(line: str, following: str) -> bool:
    """Whether a mail program could have made these two lines out of one."""
    return len(line) <= _MAX_WRAP_WIDTH and len(line) + 1 + len(following.partition(" ")[0]) > 64


def _with_attribution_apart(lines: Sequence[str]) -> Sequence[str]:
    """Yahoo's text part runs it onto the last typed line."""
    for index, line in enumerate(
        takewhile(lambda each: not each.startswith(">"), lines[:MAX_LINES])
    ):
        for found in _DATE_BEGINS.finditer(line[:1000]):
            rest = [line[found.start() :], *lines[index + 1 :]]
            if _US.search("".join(rest[:2])) and _opens_quote(rest, 0):
                return [*lines[:index], line[: found.start()].strip(), *rest]
    return lines


def _afterthoughts(lines: Sequence[str], start: int) -> list[str]:
    """Second thoughts under a rule or a signature. They keep their dashes, so are never moves."""
    for index in range(start, min(start + _MAX_SIGNATURE_LINES, len(lines))):
        line = lines[index][:300]
        if line.startswith(_QUOTE_MARKS):
            break
        if _opens_quote(lines, index):
            # Typed words may have run into an attribution of an unknown kind.
            start_of_line = re.split(r"\d", line)[0]
            return [f"-- {start_of_line}"] if asides.takes_back(start_of_line) else []
        if asides.is_legal_notice(line) or _QUOTE_RULE.search(line):
            break
        text = asides.without_postscript(line.strip("-_=—– "))[0]
        if asides.takes_back(text):
            return [f"-- {text}"]
    return []


def _is_typed(line: str) -> bool:
    return bool(line) and not line.startswith(_QUOTE_MARKS) and not _RULE.match(line)


def _opens_quote(lines: Sequence[str], index: int) -> bool:
    """Whether an attribution, a block of headers or our own heading begins here."""
    first = lines[index][:300]
    if _HEADER.match(first) or _ORIGINAL.fullmatch(first) or _OUR_HEADING.search(first):
        return True
    is_own_sentence = _FIRST_PERSON.search(first) and not _WROTE.search(first)
    if is_own_sentence or first.lower().startswith("say"):
        return False
    below = "".join(lines[index + 1 : index + 3])
    if _DATED.search(first) and _US.search(first) and (below.startswith(">") or first[-1] in ":："):
        return True
    opening = takewhile(_is_typed, lines[index : index + 3])
    ends_in_colon = any(line.endswith((":", "：")) for line in opening)
    return ends_in_colon and bool(_WHEN_OR_WHO.search(first) or _WROTE.search(first.lower()))


def _skip_banner(lines: Sequence[str]) -> int:
    """Past the warning that a company's gateway puts above mail from outside."""
    index = _skip_blanks(lines, 0)
    index += index < len(lines) and bool(_RULE.match(lines[index]))
    if index == len(lines) or not _BANNER.search(lines[index][:300]):
        return 0
    index += 1
    while index < len(lines) and not lines[index].startswith(_QUOTE_MARKS):
        if lines[index] and not _MORE_BANNER.search(lines[index][:300]):
            break
        index += 1
    return index


def _without_armour(lines: Sequence[str]) -> Sequence[str]:
    """The text of an inline PGP signature (RFC 4880, section 7). The signature isn't checked."""
    start = _skip_blanks(lines, 0)
    if start == len(lines) or lines[start] != _PGP_SIGNED:
        return lines
    text = dropwhile(lambda line: line.startswith(("Hash:", "Charset:")), lines[start + 1 :])
    return [line.removeprefix("- ") for line in text]


def _skip_blanks(lines: Sequence[str], index: int) -> int:
    return next((each for each in range(index, len(lines)) if lines[each]), max(index, len(lines)))


def _skip_quotes(lines: Sequence[str], index: int) -> int:
    index = _skip_attribution(lines, _skip_blanks(lines, index))
    while index < len(lines) and (not lines[index] or lines[index].startswith(_QUOTE_MARKS)):
        index += 1
    # Rewrapping a quoted line can move its last words onto a line with no quote mark.
    return len(lines) if 0 < index < len(lines) and _may_continue_quote(lines, index) else index


def _may_continue_quote(lines: Sequence[str], index: int) -> bool:
    """If the quote resumes on the next line, the line above may have any length."""
    quote_goes_on = index + 1 < len(lines) and lines[index + 1].startswith(_QUOTE_MARKS)
    above = lines[index - 1][:_MAX_WRAP_WIDTH] if quote_goes_on else lines[index - 1]
    return bool(above) and may_be_wrapped(above, lines[index])


def _skip_attribution(lines: Sequence[str], start: int) -> int:
    """Skips "On Monday, Ada wrote:", over up to three lines, but only if a marked quote follows."""
    opening = list(takewhile(_is_typed, lines[start : start + 3]))
    if not opening or not (_WHEN_OR_WHO.search(opening[0]) or _WROTE.search(opening[0].lower())):
        return start
    after = _skip_blanks(lines, start + len(opening))
    quote_follows = after < len(lines) and lines[after].startswith(_QUOTE_MARKS)
    is_say = opening[0].lower().startswith("say")
    return after if quote_follows and opening[-1].endswith((":", "：")) and not is_say else start
