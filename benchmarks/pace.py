"""Run `backline simulate` for each game and pace, with and without plans.

Prints the tables of docs/pace.md and redraws its plot: `python -m benchmarks.pace [MATCHES]`.
"""

import json
import subprocess
import sys
from pathlib import Path

from backline_art import palette
from backline_games.catalog import GAMES

PLAYERS = 4
PLOT = Path(__file__).parent.parent / "docs" / "images" / "pace.svg"
ROW, BAR, LEFT, SCALE = 62, 15, 20, 15


def simulate(game, pace, matches, *flags):
    arguments = [game, "--players", PLAYERS, "--games", matches, "--option", f"pace={pace}"]
    command = [sys.executable, "-m", "backline_cli", "simulate", *map(str, arguments), *flags]
    return json.loads(subprocess.check_output([*command, "--json"]))


def plot(rows):
    def text(x, y, words, weight="normal"):
        return f'<text x="{x:.0f}" y="{y}" font-weight="{weight}">{words}</text>'

    def bar(y, days, colour, label):
        width = days * SCALE
        shape = f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR}" fill="{colour}"/>'
        return shape + text(LEFT + width + 6, y + 12, f"{days:.1f} {label}")

    parts = [text(LEFT, 26, f"Days to finish a match of {PLAYERS} players", "bold")]
    for number, (name, planned, unplanned) in enumerate(rows):
        top = 56 + number * ROW
        parts.append(text(LEFT, top, name))
        parts.append(bar(top + 6, unplanned["mean_days"], palette.RULE, "without plans"))
        parts.append(bar(top + 8 + BAR, planned["mean_days"], palette.ACCENT, "with plans"))
    width = LEFT + SCALE * max(row[2]["mean_days"] for row in rows) + 140
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
        f'height="{50 + len(rows) * ROW}" font-family="sans-serif" font-size="13" '
        f'fill="{palette.INK}">\n<rect width="100%" height="100%" fill="{palette.SURFACE}"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def main(matches):
    rows = [
        (
            f"{game.title}, {pace}",
            simulate(game.id, pace, matches),
            simulate(game.id, pace, matches, "--no-plans"),
        )
        for game in GAMES.values()
        for pace in ("classic", "express")
    ]
    for name, *runs in rows:
        keys = ("mean_waits", "mean_days", "mean_mails_per_player")
        print("|", name, "|", " | ".join(f"{run[key]:.1f}" for run in runs for key in keys), "|")
    for name, planned, _ in rows:
        kinds = planned["waits_by_kind"].items()
        print("|", name, "|", ", ".join(f"{kind} {n:.1f}" for kind, n in kinds if n >= 0.1), "|")
    PLOT.write_text(plot(rows), encoding="utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
