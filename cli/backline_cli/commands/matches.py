"""`backline matches`."""

from pathlib import Path
from typing import get_args

import click

from backline_cli.options import (
    confirm,
    connect_to,
    data_option,
    json_option,
    limit_option,
    yes_option,
)
from backline_cli.printing import echo_json, echo_matches
from backline_games.words import listed
from backline_matches.ops.service import match_search, removal
from backline_schemas.api.ops import ListedMatchesSchema
from backline_schemas.records.match import Status


@click.group(invoke_without_command=True)
@click.option("--player", metavar="ADDRESS", help="Only those that they play in or organise.")
@click.option("--status", type=click.Choice(get_args(Status), case_sensitive=False))
@click.option("--game", metavar="GAME", help="Such as rockband-manager.")
@limit_option(50)
@click.option("--cursor", metavar="CURSOR", help="Go on from where the page before ended.")
@json_option
@data_option
@click.pass_context
def matches(
    context: click.Context,
    /,
    *,
    player: str | None,
    status: str | None,
    game: str | None,
    limit: int,
    cursor: str | None,
    as_json: bool,
    data: Path,
) -> None:
    """List matches, newest first, with who is awaited; or delete one."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"data": data}}
        return
    host = connect_to(data)
    page = match_search.page(
        host, player=player, status=status, game=game, limit=limit, cursor=cursor
    )
    if as_json:
        echo_json(ListedMatchesSchema().dump(page))
        return
    echo_matches(page.matches, host.now())
    if page.next_cursor:
        click.echo(f"For older ones, add: --cursor {page.next_cursor}", err=True)
    elif not page.matches:
        click.echo("No match was found.", err=True)


@matches.command()
@click.argument("match")
@yes_option
@data_option
def delete(match: str, yes: bool, data: Path) -> None:
    """Delete a match, with everything that belongs to it.

    If it is not over, its players are told. Ratings and a season keep its result.
    """
    host = connect_to(data)
    match_id = match_search.known(host, match)
    found = removal.find_match(host, match_id)
    what = f"{found.full_title}, with {listed(found.names)}" if found else "a damaged match"
    confirm(f"This deletes {what}, for good.", yes)
    removal.delete_match(host, match_id)
    click.echo(f"Deleted {match_id}.")
