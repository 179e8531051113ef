"""What the service asks of workers on other machines."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from app.domain.confidence.parameters import Parameters
from app.domain.model import Model
from app.domain.sweeps import Sweep
from app.settings import Settings
from app.store import memories
from app.store.graph import Queries
from app.worker.broker import Broker, Queue

_DECIDED_BY_THE_SERVICE = {
    *("timezone", "sources", "online"),
    *("daily_requests", "daily_dollars", "sweep_requests"),
}
_MEMORIES_A_TASK = 100
_MEMORIES_A_ROUND = 5000
_QUEUED_AHEAD = 2
_POLL_S = 0.1


class Task(Model):
    """It holds no memory's text and no key."""

    namespace: str
    ids: tuple[str, ...]
    """Of memories to extract, or of claims to check."""
    sweep_id: str | None = None
    seconds_left: float | None = None
    """Of the sweep's time budget."""
    settings: dict[str, Any]
    parameters: Parameters


@dataclass(frozen=True)
class Dispatcher:
    broker: Broker
    settings: Settings
    parameters: Parameters

    def extract(self, graph: Queries) -> None:
        """Send out the memories that lack their claims, unless the last round is still under way."""
        if self.broker.is_idle("extract"):
            waiting = memories.waiting(graph, "pending", _MEMORIES_A_ROUND)
            for namespace, group in groupby(waiting, lambda memory: memory.namespace):
                ids = [memory.id for memory in group]
                for start in range(0, len(ids), _MEMORIES_A_TASK):
                    self._send("extract", namespace, ids[start : start + _MEMORIES_A_TASK])

    def check(self, sweep: Sweep, claim_ids: Sequence[str], end: float, stopping: Callable[[], bool]) -> None:
        """Keeps the queue short, so that a sweep's budgets still decide what is checked."""
        self._send("check", sweep.namespace, claim_ids, sweep.id, None if end == math.inf else end - time.monotonic())
        _wait(lambda: self.broker.waiting("check") < _QUEUED_AHEAD or stopping())

    def await_checks(self, stopping: Callable[[], bool]) -> None:
        _wait(lambda: self.broker.is_idle("check") or stopping())

    def _send(
        self,
        queue: Queue,
        namespace: str,
        ids: Sequence[str],
        sweep_id: str | None = None,
        seconds_left: float | None = None,
    ) -> None:
        settings = self.settings.model_dump(mode="json", include=_DECIDED_BY_THE_SERVICE)
        task = Task(
            namespace=namespace,
            ids=tuple(ids),
            sweep_id=sweep_id,
            seconds_left=seconds_left,
            settings=settings,
            parameters=self.parameters,
        )
        self.broker.send(queue, task.model_dump_json())


def _wait(over: Callable[[], bool]) -> None:
    while not over():
        time.sleep(_POLL_S)
