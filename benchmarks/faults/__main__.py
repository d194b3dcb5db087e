"""Plays matches while parts of the server are killed, cut off and refused, then audits them.

    python -m benchmarks.faults [--faults 1000] [--pause 0.5]
    python -m benchmarks.faults --mail

`--mail` plays matches with short turns through each kind of mail trouble instead.

It stays on loopback, kills only its own children, and fills only disks of its own.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.faults import mail_trouble, recovery
from benchmarks.faults.players import SHORT_TURN_SECONDS
from benchmarks.faults.run import Plan, run

_GAMES = (
    ("rockband-manager", {}),
    ("rock-star-legend", {"rounds": 6}),
    ("rockband-manager", {"pace": "express"}),
)
_MAX_FAILURES_SHOWN = 30
_SPARE_SECONDS = 240
_RECOVERY_SECONDS = 15


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--pause", type=float, default=0.5, help="mean seconds between faults")
    parser.add_argument("--mail", action="store_true", help="the scenes of mail trouble")
    parser.add_argument("--mounts", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not (1 <= arguments.faults <= 10_000 and 0.1 <= arguments.pause <= 10):
        parser.error("--faults must be from 1 to 10000, and --pause from 0.1 to 10")
    if not (arguments.mail or arguments.mounts):
        _restart_with_own_mounts()
    directory = Path(tempfile.mkdtemp(prefix="backline-faults-"))
    print(f"Logs are in {directory}.", flush=True)
    if arguments.mail:
        for line in mail_trouble.run(directory):
            print(line, flush=True)
    else:
        plan = Plan(
            faults=arguments.faults,
            pause=arguments.pause,
            hang_seconds=SHORT_TURN_SECONDS + 5,
            games=_GAMES,
            matches=16,
            short_matches=6,
            seasons=3,
            season_rounds=3,
            reply_share=0.2,
            think_seconds=0.5,
            backup_seconds=5,
            max_seconds=1.5 * arguments.faults * arguments.pause + _SPARE_SECONDS,
            mounts=arguments.mounts,
        )
        show(plan, report := run(directory, plan))
        if report.failures:
            raise SystemExit("\n".join(report.failures[:_MAX_FAILURES_SHOWN]))
        if max(map(recovery.net, report.recoveries)) > _RECOVERY_SECONDS:
            raise SystemExit(f"Work took over {_RECOVERY_SECONDS} seconds to resume.")
    shutil.rmtree(directory)


def _restart_with_own_mounts():
    """Where that is allowed. The small disks then go when the run does, however it ends."""
    trial = ["unshare", "--mount", "mount", "-t", "tmpfs", "trial", tempfile.gettempdir()]
    if shutil.which("unshare") and not subprocess.run(trial, capture_output=True).returncode:
        os.execvp("unshare", [*trial[:2], *sys.orig_argv, "--mounts"])


def show(plan, report):
    disks = "small tmpfs" if plan.mounts else "limit on the size of files"
    print(f"It took {report.seconds:.0f} seconds. A full disk was a {disks}.")
    print("\n| Fault | Times |\n|---|--:|")
    for name, count in sorted(report.faults.items()):
        print(f"| {name} | {count} |")
    print(f"\n| Over those {report.faults.total():,} faults | Result |\n|---|---|")
    for name, result in _results(report):
        print(f"| {name} | {result} |")
    print()
    for way in ("API", "link", "reply"):
        counts = (report.words[way, each] for each in ("stored", "changed", "stopped"))
        print("Orders by {}: {} given, {} changed, {} stopped.".format(way, *counts))
    for cause, count in report.retries.items():
        print(f"{count:,} requests were sent again after {cause}.")
    for waits in sorted(report.recoveries, key=recovery.net)[-3:]:
        causes = ", ".join(f"{seconds:.1f} s for {cause}" for cause, seconds in waits.most_common())
        print(f"One of the slowest recoveries waited {causes}.")


def _results(report):
    n, none = report.counts, "see below" if report.failures else "0"
    yield "Acknowledged moves lost", f"{none} of {n['moves']:,}"
    yield (
        "Orders, changes and stops lost",
        f"{none} of {report.words.total():,}. Orders played {n['played-for-you']:,} times, and "
        f"{n['order-lapsed']:,} lapsed with their player told",
    )
    yield "Replies lost, or taken twice", f"{none} of {n['replies']:,}"
    yield "Turns resolved twice", f"{none} of {n['turns']:,}"
    yield (
        f"Turns of {SHORT_TURN_SECONDS} seconds lost to their deadline",
        f"{none} of {n['short_turns']:,}, though faults made {n['outlasted']:,} take longer",
    )
    yield "Matches unfinished, or with an export that fails", f"{none} of {n['matches']:,}"
    yield "Seasons whose standings or ratings are wrong", f"{none} of {n['seasons']:,}"
    yield "Automatic backups that don't restore whole", f"{none} of {n['backups']:,}"
    yield (
        "Players waited for who had no mail",
        f"{none}. After a 550 a mail is not sent again, and {n['asked_again']} times a player "
        "asked for a fresh link",
    )
    yield "Duplicates", f"{n['duplicates']:,} in {n['mails']:,} mails"
    for name, measure in (
        ("From a worker's death until all work then owed was taken up again", Counter.total),
        ("The same, without the time in which another fault stopped all work", recovery.net),
    ):
        if times := [*map(measure, report.recoveries)]:
            yield name, f"median {statistics.median(times):.1f} s, most {max(times):.1f} s"


if __name__ == "__main__":
    main()
