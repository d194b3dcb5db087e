"""Check the simulator: play its guided matches again through real mail and pages, and compare.

`python -m benchmarks.pace_by_pages [MATCHES]`, for each game and pace.
"""

import sys
import tempfile
from pathlib import Path
from statistics import fmean

from backline_cli.local.redis_server import PrivateRedis
from backline_games.catalog import BUILT_IN
from backline_matches.play.rules.simulation import Trial, simulate
from tests.harness.guided import SETTINGS, play_by_pages
from tests.harness.smtp import MailCatcher
from tests.harness.world import World

PLAYERS = 4


def course(played):
    return played.days, played.mails, played.winners, played.sittings


def means(matches):
    days, mails = fmean(m.days for m in matches), fmean(m.mails for m in matches) / PLAYERS
    return f"{days:.1f} days, {mails:.1f} mails"


def main(matches):
    seeds = [f"0/{number}" for number in range(matches)]
    print("| | Pages | Simulator | Matches alike |")
    with (
        tempfile.TemporaryDirectory() as directory,
        PrivateRedis(Path(directory)) as redis,
        MailCatcher() as smtp,
    ):
        for game in BUILT_IN.values():
            for pace in ("classic", "express"):
                trial = Trial(game=game.id, habits=("guided",) * PLAYERS, options={"pace": pace})
                real = [play_by_pages(World(redis, smtp, **SETTINGS), trial, s) for s in seeds]
                simulated = [simulate(trial, seed) for seed in seeds]
                alike = sum(course(a) == course(b) for a, b in zip(real, simulated, strict=True))
                cells = (f"{game.title}, {pace}", means(real), means(simulated))
                print("|", " | ".join(cells), f"| {alike} of {matches} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
