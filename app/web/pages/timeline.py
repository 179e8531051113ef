"""A memory's history as a reader takes it: one event for each change, however many revisions that made."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from app.domain.evidence import Evidence
from app.domain.text.diffs import Piece
from app.memory.history import Entry

_RECOMPUTED = ("reassessed", "proposed", "flagged", "restored")


@dataclass(frozen=True)
class Event:
    last: Entry
    kinds: list[str]
    before: dict[str, Any]
    after: dict[str, Any]
    diff: tuple[Piece, ...]
    evidence: list[Evidence]

    @property
    def can_undo(self) -> bool:
        """A figure that was only recomputed is undone by undoing its cause."""
        is_decision = bool(self.last.sweep_id) or any(kind not in _RECOMPUTED for kind in self.kinds)
        return is_decision and not self.last.undone_by


def _event(entries: Sequence[Entry]) -> Event:
    return Event(
        last=entries[-1],
        kinds=list(dict.fromkeys(entry.kind for entry in entries)),
        before={name: value for entry in reversed(entries) for name, value in entry.before.items()},
        after={name: value for entry in entries for name, value in entry.after.items()},
        diff=next((entry.diff for entry in entries if entry.diff), ()),
        evidence=list(dict.fromkeys(quote for entry in entries for quote in entry.evidence)),
    )


def timeline(entries: Sequence[Entry]) -> list[Event]:
    """Newest first."""
    return [_event(list(group)) for _, group in groupby(entries, key=lambda entry: entry.change_id)][::-1]
