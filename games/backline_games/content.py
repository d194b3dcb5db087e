"""Reading card sets and maps as people type them, and naming each fault with its place."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources
from typing import Any, TypeVar

from backline_games.words import MAIL_COMMANDS, listed, slug

T = TypeVar("T", bound=str)

MAX_CONTENT_BYTES = 32 * 1024
MAX_NAME_LENGTH = 28
CONTENT_FORMAT = 1
_MAX_FAULTS = 20
# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+')[ \t]*+){32}"""
)


class ContentError(ValueError):
    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)[:_MAX_FAULTS]
        super().__init__("\n".join(self.faults))


def refuse_content(text: str) -> Any:
    """The `read_content` of a game that takes none. Its content is None."""
    if text.strip():
        raise ContentError(["this game takes no content file"])


@lru_cache(maxsize=8)
def read_once(read_content: Callable[[str], object], text: str) -> Any:
    """Reading takes longer than starting a match, and most matches have the same content."""
    return read_content(text)


def packaged_text(package: str, name: str) -> str:
    """A data file that ships beside a game's code."""
    return resources.files(package).joinpath(name).read_text(encoding="utf-8")


@dataclass(frozen=True)
class Table:
    """One TOML table being read.

    A reader that meets a fault notes it and returns a placeholder, so that one run reports many
    faults. Call `check` before trusting what was read.
    """

    place: str
    values: Mapping[str, object]
    faults: list[str]

    def fault(self, message: str) -> None:
        self.faults.append(f"{self.place}: {message}" if self.place else message)

    def check(self) -> None:
        if self.faults:
            raise ContentError(self.faults)

    def only(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                self.fault(f"unknown key {key!r:.40}; the keys are {listed(keys)}")

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if isinstance(value, str) and value.strip():
            return tidy(value)
        self._wrong(key, "some text in quotes")
        return ""

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts; a missing key is an empty list."""
        value = self.values.get(key, [])
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return tuple(tidy(item) for item in value)
        self._wrong(key, "a list of texts in quotes")
        return ()

    def name(self, key: str = "name") -> str:
        """A name whose slug can serve as a choice's id."""
        name = self.text(key)
        if len(name) > MAX_NAME_LENGTH or len(slug(name)) > MAX_NAME_LENGTH:
            self.fault(f"{key} is longer than {MAX_NAME_LENGTH} characters")
        elif not name.isprintable():
            self.fault(f"{key} holds a control character")
        elif name and not slug(name):
            self.fault(f"{key} needs a Latin letter or a digit, so that players can type it")
        elif slug(name) in MAIL_COMMANDS:
            self.fault(f"{key} {name!r} is also a mail command; choose another")
        return name

    def word(self, key: str, allowed: Iterable[T]) -> T:
        """One of some words, in any letter case."""
        words = {slug(word): word for word in allowed}
        value = self.values.get(key)
        if isinstance(value, str) and slug(value) in words:
            return words[slug(value)]
        self._wrong(key, listed(words.values(), "or"))
        return next(iter(words.values()))

    def whole(self, key: str, low: int, high: int) -> int:
        value = _number(self.values.get(key))
        if value is not None and low <= value <= high and value == int(value):
            return int(value)
        self._wrong(key, f"a whole number from {low} to {high}")
        return low

    def number(self, key: str, low: float, high: float) -> float:
        value = _number(self.values.get(key))
        if value is not None and low <= value <= high:
            return float(value)
        self._wrong(key, f"a number from {low:g} to {high:g}")
        return low

    def table(self, key: str) -> "Table":
        value = self.values.get(key)
        if not isinstance(value, dict):
            self._wrong(key, "a table")
            # Its missing keys would only repeat that fault.
            return Table(key, {}, [])
        return self._child(key, value)

    def tables(self, key: str) -> list["Table"]:
        """A list of tables, placed by position and name; a missing key is an empty list."""
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self._wrong(key, "a list of tables")
            return []
        return [self._child(f"{key} {number}", item) for number, item in enumerate(value, 1)]

    def _child(self, label: str, values: Mapping[str, object]) -> "Table":
        folded = {slug(key): value for key, value in values.items()}
        if isinstance(name := folded.get("name"), str):
            label += f" ({tidy(name)[:MAX_NAME_LENGTH]!r})"
        child = Table(", ".join(filter(None, (self.place, label))), folded, self.faults)
        if len(folded) < len(values):
            child.fault("a key is given twice, in different spellings")
        return child

    def _wrong(self, key: str, wanted: str) -> None:
        if key in self.values:
            self.fault(f"{key} is {_shown(self.values[key])}, but must be {wanted}")
        else:
            self.fault(f"{key} is missing; it must be {wanted}")


def open_content(text: str, game: str, *keys: str) -> Table:
    """Parse a content file whose top level has `game`, `format` and the given keys."""
    if len(text.encode()) > MAX_CONTENT_BYTES:
        raise ContentError([f"the file is larger than {MAX_CONTENT_BYTES // 1024} KB"])
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\xa0", " ")
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ContentError([f"line {line} nests too deeply"])
    try:
        values = tomllib.loads(text)
    except RecursionError:
        raise ContentError(["the file nests too deeply"]) from None
    except ValueError as error:
        hint = '; use straight quotes (")' if re.search("= *[“”„‘]", text) else ""
        raise ContentError([f"the file is not valid TOML: {error}{hint}"]) from None
    top = Table("", {}, [])._child("", values)
    if isinstance(named := top.values.get("game"), str) and slug(named) != slug(game):
        raise ContentError([f"the file is for the game {_shown(named)}, not {game!r}"])
    top.word("game", [game])
    if "format" in top.values and _number(top.values["format"]) != CONTENT_FORMAT:
        top.fault(f"this release reads format {CONTENT_FORMAT} only")
    top.check()
    top.only("game", "format", *keys)
    return top


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _shown(value: object) -> str:
    """Python refuses to print a huge number, even inside a list."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a very large number"
    return f"{value!r:.40}"


def _number(value: object) -> float | None:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,9}(\.[0-9]{1,9})?\s*", value):
        return float(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9:
        return value
    return None
