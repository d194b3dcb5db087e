"""`backline serve`."""

import click
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from backline_matches.settings import read_settings

_THREADS = 8


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--processes", default=1, show_default=True, type=click.IntRange(1, 256))
def serve(host: str, port: int, processes: int) -> None:
    """Serve the API and the pages."""
    read_settings()
    server = Granian(
        "backline_service.wsgi:load",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=processes,
        blocking_threads=_THREADS,
        websockets=False,
        log_level=LogLevels.warning,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
    )
    try:
        server.serve()
    except (OSError, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise click.ClickException(f"Can't listen on {host}:{port}: {cause}") from None
