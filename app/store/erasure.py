"""The only queries that delete what a user stored."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, NamedTuple

from app.store.graph import Queries

Erasure = Literal[
    "of_source",
    "lineage",
    "unrewrite",
    "partners",
    "delete_claims",
    "delete_memories",
    "delete_unused_sources",
    "delete_evidence",
    "delete_source",
]
_AT_ONCE = 10_000


def run(graph: Queries, namespace: str, query: Erasure, **parameters: Any) -> list[str]:
    """The ids that the query returns; `cypher/forget.cypher` shows whose."""
    return [row["id"] for row in graph.write(f"forget.{query}", namespace=namespace, **parameters)]


def claims_of(graph: Queries, namespace: str, memory_ids: Iterable[str]) -> tuple[list[str], list[str]]:
    """The claims of all versions of these memories: those that go with them, and those that others hold too."""
    rows = graph.read("forget.claims", namespace=namespace, ids=list(memory_ids))
    return [r["id"] for r in rows if not r["held_elsewhere"]], [r["id"] for r in rows if r["held_elsewhere"]]


class Borrowed(NamedTuple):
    memory_id: str
    claim_id: str
    own_id: str | None
    """The claim in the memory's own words, which gave way to that one."""


def borrowed(graph: Queries, namespace: str, memory_ids: Iterable[str], claim_ids: Iterable[str]) -> list[Borrowed]:
    """Where other memories than these share these claims."""
    rows = graph.read("forget.borrowed", namespace=namespace, memory_ids=list(memory_ids), ids=list(claim_ids))
    return [Borrowed(**row) for row in rows]


def delete_some(graph: Queries, namespace: str) -> tuple[int, int]:
    """How many nodes of the namespace went, and how many of them were memories."""
    [row] = graph.write("forget.delete_some", namespace=namespace, limit=_AT_ONCE)
    return row["nodes"], row["memories"]


def delete_namespace(graph: Queries, namespace: str) -> None:
    graph.write("forget.delete_namespace", namespace=namespace)


def note_traces(graph: Queries) -> None:
    """Deleted text stays in Neo4j's files until a purge."""
    graph.write("forget.note_traces")


def traces_since(graph: Queries) -> datetime | None:
    return next((row["since"] for row in graph.read("forget.traces_since")), None)
