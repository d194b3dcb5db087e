"""Parsing a pasted list of addresses, as from a mail's To line, a chat or a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.guest_table import ME, is_in_address, needs_no_address, no_address, read_table

MAX_LENGTH = 10_000

# Copying from web pages and address books brings these along.
_CLEANED = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
    | dict.fromkeys("\xa0\u2009\u202f\u3000", " ")
    | {"，": ",", "、": ",", "،": ",", "；": ";", "：": ":", "＠": "@"}
)
_JOINERS = str.maketrans("", "", "\u200c\u200d")

_LETTER = r"""[^\s,;:|<>"“”()\[\]]"""
_ADDRESS = re.compile(
    rf"""
    (?: [<\[(] [ ]*+ (?:mailto:)? (?P<bracketed> (?={_LETTER}*@) {_LETTER}++ ) [ ]*+ [>\])]
      # An address directly before a bracketed one is only that one's display name.
      | (?<!{_LETTER}) (?:mailto:)? (?P<bare> (?={_LETTER}*@) {_LETTER}++ )
        (?! ["”]? [ ]*+ <(?:mailto:)?{_LETTER}*@ )
    )
    (?: [ ]*+ \( (?P<comment> [^()@]*+ ) \) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]*+)\]\(mailto:([^()\s]*+)\)")
_QUOTED_ADDRESS = re.compile(rf"""["“]((?={_LETTER}*@){_LETTER}++)["”]""")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'(.*)'|‘(.*)’|“(.*)”""")
_LEAD = re.compile(
    r"""
    (?> (?: [\s,;|.\]] | \[ $
      | (?: and | or | & | \+ | / | [-–—*>] | [と和및و] ) (?: \s | $ ) | [•·▪◦]
      | [(\#]? [0-9]{1,3} (?: [.):](?![0-9]) | [ ]*[\t,;|] | [ ]+- | [ ]*$ )
    )* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = (
    "to|cc|bcc|from|reply-to|players|members|an|von|kopie|à|a|de|para|aan|van|till?|från|fra|kopia"
    "|do|od|кому|копия|от|宛先|收件人|抄送|받는 ?사람"
)
_KNOWN_LABEL = re.compile(rf"(?:{_LABEL}) *(?::|$)", re.IGNORECASE)
# Till and An are names too, so with no colon a whole name must follow.
_LABEL_AND_NAME = re.compile(rf"""(?:{_LABEL})(?: *:|\t| +(?=["“]|\S+ +\S))""", re.IGNORECASE)
_MAX_STRAY_WORDS = 8
_PARTICLES = frozenset(["van", "von", "de", "der", "den", "da", "di", "du", "la", "le", "el", "al"])
_DATE_OR_PHONE = re.compile(r"[\[(+]{0,2}\d[\d ()./:,-]{5,40}\d(?: ?[AP]M\b)?[\])]?", re.IGNORECASE)
_OTHER_HEADER = re.compile(
    r"\s*(?:subject|date|sent|betreff|datum|gesendet|objet|envoyé|asunto|fecha|enviado|assunto"
    r"|oggetto|data|onderwerp|verzonden|ämne|skickat|temat|тема|дата|件名|主题) ?:",
    re.IGNORECASE,
)
_COLUMN_HEADING = re.compile(
    r"\b(?:e?mail|e-?post|courriel|correo|почта)(?:s|adresse?n?)?\b(?!\.\w)|メール|邮箱",
    re.IGNORECASE,
)
# The form itself asks whether its sender plays.
_AND_ME = re.compile(rf"(?:^|[,;+&]| (?:and|plus)) ?(?:{ME})(?=[.!]? ?(?:[,;]|$))", re.IGNORECASE)
_BETWEEN = " \t,;|:=-–—"


@dataclass(frozen=True, slots=True)
class Guest:
    name: str
    address: str


def read_guests(
    text: str, field: str, max_length: int = MAX_LENGTH, answer: str = ""
) -> list[Guest]:
    """Addresses, each with its name before or after it or with none. A repeat is left out.

    A table may raise `WhichNames`. Read it again with the `answer`.
    """
    if len(text) > max_length:
        raise Refusal("invalid", f"This can have up to {max_length:,} characters.", field=field)
    text = text.translate(_CLEANED)
    entries = read_table(_MARKDOWN_LINK.sub(r"\2", text), field, answer)
    if entries is None:
        lines = _lines(text)
        entries = [each for line in lines for each in _entries(line, field, in_rows=len(lines) > 1)]
    guests: dict[str, Guest] = {}
    for name, address in entries:
        guest = _guest(name, address, field)
        guests.setdefault(guest.address, guest)
    return list(guests.values())


def _lines(text: str) -> list[str]:
    """Those that may name someone."""
    lines: list[str] = []
    for line in _QUOTED_ADDRESS.sub(r"\1", _MARKDOWN_LINK.sub(r"\1 <\2>", text)).splitlines():
        line = _AND_ME.sub("", line)
        entry = _without_lead(line).strip(_BETWEEN)
        if _OTHER_HEADER.match(line) or not entry or needs_no_address(entry):
            continue
        if "@" not in line and (_COLUMN_HEADING.search(line) or line.rstrip().endswith(":")):
            # Whatever stands above the first heading is a title.
            lines = lines if "@" in "".join(lines) else []
        # A long To line may be folded between a name and its address.
        elif lines and line.lstrip().startswith("<") and _ends_in_a_name(lines[-1]):
            lines[-1] += line
        else:
            lines.append(line)
    return lines


def _ends_in_a_name(line: str) -> bool:
    return "@" not in line.rstrip(_BETWEEN).rpartition(",")[2]


def _entries(line: str, field: str, *, in_rows: bool) -> Iterator[tuple[str, str]]:
    found = list(_ADDRESS.finditer(line))
    if not found:
        raise _no_address(line, field)
    starts, ends = [0, *(each.end() for each in found)], [*(each.start() for each in found), None]
    gaps = [line[start:end] for start, end in zip(starts, ends, strict=True)]
    names = [_without_lead(_without_numbers(gap)).strip(_BETWEEN) for gap in gaps]
    addresses = [each["bracketed"] or each["bare"] for each in found]
    # In `Ada: ada@example.org, Ben: ben@example.org`, each colon follows a name.
    is_label = len(found) > 1 and gaps[0].rstrip().endswith(":") and ":" not in gaps[1]
    if not found[0]["bracketed"] and (is_label or _KNOWN_LABEL.fullmatch(names[0])):
        names[0] = names[0] if is_in_address(names[0], addresses[0]) else ""
    if names[-1]:
        if not _belongs_to(found[-1], gaps[-1], is_row=in_rows and len(found) == 1):
            raise _no_address(_without_stray_words(names[-1], ""), field)
        names_follow = not any(each["bracketed"] for each in found) and all(names[1:])
        if not names[0] and (names_follow or len(found) == 1):
            names = [re.split(r"[\t;|]", name)[0] for name in names[1:]]
    for name, each, address in zip(names, found, addresses, strict=False):
        is_stray = name.islower() and each["bare"] and len(found) > 1
        if is_stray and not is_in_address(name, address):
            name = ""
        yield _name(name, address, field) or each["comment"] or "", address


def _belongs_to(address: re.Match[str], rest: str, *, is_row: bool) -> bool:
    """Whether the text after a line's last address is about it, or is someone with no address."""
    joiner, *words = rest.lstrip(" ,;").split() or [""]
    if words and (joiner in ("and", "or", "&") or (joiner.islower() and words[0].istitle())):
        return joiner in _PARTICLES
    if not rest.lstrip(" ").startswith((",", ";")):
        return True
    return bool(address["bare"]) and (is_row or is_in_address(rest, address["bare"]))


def _without_numbers(text: str) -> str:
    return _DATE_OR_PHONE.sub(" ", text)


def _without_lead(text: str) -> str:
    """Without a list's number or bullet, or the `and` before its last entry."""
    return _LEAD.sub("", text, count=1)


def _without_stray_words(text: str, address: str) -> str:
    """Without a label, or words such as `und` before a name."""
    if label := _LABEL_AND_NAME.match(text):
        text = text[label.end() :].strip()
    before, colon, after = text.partition(":")
    if colon and not before.startswith(('"', "“", "'")):
        # A chat has `Ada: mine is ada@example.org`.
        text = before if after.islower() and not is_in_address(after, address) else after.strip()
    for _ in range(0 if text.islower() else _MAX_STRAY_WORDS):
        word, _, rest = text.partition(" ")
        is_stray = word.islower() and word[0].isalpha() and word not in _PARTICLES
        if not is_stray or is_in_address(word, address):
            break
        text = rest.lstrip()
    return text


def _name(text: str, address: str, field: str) -> str:
    """A comma may be part of a name, as in `Lovelace, Ada`."""
    text = _without_stray_words(text, address)
    if quoted := _QUOTED.fullmatch(text):
        return quoted[quoted.lastindex or 0].replace('\\"', '"')
    if ";" in text:
        raise _no_address(text.partition(";")[0], field)
    cells = dict.fromkeys(cell.strip() for cell in re.split(r"[\t|]", text))
    return " ".join(" ".join(cells).split())


def _guest(name: str, address: str, field: str) -> Guest:
    address = address.translate(_JOINERS).lstrip("'‘`•*").rstrip("'’`*.!?")
    if not name.strip() or "@" in name:
        name = typed_text.name_and_address(address)[0]
    try:
        address = typed_text.mail_address(address, field)
        return Guest(typed_text.one_line(name, typed_text.MAX_NAME, field), address)
    except Refusal as refusal:
        raise Refusal("invalid", f"{address[:80]}: {refusal.detail}", field=field) from None


def _no_address(text: str, field: str) -> Refusal:
    return no_address(_without_lead(text).strip(_BETWEEN), field)
