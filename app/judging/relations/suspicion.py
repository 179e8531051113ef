"""Two claims, what is suspected of them, and what the model has to confirm."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from app.judging.relations.places import Nearness, nearness
from app.judging.relations.statement import Statement

Relation = Literal["restates", "details", "generalises", "replaces", "conflicts", "may_conflict", "excepts"]
"""What the later claim does to the earlier. `generalises`: the earlier is the one with more detail."""


@dataclass(frozen=True, eq=False)
class Pair:
    earlier: Statement
    later: Statement

    @cached_property
    def similarity(self) -> float:
        return float(self.earlier.vector @ self.later.vector)

    @cached_property
    def is_bilingual(self) -> bool:
        return self.earlier.claim.language != self.later.claim.language

    @property
    def is_english(self) -> bool:
        return self.earlier.claim.language == self.later.claim.language == "en"

    @cached_property
    def nearness(self) -> Nearness:
        return nearness(self.earlier, self.later)

    @property
    def is_of_the_world(self) -> bool:
        old, new = self.earlier.claim, self.later.claim
        return old.kind == new.kind == "world" and old.volatility in ("fixed", "slow") and bool(old.mentions)

    @property
    def is_one_voice(self) -> bool:
        """An assistant only ever speaks of its user's affairs."""
        speakers = {each.voice for each in (self.earlier, self.later) if each.origin != "ai"}
        return len(speakers) < 2


class Entailment(NamedTuple):
    premise: str
    hypothesis: str
    at_least: float


class Suspicion(NamedTuple):
    relation: Relation
    reason: str
    """It is shown to the user, and holds no memory's text."""
    readings: tuple[Entailment, ...] = ()
    is_plain: bool = False
    """It tells of the change in so many words, or by its place."""
