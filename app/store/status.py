"""Counts of what is stored, and of what waits."""

from collections import Counter
from datetime import datetime

from app.domain.confidence.belief import Verdict
from app.domain.memories import IN_FORCE, Status
from app.domain.model import Model
from app.store.graph import Queries


class Backlog(Model):
    """In all namespaces."""

    unanalysed: int
    unindexed: int
    failed: int

    @property
    def total(self) -> int:
        """A new memory is in both counts, and is one piece of work."""
        return max(self.unanalysed, self.unindexed)


class Counts(Model):
    memories: int
    statuses: dict[Status, int]
    verdicts: dict[Verdict, int]
    """Of the memories in force."""
    claims: int
    entities: int
    documents: int


def backlog(graph: Queries) -> Backlog:
    return Backlog.model_validate(graph.read("status.backlog")[0])


def counts(graph: Queries, namespace: str) -> Counts:
    statuses: Counter[Status] = Counter()
    verdicts: Counter[Verdict] = Counter()
    for row in graph.read("status.memories", namespace=namespace):
        statuses[row["status"]] += row["count"]
        if row["status"] in IN_FORCE:
            verdicts[row["verdict"]] += row["count"]
    [others] = graph.read("status.counts", namespace=namespace)
    return Counts(memories=statuses.total(), statuses=statuses, verdicts=verdicts, **others)


def broken_indexes(graph: Queries) -> list[str]:
    return [row["name"] for row in graph.read("format.broken_indexes")]


def totals(graph: Queries) -> dict[str, int]:
    """Over all namespaces, by the name of the metric."""
    return graph.read("status.totals")[0]


def retry_failed(graph: Queries, namespace: str | None = None) -> int:
    return int(graph.write("status.retry_failed", namespace=namespace)[0]["count"])


def unread_before(graph: Queries, namespace: str, moment: datetime) -> bool:
    """Whether anything stored before the moment still lacks its claims or passages."""
    return bool(graph.read("status.unread_before", namespace=namespace, moment=moment)[0]["unread"])
