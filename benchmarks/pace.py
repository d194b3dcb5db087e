"""Run `backline simulate` for each game, pace and habit.

Prints the figures for docs/measurements.md, with more detail, and redraws its plot:
`python -m benchmarks.pace [MATCHES]`.
"""

import json
import subprocess
import sys
from pathlib import Path

from backline_art import theme
from backline_games.catalog import BUILT_IN

PLAYERS = 4
PLOT = Path(__file__).parent.parent / "docs" / "images" / "pace.svg"
ROW, BAR, LEFT, SCALE = 79, 15, 20, 15
TABLES = {
    "guided": "guided",
    "three guided, one none": "guided,guided,guided,none",
    "keen": "keen",
    "none": "none",
}
BARS = {
    "guided": (theme.ACCENT, "answering what the pages ask"),
    "three guided, one none": (theme.INK, "if one player never does"),
    "none": (theme.RULE, "if nobody does"),
}


def simulate(game, pace, matches, habit):
    arguments = [game, "--players", PLAYERS, "--games", matches, "--option", f"pace={pace}"]
    command = [sys.executable, "-m", "backline_cli", "simulate", *map(str, arguments)]
    return json.loads(subprocess.check_output([*command, "--habit", habit, "--json"]))


def plot(rows):
    def text(x, y, words, weight="normal"):
        return f'<text x="{x:.0f}" y="{y}" font-weight="{weight}">{words}</text>'

    def bar(y, days, colour, label):
        width = days * SCALE
        shape = f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR}" fill="{colour}"/>'
        return shape + text(LEFT + width + 6, y + 12, f"{days:.1f} {label}")

    parts = [text(LEFT, 26, f"Days to finish a match of {PLAYERS} players", "bold")]
    for number, (name, runs) in enumerate(rows.items()):
        top = 56 + number * ROW
        parts.append(text(LEFT, top, name))
        for place, (table, look) in enumerate(BARS.items()):
            parts.append(bar(top + 6 + place * (BAR + 2), runs[table]["mean_days"], *look))
    width = LEFT + SCALE * max(runs["none"]["mean_days"] for runs in rows.values()) + 140
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
        f'height="{50 + len(rows) * ROW}" font-family="sans-serif" font-size="13" '
        f'fill="{theme.INK}">\n<rect width="100%" height="100%" fill="{theme.SURFACE}"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def print_row(*cells):
    print("|", " | ".join(cells), "|")


def main(matches):
    rows = {
        f"{game.title}, {pace}": {
            table: simulate(game.id, pace, matches, habit) for table, habit in TABLES.items()
        }
        for game in BUILT_IN.values()
        for pace in ("classic", "express")
    }
    print_row("Days, mails each", *TABLES)
    for name, runs in rows.items():
        print_row(
            name,
            *(f"{r['mean_days']:.1f}, {r['mean_mails_per_player']:.1f}" for r in runs.values()),
        )
    print_row(
        "guided", "Ahead a sitting", "One by one", "Standing", "Standing, by question", "Waits"
    )
    for name, runs in rows.items():
        run = runs["guided"]
        standing, waits = run["standing_share_by_kind"].items(), run["waits_by_kind"].items()
        print_row(
            name,
            f"{run['mean_ahead_per_sitting']:.1f}",
            f"{run['ahead_share']:.0%}",
            f"{run['standing_share']:.0%}",
            ", ".join(f"`{kind}` {share:.0%}" for kind, share in standing if share >= 0.01),
            ", ".join(f"`{kind}` {mean:.1f}" for kind, mean in waits if mean >= 0.5),
        )
    PLOT.write_text(plot(rows), encoding="utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
