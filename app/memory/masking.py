"""Masking a store, or a restored export, of a format that kept secrets in the open.

Each memory is one transaction, and masking it twice changes nothing. So a run that was cut short starts again.
"""

import logging
from dataclasses import dataclass
from functools import partial

from app.domain.memories import Memory
from app.domain.secrets import MASKED_FIELDS
from app.memory.reconcile import Reconciler
from app.memory.scrubbing import masked_history, scrub
from app.privacy.secrets.masker import hidden
from app.store import masking, memories, mirror, namespaces
from app.store.graph import Graph, Queries
from app.store.ledger import forget_requests
from retrievers.http.cache import Cache

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Remasker:
    graph: Graph
    reconciler: Reconciler
    cache: Cache

    def run(self) -> None:
        for namespace in masking.unmasked_namespaces(self.graph):
            log.info("Looking for secrets in the namespace %s. This happens once.", namespace)
            self._memories(namespace)
            for id_ in masking.document_ids(self.graph, namespace):
                namespaces.change(self.graph, namespace, partial(self._document, namespace, id_))
            masking.mark_masked(self.graph, namespace)

    def _memories(self, namespace: str) -> None:
        masker = self.reconciler.masker
        latest: dict[str, Memory] = {}
        inherited: dict[str, tuple[str, ...]] = {}
        for stored in masking.in_order(self.graph, namespace):
            # A paragraph that was imported without its context is read after the one before it.
            series = stored.origin != "corrected" and (stored.thread or (not stored.context and stored.note))
            turn = latest.get(series) if series else None
            memory = masker.memory(stored, turn, inherited.pop(stored.id, ()))
            if series:
                latest[series] = memory
            if memory.given and memory.superseded_by:
                inherited[memory.superseded_by] = memory.secrets
            heard = turn.secrets if turn else ()
            if memory.given or heard or (memory.version > 1 and masked_history(self.graph, masker, memory)[1]):
                erased = namespaces.change(self.graph, namespace, partial(self._store, stored, memory, heard))
                forget_requests(self.graph, self.cache, namespace, erased)

    def _store(self, stored: Memory, memory: Memory, heard: tuple[str, ...], graph: Queries) -> list[str]:
        memories.save(graph, memory.namespace, [(memory, [*MASKED_FIELDS, "given", "correction"])])
        if (stored.text, stored.context) != (memory.text, memory.context):
            memories.await_analysis(graph, memory)
            mirror.enqueue(graph, memory.namespace, "Memory", [memory.id])
        return scrub(graph, self.reconciler, memory, heard)

    def _document(self, namespace: str, id_: str, graph: Queries) -> None:
        if secrets := masking.mask_document(graph, namespace, id_, self.reconciler.masker.text):
            masking.hide_in_quotes(graph, namespace, secrets, partial(hidden, secrets=secrets))
