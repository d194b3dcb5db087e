"""The contract between a game's art and the pages and mail that show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from markupsafe import Markup

from backline_games.game import Choice, Names, Prompt

D = TypeVar("D")

_RADIO = Markup(
    '<input type="radio" name="{}" value="{}"{}><span class="visually-hidden">{}</span>'
)


@dataclass(frozen=True, slots=True)
class Radios:
    prompt: Prompt | None
    selected: str | None
    name: str = "choice"
    """The form field: `ahead` for a question asked ahead, whose view is still today's."""
    placed: list[str] = field(default_factory=list)

    @property
    def ahead(self) -> bool:
        return self.name == "ahead"

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.prompt.choices if self.prompt else ()

    def with_details(self, kind: type[D]) -> list[tuple[Choice, D]]:
        """The offered choices whose details are of one type."""
        return [(each, each.details) for each in self.choices if isinstance(each.details, kind)]

    def place(self, choice: Choice, element_id: str | None = None) -> Markup:
        """The input and its spoken name, to go first inside a `label`."""
        self.placed.append(choice.id)
        more = Markup(" checked" if choice.id == self.selected else "")
        if element_id:
            more += Markup(' id="{}"').format(element_id)
        return _RADIO.format(self.name, choice.id, more, choice.label)


@dataclass(frozen=True, slots=True)
class Picture:
    """`width` and `height` are the PNG's own. It reads well shown at half that size or more.

    `key` is a caption for each seat's number and colour. It is set as text under the picture,
    because names can be in any script and no font that we could ship has them all.
    """

    png: bytes
    alt: str
    width: int
    height: int
    key: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Art:
    """How one game looks. Without a table, a page shows the panels and a list of the choices."""

    table: Callable[[Any, Names, Sequence[str | None], Radios], Markup] | None = None
    """HTML for a view, given the players' and bands' names. Inline style and script are blocked."""
    stylesheet: str = ""
    """The table's CSS."""
    picture: Callable[[Any, Names], Picture] | None = None
    """The board for mail. It is never called from two threads at once."""
