"""The one way in which a memory changes: together with a revision that says how and why."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from app.domain.access import RELAYED
from app.domain.identity import caption, new_id, next_arrival, now
from app.domain.memories import Memory
from app.domain.model import Model
from app.domain.revisions import Change, Revision, RevisionKind, given_sides
from app.store import memories
from app.store.graph import Queries, Row

_AS_JSON = ("before", "after", "given")


class Step(Model):
    before: Memory
    after: Memory
    kind: RevisionKind
    evidence_ids: tuple[str, ...] = ()

    @property
    def fields(self) -> set[str]:
        """A text has changed also where only a secret in it has."""
        forms = [(self.before, self.after)]
        if self.before.given != self.after.given:
            forms.append((self.before.revealed, self.after.revealed))
        return {name for old, new in forms for name in Memory.model_fields if getattr(old, name) != getattr(new, name)}


def record(graph: Queries, namespace: str, change: Change, steps: Sequence[Step]) -> None:
    """Steps that change nothing leave no revision, except that of a ruling or a merge, which is undone by it."""
    steps = [step for step in steps if step.fields or step.kind in ("ruled", "merged")]
    if not steps:
        return
    memories.save(graph, namespace, [(step.after, step.fields) for step in steps])
    rows = [
        change.model_dump(exclude={"id"})
        | {
            "id": new_id(),
            "name": caption(f"{step.kind}: {change.cause}"),
            "memory_id": step.after.id,
            "kind": step.kind,
            "change_id": change.id,
            "created_at": now(),
            "arrival": next_arrival(),
            "before": step.before.model_dump_json(include=step.fields),
            "after": step.after.model_dump_json(include=step.fields),
            "given": _as_json(given_sides(step.before, step.after, step.fields)),
            "evidence_ids": step.evidence_ids,
        }
        for step in steps
    ]
    graph.write("revisions.add", namespace=namespace, rows=rows)


def rewrite(graph: Queries, namespace: str, changed: Sequence[Revision]) -> None:
    """Only masking changes what a revision holds."""
    rows = [
        {
            "id": each.id,
            "before": json.dumps(each.before),
            "after": json.dumps(each.after),
            "given": _as_json(each.given),
        }
        for each in changed
    ]
    graph.write("revisions.rewrite", namespace=namespace, rows=rows)


def _as_json(given: dict[str, Any]) -> str | None:
    return json.dumps(given, ensure_ascii=False) if given else None


def revise(graph: Queries, memory: Memory, change: Change, kind: RevisionKind, **fields: Any) -> Memory:
    after = memory.model_copy(update=fields)
    record(graph, memory.namespace, change, [Step(before=memory, after=after, kind=kind)])
    return after


def record_creation(graph: Queries, memory: Memory, change: Change) -> None:
    """So that undoing the change takes the memory out of force."""
    unborn = memory.model_copy(update={"status": "retracted", "withdrawn": True})
    record(graph, memory.namespace, change, [Step(before=unborn, after=memory, kind="created")])


def find(
    graph: Queries, namespace: str, by: Literal["get", "of_memory", "of_change", "of_sweep"], id_: str
) -> list[Revision]:
    """Oldest first."""
    return _from_rows(graph.read(f"revisions.{by}", namespace=namespace, id=id_))


def relayed(graph: Queries, namespace: str, limit: int, offset: int) -> list[Revision]:
    """The first revision of each change that came through an assistant, the newest change first."""
    return _from_rows(graph.read("revisions.relayed", namespace=namespace, mark=RELAYED, limit=limit, offset=offset))


def _from_rows(rows: Sequence[Row]) -> list[Revision]:
    nodes = [row["revision"] for row in rows]
    return [Revision(**node | {name: json.loads(node[name]) for name in node.keys() & _AS_JSON}) for node in nodes]


def mark_undone(graph: Queries, namespace: str, ids: Sequence[str], change: Change) -> None:
    graph.write("revisions.mark_undone", namespace=namespace, ids=ids, change_id=change.id)
