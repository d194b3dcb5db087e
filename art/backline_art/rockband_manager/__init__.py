"""Rockband Manager on a page and in mail."""

from backline_art.art import Art
from backline_art.rockband_manager import picture, table
from backline_games.content import packaged_text

ART = Art(table=table.draw, stylesheet=packaged_text(__name__, "table.css"), picture=picture.draw)
