"""`backline backup` and `backline restore`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import BinaryIO, TypeVar

import click
from rich.console import Console
from rich.filesize import decimal
from rich.progress import track

from backline_cli.commands.status import retry_match
from backline_cli.options import confirm, connect_to, data_option, yes_option
from backline_cli.printing import echo
from backline_games.words import counted
from backline_matches.backups.service import files, restoring
from backline_matches.backups.service import folder as backups_folder
from backline_matches.host import Host
from backline_matches.model.times import in_words
from backline_schemas.records.ops import Key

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
    copies = files.copy(host)
    frames = with_progress(copies, "Copying", files.estimate_frames(host))
    try:
        with closing(copies):
            if piped:
                files.write(sys.stdout.buffer, host.keyring, frames)
                return
            contents = files.save(file, host.keyring, frames, overwrite=exists)
    except OSError as error:
        raise click.ClickException(f"Can't write {file}: {error.strerror}.") from None
    matches = counted(contents.matches, "match", "matches")
    click.echo(f"Wrote {matches} to {file} ({decimal(file.stat().st_size)}).", err=True)


def with_progress(items: Iterable[T], label: str, estimate: int) -> Iterable[T]:
    console = Console(stderr=True)
    return track(
        items, label, estimate, console=console, transient=True, disable=not console.is_terminal
    )


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--match", metavar="ID", help="Restore only this match, which is set aside.")
@yes_option
@data_option
def restore(file: BinaryIO | None, match: str | None, yes: bool, data: Path) -> None:
    """Take the server back to the backup in FILE (- for standard input), or list the backups.

    Later erasures, bans and revocations are applied again, and the players are mailed. The time
    since the backup counts as an outage, so nobody misses a deadline by it.
    """
    host = connect_to(data)
    if file is None:
        _list_backups(host.settings.backup_dir)
        return
    folders = [host.settings.backup_dir]
    if Path(name := str(getattr(file, "name", ""))).is_file():
        folders.insert(0, Path(name).absolute().parent)
    # Otherwise the restore would stop halfway, at its first commit.
    if faults := host.guard.redis_faults():
        raise click.ClickException("\n".join(faults))
    with backups_folder.restore_lock(host.settings.backup_dir), ExitStack() as stack:
        if not file.seekable():
            piped, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(piped, file)
        contents = files.check(file)
        copies = with_progress(files.read_keys(file), "Restoring", contents.end.keys)
        if match is None:
            _restore_all(host, contents, copies, folders, yes)
            return
        match_id = match.strip().lower()
        restoring.restore_match(host, contents.end.taken_at, copies, match_id)
        if not retry_match(host, match_id):
            raise click.exceptions.Exit(1)


def _list_backups(folder: Path) -> None:
    if not (paths := "".join(f"\n  {each.path}" for each in backups_folder.listed(folder))):
        raise click.ClickException(f"There is no backup in {folder}.")
    click.echo(f"Nothing was restored. Name one of these backups, newest first:{paths}")


def _restore_all(
    host: Host, contents: files.Contents, copies: Iterable[Key], folders: list[Path], yes: bool
) -> None:
    taken_at = contents.end.taken_at
    when = in_words(taken_at, "UTC")
    if replace := restoring.would_replace(host):
        confirm(f"This server has matches. All play on it would go back to {when}.", yes)
        try:
            click.echo(f"Saved the server as it is now to {restoring.back_up_current_state(host)}")
        except OSError as error:
            place = f"{host.settings.backup_dir}: {error.strerror}"
            raise click.ClickException(f"Can't save the server first to {place}.") from None
    report = restoring.restore_all(host, taken_at, copies, folders, replace=replace)
    click.echo(f"Restored {counted(contents.matches, 'match', 'matches')}, as of {when}.")
    click.echo(f"Later erasures, bans and revocations applied again: {report.reapplied}.")
    for line in report.missed:
        echo(f"Not applied: {line}")
    if report.known_until is None:
        places = " or ".join(dict.fromkeys(map(str, folders)))
        click.echo(
            f"No {backups_folder.REVOCATIONS} in {places} covers this backup, so there may be "
            "others that are now undone. Repeat any that you know of."
        )
    else:
        until = in_words(max(report.known_until, taken_at), "UTC")
        click.echo(f"Any made after {until} can't be known. Repeat those that you know of.")
    click.echo(
        f"The players of {counted(report.told, 'running match', 'running matches')} are mailed. "
        "Matches and seasons created since the backup are gone."
    )
    for fault in host.guard.relay_faults():
        click.echo(fault, err=True)
    if contents.header.secret_mark not in files.secret_marks(host.keyring):
        click.echo(
            "The backup was made under another BACKLINE_SECRET_KEY. Links and keys given out "
            "before won't work until you add that one to BACKLINE_OLD_SECRET_KEYS.",
            err=True,
        )
