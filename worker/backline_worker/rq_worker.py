"""An RQ worker that can live in a thread: it doesn't fork, and uses no signals."""

import logging
from threading import Event
from typing import Any

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from backline_matches.host import Host
from backline_matches.store.connection import open_redis
from backline_matches.store.lanes import Lane, queue_of
from backline_worker import consumer

log = logging.getLogger(__name__)


def _is_not_about_redis(record: logging.LogRecord) -> bool:
    """The sweep reports an outage once. Each of RQ's workers would, every second."""
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, RedisError) or "Redis" in str(record.msg))


logging.getLogger("rq.worker").addFilter(_is_not_about_redis)

# RQ blocks on its queue for this less 15 seconds.
_WORKER_TTL = 16


class LaneWorker(SimpleWorker):
    death_penalty_class = TimerDeathPenalty
    # RQ would back off for up to a minute after losing Redis.
    max_connection_wait_time = 1.0

    def __init__(
        self, host: Host, lane: Lane, stopping: Event, shared: consumer.Consumer | None = None
    ) -> None:
        """A `shared` consumer outlives this worker, and its owner closes it."""
        # A connection of its own, since RQ lengthens the timeouts of the one it is given.
        redis = open_redis(host.settings)
        super().__init__(
            [queue_of(lane, redis)],
            connection=redis,
            serializer=JSONSerializer,
            worker_ttl=_WORKER_TTL,
            log_job_description=False,
        )
        self.consumer, self._owns_consumer = shared or consumer.Consumer(host, stopping), not shared
        self.busy = False
        self._lane = lane

    def run(self, *, burst: bool = False) -> None:
        """Work until told to stop or, in a `burst`, until the queue is empty."""
        self.consumer.lingers = not burst
        token = consumer.current.set(self.consumer)
        try:
            self.work(burst=burst, logging_level="WARNING")
        finally:
            consumer.current.reset(token)
            if self._owns_consumer:
                self.consumer.close()
            self.connection.close()

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        while not self.consumer.stopping.is_set():
            found = super().dequeue_job_and_maintain_ttl(timeout, timeout)
            if found or timeout is None:
                return found
        return None

    def execute_job(self, job: Job, queue: Queue) -> None:
        # Every job of a lane does the same, whatever name it was queued under.
        job.func_name = self._lane.job
        self.busy = True
        try:
            super().execute_job(job, queue)
        finally:
            self.busy = False

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """RQ's own would log the exception's text."""
        log.error("A job failed", exc_info=exc_info[1], extra={"lane": self._lane.name})

    def subscribe(self) -> None:
        """RQ's remote commands go unused, and their thread can hang on exit."""

    def _install_signal_handlers(self) -> None:
        """Signals belong to the main thread."""
