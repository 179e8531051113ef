"""Finding the claims with which a new one should be compared, and paraphrases' shared claims."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime

from app.domain.claims import Claim, Span
from app.domain.memories import Analysis, Memory
from app.domain.model import Model
from app.store import memories
from app.store.graph import Queries

_HUB = 30
"""An entity with more mentions than this says little about which claims belong together."""
_SCANNED = 500
_HOLDERS = 3


class Holder(Model):
    """As much of a memory as a comparison needs."""

    id: str
    text: str
    at: datetime
    arrival: int
    version: int
    analysis: Analysis
    speaker: str | None


class Holding(Model):
    """A claim, with a memory in force that states it in its own words."""

    claim_id: str
    claim: Claim
    span: Span | None
    entity: str | None
    """The id of its subject's entity."""
    holder: Holder


def set_attribute_keys(graph: Queries, namespace: str, keys: Mapping[str, str]) -> None:
    if rows := [{"id": id_, "key": key} for id_, key in sorted(keys.items())]:
        graph.write("relations.set_attribute_keys", namespace=namespace, rows=rows)


def neighbours(graph: Queries, namespace: str, claim_ids: Iterable[str], limit: int) -> dict[str, list[str]]:
    """For each claim, up to `limit` that give the same attribute, and as many that share an entity."""
    rows = graph.read(
        "relations.neighbours", namespace=namespace, ids=list(claim_ids), limit=limit, hub=_HUB, scanned=_SCANNED
    )
    return {row["id"]: row["others"] for row in rows}


def holdings(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> Mapping[str, list[Holding]]:
    found: dict[str, list[Holding]] = defaultdict(list)
    for row in graph.read("relations.holdings", namespace=namespace, ids=list(claim_ids), holders=_HOLDERS):
        found[row["claim_id"]].append(Holding(**row, claim=Claim.model_validate_json(row["content"])))
    return found


def paraphrases(graph: Queries, original: Memory) -> list[Memory]:
    """Those in force."""
    rows = graph.read("relations.paraphrases", namespace=original.namespace, id=original.id)
    return [memories.from_node(row["memory"]) for row in rows]


def share_claims(graph: Queries, paraphrase: Memory, original: Memory) -> None:
    graph.write("relations.share_claims", namespace=original.namespace, id=paraphrase.id, original_id=original.id)
