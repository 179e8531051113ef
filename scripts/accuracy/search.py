"""The documents search without its servers: Lucene's BM25 and exact nearest neighbours, fused as the product does."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.domain.text.terms import terms
from app.inference.embedder import Embedder
from app.store.passages import CANDIDATES, fused
from retrievers.contract import Finding

_K1, _B = 1.2, 0.75


class Bm25:
    def __init__(self, texts: Sequence[str]) -> None:
        counts = [Counter(terms(text)) for text in texts]
        lengths = np.array([each.total() for each in counts])
        self._saturation = _K1 * (1 - _B + _B * lengths / lengths.mean())
        self._postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, own in enumerate(counts):
            for term, count in own.items():
                self._postings[term].append((index, count))

    def __call__(self, text: str) -> NDArray[np.float64]:
        scores = np.zeros(len(self._saturation))
        for term in sorted(set(terms(text)) & self._postings.keys()):
            where, counts = np.array(self._postings[term]).T
            rarity = math.log(1 + (len(scores) - len(where) + 0.5) / (len(where) + 0.5))
            scores[where] += rarity * counts / (counts + self._saturation[where])
        return scores


class Search:
    def __init__(self, passages: Sequence[Finding], embedder: Embedder) -> None:
        self._passages = passages
        self._embedder = embedder
        texts = [f"{each.title}: {each.text}" if each.title else each.text for each in passages]
        self._vectors = embedder(texts)
        self._bm25 = Bm25(texts)

    def __call__(self, texts: Sequence[str]) -> list[tuple[Finding, ...]]:
        return [
            tuple(self._passages[int(id_)] for id_ in fused(_best(self._bm25(text)), _best(self._vectors @ vector)))
            for text, vector in zip(texts, self._embedder(texts), strict=True)
        ]


def _best(scores: NDArray[np.floating]) -> list[str]:
    return [str(index) for index in np.argsort(-scores)[:CANDIDATES]]
