"""Typed text, times, matches and mail, as the operator's commands print them."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime

import click
import msgspec

from backline_games.words import listed
from backline_matches.ops.service.match_search import ListedMatch, ListedSeat
from backline_schemas.events import span
from backline_schemas.records.logs import MailLine
from backline_schemas.typed_text import printable


def echo(line: str = "") -> None:
    click.echo(printable(line))


def echo_json(value: object) -> None:
    """In ASCII, as JSON itself leaves some control codes unescaped."""
    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


def timestamp(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}Z"


def echo_matches(matches: Iterable[ListedMatch], now: float) -> None:
    for match in matches:
        reason = f" ({match.status_reason})" if match.status_reason else ""
        turn = f", turn {match.turn}" if match.turn and match.ended_at is None else ""
        ended = f" {timestamp(match.ended_at)}" if match.ended_at else ""
        echo(f"{match.id}  {match.game}  {match.status}{reason}{turn}{ended}  “{match.title}”")
        echo(f"  Seats: {', '.join(map(_seat, match.seats))}")
        if match.organiser:
            echo(f"  Organiser: {match.organiser}")
        if since := match.waiting_since:
            names = listed(match.seats[number].name for number in match.waiting_for)
            echo(f"  Waiting for {names} since {timestamp(since)} ({span(max(0, now - since))})")


def echo_mail(lines: list[MailLine]) -> None:
    """Oldest first, one line each, so that the latest is nearest the prompt and grep works."""
    width = max((len(line.address or "") for line in lines), default=0)
    for line in reversed(lines):
        echo(
            f"{timestamp(line.at)}  {line.direction:3}  {line.address or '-':{width}}  "
            f"{line.match or '-':20}  {line.kind:10}  {line.result}: {line.detail}"
        )


def _seat(seat: ListedSeat) -> str:
    who = f"<{seat.email}>" if seat.email else "" if seat.kind == "mail" else f"({seat.kind})"
    standing = "" if seat.standing in ("playing", "open") else f"({seat.standing})"
    return " ".join(filter(None, [seat.name, who, standing]))
