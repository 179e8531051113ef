"""One memory taking another's place. The old one stays, out of force."""

from datetime import tzinfo

from app.domain.identity import new_id, next_arrival, now
from app.domain.memories import Memory, Origin
from app.domain.revisions import Change
from app.memory.remember import fingerprint
from app.store import memories, revisions
from app.store.graph import Queries
from app.store.memories import Arrival

_INHERITED = {"namespace", "context", "at", "speaker", "thread", "tags", "link", "metadata", "check", "expires_at"}


def supersede(graph: Queries, old: Memory, new: Memory, change: Change) -> Memory:
    """The caller settles the beliefs and the questions of both afterwards."""
    return revisions.revise(
        graph, old, change, "superseded", status="superseded", superseded_by=new.id, superseded_at=new.last_said_at
    )


def rewrite(
    graph: Queries, old: Memory, worded: Memory, origin: Origin, prior: float, zone: tzinfo, change: Change
) -> Memory:
    """Put a memory with the text of `worded` in the place of `old`, as said at the same time, and return it."""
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
    if new.id != old.id:
        supersede(graph, old, new, change)
    return new
