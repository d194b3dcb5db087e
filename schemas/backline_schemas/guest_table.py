"""Finding the names and addresses in rows pasted from a spreadsheet or a CSV file.

What the cells hold decides, so headings may be in any language or missing. Headings that we know
only save a question.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from backline_games.words import fold
from backline_schemas.errors import Refusal

MAX_COLUMNS = 100

Row = list[str]
Columns = tuple[int, ...]

_ADDRESS = re.compile(r"(?:mailto:)?([^\s<>,;|:]+@[^\s<>,;|]*)[,;]?", re.IGNORECASE)
_HOLDS_ADDRESS = re.compile(r"\w@\w")
_GAP = re.compile(r" {2,}")
_NOT_A_NAME = re.compile(r"(?:\d\D*){4}|\d[:/]\d|://|@|^[\W\d_]*$")
_YES_OR_NO = re.compile(r"yes|no|y|n|x|true|false|ja|nein|nej|nee|oui|non|s[ií]|sim|não|да|нет")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totale?s?|totaa?lt?|sum(?:m[ae])?|count|gesamt|итого|всего|合計|合计)"
    r"(?: players| members)?[\W\d]*",
    re.IGNORECASE,
)
ME = "me|myself"


def _heading(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:your |dein |ihr |votre |ton |tu |ditt )?(?:{fold(words)})\W*")


_FIRST = _heading(
    "first|(?:first|given)[ _]?name|forename|vorname|prénom|förnamn|fornavn|voornaam|etunimi|imię"
    "|jméno|nombre|nome|имя|名"
)
_LAST = _heading(
    "last|(?:last|family)[ _]?name|surname|nachname|familienname|nom de famille|efternamn|efternavn"
    "|etternavn|achternaam|sukunimi|nazwisko|příjmení|apellidos?|cognome|sobrenome|фамилия|姓"
)
_NAME = _heading(
    "(?:full |player |display )?name|player|nom|naam|namn|navn|nimi|фио|お?名前|氏名|姓名|이름"
)


class WhichNames(Refusal):
    """Several columns could be the names. Each of `answers` shows the first few, read one way."""

    def __init__(self, answers: Sequence[str], field: str) -> None:
        super().__init__("invalid", "Which of these are the names?", field=field)
        self.answers = answers


def read_table(text: str, field: str, answer: str) -> list[tuple[str, str]] | None:
    """Each row's name, which may be empty, and its address. None if the text is no table.

    `answer` is one that `WhichNames` offered.
    """
    rows = next(_readings(text, field), None)
    if rows is None:
        return None
    start = next(number for number, row in enumerate(rows) if "@" in "".join(row))
    people = [row for row in rows[start:] if any(map(_ADDRESS.fullmatch, row))]
    heading = _find_heading(rows[:start], people)
    rest = [row for row in rows[start:] if "@" not in "".join(row) and row != heading]
    above = [] if heading else [row for row in rows[:start] if _may_be_a_person(row)]
    for row in above + rest:
        if (name := next(filter(_is_name, row), None)) and not needs_no_address(name):
            raise no_address(name, field)
    addresses = [_address(row, field) for row in people]
    readings = {_sample(people, each): each for each in _name_columns(heading, people, addresses)}
    if len(readings) > 1 and answer not in readings:
        raise WhichNames(list(readings), field)
    columns = readings.get(answer, next(iter(readings.values())))
    return [(_name(row, columns), each) for row, each in zip(people, addresses, strict=True)]


def no_address(entry: str, field: str) -> Refusal:
    way_on = "Write it like Ada <ada@example.org>, or leave it out."
    return Refusal("invalid", f"“{entry[:60]}” has no mail address. {way_on}", field=field)


def needs_no_address(entry: str) -> bool:
    """A row of totals, or whoever pasted the list."""
    return bool(_TOTAL.fullmatch(entry) or re.fullmatch(ME, entry, re.IGNORECASE))


def is_in_address(name: str, address: str) -> bool:
    mailbox = address.partition("@")[0].lower()
    return any(word in mailbox for word in re.findall(r"\w{3,}", fold(name)))


def _readings(text: str, field: str) -> Iterator[list[Row]]:
    """The rows, all of one length, for each separator that gives every address a cell to itself."""
    for separator, source in [*((each, text) for each in "\t|;,"), ("\t", _GAP.sub("\t", text))]:
        with suppress(csv.Error):
            lines = io.StringIO(source, newline=None)
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            rows = [[" ".join(cell.split()) for cell in row] for row in reader]
            if _is_table(rows, separator):
                if (width := max(map(len, rows))) > MAX_COLUMNS:
                    detail = f"A table can have up to {MAX_COLUMNS} columns."
                    raise Refusal("invalid", detail, field=field)
                yield [row + [""] * (width - len(row)) for row in rows if any(row)]


def _is_table(rows: list[Row], separator: str) -> bool:
    people = [row for row in rows if "@" in "".join(row)]
    counts = [len({cell.lower() for cell in row if _ADDRESS.fullmatch(cell)}) for row in people]
    if not people or not all(counts) or max(map(len, people)) < 2:
        return False
    if any(_HOLDS_ADDRESS.search(c) and not _ADDRESS.fullmatch(c) for row in people for c in row):
        return False
    has_heading = len(rows[0]) > 1 and rows[0] != people[0]
    if max(counts) > 1:
        # Otherwise it is a list, with several people to a line.
        others = any(cell and "@" not in cell for row in people for cell in row)
        return others and (has_heading or (separator in "\t|" and len(people) > 1))
    # In `ada@example.org, Ben`, Ben is someone else.
    return separator in "\t|" or has_heading or len(people) > 1 or len(people[0]) > 2


def _address(row: Row, field: str) -> str:
    found = sorted({each[1].lower() for each in map(_ADDRESS.fullmatch, row) if each})
    if len(found) > 1:
        detail = f"One row has both {found[0]:.80} and {found[1]:.80}. Give each person a row, "
        raise Refusal("invalid", detail + "with one address.", field=field)
    return found[0]


def _find_heading(above: list[Row], people: list[Row]) -> Row | None:
    """The lowest row that has words, and no mistyped address, over the addresses."""
    column = next(number for number, cell in enumerate(people[0]) if _ADDRESS.fullmatch(cell))
    headings = (row for row in above[::-1] if _is_name(row[column]) and sum(map(bool, row)) > 1)
    return next((row for row in headings if not re.search(r"\w\.\w", row[column])), None)


def _may_be_a_person(row: Row) -> bool:
    """As opposed to a title."""
    first, *others = filter(None, row)
    return bool(others) or (_is_name(first) and len(first.split()) < 4 and not first.endswith(":"))


def _is_name(cell: str) -> bool:
    return not (_NOT_A_NAME.search(cell) or _YES_OR_NO.fullmatch(cell.lower()))


def _name_columns(heading: Row | None, people: list[Row], addresses: list[str]) -> list[Columns]:
    """Each way in which the names could be read. An empty one takes them from the addresses."""
    cells = {n: [row[n] for row in people if row[n]] for n in range(len(people[0]))}
    first, last, name = (
        [n for n, cell in enumerate(heading or ()) if cells[n] and words.fullmatch(fold(cell))]
        for words in (_FIRST, _LAST, _NAME)
    )
    # Beside a first name, "Name" and "Nom" mean the last one.
    if len(first) == len(last or name) == 1 and (last or _are_single_words(cells[name[0]])):
        return [(*first, *(last or name))]
    if len(name + first) == 1 and not last:
        return [tuple(name + first)]

    found = [n for n, column in cells.items() if 2 * sum(map(_is_name, column)) > len(column)]
    found = [n for n in found if not all(map(str.islower, cells[n]))] or found
    like_addresses = [
        n for n in found if any(map(is_in_address, (row[n] for row in people), addresses))
    ]
    if len(like_addresses) == 1 and not _are_single_words(cells[like_addresses[0]]):
        return [tuple(like_addresses)]
    if len(found) == 1 and (like_addresses or len(set(cells[found[0]])) == len(cells[found[0]])):
        return [tuple(found)]
    pairs = [pair for pair in pairwise(found) if any(_are_single_words(cells[n]) for n in pair)]
    return [*pairs, *(pair[::-1] for pair in pairs), *((n,) for n in found), ()]


def _are_single_words(column: list[str]) -> bool:
    return 2 * sum(" " not in cell for cell in column) >= len(column)


def _name(row: Row, columns: Columns) -> str:
    return " ".join(row[number] for number in columns if row[number])


def _sample(people: list[Row], columns: Columns) -> str:
    names = [name[:60] for row in people if (name := _name(row, columns))]
    return " · ".join(names[:3]) or "None: make names from the addresses"
