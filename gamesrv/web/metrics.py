"""/metrics, for Prometheus."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from prometheus_client import (
    CollectorRegistry,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from twisted.internet.interfaces import IDelayedCall
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from gamesrv.net.factory import GameFactory
from gamesrv.protocol.errors import Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.web.responses import finish_http_request

LAG_SAMPLE_INTERVAL_SECONDS = 0.1
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

type _Values = int | Mapping[Any, int]


class MetricsResource(Resource):
    isLeaf = True

    def __init__(self, factory: GameFactory) -> None:
        super().__init__()
        self._factory = factory
        self._clock = factory.clock
        self._process_registry = CollectorRegistry()
        ProcessCollector(registry=self._process_registry)
        self._histograms = CollectorRegistry()
        commits = self._create_histogram("commit_seconds", "How long each commit takes.")
        factory.counters.observe_commit = commits.observe
        self._lag = self._create_histogram("reactor_lag_seconds", "How late a timer fires.")
        self._lag_timer: IDelayedCall | None = None

    def start(self) -> None:
        due_time = self._clock.seconds() + LAG_SAMPLE_INTERVAL_SECONDS
        self._lag_timer = self._clock.callLater(
            LAG_SAMPLE_INTERVAL_SECONDS, self._record_lag, due_time
        )

    def stop(self) -> None:
        if self._lag_timer is not None:
            self._lag_timer.cancel()
            self._lag_timer = None

    def render_GET(self, request: Any) -> int:
        finish_http_request(request, self._render_metrics(request))
        return NOT_DONE_YET

    async def _render_metrics(self, request: Any) -> bytes:
        # In a thread, because it counts the open files one by one.
        process_metrics: bytes = await self._factory.thread_queue.submit(
            "metrics", partial(generate_latest, self._process_registry)
        )
        engine_counts = None
        with suppress(Refusal):  # The engine has no state loaded.
            engine_counts = await self._factory.query(None, "server.counts")
        request.setHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        server_metrics = generate_latest(_ServerCollector(self._factory, engine_counts))
        return process_metrics + server_metrics + generate_latest(self._histograms)

    def _create_histogram(self, name: str, description: str) -> Histogram:
        return Histogram(
            f"gamesrv_{name}", description, buckets=_BUCKETS, registry=self._histograms
        )

    def _record_lag(self, due_time: float) -> None:
        self._lag.observe(max(0, self._clock.seconds() - due_time))
        self.start()


class _ServerCollector(Collector):
    """Gauges are computed for each scrape, so that no other code has to update them."""

    def __init__(self, factory: GameFactory, engine_counts: JsonObject | None) -> None:
        self._factory = factory
        self._engine_counts = engine_counts

    def collect(self) -> Iterator[Metric]:
        factory, counters = self._factory, self._factory.counters
        gauge = partial(_create_metric, GaugeMetricFamily)
        counter = partial(_create_metric, CounterMetricFamily)
        socket_count = factory.connection_limiter.socket_count
        yield gauge("healthy", "1 while the database works.", int(factory.is_healthy))
        yield gauge("sockets", "Open sockets, HTTP included.", socket_count)
        yield gauge("connections", "Open connections.", factory.count_connections(), "dialect")
        if (counts := self._engine_counts) is not None:
            matches = {(row["game"], row["status"]): row["count"] for row in counts["matches"]}
            yield gauge("sessions", "Sessions, connected or not.", counts["sessions"])
            yield gauge("matches", "Matches that have not ended.", matches, "game", "status")
            yield gauge("set_aside", "Matches that cannot be run.", counts["set_aside"])
            yield gauge("damaged_rows", "Found since the start.", counts["damaged_rows"])
        commands = {(name, "OK"): n for name, n in counters.successes.items()} | counters.errors
        yield counter("commands", "Requests that were answered.", commands, "command", "result")
        yield counter("limits", "Times that a limit was hit.", counters.limits, "limit")
        yield counter("dropped_frames", "Invalid frames.", counters.dropped_frames, "dialect")
        yield counter("failed_commits", "Commits that failed.", counters.failed_commits)


def _create_metric(
    family_class: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    description: str,
    values: _Values,
    *label_names: str,
) -> Metric:
    family = family_class(f"gamesrv_{name}", description, labels=label_names)
    for key, value in ({(): values} if isinstance(values, int) else values).items():
        labels: Sequence[str] = key if isinstance(key, tuple) else [key]
        family.add_metric(labels, value)
    return family
