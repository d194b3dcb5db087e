"""`GET /metrics`, for Prometheus. Every figure is read from Redis, so scrape any one process."""

from collections.abc import Iterator
from dataclasses import dataclass

from flask import Flask, Response
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.registry import Collector

from backline_matches.ops.service.health import Health, read_health
from backline_schemas.errors import Refusal
from backline_service.api import auth
from backline_service.context import host


def install(app: Flask) -> None:
    app.add_url_rule("/metrics", "metrics", _metrics)


def _metrics() -> Response:
    if not auth.is_operator():
        raise Refusal("bad-credentials", "Metrics take the operator's key as the bearer.")
    text = generate_latest(_HealthCollector(read_health(host())))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _HealthCollector(Collector):
    health: Health

    def collect(self) -> Iterator[Metric]:
        health = self.health
        for name, help_text, total in (
            ("moves", "Moves accepted.", health.moves),
            ("turns", "Turns resolved.", health.turns),
            ("matches_created", "Matches created.", health.created),
            ("matches_ended", "Matches finished or abandoned.", health.ended),
            ("outage_seconds", "Time given back to deadlines.", health.seconds_lost),
        ):
            yield CounterMetricFamily(f"backline_{name}", help_text, total)
        for name, help_text, value in (
            ("troubles", "Things that `backline status` asks you to act on.", len(health.troubles)),
            ("matches_live", "Matches that are not over.", health.created - health.ended),
            ("matches_set_aside", "Matches set aside after a fault.", health.set_aside),
            ("mail_failing_seats", "Seats whose mail is refused.", health.failing_seats),
            ("mail_relay_down", "1 while the relay fails.", health.relay_failed is not None),
            ("worker_silent_seconds", "Time since any worker swept.", health.worker_seen),
            ("backup_age_seconds", "Age of the newest daily backup.", health.backup_taken),
            ("redis_memory_bytes", "Memory that Redis uses.", health.memory_used),
        ):
            if value is not None:
                yield GaugeMetricFamily(f"backline_{name}", help_text, value)
        for name, help_text, values in (
            ("overdue", "Items that are due.", [lane.overdue for lane in health.lanes]),
            ("late_seconds", "The oldest's wait.", [lane.late_by for lane in health.lanes]),
            ("queued_jobs", "RQ jobs waiting.", [lane.queued_jobs for lane in health.lanes]),
        ):
            family = GaugeMetricFamily(f"backline_lane_{name}", help_text, labels=["lane"])
            for lane, figure in zip(health.lanes, values, strict=True):
                family.add_metric([lane.name], figure)
            yield family
