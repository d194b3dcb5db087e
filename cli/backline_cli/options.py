"""Options and inputs that several commands share."""

import sys
from collections.abc import Callable
from pathlib import Path

import click
from click.decorators import FC

from backline_cli.local import CannotRunError
from backline_cli.local.data_dir import DEFAULT_DATA_DIR, environment_settings, local_settings
from backline_games.content import MAX_CONTENT_BYTES
from backline_matches.host import Host, connect
from backline_matches.settings import read_settings
from backline_schemas.typed_text import decode_text, printable

_MAX_LIMIT = 20_000

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_DATA_DIR,
    show_default=True,
    help="Take settings that the environment lacks from the `backline up` running here.",
)


def _pairs(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for pair in given:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE, like pace=express.")
    return {name: value for name, _, value in (pair.partition("=") for pair in given)}


game_option = click.option(
    "--option", "options", multiple=True, metavar="K=V", callback=_pairs, help="A game option."
)

yes_option = click.option("--yes", "-y", is_flag=True, help="Don't ask first.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

CONTENT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def limit_option(default: int) -> Callable[[FC], FC]:
    kind = click.IntRange(1, _MAX_LIMIT)
    return click.option(
        "--limit",
        type=kind,
        default=default,
        show_default=True,
        metavar="N",
        help="The most to list.",
    )


def confirm(warning: str, yes: bool) -> None:
    """Go on only with `--yes`, or with a yes typed on a terminal. `warning` says what is lost."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.ClickException(f"{printable(warning)} To go on, add --yes.")
    click.confirm(f"{printable(warning)} Go on?", abort=True, err=True)


def connect_to(data: Path) -> Host:
    """The server that the environment names, or else the `backline up` running in `data`."""
    try:
        settings = local_settings(data.expanduser()) | environment_settings()
    except OSError as error:
        raise CannotRunError(f"{error.filename} can't be read: {error.strerror}.") from None
    if "BACKLINE_SECRET_KEY" not in settings:
        raise CannotRunError(
            f"No `backline up` is running in {data}. Start it, or name its directory with --data. "
            "For another server, set BACKLINE_SECRET_KEY and its other settings."
        )
    return connect(read_settings(settings))


def read_content_file(path: Path) -> str:
    """The text of a card set or map, in whichever encoding an editor saved it."""
    with path.open("rb") as file:
        # UTF-16 takes two bytes a character. A longer file fails the size check later.
        return decode_text(file.read(2 * MAX_CONTENT_BYTES + 4))
