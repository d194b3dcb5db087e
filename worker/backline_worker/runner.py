"""The worker process: an RQ worker for each lane, each in a thread, and the sweep."""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread

from redis import RedisError

from backline_matches import upgrade
from backline_matches.host import Host
from backline_matches.logs import store as logs_store
from backline_matches.ops.service import removal
from backline_matches.store import backups
from backline_matches.store.guard import UnsafeError
from backline_matches.store.lanes import LANES, Lane
from backline_worker.consumer import Consumer
from backline_worker.rq_worker import LaneWorker

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.25
_RESTART_SECONDS = 1
_STOP_SECONDS = 25
_AT_WORK = "The worker is at work"
_SWEEP_FAILED = "The sweep failed, and will keep trying"


class Runner:
    def __init__(self, host: Host, stopping: Event) -> None:
        self._host = host
        self._stopping = stopping
        self._workers: dict[Lane, LaneWorker] = {}
        self._logged = ""

    def run(self) -> None:
        """Work until `stopping` is set, then let each job finish its current item."""
        threads = [
            Thread(target=self._work, args=(lane,), name=lane.name, daemon=True) for lane in LANES
        ]
        for thread in threads:
            thread.start()
        while not self._stopping.is_set():
            self._run_logged(self.sweep)
            self._stopping.wait(SWEEP_SECONDS)
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in threads:
            while thread.is_alive() and time.monotonic() < deadline:
                self._run_logged(self._renew_leases)
                thread.join(SWEEP_SECONDS)
        log.info("The worker has stopped")

    def sweep(self) -> None:
        """Enqueue a job for every lane that has overdue work and no job."""
        host, now = self._host, self._host.now()
        self._renew_leases()
        host.guard.require_for_work()
        # With no heartbeat, the time that a restore takes counts as an outage.
        if backups.is_restoring(host.redis):
            return
        # First, because a full Redis refuses other writes and this frees memory.
        removal.remove_expired(host)
        logs_store.drop_old(host.redis, now)
        host.guard.remember_relay()
        host.heartbeats.worker_alive(now)
        upgrade.queue_if_pending(host)
        for lane in LANES:
            worker = self._workers.get(lane)
            busy = worker is not None and worker.busy
            if not busy and host.lanes.overdue(lane, now) and not host.lanes.queued(lane):
                host.lanes.wake(lane)

    def _run_logged(self, task: Callable[[], None]) -> None:
        """No error may end the sweep. A failure is logged once, and so is the recovery."""
        try:
            task()
        except Exception as error:
            cause = str(error) if isinstance(error, UnsafeError) else _SWEEP_FAILED
            if cause != self._logged:
                log.error(cause, exc_info=error)
            self._logged = cause
            return
        if self._logged != _AT_WORK:
            log.info(_AT_WORK)
        self._logged = _AT_WORK

    def _renew_leases(self) -> None:
        for worker in list(self._workers.values()):
            worker.consumer.renew_leases()

    def _work(self, lane: Lane) -> None:
        # RQ's worker quits on some Redis errors, so a new one takes its place. The consumer stays,
        # as closing it would stop the lane until its slowest mail or call had ended.
        consumer = Consumer(self._host, self._stopping)
        while not self._stopping.is_set():
            try:
                self._workers[lane] = LaneWorker(self._host, lane, self._stopping, consumer)
                self._workers[lane].run()
            except RedisError:
                log.debug("A worker lost Redis", extra={"lane": lane.name})
            except Exception:
                log.exception("A worker failed, and starts again", extra={"lane": lane.name})
            self._stopping.wait(_RESTART_SECONDS)
        consumer.close()
