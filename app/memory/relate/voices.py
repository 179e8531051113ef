"""The memories behind two claims, as they stand when an outcome is committed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.domain.memories import Memory
from app.domain.text.terms import folded
from app.judging.relations.lexicon import SELF
from app.memory.relate.pairs import RelatedPair
from app.store import memories
from app.store.graph import Queries


@dataclass(frozen=True)
class Voices:
    """All the memories that say one claim."""

    memories: Sequence[Memory]

    @property
    def firsthand(self) -> list[Memory]:
        """An assistant that stores again what it recalled makes it no newer."""
        return [each for each in self.memories if each.origin != "ai"]

    @property
    def last_said(self) -> tuple[datetime, int]:
        return max((each.last_said_at, each.arrival) for each in self.firsthand or self.memories[:1])

    @property
    def last_dated(self) -> tuple[datetime, int] | None:
        """The time at which a file was saved says little about when its words were written."""
        dated = (each for each in self.firsthand or self.memories[:1] if each.is_dated)
        return max(((each.last_said_at, each.arrival) for each in dated), default=None)

    @property
    def is_users(self) -> bool:
        return any(each.origin in ("user", "corrected") for each in self.memories)

    @property
    def speakers(self) -> set[str]:
        return {folded(each.speaker or SELF) for each in self.firsthand}

    def speaks_for(self, other: "Voices") -> bool:
        """Everyone who said the other claim has said this one, and with no less authority."""
        return other.speakers <= self.speakers and (self.is_users or not other.is_users)

    def may_tell(self, other: "Voices") -> bool:
        """In a team's talk anyone may tell of a change. Nobody else's word replaces the user's own."""
        return self.is_users and SELF not in other.speakers


def as_read(graph: Queries, namespace: str, pair: RelatedPair) -> tuple[Memory, Memory] | None:
    """Both memories, if they are in force and have not been edited since."""
    sides = (pair.earlier, pair.later)
    found = memories.get_many(graph, namespace, [side.memory_id for side in sides])
    kept = [m for side in sides if (m := found.get(side.memory_id)) and m.version == side.version and m.in_force]
    return (kept[0], kept[1]) if len(kept) == 2 else None
