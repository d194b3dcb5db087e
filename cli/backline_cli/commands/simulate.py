"""`backline simulate`."""

import json
from dataclasses import asdict
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from backline_cli.options import CONTENT_FILE, game_option, json_option, read_content_file
from backline_games.words import listed
from backline_matches.play.rules import simulation
from backline_matches.play.rules.simulation import HABITS, Habit, Summary, summarise


@click.command()
@click.argument("game")
@click.option("--players", type=click.IntRange(1, 20), default=4, show_default=True)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@game_option
@click.option("--content", type=CONTENT_FILE, help="Your own card set or map.")
@click.option(
    "--habit",
    default="keen",
    metavar="keen|guided|none",
    help=(
        "guided answers what the pages ask ahead, keen (the default) also asks for more, and "
        "none only moves. Give one, or one for each seat with commas between."
    ),
)
@click.option("--seed", type=int, default=0, show_default=True)
@json_option
def simulate(
    game: str,
    players: int,
    games: int,
    options: dict[str, str],
    content: Path | None,
    habit: str,
    seed: int,
    as_json: bool,
) -> None:
    """Measure how long a game takes by mail, with bots for people and no server."""
    trial = simulation.Trial(
        game=game,
        habits=_habits(habit, players),
        options=options,
        content=read_content_file(content) if content else None,
    )
    numbers = track(range(games), "Playing", console=Console(stderr=True), transient=True)
    summary = summarise([simulation.simulate(trial, f"{seed}/{n}") for n in numbers], players)
    click.echo(json.dumps(asdict(summary)) if as_json else _in_words(summary, players))


def _habits(text: str, players: int) -> tuple[Habit, ...]:
    known: dict[str, Habit] = {habit: habit for habit in HABITS}
    words = [word.strip().lower() for word in text.split(",")]
    if unknown := [word for word in words if word not in known]:
        fault = f"{unknown[0]!r} is not {listed(HABITS, 'or')}."
    elif len(words) not in (1, players):
        fault = f"Give one habit, or one for each of the {players} players, not {len(words)}."
    else:
        return tuple(known[word] for word in words) * (players // len(words))
    raise click.BadParameter(fault, param_hint="--habit")


def _in_words(summary: Summary, players: int) -> str:
    return "\n".join(
        [
            f"Means of {summary.games:,} matches of {players} players",
            f"Waits             {summary.mean_waits:.1f}",
            *(f"  {kind:<19} {mean:.1f}" for kind, mean in summary.waits_by_kind.items()),
            f"Days              {summary.mean_days:.1f}",
            f"Mails per player  {summary.mean_mails_per_player:.1f}",
            f"Asked ahead       {summary.mean_ahead_per_sitting:.1f} questions a sitting, "
            f"{summary.most_ahead_in_a_sitting} at most",
            f"Decisions         {summary.ahead_share:.0%} answered ahead one by one, "
            f"{summary.standing_share:.0%} by a standing order",
            f"Wins by seat      {'  '.join(f'{share:.0%}' for share in summary.win_shares)}",
        ]
    )
