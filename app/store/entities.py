"""Entity nodes, and which claims mention them."""

from collections.abc import Mapping

from app.domain.claims import Claim
from app.domain.identity import digest
from app.domain.terms import folded
from app.store.graph import Queries


def mention(graph: Queries, namespace: str, claims: Mapping[str, Claim]) -> None:
    rows = [
        each.model_dump()
        | {
            "claim_id": claim_id,
            "id": digest(folded(each.name)),
            "key": folded(each.name),
            "subject": each.name == claim.subject,
        }
        for claim_id, claim in claims.items()
        for each in claim.mentions
    ]
    graph.write("entities.mention", namespace=namespace, rows=rows)


def link_subjects(graph: Queries, namespace: str, wikidata_ids: Mapping[str, str]) -> None:
    """Give the subject of each claim, by the claim's id, its Wikidata id."""
    if rows := [{"claim_id": claim_id, "wikidata_id": id_} for claim_id, id_ in wikidata_ids.items()]:
        graph.write("entities.link_subjects", namespace=namespace, rows=rows)
