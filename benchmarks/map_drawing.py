"""How long the mail's map takes to draw, and what it weighs.

    uv run benchmarks/map_drawing.py [--save DIR]

For each built-in map, bots play a tour and every band's picture is drawn at each turn. Times are
this process's CPU time, so that a busy machine doesn't count. Drawings fall into three kinds:

    new map        the first of a map, which lays it out; the very first also loads the font
    new position   the first after fans or bands have changed
    new reader     another reader's marks on a position already drawn

A picture already drawn for someone comes from the cache, and isn't counted.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from backline_art.art import Picture
from backline_art.registry import draw_picture
from backline_art.rock_star_legend.markers import in_reach, markers
from backline_games.dice import Dice
from backline_games.rock_star_legend import GAME
from backline_games.rock_star_legend.view import View

NAMES = ("Ada", "Bo", "Cleo", "Dev", "Esi", "Finn")


def views(seats: int) -> Iterator[View]:
    dice = Dice(b"map", str(seats))
    options = {option.name: option.default for option in GAME.options}
    state = GAME.start(seats, options, GAME.read_content(GAME.content_text), dice).state
    while prompts := GAME.prompts(state, NAMES):
        seen = [GAME.view(state, seat) for seat in range(seats)]
        yield from seen
        answers = {seat: GAME.bots["sensible"](seen[seat], prompts[seat], dice) for seat in prompts}
        state = GAME.resolve(state, answers, dice).state


def measure(seats: int) -> tuple[int, Picture]:
    """Print the times, and return the number of cities and a picture from mid-match."""
    times: dict[str, list[float]] = defaultdict(list)
    drawn: dict[object, set[object]] = {}
    pictures = []
    for view in views(seats):
        position = markers(view)
        kind = "new reader" if position in drawn else "new position" if drawn else "new map"
        if in_reach(view) in drawn.setdefault(position, set()):
            continue
        drawn[position].add(in_reach(view))
        began = time.process_time()
        picture = draw_picture(GAME.id, view, NAMES)
        times[kind].append(1000 * (time.process_time() - began))
        assert picture
        pictures.append(picture)
    heaviest = max(pictures, key=lambda picture: len(picture.png))
    print(f"{len(view.cities)} cities: heaviest {len(heaviest.png) / 1000:.1f} KB")
    for kind, each in times.items():
        median, slowest = statistics.median(each), max(each)
        print(
            f"  {kind:13} {len(each):4} drawn, median {median:5.1f} ms, slowest {slowest:5.1f} ms"
        )
    return len(view.cities), pictures[len(pictures) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time and weigh the mail's map.")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep a picture of each map")
    folder = parser.parse_args().save
    for seats in (2, 4, 6):
        cities, picture = measure(seats)
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"map-{cities}.png").write_bytes(picture.png)


if __name__ == "__main__":
    main()
