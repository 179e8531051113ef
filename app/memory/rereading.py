"""Reading the same words again in another context. Call these within `namespaces.change`.

The version stays, so a question that was answered keeps its id and does not return. The old claims stay until the new
ones are extracted, and then hand their rulings over.
"""

from collections.abc import Mapping

from app.domain.claims import Claim
from app.domain.context import Context
from app.domain.memories import Memory
from app.domain.records import ClaimRecord
from app.domain.revisions import Change
from app.domain.secrets import MASKED_FIELDS
from app.domain.text.excerpts import overlap
from app.memory.holdings import Held
from app.memory.reconcile import Reconciler
from app.memory.remember import fingerprint
from app.memory.scrubbing import scrub_if_newly_known
from app.store import contexts, decisions, memories, mirror
from app.store.contexts import Legacy
from app.store.graph import Queries

_REMASKED = (*MASKED_FIELDS, "given", "correction")


def read_again(graph: Queries, memory: Memory, context: Context | None, reconciler: Reconciler) -> Memory:
    """This leaves no revision, in which a forgotten parent could survive."""
    after = memories.await_analysis(graph, reconciler.masker.changed(memory, {"context": context}), *_REMASKED)
    memories.set_fingerprint(graph, after, fingerprint(after, reconciler.zone))
    mirror.enqueue(graph, memory.namespace, "Memory", [memory.id])
    scrub_if_newly_known(graph, reconciler, memory, after)
    return after


def reconsider_replaced(graph: Queries, reconciler: Reconciler, redated: Memory) -> None:
    """Bring back what a memory replaced only because it seemed the later one. A ruling stands."""
    change = Change(cause="What replaced it turned out to be older.")
    reconciler.reconcile(graph, redated.namespace, change, claim_ids=decisions.redate(graph, redated, change))


def hand_over(graph: Queries, namespace: str, held: Held, earlier: Mapping[str, list[ClaimRecord]]) -> set[str]:
    """Let go of the `earlier` claims that the memories no longer make, and return them."""
    legacies, successions, released = [], [], []
    for memory, holdings in held:
        old, new = earlier[memory.id], {each.id: each.claim for each in holdings}
        wholes = [record for record in old if not record.claim.statement]
        added = {id_: claim for id_, claim in new.items() if id_ not in {record.id for record in old}}
        spans = [claim.span for id_, claim in new.items() if id_ not in added]
        for record in old:
            if record.id in new or (record.claim.statement and record.claim.span in spans):
                continue
            released.append((memory.id, record.id))
            heirs = _heirs(record, added)
            # No sweep looks again at what is out of force, and a correction starts from its evidence.
            everything = not record.in_force or memory.origin == "corrected"
            legacies += [Legacy(from_id=record.id, to_id=id_, everything=everything) for id_ in heirs]
            # Where it is unsure which of a sentence's claims was meant, they are compared anew.
            is_alone = sum(each.claim.span == record.claim.span for each in wholes) == 1
            if record in wholes and (is_alone or len(heirs) == 1):
                successions += [(record.id, id_) for id_ in heirs]
    contexts.carry_evidence(graph, namespace, legacies)
    decisions.carry(graph, namespace, successions)
    contexts.let_go(graph, namespace, released)
    return {id_ for _, id_ in released}


def _heirs(record: ClaimRecord, new: Mapping[str, Claim]) -> list[str]:
    """The claims about the same value, or else those of the same sentence."""
    old = record.claim
    if same_words := [id_ for id_, claim in new.items() if claim.text == old.text]:
        return same_words
    if same_value := [id_ for id_, claim in new.items() if overlap(old.object_span, claim.object_span)]:
        return same_value
    if old.span is None and len(new) > 1:
        return [id_ for id_, claim in new.items() if old.object and old.object == claim.object]
    return [id_ for id_, claim in new.items() if None in (old.span, claim.span) or overlap(old.span, claim.span)]
