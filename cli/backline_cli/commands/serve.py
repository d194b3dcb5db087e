"""`backline serve`."""

import click

from backline_cli.http_server import listen, serve_http
from backline_matches.host import connect
from backline_matches.settings import read_settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--processes",
    default=1,
    show_default=True,
    type=click.IntRange(1, 256),
    help="One can keep a core busy.",
)
def serve(host: str, port: int, processes: int) -> None:
    """Serve the API and the pages."""
    # A bad setting fails here, in one line, and not in each process.
    connect(read_settings()).guard.require_at_start()
    try:
        listener = listen(host, port)
    except OSError as error:
        raise click.ClickException(f"Can't listen on {host}:{port}: {error}") from None
    serve_http(listener, processes)
