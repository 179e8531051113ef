"""Each source's budgets, rate limit and suspension, kept in the graph."""

from collections.abc import Callable

from app.store.graph import Graph, Queries
from retrievers.http.outbound import Usage


class GraphMeter:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def read(self, source: str) -> Usage:
        rows = self._graph.read("meter.read", source=source)
        return Usage.model_validate(rows[0]["usage"]) if rows else Usage()

    def update(self, source: str, change: Callable[[Usage], Usage]) -> Usage:
        def work(transaction: Queries) -> Usage:
            before = Usage.model_validate(transaction.write("meter.lock", source=source)[0]["usage"])
            transaction.write("meter.save", source=source, usage=change(before).model_dump(mode="json"))
            return before

        return self._graph.transact(work)
