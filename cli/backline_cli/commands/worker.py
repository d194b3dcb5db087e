"""`backline worker`."""

import gc
import signal
import sys
from threading import Event

import click

from backline_matches.backups.service import automatic
from backline_matches.host import connect
from backline_matches.logs.process import start_logging
from backline_matches.settings import read_settings
from backline_worker.replies.intake import intake
from backline_worker.runner import Runner


@click.command()
@click.option("--check", is_flag=True, help="Only check that a worker runs on this machine.")
def worker(check: bool) -> None:
    """Resolve turns, keep deadlines, send mail and take backups."""
    host = connect(read_settings())
    if check:
        if not host.heartbeats.worker_runs_here():
            raise click.ClickException("No worker has been seen on this machine lately.")
        return
    host.guard.require_at_start()
    start_logging()
    stopping = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    gc.freeze()
    # While a bot searches, other lanes wait this long for the interpreter at each read or write.
    sys.setswitchinterval(0.0002)
    with intake(host, stopping), automatic.running(host, stopping):
        Runner(host, stopping).run()
