"""Erasing for good: the one thing that cannot be undone.

Deleted text stays readable in Neo4j's own files until a purge copies what remains into a new store.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.domain.model import Model
from app.domain.revisions import Change
from app.memory.echoes import silence
from app.memory.edit import Shift, follow, ripple
from app.memory.reconcile import Reconciler
from app.store import claims, entities, erasure, memories, mirror, namespaces, sources
from app.store.graph import Graph, Queries
from app.store.ledger import forget_quotes, forget_requests
from app.store.vectors import VectorIndex
from retrievers.http.cache import Cache

_CAUSE = "Something that it rested on was forgotten."


class Forgotten(Model):
    memory_ids: tuple[str, ...]
    """With a memory go its corrections, and what it corrected: they repeat its words."""
    claim_ids: tuple[str, ...]
    affected: tuple[Shift, ...]
    """The memories that remain and are now believed more or less."""


@dataclass(frozen=True)
class Eraser:
    graph: Graph
    index: VectorIndex
    reconciler: Reconciler
    cache: Cache

    def memory(self, namespace: str, memory_id: str, author: str, *, dry_run: bool = False) -> Forgotten:
        def erase(graph: Queries) -> Forgotten:
            return self._erase(graph, namespace, [memories.get(graph, namespace, memory_id).id], [], author)

        return self._change(namespace, erase, dry_run)

    def source(self, namespace: str, source_id: str, author: str, *, dry_run: bool = False) -> Forgotten:
        """The source with its passages, its evidence and the memories that came from it."""

        def erase(graph: Queries) -> Forgotten:
            sources.get(graph, namespace, source_id)
            memory_ids = erasure.run(graph, namespace, "of_source", id=source_id)
            unsupported = erasure.run(graph, namespace, "delete_evidence", id=source_id)
            mirror.enqueue(graph, namespace, "Passage", erasure.run(graph, namespace, "delete_source", id=source_id))
            return self._erase(graph, namespace, memory_ids, unsupported, author)

        return self._change(namespace, erase, dry_run)

    def namespace(self, namespace: str) -> int:
        """Returns how many memories went. If it is interrupted, call it again."""
        erasure.note_traces(self.graph)
        self.index.drop(namespace)
        forget_requests(self.graph, self.cache, namespace, None)
        erased, nodes = 0, 1
        while nodes:
            nodes, some = namespaces.change(self.graph, namespace, lambda graph: erasure.delete_some(graph, namespace))
            erased += some
        erasure.delete_namespace(self.graph, namespace)
        self.index.drop(namespace)  # The worker may have mirrored a batch meanwhile.
        return erased

    def _change(self, namespace: str, erase: Callable[[Queries], Forgotten], dry_run: bool) -> Forgotten:
        forgotten = namespaces.change(self.graph, namespace, erase, dry_run=dry_run)
        if not dry_run:
            forget_requests(self.graph, self.cache, namespace, forgotten.claim_ids)
        return forgotten

    def _erase(
        self, graph: Queries, namespace: str, memory_ids: Sequence[str], unsettled: Sequence[str], author: str
    ) -> Forgotten:
        change = Change(cause=_CAUSE, author=author)
        ids = erasure.run(graph, namespace, "lineage", ids=memory_ids)
        borrowed = silence(graph, namespace, ids, self.reconciler)
        own, shared = erasure.claims_of(graph, namespace, ids)
        own = sorted({*own, *borrowed})
        resting = claims.with_dependants(graph, namespace, own) | claims.of_inferences(graph, namespace, ids)
        partners = erasure.run(graph, namespace, "partners", ids=ids)
        borrowers = memories.get_many(graph, namespace, erasure.run(graph, namespace, "borrowers", ids=ids))
        for borrower in borrowers.values():
            alone = borrower.model_copy(update={"duplicate_of": None})
            memories.save(graph, namespace, [(alone, ["duplicate_of"])])
            resting.update(follow(graph, self.reconciler, alone, {"duplicate_of"}, change))

        erasure.note_traces(graph)
        forget_quotes(graph, namespace, ids, unsettled)
        named = entities.of_claims(graph, namespace, own)
        unused = erasure.run(graph, namespace, "delete_claims", ids=own)
        unused += erasure.run(graph, namespace, "delete_memories", ids=ids)
        erasure.run(graph, namespace, "delete_unused_sources", ids=list(set(unused)))
        entities.refresh(graph, namespace, named)
        mirror.enqueue(graph, namespace, "Claim", own)
        mirror.enqueue(graph, namespace, "Memory", ids)

        remaining = {*resting, *shared, *unsettled} - set(own)
        steps = self.reconciler.reconcile(graph, namespace, change, claim_ids=remaining, memory_ids=partners)
        return Forgotten(memory_ids=tuple(ids), claim_ids=tuple(own), affected=ripple(change, steps).affected)
