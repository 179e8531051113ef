"""Evidence, and what a judge made of it."""

from datetime import datetime
from typing import Literal

from app.domain.model import Model
from app.domain.values import Date

Stance = Literal["supports", "contradicts"]
JudgeKind = Literal["value", "nli", "llm", "logic", "memory", "user"]


class Evidence(Model):
    quote: str
    url: str | None = None
    title: str | None = None
    source: str
    """A site's registrable domain, or `document:<id>` for a document of the user's that has no URL."""
    retriever: str
    published_at: datetime | None = None
    trusted: bool = False
    """From a document that the user vouches for."""
    standing: float = 1.0
    """Scales the source's weight for this one piece: below 1 for a headline, above for a referenced statement."""
    invalid: str | None = None
    """Why the reply could not be read. Such evidence is kept and never fused."""


class Replacement(Model):
    """The smallest edit that makes a contradicted claim agree with its evidence."""

    wrong: str
    """As it stands in the claim's sentence."""
    right: str


class Judgement(Model):
    evidence: Evidence
    stance: Stance
    judge: JudgeKind
    score: float
    """The judge's own certainty, from 0 to 1. A curve fitted for its kind turns it into a likelihood ratio."""
    reason: str = ""
    replacement: Replacement | None = None
    ended: Date | None = None
    """When the evidence says that the fact stopped holding. Such a judgement never decays."""
    subject_id: str | None = None
    """The Wikidata id that the claim's subject was linked to."""
