"""What a rule suspects of two claims, and what the model has to confirm."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from app.judging.relations.lexicon import first_person, says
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

    @cached_property
    def as_said(self) -> tuple[str, str]:
        """The earlier sentence and the later note. Their own words keep the cues that a claim loses."""
        earlier, later = self.earlier, self.later
        if earlier.speaker != later.speaker and any(each.is_first_person for each in (earlier, later)):
            return earlier.claim.text, later.claim.text
        is_whole = later.is_note and not says("vague", later.memory.lower())
        return first_person(earlier.standalone), first_person(later.memory if is_whole else later.standalone)


class Entailment(NamedTuple):
    premise: str
    hypothesis: str
    at_least: float


class Clash(NamedTuple):
    """The earlier text must be no longer true after the later, with at least this probability."""

    earlier: str
    later: str
    at_least: float


Reading = Entailment | Clash


class Suspicion(NamedTuple):
    relation: Relation
    reason: str
    """It is shown to the user, and holds no memory's text."""
    readings: tuple[Reading, ...] = ()
