"""What lies one step from a claim or a source, so that a reader can go on from there."""

from collections import defaultdict
from collections.abc import Iterable

from app.domain.entities import Entity
from app.domain.memories import Memory
from app.store import memories
from app.store.graph import Queries


def holders(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> dict[str, Memory]:
    """By claim id, one memory that holds the claim."""
    rows = graph.read("surroundings.holders", namespace=namespace, ids=list(set(claim_ids)))
    return {row["claim_id"]: memories.from_node(row["memory"]) for row in rows}


def mentioned(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> dict[str, list[Entity]]:
    found = defaultdict(list)
    for row in graph.read("surroundings.mentioned", namespace=namespace, ids=list(claim_ids)):
        found[row["claim_id"]].append(Entity.model_validate(row["entity"]))
    return dict(found)


def source_names(graph: Queries, namespace: str, source_ids: Iterable[str]) -> dict[str, str]:
    rows = graph.read("surroundings.source_names", namespace=namespace, ids=list(set(source_ids)))
    return {row["id"]: row["name"] for row in rows}


def resting_on(graph: Queries, namespace: str, source_id: str, limit: int, offset: int) -> list[Memory]:
    """The memories that came from a source, or on which its evidence bears, newest first."""
    rows = graph.read("surroundings.resting_on", namespace=namespace, id=source_id, limit=limit, offset=offset)
    return [memories.from_node(row["memory"]) for row in rows]
