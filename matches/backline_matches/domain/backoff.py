"""When to retry after a failure, and when to give up."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from backline_matches.domain.calendar import DAY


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


def doubling(first: float, longest: float, max_retries: float = math.inf) -> Backoff:
    steps = math.ceil(math.log2(longest / first)) + 1
    return Backoff(tuple(min(first * 2**n, longest) for n in range(steps)), max_retries)
