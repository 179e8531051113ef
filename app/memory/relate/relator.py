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
from app.memory.relate.outcomes import Outcomes
from app.memory.relate.pairs import Batch, RelatedPair, Said, SimilarPair
from app.store import claims, namespaces, relations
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
        findings = self._findings(namespace, batch.candidates())
        for memory in memories:
            end = expiry([said.statement for said in batch.said[memory.id]])
            if end or (memory.expires_at and memory.version > 1):
                namespaces.change(self.graph, namespace, partial(set_expiry, read=memory, end=end))
            if found := findings.get(memory.id):
                namespaces.change(self.graph, namespace, partial(self._commit, memory, found))

    def _commit(self, memory: Memory, findings: list[RelatedPair], graph: Queries) -> None:
        Outcomes(graph, self.reconciler, memory.namespace).commit(memory.id, findings)

    def _findings(self, namespace: str, candidates: Sequence[SimilarPair]) -> dict[str, list[RelatedPair]]:
        """By the new memory's id."""
        groups: dict[str, list[tuple[Said, Said, Pair]]] = defaultdict(list)
        edited = {said.memory_id for each in candidates for said in (each.new, each.stored) if said.version > 1}
        gone = relations.edited_away(self.graph, namespace, edited)

        def is_edit(one: Said, of: Said) -> bool:
            return of.claim_id in gone.get(one.memory_id, ())

        for each in candidates:
            # The stored one has arrived first, unless an edit sent the other round again: a tie goes to it either way.
            earlier, later = sorted((each.stored, each.new), key=lambda said: said.statement.at)
            # An edit is later than the words that it changed, whoever repeated them meanwhile.
            if is_edit(earlier, later):
                earlier, later = later, earlier
            pair = Pair(earlier.statement, later.statement, each.similarity)
            groups[each.new.memory_id].append((earlier, later, pair))
        judged = self.judge.judge([[pair for *_, pair in group] for group in groups.values()])
        return {
            memory_id: [
                RelatedPair(earlier, later, found.relation, found.reason, is_edit(later, earlier))
                for (earlier, later, pair), suspicion in zip(group, suspicions, strict=True)
                if (found := impossibility(pair) or suspicion)
            ]
            for (memory_id, group), suspicions in zip(groups.items(), judged, strict=True)
        }
