"""`backline play`."""

import re
from typing import TextIO

import click

from backline_cli.terminal import pairing
from backline_cli.terminal.api import Api, RefusedError, ServerError
from backline_cli.terminal.queue import QueueSession
from backline_cli.terminal.screen import Screen
from backline_cli.terminal.seat import Seat
from backline_cli.terminal.session import PlaySession
from backline_schemas.typed_text import printable

_URL = re.compile(
    r"(https?://[^\s?#]+?)(?:(?:/v1)?/matches/([a-z0-9]+)(?:/\S*)?|/)?(?:[?#]\S*)?", re.IGNORECASE
)


def _credential(given: str | None) -> str:
    if not re.fullmatch(r"[!-~]*", found := (given or "").strip()):
        raise click.BadParameter("Copy it whole, with no spaces inside.")
    return found


def _asked_for(name: str, default: str | None = None) -> str:
    return _credential(click.prompt(name, default, hide_input=True, show_default=False))


@click.command()
@click.argument("url")
@click.option(
    "--token",
    envvar="BACKLINE_TOKEN",
    show_envvar=True,
    type=_credential,
    metavar="TEXT",
    help="A seat's token, or an API key, in place of pairing.",
)
@click.option(
    "--signing-key",
    envvar="BACKLINE_SIGNING_KEY",
    show_envvar=True,
    type=_credential,
    metavar="TEXT",
    help="The signing key that goes with a seat's token. Asked for if left out.",
)
@click.option("--wait", is_flag=True, help="When nothing waits for you, wait for more.")
@click.option(
    "--receipts",
    type=click.File("a", lazy=False),
    help="Add each move's receipt to this file, for `backline verify`.",
)
def play(
    url: str, token: str | None, signing_key: str | None, wait: bool, receipts: TextIO | None
) -> None:
    """Play in the terminal.

    With a server's URL, like https://example.org, it goes through all that waits for you. With a
    match's, like https://example.org/matches/ID, it stays at that table. The first time, it shows a
    code to approve in your browser.
    """
    found = _URL.fullmatch(url.strip())
    if found is None:
        hint = "It must look like https://example.org or https://example.org/matches/ID."
        raise click.BadParameter(hint, param_hint="URL")
    (server, match_id), screen = found.groups(), Screen()
    try:
        key = None if token else pairing.saved_key(server)
        if match_id and not (token or key):
            token = _asked_for("Token of the seat, or Enter to pair", default="")
        key = token or key or pairing.pair(server, screen)
        if not match_id:
            QueueSession(Api(server, key), screen, receipts).play(stays=wait)
            return
        if token:
            signing_key = signing_key or _asked_for("Signing key")
        else:
            signing_key = Api(server, key).read("/v1/me")["signing_key"]
        seat = Seat(f"{server}/v1/matches/{match_id.lower()}", key, signing_key)
        PlaySession(seat, screen, receipts).play()
    except (RefusedError, ServerError) as error:
        raise click.ClickException(printable(str(error))) from None
