"""Keeps the processes of `backline up` alive until a signal says to stop."""

import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

from backline_cli.local import CannotRunError
from backline_cli.local.child import Child

QUICK_RESTARTS = 2
RETRY_SECONDS = 5
STABLE_SECONDS = 30
"""A process's failure count resets once it has run for this long."""


class Stopped(Exception):  # noqa: N818
    """A signal asked us to stop."""


@dataclass
class _Supervised:
    name: str
    start: Callable[[], Child]
    child: Child
    since: float = field(default_factory=time.monotonic)
    failures: int = 0
    retry_at: float | None = None
    """Set while it is down."""


class Supervisor:
    """`cleanup` stops the processes in reverse order. `lack_of_room` says if the disk is full."""

    def __init__(
        self,
        cleanup: ExitStack,
        report: Callable[[str], None],
        lack_of_room: Callable[[], str | None],
    ) -> None:
        self._lack_of_room = lack_of_room
        self._cleanup = cleanup
        self._report = report
        self._supervised: list[_Supervised] = []
        self._stopping = False
        signals = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            signals.append(signal.SIGHUP)
        for number in signals:
            cleanup.callback(signal.signal, number, signal.signal(number, self._on_signal))

    def start(self, name: str, start: Callable[[], Child]) -> None:
        supervised = _Supervised(name, start, start())
        self._supervised.append(supervised)
        self._cleanup.callback(lambda: supervised.child.stop())

    def wait_until(self, ready: Callable[[], bool], seconds: float) -> bool:
        """For start-up: raises if any child exits. Returns False on timeout."""
        deadline = time.monotonic() + seconds
        while not ready():
            self._sleep(0.05)
            for supervised in self._supervised:
                if not supervised.child.running:
                    raise CannotRunError(_last_words(supervised, "could not start"))
            if time.monotonic() > deadline:
                return False
        return True

    def wait_for_room(self) -> None:
        if why := self._lack_of_room():
            self._report(f"{why}. Waiting, with deadlines stopped: free some space to go on.")
            while self._lack_of_room():
                self._sleep(0.5)
            self._report("There is room again.")

    def keep_running(self) -> None:
        """Restart whatever dies, however often. Ends only by raising `Stopped`."""
        while True:
            self._sleep(0.2)
            for supervised in self._supervised:
                if supervised.retry_at is None and not supervised.child.running:
                    supervised.child.stop()
                    self._plan_restart(supervised)
                if supervised.retry_at is not None and time.monotonic() >= supervised.retry_at:
                    self._restart(supervised)

    def _plan_restart(self, supervised: _Supervised) -> None:
        status, now = supervised.child.process.returncode, time.monotonic()
        if now - supervised.since > STABLE_SECONDS:
            supervised.failures = 0
        # A clean exit or an external kill doesn't count as a failure.
        if status not in (0, -signal.SIGKILL, -signal.SIGTERM):
            supervised.failures += 1
        if supervised.failures <= QUICK_RESTARTS:
            supervised.retry_at = now
            self._report(f"{supervised.name} ended with status {status}. Starting it again.")
        else:
            self._retry_later(supervised, _last_words(supervised, "keeps failing"))

    def _restart(self, supervised: _Supervised) -> None:
        self.wait_for_room()
        try:
            supervised.child = supervised.start()
        except (CannotRunError, OSError) as error:
            supervised.failures = max(supervised.failures, QUICK_RESTARTS) + 1
            self._retry_later(supervised, f"{supervised.name} can't be started: {error}")
        else:
            supervised.since, supervised.retry_at = time.monotonic(), None

    def _retry_later(self, supervised: _Supervised, why: str) -> None:
        supervised.retry_at = time.monotonic() + RETRY_SECONDS
        if supervised.failures == QUICK_RESTARTS + 1:
            self._report(f"{why}\nTrying again every {RETRY_SECONDS} seconds.")

    def _sleep(self, seconds: float) -> None:
        time.sleep(seconds)
        if self._stopping:
            raise Stopped

    def _on_signal(self, *signal_and_frame: object) -> None:
        self._stopping = True


def _last_words(supervised: _Supervised, what: str) -> str:
    return f"{supervised.name} {what}. Its log ends:\n{supervised.child.log_tail()}"
