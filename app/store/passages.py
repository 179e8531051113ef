"""Search over the passages of a user's documents: full text and vectors, fused by rank."""

from collections import Counter
from collections.abc import Sequence

from app.domain.errors import UnavailableError
from app.domain.text.terms import terms
from app.inference.embedder import Embedder
from app.store import documents
from app.store.fulltext import lucene
from app.store.graph import Queries
from app.store.vectors import VectorIndex
from retrievers.contract import Finding

CANDIDATES = 50
_KEPT = 16
_RANK_OFFSET = 11


class PassageIndex:
    def __init__(self, graph: Queries, index: VectorIndex, embedder: Embedder) -> None:
        self._graph = graph
        self._index = index
        self._embedder = embedder

    def __call__(self, namespace: str, texts: Sequence[str]) -> list[list[Finding]]:
        if not texts or documents.newest(self._graph, namespace) is None:
            return [[] for _ in texts]
        best = [
            fused(self._matching(namespace, text), near)
            for text, near in zip(texts, self._nearest(namespace, texts), strict=True)
        ]
        rows = self._graph.read("passages.get", namespace=namespace, ids=list({id_ for ids in best for id_ in ids}))
        findings = {row["id"]: Finding.model_validate(row) for row in rows}
        return [[findings[id_] for id_ in ids if id_ in findings] for ids in best]

    def _matching(self, namespace: str, text: str) -> list[str]:
        query = lucene(namespace, terms(text))
        if query is None:
            return []
        rows = self._graph.read("passages.matching", namespace=namespace, lucene=query, limit=CANDIDATES)
        return [row["id"] for row in rows]

    def _nearest(self, namespace: str, texts: Sequence[str]) -> list[list[str]]:
        try:
            found = self._index.nearest(namespace, "Passage", self._embedder(texts), CANDIDATES)
        except UnavailableError:
            return [[] for _ in texts]
        return [[id_ for id_, _ in near] for near in found]


def fused(*rankings: Sequence[str]) -> list[str]:
    """The best ids by reciprocal rank."""
    scores: Counter[str] = Counter()
    for ranking in rankings:
        scores.update({id_: 1 / (_RANK_OFFSET + rank) for rank, id_ in enumerate(ranking)})
    return [id_ for id_, _ in scores.most_common(_KEPT)]
