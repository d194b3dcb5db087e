"""`backline status`."""

import shlex
from pathlib import Path

import click
from rich.console import Console
from rich.filesize import decimal
from rich.table import Table

from backline_cli.options import connect_to, data_option
from backline_cli.printing import echo
from backline_games.words import counted
from backline_matches.domain.calendar import in_words
from backline_matches.ops import quarantine
from backline_matches.ops.failing_mail import failing_seats
from backline_matches.ops.health import Health, read_health
from backline_matches.ops.version import VERSION
from backline_matches.services.moderation import count_open_reports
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
