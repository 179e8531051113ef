"""Copies namespaces out of the graph, node for node."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from app.domain.confidence.parameters import PARAMETERS_FILE, REPUTATION_FILE
from app.domain.identity import now
from app.store import archive, namespaces
from app.store.archive import Counts, Edge, Header, Node
from app.store.graph import Graph, Queries
from app.store.migrations import stored_version

_REBUILT = {"Format", "Outbox"}
# Adding waits for no lock. In this order, whatever is added meanwhile is copied with its sources or not at all.
_FIRST = ("Memory", "Source")


def export(graph: Graph, home: Path, file: IO[bytes], only: str | None = None) -> Counts:
    """One namespace, or else all, with the keys, the sources' budgets and the user's parameters."""
    names = [only] if only else namespaces.names(graph)
    own = [] if only else [home / PARAMETERS_FILE, home / REPUTATION_FILE]
    files: dict[Any, str] = {path.name: path.read_text("utf-8-sig") for path in own if path.exists()}
    header = Header(graph_format=stored_version(graph), created_at=now(), namespaces=names, files=files)

    def copy(transaction: Queries) -> Counts:
        transaction.write("backup.lock", namespaces=names)
        return archive.write(file, header, _parts(transaction, names, whole=only is None))

    return graph.transact(copy)


def _parts(graph: Queries, names: Sequence[str], *, whole: bool) -> Iterator[Node | Edge]:
    others = {row["label"] for row in graph.read("backup.labels")} - _REBUILT - set(_FIRST)
    numbers: dict[str, int] = {}
    for label in (*_FIRST, *sorted(others)):
        for row in graph.stream("backup.nodes", label=label, namespaces=names, whole=whole):
            if row["id"] not in numbers:
                numbers[row["id"]] = number = len(numbers)
                yield Node.model_construct(node=number, label=label, properties=row["properties"])
    for row in graph.stream("backup.edges", namespaces=names):
        if row["start"] in numbers and row["end"] in numbers:
            start, end = numbers[row["start"]], numbers[row["end"]]
            yield Edge.model_construct(edge=row["type"], start=start, end=end, properties=row["properties"])
