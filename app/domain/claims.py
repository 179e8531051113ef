"""A claim: one checkable statement."""

from typing import Literal

from app.domain.model import Model
from app.domain.values import Date, EntityType, Value

Language = Literal["en", "zh", "other"]
"""A sentence in any other language is kept whole, and is not checked."""
Kind = Literal["world", "personal", "opinion"]
Tense = Literal["past", "present", "future"]
Topic = Literal["general", "news", "science", "medicine", "law", "finance"]
Volatility = Literal["fixed", "slow", "fast", "live"]
"""How soon the truth can change: a founder, a population, a CEO, a price."""
Span = tuple[int, int]


class Mention(Model):
    name: str
    type: EntityType = "other"


class Claim(Model):
    text: str
    """A self-contained sentence."""
    language: Language = "en"
    kind: Kind = "world"
    subject: str | None = None
    subject_hint: str | None = None
    """What the text says that the subject is ("film", "Scottish playwright"): it tells namesakes apart."""
    predicate: str | None = None
    """The attribute in the text's own words: "born in", "capital", "released", "出生在"."""
    object: Value | None = None
    time: Date | None = None
    """When it held, where the text says so and that is not the object."""
    place: str | None = None
    valid_from: Date | None = None
    valid_to: Date | None = None
    tense: Tense = "present"
    negated: bool = False
    ended: bool = False
    """The text says that this no longer holds: "stopped", "no longer", "used to"."""
    hedged: bool = False
    volatility: Volatility = "fixed"
    topic: Topic = "general"
    mentions: tuple[Mention, ...] = ()
    about: tuple[str, ...] = ()
    """What its context names that it may be about, the likeliest first."""
    scope: tuple[str, ...] = ()
    """The title, headings and parents that give it its meaning. Empty where it has a subject of its own."""
    lead: str | None = None
    """The sentence before it, where it leans on that one."""
    is_field: bool = False
    """It was written as a key and a value, and `predicate` is the key."""
    statement: tuple[str, str] | None = None
    """The Wikidata item and property that it was read as, where it is one fact out of a longer claim."""
    span: Span | None = None
    """Where its sentence stands in the memory's text."""
    object_span: Span | None = None
    """Where its object stands in the memory's text."""
