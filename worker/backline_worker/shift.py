"""What a job works with. Jobs take no arguments, so that RQ stores and logs nothing of a match."""

import time
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event

from backline_matches.host import Host
from backline_matches.lanes import Lane
from backline_worker.smtp import Relay

_JOB_SECONDS = 30


@dataclass(frozen=True)
class Shift:
    """One for each worker thread."""

    host: Host
    relay: Relay
    stopping: Event = field(default_factory=Event)

    def due(self, lane: Lane, batch: int) -> Iterator[str]:
        """Claim and yield a lane's due items until none is left or the job has run long enough."""
        give_up = time.monotonic() + _JOB_SECONDS
        while not self.stopping.is_set() and time.monotonic() < give_up:
            items = self.host.lanes.claim(lane, self.host.now(), batch)
            if not items:
                return
            yield from items


current: ContextVar[Shift] = ContextVar("shift")


def new_shift(host: Host, stopping: Event) -> Shift:
    return Shift(host, Relay(host.settings.smtp_url, host.settings.mail_from), stopping)
