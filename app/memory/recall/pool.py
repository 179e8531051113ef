"""Gathering candidates by meaning, words, entities, time and neighbouring turns. Each way is bounded."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from app.domain.terms import terms
from app.inference.embedder import Vectors
from app.memory.recall.question import Question
from app.store import recall
from app.store.fulltext import lucene
from app.store.graph import Queries
from app.store.recall import Ask, Candidate, Sieve
from app.store.vectors import VectorIndex

_FEW = 300
"""So many memories under a filter are compared with the question one by one."""
_DEEP_VECTORS = 2000
_DEEP_MATCHES = 20_000
_PER_ENTITY = 30
_REACH = 2
_TOLD_WITHIN = timedelta(days=10)


@dataclass
class Pool:
    candidates: dict[str, Candidate]
    similarity: Mapping[str, float]
    """To the question, where that is known."""
    entity_terms: Mapping[str, set[str]]
    """The question's words for the entities that a memory mentions, perhaps by another name."""
    previous: dict[str, str] = field(default_factory=dict)
    """The turn before each, where that has been looked up."""


def nearest(index: VectorIndex, namespace: str, vector: Vectors, limit: int) -> dict[str, float]:
    return dict(index.nearest(namespace, "Memory", vector, limit)[0])


def nearest_under(graph: Queries, index: VectorIndex, sieve: Sieve, vector: Vectors) -> dict[str, float]:
    """Best first. Chroma knows no filter, and its nearest few could all fail a narrow one."""
    ids = recall.sifted(graph, sieve, _FEW)
    found = {} if len(ids) < _FEW else nearest(index, sieve.namespace, vector, _DEEP_VECTORS)
    if ids:
        found |= {id_: float(other @ vector[0]) for id_, other in index.vectors(sieve.namespace, "Memory", ids).items()}
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def gather(
    graph: Queries, sieve: Sieve, question: Question, similarity: Mapping[str, float], width: int, *, deep: bool
) -> Pool:
    """`width` candidates by each way. `deep` looks further for those that pass the sieve."""
    entity_terms = defaultdict(set)
    for phrase, ids in recall.mentioning(graph, sieve.namespace, question.phrases, _PER_ENTITY):
        for id_ in ids:
            entity_terms[id_].update(terms(phrase))
    asks: list[Ask] = [{"ids": list(similarity)}, {"ids": list(entity_terms)}]
    words = lucene(sieve.namespace, question.terms)
    if words:
        asks.append({"lucene": words, "scan": _DEEP_MATCHES if deep else 10 * width})
    for start, end in question.periods:
        asks.append({"period": (start, end)})
        if words:
            asks.append({"lucene": words, "scan": 50 * width, "within": (start, end + _TOLD_WITHIN)})
    found = recall.candidates(graph, sieve, asks, question.terms, width)
    return Pool({each.id: each for each in found}, similarity, entity_terms)


def add_neighbours(graph: Queries, sieve: Sieve, question: Question, pool: Pool, best: Sequence[Candidate]) -> bool:
    """An answer often has none of the question's words: they were in the turn before it."""
    seeds = [each for each in best if each.thread is not None]
    if not seeds:
        return False
    stretches = recall.turns_around(graph, sieve.namespace, seeds, _REACH)
    pool.previous |= {later: earlier for stretch in stretches for earlier, later in pairwise(stretch)}
    if new := list({id_ for stretch in stretches for id_ in stretch} - pool.candidates.keys()):
        found = recall.candidates(graph, sieve, [{"ids": new}], question.terms, len(new))
        pool.candidates |= {each.id: each for each in found}
    return True
