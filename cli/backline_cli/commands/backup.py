"""`backline backup`."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import click
from rich.console import Console
from rich.filesize import decimal
from rich.progress import Progress

from backline_cli.options import confirm, connect_to, data_option, yes_option
from backline_games.words import counted
from backline_matches.ops import backups

T = TypeVar("T")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@yes_option
@data_option
def backup(file: Path, yes: bool, data: Path) -> None:
    """Copy every match to FILE (- for standard output), while the server runs.

    The file holds sealed bids and addresses. It doesn't hold BACKLINE_SECRET_KEY: keep that too.
    """
    host, piped = connect_to(data), str(file) == "-"
    if piped and sys.stdout.isatty():
        raise click.ClickException("A backup is not text. Redirect it to a file.")
    if exists := not piped and os.path.lexists(file):
        if not file.is_file():
            raise click.ClickException(
                f"{file} is not an ordinary file. Use - for standard output."
            )
        confirm(f"{file} exists, and would be replaced.", yes)
    copies, estimate = backups.copy(host)
    frames = with_progress(copies, "Copying", estimate)
    try:
        with closing(copies):
            if piped:
                backups.write(sys.stdout.buffer, host.keyring, frames)
                return
            contents = backups.save(file, host.keyring, frames, overwrite=exists)
    except OSError as error:
        raise click.ClickException(f"Can't write {file}: {error.strerror}.") from None
    matches = counted(contents.matches, "match", "matches")
    click.echo(f"Wrote {matches} to {file} ({decimal(file.stat().st_size)}).", err=True)


def with_progress(items: Iterable[T], label: str, estimate: int) -> Iterator[T]:
    """Shows a progress bar on a terminal, and otherwise one line at the end."""
    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
        task = progress.add_task(label, total=estimate)
        for item in items:
            yield item
            progress.advance(task)
        progress.update(task, total=1, completed=1)
