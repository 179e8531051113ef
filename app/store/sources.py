"""Source nodes."""

from collections.abc import Iterable, Mapping

from app.domain.confidence.belief import Basis
from app.domain.errors import NotFoundError
from app.domain.sources import Source, SourceKind
from app.store.graph import Queries


class CountedSource(Source):
    trusted: bool = False
    """A document that the user vouches for."""
    memories: int
    evidence: int
    passages: int


def page(graph: Queries, namespace: str, kind: SourceKind | None, limit: int, offset: int) -> list[CountedSource]:
    rows = graph.read("sources.page", namespace=namespace, kind=kind, id=None, limit=limit, offset=offset)
    return [CountedSource.model_validate(row["source"]) for row in rows]


def get(graph: Queries, namespace: str, source_id: str) -> CountedSource:
    for row in graph.read("sources.page", namespace=namespace, kind=None, id=source_id, limit=1, offset=0):
        return CountedSource.model_validate(row["source"])
    raise NotFoundError(f"There is no source {source_id!r} in the namespace {namespace!r}.")


def link(graph: Queries, namespace: str, derived: Iterable[tuple[str, Source]]) -> None:
    """Record, by memories' ids, where they came from."""
    fields = {"id", "name", "kind", "url"}
    rows = [{"memory_id": id_, "source": source.model_dump(include=fields)} for id_, source in derived]
    graph.write("sources.link", namespace=namespace, rows=rows)


def unlink(graph: Queries, namespace: str, memory_id: str, source_ids: list[str]) -> None:
    graph.write("sources.unlink", namespace=namespace, memory_id=memory_id, ids=source_ids)


def set_trust(graph: Queries, namespace: str, source_id: str, trust: float | None) -> None:
    graph.write("sources.set_trust", namespace=namespace, id=source_id, trust=trust)


def set_reliability(graph: Queries, namespace: str, learned: Mapping[str, float]) -> list[str]:
    """Any other source loses what it had learned. Returns the ids of those that moved."""
    return [row["id"] for row in graph.write("sources.set_reliability", namespace=namespace, learned=dict(learned))]


def claims_resting_on(graph: Queries, namespace: str, source_ids: Iterable[str]) -> list[str]:
    return [row["id"] for row in graph.read("sources.resting_on", namespace=namespace, ids=list(source_ids))]


def claims_with_several(graph: Queries, namespace: str) -> list[str]:
    """The claims on which a source can be held against another, or against a ruling."""
    return [row["id"] for row in graph.read("sources.contested", namespace=namespace)]


def with_reliability(graph: Queries, namespace: str, basis: Basis) -> Basis:
    """The basis with what the namespace knows of its sources, for evidence that is not stored."""
    ids = [each.judgement.evidence.source for each in basis.evidence_links]
    weights = {row["id"]: row["weight"] for row in graph.read("sources.weights", namespace=namespace, ids=ids)}
    evidence_links = [
        each.model_copy(update={"reliability": weights.get(id_)})
        for each, id_ in zip(basis.evidence_links, ids, strict=True)
    ]
    return basis.model_copy(update={"evidence_links": tuple(evidence_links)})
