"""`backline mail-log` and `backline action-log`."""

from pathlib import Path

import click

from backline_cli.options import connect_to, data_option, json_option, limit_option
from backline_cli.printing import echo, echo_json, echo_mail, timestamp
from backline_matches.logs.service import MAIL_DAYS, recent_actions, recent_mail
from backline_matches.ops.service import match_search, players
from backline_matches.ops.service.health import read_health
from backline_schemas.api.ops import ActionLogSchema, MailLogSchema


@click.command("mail-log")
@click.option("--to", metavar="ADDRESS", help="Only mail to or from this address.")
@click.option("--match", metavar="ID", help="Only mail about this match.")
@limit_option(100)
@json_option
@data_option
def mail_log(to: str | None, match: str | None, limit: int, as_json: bool, data: Path) -> None:
    """Show what became of recent mail, in and out."""
    host = connect_to(data)
    address = None if to is None else players.known(host, to)
    match_id = None if match is None else match_search.known(host, match)
    lines = recent_mail(host, address=address, match=match_id, limit=limit + 1)
    if as_json:
        echo_json(MailLogSchema().dump({"lines": lines[:limit]}))
        return
    if len(lines) > limit:
        click.echo("For earlier lines, raise --limit.", err=True)
    echo_mail(lines[:limit])
    if not lines:
        click.echo(f"No such mail is in the log, which goes back {MAIL_DAYS} days.", err=True)
    if read_health(host).mail_is_held_up:
        click.echo("Mail that has not been tried yet is waiting. Run: backline status", err=True)


@click.command("action-log")
@limit_option(100)
@json_option
@data_option
def action_log(limit: int, as_json: bool, data: Path) -> None:
    """Show what the operator has done, by command or through the API."""
    lines = recent_actions(connect_to(data))[:limit]
    if as_json:
        echo_json(ActionLogSchema().dump({"lines": lines}))
        return
    for line in reversed(lines):
        seat = None if line.seat is None else f"seat {line.seat}"
        moved = line.new_address and f"to {line.new_address}"
        parts = (
            timestamp(line.at),
            line.action,
            line.match or line.season,
            seat,
            line.address,
            moved,
        )
        echo("  ".join(filter(None, parts)))
    if not lines:
        click.echo("Nothing has been done yet.", err=True)
