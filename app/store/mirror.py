"""Keeps Chroma in step with the graph, through an outbox that is written in the same transaction as each node."""

from collections import defaultdict
from collections.abc import Sequence

from app.domain.identity import next_arrival
from app.domain.model import Model
from app.inference.embedder import Embedder
from app.store import namespaces
from app.store.graph import Graph, Queries, Row
from app.store.vectors import MIRRORED, Mirrored, VectorIndex

_BATCH = 256
_ENQUEUED_AT_ONCE = 10_000


class Drift(Model):
    """How far the vectors are from the graph, apart from what waits in the outbox."""

    missing: int
    orphaned: int


def enqueue(graph: Queries, namespace: str, label: Mirrored, ids: Sequence[str]) -> None:
    """Note that these nodes were added, changed or deleted."""
    for start in range(0, len(ids), _ENQUEUED_AT_ONCE):
        some = ids[start : start + _ENQUEUED_AT_ONCE]
        graph.write("outbox.add", namespace=namespace, label=label, ids=some, arrival=next_arrival())


class Mirror:
    def __init__(self, graph: Graph, index: VectorIndex, embedder: Embedder) -> None:
        self._graph = graph
        self._index = index
        self._embedder = embedder

    def drain(self, namespace: str | None = None) -> int:
        """Mirror one batch of the outbox, and say how many entries that was."""
        entries = self._graph.read("outbox.next", namespace=namespace, limit=_BATCH)
        if not entries:
            return 0
        groups: dict[tuple[str, Mirrored], dict[str, Row]] = defaultdict(dict)
        for entry in entries:
            groups[entry["namespace"], entry["label"]][entry["id"]] = entry
        for (space, label), group in groups.items():
            present = {id_: entry["text"] for id_, entry in group.items() if entry["text"] is not None}
            if present:
                embed = self._embedder.quickly if label == "Memory" else self._embedder  # Only search reads those.
                self._index.upsert(space, label, list(present), embed(list(present.values())))
            if gone := group.keys() - present.keys():
                self._index.delete(space, label, list(gone))
        self._graph.write("outbox.remove", rows=[entry | {"text": None} for entry in entries])
        return len(entries)

    def rebuild(self) -> int:
        """Drop all vectors, without reading them, and queue every node. Returns how many were queued."""
        self._index.drop()
        queued = 0
        for namespace in namespaces.names(self._graph):
            for label in MIRRORED:
                ids = list(self._ids("outbox.ids", namespace, label))
                enqueue(self._graph, namespace, label, ids)
                queued += len(ids)
        self._index.mark_filled()
        return queued

    def rebuild_if_lost(self) -> None:
        """After Chroma's folder was deleted or set aside, or the embedding model was changed."""
        if not self._index.is_filled():
            self.rebuild()

    def drift(self, namespace: str) -> Drift:
        missing = orphaned = 0
        for label in MIRRORED:
            nodes = self._ids("outbox.ids", namespace, label)
            waiting = self._ids("outbox.waiting_ids", namespace, label)
            vectors = self._index.ids(namespace, label)
            missing += len(nodes - vectors - waiting)
            orphaned += len(vectors - nodes - waiting - self._ids("outbox.ids", namespace, label))
        return Drift(missing=missing, orphaned=orphaned)

    def _ids(self, query: str, namespace: str, label: Mirrored) -> set[str]:
        return {row["id"] for row in self._graph.read(query, namespace=namespace, label=label)}
