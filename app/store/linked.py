"""Reads all that a claim's confidence depends on, and writes what follows from it."""

from collections.abc import Iterable, Sequence

from app.domain.confidence.belief import Belief
from app.domain.confidence.linked import LinkedClaim
from app.domain.records import ClaimRecord
from app.store import claims, evidence
from app.store.graph import Queries

_RECOMPUTED = {"at", "prior", "confidence", "verdict", "due_at", "ended_at"}


def load(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> dict[str, LinkedClaim]:
    return {
        row["claim"]["id"]: LinkedClaim(
            record=claims.from_node(row["claim"]),
            answered="answered_by" in row["claim"],
            holders=row["holders"],
            evidence_links=tuple(map(evidence.link_from, row["evidence_links"])),
            links=row["links"],
        )
        for row in graph.read("claims.linked", namespace=namespace, ids=list(claim_ids))
    }


def save(graph: Queries, namespace: str, settled: Sequence[tuple[ClaimRecord, Belief]]) -> None:
    """Each edge's strength and weight are written too, for Neo4j Browser. Nothing reads them back."""
    rows = [
        {
            "id": record.id,
            "properties": record.model_dump(include=_RECOMPUTED),
            "effects": [effect.model_dump() for effect in belief.effects],
        }
        for record, belief in settled
    ]
    graph.write("claims.save_beliefs", namespace=namespace, rows=rows)
