"""Stores what was found and judged, then fuses and reconciles, all in one transaction."""

from collections.abc import Mapping, Sequence

from app.domain.confidence.belief import Verdict
from app.domain.confidence.revising import update
from app.domain.records import ClaimRecord
from app.domain.revisions import Change
from app.domain.sweeps import Sweep
from app.memory.reconcile import Reconciler
from app.store import claims, entities, evidence, linked, sweeps
from app.store.claims import Checked
from app.store.graph import Queries
from app.store.privacy import PrivacyStore
from app.sweep.inquiry import Inquiry, with_parts

CAUSE = "A sweep weighed the evidence."


def record(
    graph: Queries, reconciler: Reconciler, sweep: Sweep, inquiries: Sequence[Inquiry], *, online: bool
) -> set[str]:
    """Returns the ids of the claims that were not forgotten meanwhile."""
    namespace, change = sweep.namespace, Change(id=sweep.id, cause=CAUSE, sweep_id=sweep.id)
    parts = {id_: (each.id, part.basis.claim) for each in inquiries for id_, part in each.parts.items()}
    if parts:
        claims.attach_parts(graph, namespace, parts)
    held = linked.load(graph, namespace, [inquiry.id for inquiry in with_parts(inquiries)])
    entities.mention(graph, namespace, {id_: part for id_, (_, part) in parts.items() if id_ in held})
    inquiries = [inquiry for inquiry in with_parts(inquiries) if inquiry.id in held]
    updates = {
        each.id: update(held[each.id].evidence_links, each.judgements, each.statements_read) for each in inquiries
    }
    evidence.withdraw(graph, namespace, [(id_, old) for id_, u in updates.items() for old in u.withdrawn], change)
    evidence.add(graph, namespace, [(id_, new) for id_, u in updates.items() for new in u.added], change)
    evidence.add_invalid(graph, namespace, [(each.id, reply) for each in inquiries for reply in each.invalid])
    subjects = {each.id: j.subject_id for each in inquiries for j in each.judgements if j.subject_id}
    entities.link_subjects(graph, namespace, subjects)
    checked = [_checked(each, held[each.id].record.missed) for each in inquiries]
    claims.mark_checked(graph, namespace, checked, change)
    if online:
        PrivacyStore(graph).mark_waiting(namespace, {each.id: each.held for each in inquiries})

    reconciler.reconcile(graph, namespace, change, claim_ids=held)

    settled = claims.get_many(graph, namespace, held)
    outcomes = {each.id: {"verdict": _verdict(each, settled), "problem": each.problem} for each in inquiries}
    sweeps.move_checks(graph, sweep, "completed", outcomes)
    return set(held)


def _verdict(inquiry: Inquiry, settled: Mapping[str, ClaimRecord]) -> Verdict | None:
    """A claim with a false part counts as doubted."""
    if any(settled[id_].verdict == "doubted" for id_ in inquiry.parts if id_ in settled):
        return "doubted"
    return settled[inquiry.id].verdict if inquiry.was_checked else None


def _checked(inquiry: Inquiry, missed_before: Sequence[str]) -> Checked:
    """A claim that the sources have settled waits for no other."""
    unasked = [source for source in missed_before if inquiry.only and source not in inquiry.only]
    missed = () if inquiry.settled else (*inquiry.failures, *unasked)
    return Checked(
        id=inquiry.id, answered=inquiry.answered, complete=not inquiry.only, missed=missed, excluded=inquiry.excluded
    )
