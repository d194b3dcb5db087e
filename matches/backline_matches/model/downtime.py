"""The time that players have lost to our outages, which deadlines give back.

Two totals are kept: time when the service was down, and time when either it or the mail relay
was. Each match stores how much of its total it has allowed for, so an outage moves every
deadline without touching a single match.
"""

from dataclasses import dataclass

GRACE_SECONDS = 5
"""A process that has been silent for longer than this is taken to be down."""


@dataclass(frozen=True, slots=True)
class Outages:
    """`lost` is the total of outages that have ended; `since` is when the present one began."""

    lost: float = 0
    since: float | None = None

    def total(self, now: float) -> float:
        return self.lost + (0 if self.since is None else now - self.since)


@dataclass(frozen=True, slots=True)
class Downtime:
    service: Outages = Outages()
    mail: Outages = Outages()
    counted_at: float | None = None

    def outages(self, by_mail: bool) -> Outages:
        return self.mail if by_mail else self.service

    def holds_deadlines(self, by_mail: bool, now: float) -> bool:
        """Whether an outage is under way, or has just ended and is not yet counted."""
        uncounted = self.counted_at is not None and now - self.counted_at > GRACE_SECONDS
        return uncounted or self.outages(by_mail).since is not None
