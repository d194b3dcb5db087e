"""`backline up`: Redis, the API, a worker and a mailbox on one machine."""

from contextlib import ExitStack
from pathlib import Path

import click

from backline_cli.local.data_dir import DEFAULT_DATA_DIR
from backline_cli.local.launcher import run_server
from backline_cli.local.supervisor import Stopped


@click.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    help="The API's port: at first 8000, then as before. The mailbox takes the next, if free.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_DATA_DIR,
    show_default=True,
    metavar="DIR",
    help="Where matches, settings, secrets, mail and logs are kept.",
)
@click.option("--unset", multiple=True, metavar="NAME", help="Drop a setting that is kept.")
def up(port: int | None, data: Path, unset: tuple[str, ...]) -> None:
    """Run everything on this machine, until Ctrl-C.

    Starts a private Redis unless BACKLINE_REDIS_URL is set, and a local mailbox that you can
    reply from unless BACKLINE_SMTP_URL is set. Settings in the environment are kept for later
    starts.
    """
    try:
        with ExitStack() as cleanup:
            run_server(cleanup, port, data.expanduser(), unset)
    except Stopped:
        click.echo("Stopped. Start again to go on where you left off.")
    except OSError as error:
        raise click.ClickException(str(error)) from None
