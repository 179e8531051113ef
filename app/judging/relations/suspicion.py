"""What a rule suspects of two claims, and what the models have to confirm."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from app.judging.relations.statement import Statement

Relation = Literal["restates", "details", "generalises", "replaces", "conflicts", "excepts"]
"""What the later claim does to the earlier. `generalises`: the earlier is the one with more detail."""


@dataclass(frozen=True, eq=False)
class Pair:
    earlier: Statement
    later: Statement
    similarity: float

    @cached_property
    def is_bilingual(self) -> bool:
        return self.earlier.claim.language != self.later.claim.language

    @property
    def is_english(self) -> bool:
        return self.earlier.claim.language == self.later.claim.language == "en"


class Reading(NamedTuple):
    """NLI must give the label at least this probability."""

    premise: str
    hypothesis: str
    label: Literal["entailment", "contradiction"]
    at_least: float


class Likeness(NamedTuple):
    """The similarity of two phrases must lie in this range."""

    one: str
    other: str
    at_least: float = -1.0
    at_most: float = 2.0


@dataclass(frozen=True)
class Suspicion:
    relation: Relation
    reason: str
    """It is shown to the user, and holds no memory's text."""
    readings: tuple[Reading, ...] = ()
    likenesses: tuple[Likeness, ...] = ()

    def given(self, *conditions: Reading | Likeness) -> "Suspicion":
        return replace(
            self,
            readings=(*self.readings, *(each for each in conditions if isinstance(each, Reading))),
            likenesses=(*self.likenesses, *(each for each in conditions if isinstance(each, Likeness))),
        )


def contradiction(pair: Pair, at_least: float = 0.9) -> Reading:
    return Reading(pair.later.spoken, pair.earlier.spoken, "contradiction", at_least)


def conflict(reason: str, *conditions: Reading | Likeness) -> list[Suspicion]:
    return [Suspicion("conflicts", reason).given(*conditions)]


def replacement(pair: Pair, reason: str, *, sure: bool) -> list[Suspicion]:
    """A question, unless the rule is sure. In English, where NLI misses few contradictions, it must agree as well."""
    if not sure:
        return conflict(reason, *([contradiction(pair, 0.5)] if pair.is_english else []))
    if not pair.is_english:
        return [Suspicion("replaces", reason)]
    return [Suspicion("replaces", reason).given(contradiction(pair, 0.5)), *conflict(reason)]
