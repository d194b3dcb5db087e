"""Score the reader on sets of model-written replies. From the repository's root:

uv run python -m benchmarks.replies [--failures] [--situations] [FILE...]

A set holds answers to single questions (`scoring`), or whole replies (`conversations`).
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.replies import conversations, scoring, situations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, default=sorted(scoring.SETS.rglob("*.jsonl"))
    )
    parser.add_argument("--failures", action="store_true", help="list what was not done at once")
    parser.add_argument("--situations", action="store_true", help="print what whole replies answer")
    arguments = parser.parse_args()
    with situations.server() as world:
        for name in situations.SITUATIONS if arguments.situations else ():
            print(f"## `{name}`\n\n{situations.describe(situations.set_up(world, name))}\n")
        for path in () if arguments.situations else arguments.files:
            if '"situation"' in path.read_text().partition("\n")[0]:
                judged = conversations.judge_all(world, conversations.load(path))
                rows = [
                    (not c.trap, v, f"{c.situation}: {c.typed!r} did {done or 'nothing'}")
                    for c, v, done, _ in judged
                ]
                _report(path, list(conversations.Verdict), rows, arguments.failures)
            else:
                rows = [(bool(s.means), scoring.judge(s), str(s)) for s in scoring.load(path)]
                _report(path, list(scoring.Verdict), rows, arguments.failures)


def _report(path: Path, verdicts: list, rows: list[tuple], failures: bool) -> None:
    counts = Counter(verdict for _, verdict, _ in rows)
    honest = sum(is_honest for is_honest, _, _ in rows)
    print(f"{path.name}: {honest} honest replies and {len(rows) - honest} traps")
    for verdict in verdicts:
        share = f" ({counts[verdict] / (honest or 1):.1%})" if verdict.startswith("honest") else ""
        print(f"  {verdict}: {counts[verdict]}{share}")
    for _, verdict, case in rows if failures else ():
        if verdict.name not in ("PLAYED", "DONE", "HELD"):
            print(f"  {verdict.name}: {case}")


if __name__ == "__main__":
    main()
