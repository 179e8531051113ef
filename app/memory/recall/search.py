"""A search, from the question to the results."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import tzinfo
from itertools import islice
from typing import NamedTuple

from app.domain.errors import UnavailableError
from app.domain.identity import now
from app.domain.memories import Memory
from app.inference.embedder import Embedder
from app.inference.reranker import Reranker
from app.memory import history
from app.memory.beliefs import Beliefs
from app.memory.recall.counter import RecallCounter
from app.memory.recall.pool import gather, nearest, nearest_under, widen
from app.memory.recall.question import Question, read_question
from app.memory.recall.quoting import for_people
from app.memory.recall.ranking import Ranked, Weights, collapse, rank, rerank, shipped_weights
from app.memory.recall.request import Found, Recalled, Search
from app.memory.recall.standing import Standing, standings
from app.memory.recall.validity import as_true_at
from app.store import memories
from app.store.graph import Graph, Queries
from app.store.recall import Sieve
from app.store.vectors import VectorIndex

_WIDTH = 40
_WIDEST = 400


class Hit(NamedTuple):
    ranked: Ranked
    standing: Standing


@dataclass(frozen=True)
class Recall:
    graph: Graph
    index: VectorIndex
    embedder: Embedder
    reranker: Reranker
    beliefs: Beliefs
    counter: RecallCounter
    zone: tzinfo
    reranks: bool
    """Unless a search says otherwise."""
    weights: Weights = field(default_factory=shipped_weights)

    def search(self, search: Search) -> Found:
        notices: list[str] = []
        hits = self.hits(search, notices)
        self.counter.add(search.namespace, (hit.standing.memory.id for hit in hits if hit.ranked.is_related))
        return Found(results=[self._recalled(hit, search.quoted) for hit in hits], notices=notices)

    def hits(self, search: Search, notices: list[str]) -> list[Hit]:
        """Uncounted. What had to be left out is added to `notices`."""
        search = search.in_zone(self.zone)
        ranked = self.ranking(search, notices)

        def read(graph: Queries) -> list[Hit]:
            page = list(islice(_admitted(graph, search, ranked), search.offset, search.offset + search.limit))
            found = [memory for _, memory in page]
            found = as_true_at(graph, search.namespace, found, search.as_of) if search.as_of else found
            # Evidence and rivals are kept only as they are now.
            told = map(Standing, found) if search.known_at else standings(graph, self.beliefs, search.namespace, found)
            return [Hit(each, standing) for (each, _), standing in zip(page, told, strict=True)]

        return self.graph.reading(read) if ranked else []

    def ranking(self, search: Search, notices: list[str]) -> list[Ranked]:
        question = read_question(search.query, (search.as_of or search.known_at or now()).astimezone(self.zone))
        sieve, wanted = search.sieve(self.graph), search.offset + search.limit
        width = max(_WIDTH, wanted)
        fused = self._fused(question, sieve, width, notices, deep=sieve.is_narrow)
        ranked = collapse(fused.ranked)
        # Superseded versions or paraphrases of one memory can take all the nearest places.
        if len(ranked) < wanted and fused.nearest >= width:
            ranked = collapse(self._fused(question, sieve, _WIDEST, notices, deep=True).ranked)
        if self.reranks if search.rerank is None else search.rerank:
            try:
                return rerank(question, ranked, self.reranker, self.weights)
            except UnavailableError as error:
                notices.append(f"The results are not reranked. {error}")
        return ranked

    def _fused(self, question: Question, sieve: Sieve, width: int, notices: list[str], *, deep: bool) -> "_Fused":
        def read(graph: Queries) -> _Fused:
            pool = gather(graph, sieve, question, width, deep=deep)
            pool.similarity = similarity.result()
            ranked = rank(question, pool, self.weights)
            widen(graph, sieve, question, pool, width, [each.candidate.id for each in ranked])
            return _Fused(rank(question, pool, self.weights), len(pool.similarity))

        with ThreadPoolExecutor(1) as meanwhile:
            similarity = meanwhile.submit(self._similarity, question, sieve, width, notices, deep=deep)
            return self.graph.reading(read)

    def _similarity(
        self, question: Question, sieve: Sieve, width: int, notices: list[str], *, deep: bool
    ) -> dict[str, float]:
        try:
            vector = self.embedder.quickly([question.text])
            if deep:
                return nearest_under(self.graph, self.index, sieve, vector)
            return nearest(self.index, sieve.namespace, vector, width)
        except UnavailableError as error:
            notices.append(f"The search went by words alone. {error}")
            return {}

    def _recalled(self, hit: Hit, quoted: bool) -> Recalled:
        return Recalled(
            **dict(hit.standing.memory.current),
            score=round(math.tanh(max(hit.ranked.score, 0) / 12), 4),
            caveat=hit.standing.caveat(for_people, self.zone),
            quoted=hit.standing.for_prompt(self.zone) if quoted else None,
            duplicates=hit.ranked.duplicates,
        )


class _Fused(NamedTuple):
    ranked: list[Ranked]
    nearest: int
    """How many vectors were found, whether they passed the sieve or not."""


def _admitted(graph: Queries, search: Search, ranked: Sequence[Ranked]) -> Iterator[tuple[Ranked, Memory]]:
    """Memories are read only as far as they are asked for."""
    step = search.offset + search.limit
    for start in range(0, len(ranked), step):
        some = ranked[start : start + step]
        found = memories.get_many(graph, search.namespace, [each.candidate.id for each in some])
        for each in some:
            memory = found.get(each.candidate.id)
            if memory and search.known_at:
                memory = history.as_of(graph, memory, search.known_at)
            if memory and search.admits(memory):
                yield each, memory
