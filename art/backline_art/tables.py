"""A game's table as HTML, on which a player chooses by tapping the thing itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from backline_art.radios import Radios
from backline_art.rock_star_legend import table as rock_star_legend
from backline_art.rockband_manager import table as rockband_manager
from backline_games.game import Names, Prompt

_GAMES: dict[str, Callable[[Any, Names, Sequence[str | None], Radios], Markup]] = {
    "rockband-manager": rockband_manager.draw,
    "rock-star-legend": rock_star_legend.draw,
}


@dataclass(frozen=True, slots=True)
class Table:
    """`placed` holds the ids of the choices that have a radio button in `html`.

    `stylesheets` are the paths of what it needs beside the theme.
    """

    html: Markup
    placed: frozenset[str]
    stylesheets: tuple[str, ...]

    def after_choices(self, more: Markup) -> Markup:
        """`html` with something put between its choices, which are fieldsets, and the rest."""
        choices, end, rest = self.html.rpartition(Markup("</fieldset>"))
        return choices + end + more + rest


def draw_table(
    game_id: str,
    view: object,
    names: Names,
    *,
    bands: Sequence[str | None] = (),
    prompt: Prompt | None = None,
    selected: str | None = None,
) -> Table:
    """Draw a seat's or a spectator's view. A game with no art gives an empty table.

    `bands` are band names by seat. With a `prompt`, the HTML belongs inside the page's form, and
    the page must offer any choice that isn't placed. Its headings are `h2`. One fits on a page.
    """
    if game_id not in _GAMES:
        return Table(Markup(), frozenset(), ())
    radios = Radios(prompt, selected)
    band_names = [bands[seat] if seat < len(bands) else None for seat in range(len(names))]
    html = _GAMES[game_id](view, names, band_names, radios)
    return Table(html, frozenset(radios.placed), ("/art/table.css", f"/art/{game_id}.css"))
