"""`backline content`."""

import re
from pathlib import Path

import click

from backline_cli.options import CONTENT_FILE, read_content_file
from backline_games.catalog import GAMES
from backline_games.content import ContentError
from backline_games.words import listed
from backline_matches.seats.rules.creation import find_game

_GAME_LINE = re.compile(r"""^\s*["']?game["']?\s*=\s*["'“„‘]([^"'”“’\n]*)""", re.I | re.M)


@click.group()
def content() -> None:
    """Show and check card sets and maps."""


@content.command()
@click.argument("game")
def show(game: str) -> None:
    """Print a game's built-in content, to edit."""
    if not (text := find_game(game).content_text):
        raise click.ClickException(f"{game} takes no content file.")
    click.echo(text.encode(), nl=False)


@content.command()
@click.argument("file", type=CONTENT_FILE)
def check(file: Path) -> None:
    """Check an edited card set or map, and name each fault with its place."""
    text = read_content_file(file)
    named = _GAME_LINE.search(text.replace("\r", "\n"))
    if named is None:
        lines = listed((f'game = "{g.id}"' for g in GAMES.values() if g.content_text), "or")
        raise click.ClickException(f"{file} doesn't name its game. It needs the line {lines}.")
    game = find_game(named[1])
    try:
        seats = game.content_seats(game.read_content(text))
    except ContentError as error:
        raise click.ClickException(
            "\n  ".join([f"{file} can't be played:", *error.faults])
        ) from None
    click.echo(f"Good for {game.title} with {listed(map(str, seats), 'or')} seats.")
