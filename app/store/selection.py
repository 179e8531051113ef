"""The claims that a sweep may take. Each query reads a range of an index, and never the whole store."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from app.domain.model import Model
from app.domain.records import ClaimRecord
from app.store import claims
from app.store.graph import Queries

_HUB = 25
"""An entity that more claims mention connects nothing in particular."""


class SelectableClaim(Model):
    record: ClaimRecord
    recalls: int
    inferred: bool


def ids(
    graph: Queries,
    namespace: str,
    which: Literal["all", "of_note", "due", "weak", "recalled", "unsettled", "missed"],
    **bounds: Any,
) -> list[str]:
    return [row["id"] for row in graph.read(f"selection.{which}", namespace=namespace, **bounds)]


def candidates(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> dict[str, SelectableClaim]:
    """Those of the claims that a memory in force holds."""
    rows = graph.read("selection.candidates", namespace=namespace, ids=list(claim_ids))
    return {row["claim"]["id"]: SelectableClaim(record=claims.from_node(row["claim"]), **row) for row in rows}


def neighbours(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> Mapping[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for row in graph.read("selection.neighbours", namespace=namespace, ids=list(claim_ids), hub=_HUB):
        found[row["id"]].append(row["other_id"])
    return found
