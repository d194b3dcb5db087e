"""`backline player`."""

from collections.abc import Iterator
from pathlib import Path

import click

from backline_cli.options import confirm, connect_to, data_option, json_option, yes_option
from backline_cli.printing import echo, echo_json, echo_mail, echo_matches
from backline_games.words import counted, listed
from backline_matches.host import Host
from backline_matches.logs import service as logs
from backline_matches.ops.service import match_search, players
from backline_matches.ops.service.players import Profile
from backline_schemas.api.ops import ProfileSchema

_SHOWN = 5

_address = click.argument("address")
# So that a script can pass --yes to every subcommand.
_idle_yes = click.option("--yes", "-y", is_flag=True, hidden=True, expose_value=False)


@click.group()
@data_option
@click.pass_context
def player(context: click.Context, data: Path) -> None:
    """Help, ban or erase one person."""
    context.default_map = {context.invoked_subcommand or "": {"data": data}}


@player.command()
@_address
@json_option
@data_option
def show(address: str, as_json: bool, data: Path) -> None:
    """Show their mail settings, latest matches and latest mail."""
    host, address = _find(data, address)
    profile = players.profile(host, address)
    if as_json:
        echo_json(ProfileSchema().dump(profile))
        return
    for label, value in _facts(profile):
        echo(f"{label:9}{value}")
    if matches := match_search.page(host, player=address, limit=_SHOWN).matches:
        click.echo("\nLatest matches (for all, run: backline matches --player ADDRESS)")
        echo_matches(matches, host.now())
    if lines := logs.recent_mail(host, address=address, limit=_SHOWN):
        click.echo("\nLatest mail (for all, run: backline mail-log --to ADDRESS)")
        echo_mail(lines)


@player.command("set-address")
@_address
@click.argument("new")
@_idle_yes
@data_option
def set_address(address: str, new: str, data: Path) -> None:
    """Move their seats to a NEW address, for a lost mailbox.

    Old links and keys die, waiting turns are sent again, and both addresses and each table are
    told. Whoever reads the new mailbox can play their seats, so be sure who is asking.
    """
    host, address = _find(data, address)
    new, stayed = players.set_address(host, address, new)
    echo(f"Moved {address} to {new}. Old links are dead, and waiting turns are sent again.")
    if stayed:
        echo(f"{counted(stayed, 'seat')} stayed behind, as {new} sits at the same table.")


@player.command("mail-on")
@_address
@_idle_yes
@data_option
def mail_on(address: str, data: Path) -> None:
    """Turn their mail back on, and send waiting turns again.

    It overrules bounces, unsubscribing and a spam report, so do it only at their request.
    """
    host, address = _find(data, address)
    turns = counted(players.turn_mail_on(host, address), "waiting turn")
    echo(f"Mail to {address} is on. Sending {turns} again.")


@player.command()
@_address
@_idle_yes
@data_option
def ban(address: str, data: Path) -> None:
    """Shut a mailbox out, under all its spellings.

    It gets no more mail, so it can't sign in or be invited. Its sign-ins, links and keys die, and
    bots mind its seats. It leaves its seasons and organises nothing any more.
    """
    host, address = _find(data, address)
    echo(f"Banned {listed(players.ban(host, address))}. Bots mind any seats in play.")


@player.command()
@_address
@_idle_yes
@data_option
def unban(address: str, data: Path) -> None:
    """Lift a ban. They can take back seats that bots still mind."""
    host, address = _find(data, address)
    lifted = players.unban(host, address)
    echo(f"{address} is no longer banned." if lifted else f"{address} was not banned.")


@player.command()
@_address
@yes_option
@data_option
def erase(address: str, yes: bool, data: Path) -> None:
    """Erase them, as if they had deleted their account. A ban stays."""
    host, address = _find(data, address)
    running = counted(players.profile(host, address).running_matches, "match", "matches")
    confirm(f"This erases {address} for good, and takes them out of {running} in progress.", yes)
    players.erase(host, address)
    echo(f"Erased {address}.")


def _find(data: Path, typed: str) -> tuple[Host, str]:
    host = connect_to(data)
    return host, players.known(host, typed)


def _facts(profile: Profile) -> Iterator[tuple[str, str]]:
    yield "Address", profile.email
    if profile.name:
        yield "Name", profile.name
    yield "Mail", "; ".join(_mail_settings(profile))
    yield "Matches", f"{profile.running_matches:,} running, {profile.ended_matches:,} ended"
    if profile.seasons:
        yield "Seasons", " ".join(profile.seasons)
    if profile.api_keys:
        yield "API keys", str(profile.api_keys)


def _mail_settings(profile: Profile) -> Iterator[str]:
    if profile.banned:
        yield "none, as this address is banned (to undo: backline player unban ADDRESS)"
    elif profile.mail_off:
        yield f"off, as {profile.mail_off} (to undo: backline player mail-on ADDRESS)"
    else:
        yield "on"
    if profile.refuses_invitations:
        yield "no invitations"
    if profile.digest_hour is not None:
        yield f"a daily digest at {profile.digest_hour}:00"
    if profile.quiet_hours:
        yield "quiet from {}:00 to {}:00".format(*profile.quiet_hours)
    if profile.time_zone:
        yield f"time zone {profile.time_zone}"
