"""Each seat's score over the turns of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from markupsafe import Markup

from backline_art.markup import render
from backline_games.game import Names

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 318, 12, 192
_MAX_STEPS = 144
"""Two units apart; more would not be visible."""
_TAG_SPACING = 18
_DASHES = ("none", "9 4", "1 5", "12 4 1 4", "4 4", "18 5")


@dataclass(frozen=True, slots=True)
class _Trace:
    seat: int
    name: str
    score: int
    points: str
    dashes: str
    end: float
    tag: float


def score_chart(series: Sequence[Sequence[int]], names: Names, points: str) -> Markup:
    """A figure of `series[seat][step]`, styled by the theme. Empty if there is nothing to plot.

    `points` is what the score counts, in the plural. Each line has its own dashes and number.
    """
    if not series or not all(series):
        return Markup()
    last_step = max(max(map(len, series)) - 1, 1)
    bottom = max(_BOTTOM, _TOP + (len(series) - 1) * _TAG_SPACING)
    scores = _ticks(min(0, *map(min, series)), max(1, *map(max, series)))

    def x(step: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / last_step, 1)

    def y(score: int) -> float:
        return round(bottom - (bottom - _TOP) * (score - scores[0]) / (scores[-1] - scores[0]), 1)

    ranked = sorted(range(len(series)), key=lambda seat: -series[seat][-1])
    traces = []
    for seat, tag in zip(
        ranked, _spread_tags([y(series[seat][-1]) for seat in ranked], bottom), strict=True
    ):
        line = series[seat]
        steps = [*range(0, len(line) - 1, -(-last_step // _MAX_STEPS)), len(line) - 1]
        drawn = " ".join(f"{x(step):g},{y(line[step]):g}" for step in steps)
        dashes = _DASHES[seat % len(_DASHES)]
        traces.append(_Trace(seat, names[seat], line[-1], drawn, dashes, y(line[-1]), tag))
    return render(
        "chart.html",
        traces=traces,
        points=points,
        scores=[(score, y(score)) for score in scores],
        steps=[(step, x(step)) for step in _ticks(0, last_step) if step <= last_step],
        left=_LEFT,
        right=_RIGHT,
        bottom=bottom,
    )


def _ticks(low: int, high: int) -> range:
    """A few round numbers that cover the range."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if high - low <= 6 * gap)
    return range(low // gap * gap, high + gap, gap)


def _spread_tags(heights: list[float], bottom: int) -> list[float]:
    """Move the lines' tags, given from the top down, so that level scores don't hide each other."""
    tags: list[float] = []
    for index, height in enumerate(heights):
        lowest = bottom - (len(heights) - 1 - index) * _TAG_SPACING
        tags.append(round(min(max(height, tags[-1] + _TAG_SPACING if tags else 0), lowest), 1))
    return tags
