"""What a change did, or would do, to the memories."""

from collections.abc import Collection, Sequence
from typing import Any, Self

from pydantic import computed_field

from app.domain.confidence.belief import Verdict
from app.domain.errors import ConflictError
from app.domain.identity import digest
from app.domain.memories import Memory, Status
from app.domain.model import Model
from app.domain.revisions import Change
from app.store import memories, revisions
from app.store.graph import Queries

_SEEN = ("status", "verdict", "confidence", "text", "claims_out", "ended_at")


class StalePreviewError(ConflictError):
    pass


class Shift(Model):
    """What it did to one memory."""

    memory: Memory
    confidence_before: float
    verdict_before: Verdict
    status_before: Status


class Previewable(Model):
    affected: tuple[Shift, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def preview(self) -> str:
        """Hand a dry run's back as `as_previewed`, and the change is refused if it would now do anything else."""
        shown = ((each.memory, each.status_before, each.verdict_before) for each in self.affected)
        moves = sorted((m.id, m.status, m.verdict, round(m.confidence, 2), m.claims_out, *was) for m, *was in shown)
        return digest(moves, self._also_shown)

    @property
    def _also_shown(self) -> list[str]:
        return []

    def unless_other_than(self, previewed: str | None) -> Self:
        """Raising within the change's transaction takes it back."""
        if previewed not in (None, self.preview):
            raise StalePreviewError("This would now do more or less than was shown. Nothing was changed. Look again.")
        return self


class Ripple(Previewable):
    change_id: str
    kept: tuple[Memory, ...] = ()
    """Where a sweep is undone, the memories that stay as a later ruling or change left them."""


def shifts(graph: Queries, namespace: str, change: Change, named: Collection[str] = ()) -> tuple[Shift, ...]:
    """From the revisions that the change has made. The `named` memories are listed whether they moved or not."""
    was: dict[str, dict[str, Any]] = {id_: {} for id_ in sorted(named)}
    for each in revisions.find(graph, namespace, "of_change", change.id):
        was[each.memory_id] = each.before | was.get(each.memory_id, {})
    found = []
    for id_, memory in memories.get_many(graph, namespace, was).items():
        now = memory.model_dump(mode="json", include=set(_SEEN))
        before = now | {name: was[id_][name] for name in _SEEN if name in was[id_]}
        if before != now or id_ in named:
            moved = {f"{name}_before": before[name] for name in ("confidence", "verdict", "status")}
            found.append(Shift(memory=memory, **moved))
    return tuple(found)


def ripple(
    graph: Queries, namespace: str, change: Change, named: Collection[str] = (), kept: Sequence[Memory] = ()
) -> Ripple:
    return Ripple(change_id=change.id, affected=shifts(graph, namespace, change, named), kept=tuple(kept))
