"""Measures Backline's speed and memory, beside a bare endpoint and boardgame.io.

    python -m benchmarks.speed [PART ...] [--quick] [--against REVISION ...]

It takes about twenty minutes and 2 GB of memory, and wants the machine to itself.
"""

import argparse
import os
import tempfile
from itertools import chain
from pathlib import Path

from benchmarks.speed import (
    crowds,
    growth,
    mail_cpu,
    mail_delay,
    mail_rate,
    memory,
    tenfold,
    throughput,
    uploads,
)

PARTS = (
    "throughput",
    "crowds",
    "uploads",
    "mail",
    "mail-cpu",
    "mail-rate",
    "memory",
    "stored",
    "conquest",
    "decisions",
    *tenfold.USUAL,
)
RELEASE = "c9ee16f"


def rows(part, directory, quick, against):
    rounds = (1, 2) if quick else (5, 3)
    match part:
        case "throughput":
            return throughput.measure(directory, *rounds, against)
        case "revisions":
            return throughput.measure(directory, *rounds, against, only="GET")
        case "crowds":
            return crowds.measure(directory, 30 if quick else 300)
        case "uploads":
            return uploads.measure(directory, 30)
        case "mail-cpu":
            return mail_cpu.measure(directory, 20 if quick else 200)
        case "mail":
            return mail_delay.measure(directory, 30 if quick else 300)
        case "mail-rate":
            return mail_rate.measure(directory, 200 if quick else 2000)
        case "memory":
            return memory.measure(directory, 2 if quick else 20)
        case "stored":
            return growth.many_matches(directory, (100, 1000) if quick else (10_000, 100_000), 300)
        case "decisions":
            return chain(
                growth.many_decisions(directory, 1000 if quick else 100_000, 100),
                crowds.beside_people(directory, 30 if quick else 300),
            )
        case "conquest":
            return growth.long_match(directory, 1 if quick else 10)
        case _:
            usual = tenfold.USUAL[part] // (5 if quick else 1)
            return getattr(tenfold, part)(directory, (usual, 10 * usual))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parts = f"{', '.join(PARTS)}; or revisions, the rows of throughput that compare checkouts"
    parser.add_argument("parts", nargs="*", metavar="PART", help=parts)
    parser.add_argument(
        "--against",
        nargs="+",
        default=[RELEASE],
        metavar="REVISION",
        help="git revisions or folders to run beside this checkout. Ratios are to the first",
    )
    parser.add_argument("--quick", action="store_true", help="small samples, to try it out")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*PARTS, "revisions"}:
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f}")
    for part in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory(prefix="backline-bench-") as directory:
            for name, figure in rows(part, Path(directory), arguments.quick, arguments.against):
                print(f"{name:<60} {figure}", flush=True)


if __name__ == "__main__":
    main()
