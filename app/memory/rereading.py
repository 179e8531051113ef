"""Reading the same words again in another context. Call these within `namespaces.change`.

The version stays, so a question that was answered keeps its id and does not return. The old claims stay until the new
ones are extracted, and then hand their rulings over.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.domain.claims import Claim, Span
from app.domain.context import Context
from app.domain.memories import Memory
from app.domain.records import ClaimRecord, claim_id
from app.domain.revisions import PRODUCT, Change
from app.domain.secrets import MASKED_FIELDS
from app.memory.reconcile import Reconciler
from app.memory.remember import fingerprint
from app.memory.scrubbing import scrub_if_newly_known
from app.store import claims, contexts, entities, memories, mirror, relations, reviews, revisions
from app.store.contexts import Legacy
from app.store.graph import Queries

_REMASKED = (*MASKED_FIELDS, "given", "correction")
Held = Sequence[tuple[Memory, list[Claim]]]


class Touched(NamedTuple):
    """What has to be settled."""

    claim_ids: set[str]
    memory_ids: set[str]


def read_again(graph: Queries, memory: Memory, context: Context | None, reconciler: Reconciler) -> Memory:
    """This leaves no revision, in which a forgotten parent could survive."""
    after = memories.await_analysis(graph, reconciler.masker.changed(memory, {"context": context}), *_REMASKED)
    memories.set_fingerprint(graph, after, fingerprint(after, reconciler.zone))
    mirror.enqueue(graph, memory.namespace, "Memory", [memory.id])
    scrub_if_newly_known(graph, reconciler, memory, after)
    return after


def reconsider_replaced(graph: Queries, reconciler: Reconciler, redated: Memory) -> None:
    """Bring back what a memory replaced only because it seemed the later one. A ruling stands."""
    namespace, change = redated.namespace, Change(cause="What replaced it turned out to be older.")
    for old in memories.get_many(graph, namespace, memories.relatives(graph, redated).supersedes).values():
        history = revisions.find(graph, namespace, "of_memory", old.id)
        was_ruled = [each.author != PRODUCT for each in history if each.kind == "superseded"][-1:] != [False]
        if was_ruled or redated.origin == "corrected" or old.last_said_at <= redated.at:
            memories.save(graph, namespace, [(old.model_copy(update={"superseded_at": redated.at}), ["superseded_at"])])
        else:
            back = revisions.revise(
                graph, old, change, "undone", status="active", superseded_by=None, superseded_at=None
            )
            memories.await_analysis(graph, back)
            reconciler.reconcile(graph, namespace, change, memory_ids=[old.id])


def hand_over(
    graph: Queries, namespace: str, held: Held, earlier: Mapping[str, list[ClaimRecord]], change: Change
) -> Touched:
    """Store the new claims of memories that have `earlier` ones."""
    entities.mention(graph, namespace, claims.attach(graph, namespace, held))
    legacies, released = [], []
    for memory, found in held:
        old, new = earlier[memory.id], {claim_id(claim, memory): claim for claim in found}
        gone = [record for record in old if record.id not in new]
        added = {id_: claim for id_, claim in new.items() if id_ not in {record.id for record in old}}
        # No sweep looks again at what is out of force, and a correction starts from its evidence.
        everything = not memory.in_force or memory.origin == "corrected"
        for record in gone:
            released.append((memory.id, record.id))
            legacies += [Legacy(from_id=record.id, to_id=id_, everything=everything) for id_ in _heirs(record, added)]
        for paraphrase in relations.paraphrases(graph, memory) if gone else ():
            memories.await_analysis(graph, paraphrase)
    contexts.carry_evidence(graph, namespace, legacies)
    contexts.let_go(graph, namespace, released)
    asked = reviews.open_about(graph, namespace, {memory_id for memory_id, _ in released})
    reviews.withdraw(graph, namespace, [review.id for review in asked], change)
    return Touched({id_ for _, id_ in released}, {id_ for review in asked for id_ in review.memory_ids})


def _heirs(record: ClaimRecord, new: Mapping[str, Claim]) -> list[str]:
    """The claims about the same value, or else those of the same sentence. A paraphrase's claims have no spans."""
    old = record.claim
    if same_value := [id_ for id_, claim in new.items() if _overlap(old.object_span, claim.object_span)]:
        return same_value
    if old.span is None and len(new) > 1:
        return [id_ for id_, claim in new.items() if old.object and old.object == claim.object]
    return [id_ for id_, claim in new.items() if None in (old.span, claim.span) or _overlap(old.span, claim.span)]


def _overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]
