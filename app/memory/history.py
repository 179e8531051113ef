"""A memory's revisions, and the undoing of one change or of a whole sweep."""

import re
from collections.abc import Sequence
from datetime import datetime
from difflib import SequenceMatcher
from typing import Literal

from app.domain.errors import ConflictError, NotFoundError
from app.domain.evidence import Evidence
from app.domain.identity import now
from app.domain.memories import IN_FORCE, Memory
from app.domain.model import Model
from app.domain.revisions import Change, Revision
from app.domain.secrets import MASKED_FIELDS
from app.domain.text.terms import HAN
from app.memory.edit import Ripple, follow, ripple
from app.memory.reconcile import Reconciler
from app.store import claims, evidence, memories, reviews, revisions, sweeps
from app.store.graph import Queries
from app.store.revisions import Step

_RECOMPUTED = {"confidence", "verdict", "correction", "ended_at", "version"}
"""These follow from the graph, so an undo restores their causes and not them."""
_WORDS = re.compile(rf"[{HAN}]|[^\W{HAN}]+|\s+|.")


class Piece(Model):
    state: Literal["kept", "removed", "added"]
    text: str


class Entry(Revision):
    evidence: tuple[Evidence, ...] = ()
    diff: tuple[Piece, ...] = ()
    """Word by word, where the text was edited, or a correction proposed."""


def diff(before: str, after: str) -> tuple[Piece, ...]:
    old, new = _WORDS.findall(before), _WORDS.findall(after)
    pieces = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(a=old, b=new).get_opcodes():
        pieces.append(Piece(state="kept" if tag == "equal" else "removed", text="".join(old[old_start:old_end])))
        pieces.append(Piece(state="added", text="" if tag == "equal" else "".join(new[new_start:new_end])))
    return tuple(piece for piece in pieces if piece.text)


def history(graph: Queries, memory: Memory) -> list[Entry]:
    """Oldest first."""
    found = revisions.find(graph, memory.namespace, "of_memory", memory.id)
    cited = evidence.get_many(graph, memory.namespace, {id_ for each in found for id_ in each.evidence_ids})
    text = next((each.before["text"] for each in found if "text" in each.before), memory.text)
    entries = []
    for each in found:
        written = each.after.get("text") or (each.after.get("correction") or {}).get("text")
        pieces = diff(text, written) if written else ()
        quotes = tuple(cited[id_] for id_ in each.evidence_ids if id_ in cited)
        entries.append(Entry(**each.model_dump(), evidence=quotes, diff=pieces))
        text = each.after.get("text", text)
    return entries


def as_of(graph: Queries, memory: Memory, moment: datetime) -> Memory:
    """The memory as it was recorded then."""
    if moment < memory.created_at:
        raise NotFoundError(f"Memory {memory.id} was not stored until {memory.created_at.isoformat()}.")
    for revision in reversed(revisions.find(graph, memory.namespace, "of_memory", memory.id)):
        if revision.created_at > moment and revision.kind != "created":
            memory = revision.undo(memory)
    return memory


def undo_revision(graph: Queries, reconciler: Reconciler, namespace: str, revision_id: str, author: str) -> Ripple:
    """Undo the change that made a revision. Of a sweep's weighing, only the part that bears on this memory."""
    found = revisions.find(graph, namespace, "get", revision_id)
    if not found:
        raise NotFoundError(f"There is no revision {revision_id!r} in the namespace {namespace!r}.")
    [revision] = found
    if revision.undone_by:
        raise ConflictError("This revision has been undone already.")
    related = revisions.find(graph, namespace, "of_change", revision.change_id)
    if revision.change_id == revision.sweep_id:
        related = [each for each in related if each.memory_id == revision.memory_id]
    related += _displaced(graph, namespace, related)
    if overtaken := _overtaken(graph, namespace, related):
        raise ConflictError(f"Memory {min(overtaken)} has changed again since. Undo its later revisions first.")
    return _undo(graph, reconciler, namespace, related, set(), Change(cause="A change was undone.", author=author))


def undo_sweep(graph: Queries, reconciler: Reconciler, namespace: str, sweep_id: str, author: str) -> Ripple:
    """Withdraw all that a sweep found and did. A change that was built upon since, by a ruling say, is left."""
    sweep = sweeps.get(graph, namespace, sweep_id)
    if sweep.finished_at is None or sweep.undone_at:
        raise ConflictError(f"This sweep {'has been undone already' if sweep.undone_at else 'has not ended yet'}.")
    related = [each for each in revisions.find(graph, namespace, "of_sweep", sweep_id) if not each.undone_by]
    overtaken = _overtaken(graph, namespace, related)
    kept = {each.change_id for each in related if each.memory_id in overtaken} - {sweep_id}
    sweeps.update(graph, sweep, undone_at=now())
    change = Change(cause="A sweep was undone.", author=author)
    checked = sweeps.claim_ids(graph, sweep)
    claims.undo_edges(graph, namespace, checked, [sweep_id], change)
    return _undo(graph, reconciler, namespace, [r for r in related if r.change_id not in kept], checked, change)


def _displaced(graph: Queries, namespace: str, related: Sequence[Revision]) -> list[Revision]:
    """The later changes in which a memory that these revisions created took the place of others."""
    later = set()
    for created in (each for each in related if each.kind == "created"):
        for old_id in memories.relatives(graph, memories.get(graph, namespace, created.memory_id)).supersedes:
            past = revisions.find(graph, namespace, "of_memory", old_id)
            later.update([each.change_id for each in past if each.after.get("superseded_by") == created.memory_id][-1:])
    found = (revisions.find(graph, namespace, "of_change", id_) for id_ in later - {r.change_id for r in related})
    return [each for change in found for each in change if not each.undone_by]


def _decided(revision: Revision) -> set[str]:
    """The fields that were decided, not recomputed. Whether a memory in force is flagged follows from its reviews."""
    fields = revision.after.keys() - _RECOMPUTED
    flagging = revision.before.get("status") in IN_FORCE and revision.after.get("status") in IN_FORCE
    return fields - {"status"} if flagging else fields


def _overtaken(graph: Queries, namespace: str, related: Sequence[Revision]) -> set[str]:
    """The memories that no longer stand as these revisions left them."""
    left = {
        (each.memory_id, name): (each.after | each.given.get("after", {}))[name]
        for each in related
        for name in _decided(each)
    }
    current = memories.get_many(graph, namespace, [id_ for id_, _ in left])

    def holds(id_: str, name: str, value: object) -> bool:
        actual = current[id_].revealed.model_dump(mode="json", include={name})[name]
        return actual == value or (name == "status" and actual in IN_FORCE and value in IN_FORCE)

    return {id_ for (id_, name), value in left.items() if not holds(id_, name, value)}


def _undo(
    graph: Queries, reconciler: Reconciler, namespace: str, related: Sequence[Revision], seeds: set[str], change: Change
) -> Ripple:
    memory_ids = {each.memory_id for each in related}
    change_ids = {each.change_id for each in related}
    held = claims.ids_of_memories(graph, namespace, memory_ids)
    claims.undo_edges(graph, namespace, held, change_ids, change)
    reviews.undo(graph, namespace, memory_ids, change_ids)
    restored = set()
    for revision in reversed(related):
        if fields := _decided(revision):
            memory = memories.get(graph, namespace, revision.memory_id)
            earlier = revision.undo(memory)
            if fields & MASKED_FIELDS:
                earlier, fields = (
                    reconciler.masker.memory(earlier, known=memory.secrets),
                    fields | {*MASKED_FIELDS, "given"},
                )
            values = {name: getattr(earlier, name) for name in fields}
            if "version" in revision.after:
                values["version"] = memory.version + 1
            after = revisions.revise(graph, memory, change, "undone", **values)
            held.update(
                follow(graph, reconciler, after, Step(before=memory, after=after, kind="undone").fields, change)
            )
            restored.add(memory.id)
    revisions.mark_undone(graph, namespace, [each.id for each in related], change)
    steps = reconciler.reconcile(graph, namespace, change, claim_ids=seeds | held, memory_ids=memory_ids)
    if not restored and not any(step.fields for step in steps) and not seeds and not _had_edges(related):
        raise ConflictError("This revision only follows from another change. Undo that one, or set the source's trust.")
    return ripple(change, steps, memory_ids)


def _had_edges(related: Sequence[Revision]) -> bool:
    return any(each.sweep_id or each.kind == "ruled" or "status" in each.after for each in related)
