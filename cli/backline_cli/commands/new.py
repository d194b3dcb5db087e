"""`backline new`."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import click

from backline_cli.options import (
    CONTENT_FILE,
    connect_to,
    data_option,
    game_option,
    read_content_file,
)
from backline_matches.auth import credentials
from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.rules.turns import STAND_IN_BOT
from backline_matches.model.names import bot_names
from backline_matches.model.times import HOUR
from backline_matches.seats import service as seats_service
from backline_matches.seats.rules.creation import MatchRequest, find_game
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.typed_text import name_and_address


@click.command()
@click.argument("game")
@click.argument("seats", nargs=-1, required=True)
@game_option
@click.option("--content", type=CONTENT_FILE, help="Your own card set or map.")
@click.option("--turn-hours", type=click.FloatRange(0.001, 720), default=48, show_default=True)
@click.option("--time-zone", default="UTC", show_default=True, help="For deadlines and weekends.")
@click.option("--skip-weekends", is_flag=True, help="Leave weekends off the clock.")
@click.option("--organiser", metavar="ADDRESS", help="Who is told of trouble.")
@click.option("--private", is_flag=True, help="Let nobody else watch.")
@click.option("--no-invite", is_flag=True, help="Send no invitations: the players have agreed.")
@data_option
def new(
    game: str,
    seats: tuple[str, ...],
    options: dict[str, str],
    content: Path | None,
    turn_hours: float,
    time_zone: str,
    skip_weekends: bool,
    organiser: str | None,
    private: bool,
    no_invite: bool,
    data: Path,
) -> None:
    """Create a match, and print its links and credentials as JSON.

    \b
    Each of SEATS is one of:
      "Ada <ada@example.org>" or ada@example.org   a player, by mail
      bot, bot:tough or bot:random                 a bot
      client:NAME                                  a program, through the API
    """
    if math.isnan(turn_hours):
        raise click.BadParameter("It must be a number.", param_hint="--turn-hours")
    host = connect_to(data)
    names = bot_names(find_game(game), ())
    request = MatchRequest(
        game=game,
        seats=[_seat(text, number, names) for number, text in enumerate(seats, 1)],
        options=options,
        content=read_content_file(content) if content else None,
        turn_seconds=round(turn_hours * HOUR),
        time_zone=time_zone,
        skip_weekends=skip_weekends,
        invite=not no_invite,
        private=private,
        organiser=organiser,
    )
    match = seats_service.create_match(host, request, OPERATOR)
    made = {
        "id": match.id,
        "status": match.record.status,
        "watch": host.urls.table(match.id),
        "manage": host.urls.organiser(match),
        "organiser_token": credentials.organiser_token(host.keyring, match.record),
        "seats": [
            credentials.seat_handout(host.keyring, match, n) for n in range(len(match.seats))
        ],
    }
    click.echo(json.dumps(made, indent=2, ensure_ascii=False))


def _seat(text: str, number: int, names: Iterator[str]) -> SeatRequest:
    kind, _, rest = (part.strip() for part in text.partition(":"))
    if kind.lower() == "bot":
        return SeatRequest(name=next(names), bot=rest or STAND_IN_BOT)
    if kind.lower() == "client":
        return SeatRequest(name=rest or f"Client {number}")
    if "@" not in text:
        hint = "Give an address, `bot`, or `client:NAME`."
        raise click.BadParameter(f"{text!r} is no kind of seat. {hint}", param_hint="SEATS")
    name, address = name_and_address(text)
    return SeatRequest(name=name, email=address)
