"""`backline status` and `backline retry`."""

import shlex
from pathlib import Path

import click
from redis import RedisError
from rich.console import Console
from rich.filesize import decimal
from rich.table import Table

from backline_cli.options import connect_to, data_option
from backline_cli.printing import echo
from backline_games.words import counted
from backline_matches.host import Host
from backline_matches.logs import process
from backline_matches.model.times import in_words
from backline_matches.ops.service import quarantine
from backline_matches.ops.service.health import (
    UNFINISHED_RESTORE,
    Health,
    failing_seats,
    is_restoring,
    read_health,
)
from backline_matches.settings import VERSION
from backline_matches.talk.service import count_open_reports
from backline_schemas.errors import Refusal
from backline_schemas.events import span

_MAX_LISTED_MATCHES = 20
_MAX_LISTED_MAILS = 20


@click.command()
@data_option
def status(data: Path) -> None:
    """Show queues, overdue work, matches set aside and failing mail.

    Exits with 1 if the server needs you. A player's failing mailbox is named, but exits with 0.
    """
    host = connect_to(data)
    if is_restoring(host):
        raise click.ClickException(UNFINISHED_RESTORE)
    health, seats = read_health(host), failing_seats(host)
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(_summary(health, len(seats)), "", _lanes(health), "", sep="\n")
    for fault in quarantine.listed(host)[:_MAX_LISTED_MATCHES]:
        click.echo(f"Set aside: {fault.match} on {in_words(fault.at, 'UTC')}: {fault.cause}")
    for seat in seats[:_MAX_LISTED_MAILS]:
        who = f"{seat.name} <{seat.email}>, seat {seat.seat} of match {seat.match}"
        echo(f"No mail reaches {who}. {seat.cause}")
    for failure in health.bad_mail[:_MAX_LISTED_MAILS]:
        echo(f"Mail {failure.mail} fails by its address. {failure.words}")
    advice = _mail_advice(sorted({seat.email for seat in seats}), bool(health.bad_mail))
    if reports := count_open_reports(host):
        waiting = counted(reports, "open report")
        advice.append(f"Table talk has {waiting}. Run: backline talk reports")
    click.echo("\n".join([*health.troubles, *advice]) or "All is well.")
    if health.troubles:
        raise click.exceptions.Exit(1)


def _mail_advice(addresses: list[str], has_bad_mail: bool) -> list[str]:
    if not addresses:
        return ["Some mail is failing. Run: backline mail-log"] if has_bad_mail else []
    whose = shlex.quote(addresses[0]) if len(addresses) == 1 else "ADDRESS"
    count = counted(len(addresses), "address", "addresses")
    return [f"Mail to {count} is not getting through. Run: backline mail-log --to {whose}"]


def _summary(health: Health, failing: int) -> Table:
    live, limit = health.created - health.ended, health.memory_limit
    relay = f"failed {_ago(health.relay_failed)}" if health.relay_failed is not None else "no fault"
    table = Table.grid(padding=(0, 2))
    table.add_row("Version", VERSION)
    table.add_row(
        "Matches", f"{live:,} live, {health.ended:,} ended, {health.set_aside:,} set aside"
    )
    table.add_row("Played", f"{health.moves:,} moves, {health.turns:,} turns")
    table.add_row("Last seen", f"API {_ago(health.api_seen)}, worker {_ago(health.worker_seen)}")
    table.add_row("Mail", f"relay: {relay}; seats whose mail is refused: {failing:,}")
    table.add_row("Backed up", _ago(health.backup_taken))
    table.add_row("Redis", decimal(health.memory_used) + (f" of {decimal(limit)}" if limit else ""))
    return table


def _lanes(health: Health) -> Table:
    table = Table(
        "Lane", "Scheduled", "Overdue", "Late by", "Queued jobs", box=None, pad_edge=False
    )
    for lane in health.lanes:
        late = span(lane.late_by) if lane.late_by >= 1 else "-"
        table.add_row(
            lane.name, f"{lane.scheduled:,}", f"{lane.overdue:,}", late, f"{lane.queued_jobs:,}"
        )
    return table


def _ago(seconds: float | None) -> str:
    if seconds is None:
        return "never"
    return "just now" if seconds < 2 else f"{span(seconds)} ago"


@click.command()
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@data_option
def retry(matches: tuple[str, ...], data: Path) -> None:
    """Put matches that were set aside back in play: those named, or else all."""
    host = connect_to(data)
    match_ids = [match.strip().lower() for match in matches]
    match_ids = match_ids or [fault.match for fault in quarantine.listed(host)]
    if not match_ids:
        click.echo("No match is set aside.")
    failed = [match_id for match_id in match_ids if not retry_match(host, match_id)]
    if failed:
        raise click.exceptions.Exit(1)


def retry_match(host: Host, match_id: str) -> bool:
    try:
        quarantine.retry(host, match_id)
    except RedisError:
        raise
    except Refusal as refusal:
        click.echo(f"{match_id}: {refusal.detail}", err=True)
    except Exception as error:
        click.echo(f"{match_id} stays set aside: {process.summary(error)}", err=True)
    else:
        click.echo(f"{match_id} goes on.")
        return True
    return False
