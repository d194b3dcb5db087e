"""Measures Backline's speed and memory, beside a bare endpoint and boardgame.io.

    python -m benchmarks.speed [PART ...] [--quick]

It takes about a quarter of an hour and 2 GB of memory, and wants the machine to itself.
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
)


def rows(part, directory, quick):
    match part:
        case "throughput":
            return throughput.report(throughput.measure(directory, *((1, 2) if quick else (5, 5))))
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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--quick", action="store_true", help="small samples, to try it out")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f}")
    for part in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory(prefix="backline-bench-") as directory:
            for name, figure in rows(part, Path(directory), arguments.quick):
                print(f"{name:<52} {figure}", flush=True)


if __name__ == "__main__":
    main()
