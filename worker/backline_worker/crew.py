"""The worker process: an RQ worker for each lane, each in a thread, and the sweep."""

import logging
import socket
from threading import Event, Thread

from redis import RedisError

from backline_matches import keys
from backline_matches.host import Host
from backline_matches.lanes import LANES, Lane
from backline_worker.lane_worker import LaneWorker

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.25
_HEARTBEAT_SECONDS = 15
_RESTART_SECONDS = 1
_STOP_SECONDS = 25


class Crew:
    def __init__(self, host: Host, stopping: Event) -> None:
        self._host = host
        self._stopping = stopping
        self._workers: dict[Lane, LaneWorker] = {}

    def run(self) -> None:
        """Work until `stopping` is set, then let each job finish the item in its hands."""
        threads = [
            Thread(target=self._work, args=(lane,), name=lane.name, daemon=True) for lane in LANES
        ]
        for thread in threads:
            thread.start()
        reachable = True
        while not self._stopping.is_set():
            try:
                self.sweep()
                reachable = True
            except RedisError as error:
                if reachable:
                    log.error("Redis failed, and the worker will keep trying: %s", error)
                reachable = False
            self._stopping.wait(SWEEP_SECONDS)
        for thread in threads:
            thread.join(_STOP_SECONDS)

    def sweep(self) -> None:
        """Wake every lane that has overdue work, whatever became of the job meant for it."""
        host, now = self._host, self._host.now()
        host.watch.worker_alive(now)
        host.redis.set(keys.worker(socket.gethostname()), 1, ex=_HEARTBEAT_SECONDS)
        for lane in LANES:
            worker = self._workers.get(lane)
            busy = worker is not None and worker.busy
            if not busy and host.lanes.overdue(lane, now) and not host.lanes.queued(lane):
                host.lanes.wake(lane)

    def _work(self, lane: Lane) -> None:
        # RQ's worker quits on some Redis errors, so a new one takes its place.
        while not self._stopping.is_set():
            try:
                self._workers[lane] = LaneWorker(self._host, lane, self._stopping)
                self._workers[lane].run()
            except RedisError:
                log.debug("The %s worker lost Redis", lane.name)
            self._stopping.wait(_RESTART_SECONDS)


def runs_here(host: Host) -> bool:
    """Whether a worker on this machine has swept lately."""
    return bool(host.redis.exists(keys.worker(socket.gethostname())))
