"""`backline talk`."""

from collections.abc import Sequence
from pathlib import Path

import click

from backline_cli.options import confirm, connect_to, data_option, json_option, yes_option
from backline_cli.printing import echo, echo_json, timestamp
from backline_games.words import counted
from backline_matches.core.service import load_match
from backline_matches.host import Host
from backline_matches.seasons.service import names
from backline_matches.seasons.service.changes import readable_seasons
from backline_matches.talk import service as talk_service
from backline_matches.talk.rules import transcript
from backline_matches.talk.rules.transcript import TalkLine
from backline_matches.talk.service import read_lines
from backline_schemas.errors import Refusal
from backline_schemas.records.season import Member
from backline_schemas.records.seat import NameKind, Seat

_match_argument = click.argument(
    "match_id", metavar="MATCH", callback=lambda context, param, given: given.strip().lower()
)


@click.group()
def talk() -> None:
    """Read reports and table talk, hide lines and reset names."""


@talk.command()
@json_option
@data_option
def reports(as_json: bool, data: Path) -> None:
    """List the lines that players have reported."""
    found = talk_service.open_reports(connect_to(data))
    if as_json:
        echo_json(found)
        return
    for each in found:
        echo(f"{timestamp(each.reported_at)}  {each.match} line {each.line}")
        echo(f"  {each.name} <{each.address or 'no address'}>: {each.text}")
        hidden = " The organiser has hidden it." if each.hidden else ""
        echo(f"  Reported by seat {each.reported_by}.{hidden}")
    advice = "Close one with `backline talk hide MATCH LINE` or `backline talk dismiss MATCH LINE`."
    echo(advice if found else "No report is open.")


@talk.command()
@_match_argument
@data_option
def show(match_id: str, data: Path) -> None:
    """Show a match's names, and its table talk with line numbers."""
    host = connect_to(data)
    match = load_match(host, match_id)
    echo(match.full_title)
    for number, seat in enumerate(match.seats):
        echo(f"Seat {number}: {seat.name}" + (f" ({seat.band})" if seat.band else ""))
    echo()
    reported = {each.line for each in match.record.reports}
    lines = read_lines(host, match)
    for line in lines:
        mark = "[reported] " if line.number in reported else ""
        echo(f"{line.number:>4}  {timestamp(line.at)}  {mark}{_in_words(line)}")
    if not lines:
        echo("Nothing has been said.")


@talk.command()
@_match_argument
@click.argument("numbers", metavar="LINE...", type=int, nargs=-1, required=True)
@yes_option
@data_option
def hide(match_id: str, numbers: tuple[int, ...], yes: bool, data: Path) -> None:
    """Hide lines for good, and close their reports."""
    host = connect_to(data)
    picked = transcript.pick(read_lines(host, load_match(host, match_id)), numbers)
    for line in picked:
        echo(f"{line.number:>4}  {_in_words(line)}")
    confirm(f"This removes {counted(len(picked), 'line')} for good.", yes)
    talk_service.hide_lines(host, match_id, numbers, by_operator=True)
    echo("Hidden.")


@talk.command()
@_match_argument
@click.argument("numbers", metavar="[LINE]...", type=int, nargs=-1)
@data_option
def dismiss(match_id: str, numbers: tuple[int, ...], data: Path) -> None:
    """Close a match's reports, and leave the lines as they are."""
    closed = talk_service.dismiss_reports(connect_to(data), match_id, numbers or None)
    if not closed:
        raise click.ClickException("No such report is open. See `backline talk reports`.")
    echo(f"Closed {counted(closed, 'report')}.")


@talk.command()
@_match_argument
@click.argument("what", type=click.Choice(["name", "band", "title"], case_sensitive=False))
@click.argument("player", required=False)
@yes_option
@data_option
def reset(match_id: str, what: NameKind, player: str | None, yes: bool, data: Path) -> None:
    """Reset a player's name, their band's, or the title.

    PLAYER is a seat's number, as `show` gives it, or a name. MATCH may also be a season's id.
    """
    if (player is None) != (what == "title"):
        raise click.UsageError("`name` and `band` need a PLAYER, and `title` takes none.")
    host = connect_to(data)
    is_season, title, people = _find(host, match_id)
    number = None if player is None else _number_of(player, people)
    old = title if number is None else getattr(people[number], what)
    if old is None:
        raise click.ClickException(f"No {what} was given, so there is none to reset.")
    confirm(f"This removes the {what} “{old}” for good.", yes)
    resetter = names.reset_in_season if is_season else names.reset
    resetter(host, match_id, what, number, by_operator=True)
    echo("Reset.")


def _find(host: Host, given_id: str) -> tuple[bool, str | None, Sequence[Seat | Member]]:
    for season in readable_seasons(host, [given_id]):
        return True, season.record.title, season.members
    match = load_match(host, given_id)
    return False, match.record.title, match.seats


def _number_of(player: str, people: Sequence[Seat | Member]) -> int:
    wanted = player.strip().casefold()
    found = [n for n in range(len(people)) if str(n) == wanted] or [
        n for n, each in enumerate(people) if each.name.casefold() == wanted
    ]
    if len(found) != 1:
        listing = ", ".join(f"{number} {each.name}" for number, each in enumerate(people))
        raise Refusal("not-found", f"Give one player's number or name: {listing}.")
    return found[0]


def _in_words(line: TalkLine) -> str:
    return f"{line.name}{' named their side' * line.names_band}: {line.fact.text or '(hidden)'}"
