"""The ledger: every request that left the machine."""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime

from app.domain.model import Model
from app.store.graph import Graph, Queries
from retrievers.http.cache import Cache
from retrievers.http.outbound import Sending

_ERASED_AT_ONCE = 5000


class LedgerEntry(Sending):
    id: str
    outcome: str
    """`answered` with the status, `failed` with the reason, or `sent` while no reply has come."""
    memory_ids: tuple[str, ...] = ()
    """The memories that a notification quoted."""


class LedgerPage(Model):
    results: list[LedgerEntry]
    total: int


class GraphLedger:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def open(self, sending: Sending, memory_ids: Sequence[str] = ()) -> str:
        entry = LedgerEntry(id=uuid.uuid4().hex, outcome="sent", **sending.model_dump())
        ids = {"claim_ids": list(entry.claim_ids), "memory_ids": list(memory_ids) or None}
        self._graph.write("ledger.open", entry=entry.model_dump() | ids)
        return entry.id

    def close(self, namespace: str, entry_id: str, outcome: str) -> None:
        self._graph.write("ledger.close", namespace=namespace, id=entry_id, outcome=outcome)

    def page(
        self,
        namespace: str,
        *,
        source: str | None = None,
        claim_id: str | None = None,
        since: datetime | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> LedgerPage:
        """The newest first."""
        start = since or datetime.fromtimestamp(0, UTC)
        wanted = {"namespace": namespace, "source": source, "claim_id": claim_id, "since": start}
        rows = self._graph.read("ledger.page", limit=limit, offset=offset, **wanted)
        return LedgerPage(
            results=[LedgerEntry.model_validate(row["entry"]) for row in rows],
            total=self._graph.read("ledger.count", **wanted)[0]["total"],
        )


def forget_requests(graph: Graph, cache: Cache, namespace: str, claim_ids: Sequence[str] | None) -> None:
    """Erase the ledger entries and cached replies about these claims, or with None about the whole namespace."""
    cache.forget(namespace, claim_ids)
    ids = None if claim_ids is None else list(claim_ids)
    while graph.write("ledger.forget", namespace=namespace, claim_ids=ids, limit=_ERASED_AT_ONCE)[0]["erased"]:
        pass


def forget_quotes(graph: Queries, namespace: str, memory_ids: Sequence[str], claim_ids: Sequence[str]) -> None:
    """Erase the entries of the messages that quoted these memories, or the evidence on these claims."""
    graph.write("ledger.forget_quotes", namespace=namespace, memory_ids=memory_ids, claim_ids=claim_ids)
