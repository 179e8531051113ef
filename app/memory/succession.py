"""The memory that the user, or a correction, puts in another's place."""

from datetime import tzinfo

from app.domain.identity import new_id, next_arrival, now
from app.domain.memories import Memory, Origin
from app.domain.revisions import Change
from app.memory.remember import fingerprint
from app.store import memories, revisions
from app.store.graph import Queries
from app.store.memories import Arrival

_INHERITED = {"namespace", "context", "at", "speaker", "thread", "tags", "link", "metadata", "check", "expires_at"}


def successor(
    graph: Queries, old: Memory, worded: Memory, origin: Origin, prior: float, zone: tzinfo, change: Change
) -> Memory:
    """Store a memory with the text of `worded`, as said at the time and in the place of `old`."""
    draft = Memory(
        **{name: getattr(worded, name) for name in (*_INHERITED, "text", "given")},
        id=new_id(),
        origin=origin,
        created_at=now(),
        arrival=next_arrival(),
        author=change.author,
        prior=prior,
        confidence=prior,
    )
    [new] = memories.add(graph, old.namespace, [Arrival(memory=draft, fingerprint=fingerprint(draft, zone))])
    if new.id == draft.id:
        revisions.record_creation(graph, new, change)
    return new
