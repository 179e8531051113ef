"""Compares each new memory with the others of its namespace. The models run first, outside any transaction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from app.domain.memories import Memory
from app.judging.relations.expiry import expiry
from app.judging.relations.impossible import impossibility
from app.judging.relations.judge import RelationJudge
from app.judging.relations.suspicion import Pair
from app.memory.reconcile import Reconciler
from app.memory.relate.expiry import set_expiry
from app.memory.relate.outcomes import Outcomes, RelatedPair
from app.memory.relate.pairs import Batch, Said, SimilarPair
from app.store import claims, namespaces
from app.store.graph import Graph, Queries
from app.store.vectors import VectorIndex


@dataclass(frozen=True)
class Relator:
    graph: Graph
    index: VectorIndex
    judge: RelationJudge
    reconciler: Reconciler

    def __call__(self, namespace: str, waiting: Sequence[Memory]) -> None:
        """It can be run again on the same memories, and then changes nothing."""
        memories = [memory for memory in waiting if memory.in_force and not memory.duplicate_of]
        held = claims.of_memories(self.graph, namespace, [memory.id for memory in memories])
        batch = Batch(self.graph, self.index, self.reconciler.zone, namespace, memories, held)
        findings = self._findings(batch.candidates())
        for memory in memories:
            end = expiry([said.statement for said in batch.said[memory.id]])
            if end or (memory.expires_at and memory.version > 1):
                namespaces.change(self.graph, namespace, partial(set_expiry, read=memory, end=end))
            if found := findings.get(memory.id):
                namespaces.change(self.graph, namespace, partial(self._commit, memory, found))

    def _commit(self, memory: Memory, findings: list[RelatedPair], graph: Queries) -> None:
        Outcomes(graph, self.reconciler, memory.namespace).commit(memory.id, findings)

    def _findings(self, candidates: Sequence[SimilarPair]) -> dict[str, list[RelatedPair]]:
        """By the new memory's id."""
        groups: dict[str, list[tuple[Said, Said, Pair]]] = defaultdict(list)
        for each in candidates:
            # The stored one has arrived first, unless an edit sent the other round again: a tie goes to it either way.
            earlier, later = sorted((each.stored, each.new), key=lambda said: said.statement.at)
            pair = Pair(earlier.statement, later.statement, each.similarity)
            groups[each.new.memory_id].append((earlier, later, pair))
        judged = self.judge.judge([[pair for *_, pair in group] for group in groups.values()])
        return {
            memory_id: [
                RelatedPair(earlier, later, found.relation, found.reason)
                for (earlier, later, pair), suspicion in zip(group, suspicions, strict=True)
                if (found := impossibility(pair) or suspicion)
            ]
            for (memory_id, group), suspicions in zip(groups.items(), judged, strict=True)
        }
