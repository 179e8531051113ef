"""The expiry that a memory's own words give it."""

from datetime import UTC, datetime

from app.domain.memories import Memory
from app.domain.revisions import PRODUCT, Change
from app.store import memories, revisions
from app.store.graph import Queries


def set_expiry(graph: Queries, read: Memory, end: datetime | None) -> None:
    """An expiry that the caller gave, changed, removed or undid stays as they left it."""
    memory = memories.get_many(graph, read.namespace, [read.id]).get(read.id)
    if memory is None or memory.version != read.version:
        return
    history = [r for r in revisions.find(graph, memory.namespace, "of_memory", memory.id) if "expires_at" in r.after]
    if history[-1].author == PRODUCT if history else memory.expires_at is None:
        cause = (
            "It says that it holds for a short time." if end else "It no longer says that it holds for a short time."
        )
        revisions.revise(graph, memory, Change(cause=cause), "edited", expires_at=end and end.astimezone(UTC))
