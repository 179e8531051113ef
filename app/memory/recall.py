"""Finding memories by their meaning and by their words."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ConfigDict, Field

from app.domain.errors import UnavailableError
from app.domain.limits import Label, Text
from app.domain.memories import Memory
from app.domain.model import Model
from app.domain.terms import terms
from app.inference.embedder import Embedder
from app.store import memories
from app.store.fulltext import lucene
from app.store.graph import Graph
from app.store.vectors import VectorIndex


class Search(Model):
    model_config = ConfigDict(extra="forbid")

    namespace: Label = "default"
    query: Text
    limit: int = Field(default=10, ge=1, le=200)


class Recalled(Memory):
    score: float


@dataclass(frozen=True)
class Recall:
    graph: Graph
    index: VectorIndex
    embedder: Embedder

    def search(self, search: Search) -> list[Recalled]:
        namespace, depth = search.namespace, 5 * search.limit
        rankings = []
        if query := lucene(namespace, terms(search.query)):
            rows = self.graph.read("recall.matching", namespace=namespace, lucene=query, limit=depth)
            rankings.append([row["id"] for row in rows])
        with suppress(UnavailableError):
            [near] = self.index.nearest(namespace, "Memory", self.embedder([search.query]), depth)
            rankings.append([id_ for id_, _ in near])
        scores: Counter[str] = Counter()
        for ranking in rankings:
            scores.update({id_: 1 / (20 + rank) for rank, id_ in enumerate(ranking)})
        found = memories.get_many(self.graph, namespace, scores)
        ranked = [(found[id_], score) for id_, score in scores.most_common() if id_ in found and found[id_].in_force]
        return [Recalled(**memory.model_dump(), score=score) for memory, score in ranked[: search.limit]]
