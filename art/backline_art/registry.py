"""Each game's art, built in or installed, and drawing its table and its picture."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from backline_art import rock_star_legend, rockband_manager
from backline_art.art import Art, Picture, Radios
from backline_games.catalog import load_plugins
from backline_games.game import Names, Prompt

# Pillow's fonts are cached, and are not safe to share between threads.
_DRAWING = threading.Lock()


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


def _identify(game_id: str, art: object) -> str:
    if not isinstance(art, Art):
        raise TypeError(f"expected an Art, not {type(art).__name__}")
    return game_id


ART = {"rockband-manager": rockband_manager.ART, "rock-star-legend": rock_star_legend.ART}
_PLUGINS, PLUGIN_FAULTS = load_plugins("backline.art", _identify, ART)
ART.update(_PLUGINS)


def draw_picture(game_id: str, view: object, names: Names) -> Picture | None:
    """None for a game with no picture. Safe to call from several threads."""
    art = ART.get(game_id)
    with _DRAWING:
        return art.picture(view, names) if art and art.picture else None


def draw_table(
    game_id: str,
    view: object,
    names: Names,
    *,
    bands: Sequence[str | None] = (),
    prompt: Prompt | None = None,
    selected: str | None = None,
    field: str = "choice",
) -> Table:
    """Draw a seat's or a spectator's view. A game with no art gives an empty table.

    `bands` are band names by seat. With a `prompt`, the HTML belongs inside the page's form, and
    the page must offer any choice that isn't placed. Its headings are `h2`. One fits on a page.
    """
    art = ART.get(game_id)
    if art is None or art.table is None:
        return Table(Markup(), frozenset(), ())
    radios = Radios(prompt, selected, field)
    band_names = [bands[seat] if seat < len(bands) else None for seat in range(len(names))]
    html = art.table(view, names, band_names, radios)
    return Table(html, frozenset(radios.placed), ("/art/table.css", f"/art/games/{game_id}.css"))
