"""`backline doctor`."""

from functools import partial
from pathlib import Path

import click

from backline_cli.checks import CHECKS, check_mail
from backline_cli.options import connect_to, data_option
from backline_schemas.addresses import ascii_address

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


def _address(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else ascii_address(text.strip())
    except ValueError:
        raise click.BadParameter("give one mail address, like you@example.org") from None


@click.command()
@click.option(
    "--send",
    metavar="ADDRESS",
    callback=_address,
    help="Send a real mail there, and wait up to a minute for one to the reply address to come in.",
)
@data_option
def doctor(data: Path, send: str | None) -> None:
    """Check Redis, mail in and out, the base URL and plug-ins.

    It changes no match, and sends mail only with --send. The exit status is 1 if a check fails.
    """
    host = connect_to(data)
    failed = False
    wanted = dict(CHECKS)
    if send:
        wanted["Test mail"] = partial(check_mail, address=send)
    for subject, check in wanted.items():
        for finding in check(host):
            mark = click.style(f"{finding.grade:4}", fg=_COLOURS[finding.grade], bold=True)
            click.echo(f"{mark}  {subject}: {finding.text}")
            if finding.remedy:
                click.echo(f"      {finding.remedy}")
            failed |= finding.grade == "FAIL"
    if failed:
        raise click.exceptions.Exit(1)
