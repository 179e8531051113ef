"""Prometheus metrics. No label holds a namespace, an id or any text of a user's."""

import time
from collections.abc import Iterator

from apiflask import APIFlask
from flask import Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from app.store import status
from app.web.access import authenticate, permit, services

_GAUGES = {
    "memories": "Memories stored.",
    "claims": "Claims stored.",
    "backlog": "Memories and documents that are not yet analysed and indexed.",
    "failed_analyses": "Memories that could not be analysed.",
    "failed_checks": "Checks on the dead-letter list.",
    "open_checks": "Checks that running sweeps have yet to end.",
    "last_sweep_timestamp_seconds": "When a sweep last completed; 0 if none has.",
    "problems": "How many problems /health reports.",
}


class _Store(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        graph = services().graph
        backlog = status.backlog(graph)
        values = status.totals(graph) | {
            "backlog": backlog.total,
            "failed_analyses": backlog.failed,
            "problems": len(services().problems()),
        }
        return (GaugeMetricFamily(f"nightproof_{name}", meaning, values[name]) for name, meaning in _GAUGES.items())


def register(app: APIFlask) -> None:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Store())
    labels = ("method", "route", "status")
    seconds = Histogram("nightproof_request_seconds", "Time to answer a request.", labels, registry=registry)

    @app.before_request
    def start() -> None:
        g.started = time.perf_counter()

    @app.after_request
    def observe(response: Response) -> Response:
        if request.url_rule and "started" in g:
            route = seconds.labels(request.method, request.url_rule.rule, response.status_code)
            route.observe(time.perf_counter() - g.started)
        return response

    @app.get("/metrics")
    @app.doc(hide=True)
    def metrics() -> Response:
        authenticate()
        permit("read", None)
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
