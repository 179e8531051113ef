"""Runs queries under PROFILE, to count the work that Neo4j does for each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from app.store.graph import Transaction

_SCANS = ("AllNodesScan", "NodeByLabelScan", "NodeIndexScan", "AllRelationshipsScan", "RelationshipTypeScan")


@dataclass
class Work:
    hits: Counter[str] = field(default_factory=Counter)
    """Database hits, by query."""
    scans: set[str] = field(default_factory=set)
    """The queries that read a whole label or index."""

    def add(self, query: str, operator: dict[str, Any]) -> None:
        self.hits[query] += operator.get("dbHits", 0)
        if any(scan in operator["operatorType"] for scan in _SCANS):
            self.scans.add(query)
        for child in operator.get("children", ()):
            self.add(query, child)


@contextmanager
def profiled() -> Iterator[Work]:
    work, stream = Work(), Transaction.stream

    def counting(transaction: Transaction, query: str, /, **parameters: Any) -> Iterator[dict[str, Any]]:
        results: list[Any] = []

        class Profiling:
            def run(self, text: str, given: dict[str, Any]) -> Any:
                results.append(transaction._transaction.run(f"PROFILE {text}", given))
                return results[0]

        found = list(stream(Transaction(Profiling()), query, **parameters))  # type: ignore[arg-type]
        work.add(query, results[0].consume().profile)
        return iter(found)

    with patch.object(Transaction, "stream", counting):
        yield work
