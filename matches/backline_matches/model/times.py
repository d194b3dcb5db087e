"""Times: arithmetic and words for them, and how long to wait before a retry."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import accumulate
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Backoff:
    """`delays` are in seconds, and the last one repeats. `failures` counts the earlier ones."""

    delays: tuple[float, ...]
    max_retries: float = math.inf

    def delay(self, failures: int, asked_for: float | None = None) -> float:
        """The other side may have `asked_for` a longer one, and gets up to a day."""
        return max(self.delays[min(failures, len(self.delays) - 1)], min(asked_for or 0, DAY))

    def delay_after(self, seconds_failing: float) -> float:
        """For callers that know how long it has been failing, and not how often."""
        return self.delay(bisect_right(list(accumulate(self.delays)), seconds_failing))

    def exhausted(self, failures: int) -> bool:
        return failures >= self.max_retries


def after_weekdays(start: float, seconds: float, zone: str) -> float:
    """The moment when `seconds` have passed, not counting Saturdays and Sundays in `zone`."""
    moment = start
    while True:
        today = datetime.fromtimestamp(moment, ZoneInfo(zone))
        tomorrow = today.date() + timedelta(days=1)
        midnight = datetime.combine(tomorrow, time(), today.tzinfo).timestamp()
        if today.weekday() < _SATURDAY:
            if moment + seconds <= midnight:
                return moment + seconds
            seconds -= midnight - moment
        moment = midnight


def in_words(moment: float, zone: str) -> str:
    """`Sunday 27 December, 18:30 CET`."""
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    name = local.tzname() or ""
    zone_name = name if name.isalpha() else f"UTC{name}"
    return f"{local:%A} {local.day} {local:%B, %H:%M} {zone_name}"


def when_written(dated: float | None, received_at: float) -> int:
    """A mail's own date, unless it has none or its sender's clock is ahead of ours."""
    return int(min(dated or received_at, received_at))


def doubling(first: float, longest: float, max_retries: float = math.inf) -> Backoff:
    steps = math.ceil(math.log2(longest / first)) + 1
    return Backoff(tuple(min(first * 2**n, longest) for n in range(steps)), max_retries)
