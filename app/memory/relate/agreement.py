"""Claims that agree: two wordings become one claim, and any other two support each other."""

from collections.abc import Sequence

from app.domain.memories import Memory
from app.domain.revisions import Change
from app.memory.conflicts import MEMORY_SCORE
from app.memory.reconcile import Reconciler
from app.memory.relate.pairs import RelatedPair
from app.memory.relate.voices import as_read
from app.store import claims, contexts, memories, relations, revisions
from app.store.claims import ClaimEdge
from app.store.graph import Queries


def merge(
    graph: Queries, reconciler: Reconciler, namespace: str, new_id: str, found: Sequence[RelatedPair]
) -> dict[str, str]:
    """`found` are of two memories. Returns, by each claim of the new one that gave way, the claim that it shares."""
    same = [each for each in found if each.relation == "restates"]
    if not same or not (current := as_read(graph, namespace, same[0])):
        return {}
    order = -1 if current[1].id == new_id else 1
    new, original = current[::order]
    if new.expires_at != original.expires_at or (new.speaker != original.speaker and new.origin != "ai"):
        return {}
    if _was_parted(graph, new) or _was_parted(graph, original):
        return {}
    others = {own: other for each in same for own, other in [each.claim_ids[::order]] if own != other}
    in_force = {id_ for id_, record in claims.get_many(graph, namespace, others.values()).items() if record.in_force}
    # Of two claims that say the same as one, the second keeps its own.
    unique = {other: own for own, other in others.items() if other in in_force}
    released = relations.share(graph, new, {own: other for other, own in unique.items()})
    gone = [id_ for ids in released.values() for id_ in ids]
    contexts.let_go(graph, namespace, ((new.id, id_) for id_ in gone))
    duplicate_of = new.duplicate_of or _repeated(graph, new, original)
    if released or duplicate_of != new.duplicate_of:
        change = Change(cause=f"{'It' if duplicate_of else 'A part of it'} says the same as another memory.")
        revisions.revise(graph, new, change, "merged", duplicate_of=duplicate_of)
        reconciler.reconcile(graph, namespace, change, claim_ids=gone, memory_ids=[new.id, original.id])
    return {own: others[own] for own in released}


def _was_parted(graph: Queries, memory: Memory) -> bool:
    history = revisions.find(graph, memory.namespace, "of_memory", memory.id)
    return any(each.kind == "merged" and each.undone_by for each in history)


def _repeated(graph: Queries, new: Memory, original: Memory) -> str | None:
    """The memory whose place in a search it shares. A question gives no claim, and would be lost to view."""
    held = claims.of_memories(graph, new.namespace, [new.id, original.id])
    own, others = ({each.id for each in held[memory.id]} for memory in (new, original))
    first = original.duplicate_of or original.id
    return first if own == others and first != new.id and not any(mark in new.text for mark in "?？") else None


def support(graph: Queries, reconciler: Reconciler, namespace: str, found: Sequence[RelatedPair]) -> None:
    """Nothing vouches for itself: not an assistant, not a second memory from one source, not an inference."""
    found = [each for each in found if each.earlier.claim_id != each.later.claim_id]
    if not found or not (current := as_read(graph, namespace, found[0])):
        return
    earlier, later = current
    of_earlier, of_later = (memories.relatives(graph, memory) for memory in current)
    shared = {id_ for id_ in set(of_earlier.sources) & set(of_later.sources) if not id_.startswith("conversation:")}
    if shared or later.id in (*of_earlier.premises, *of_earlier.inferences):
        return
    edges = []
    for each in found:
        onward = each.relation != "generalises" and later.origin != "ai"
        back = each.relation != "details" and earlier.origin != "ai"
        ways = [each.claim_ids[::-1]] * onward + [each.claim_ids] * back
        edges += [
            ClaimEdge(from_id=one, to_id=other, stance="supports", score=MEMORY_SCORE, reason=each.reason)
            for one, other in ways
        ]
    if edges:
        change = Change(cause="Another memory says the same.")
        claims.link(graph, namespace, edges, change)
        reconciler.reconcile(graph, namespace, change, memory_ids=[earlier.id, later.id])
