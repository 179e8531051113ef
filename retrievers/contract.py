"""What a retriever is asked, and what it answers."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

from retrievers.facts import Fact, Kind

Tier = Literal["local", "knowledge", "news", "search"]
TIERS: tuple[Tier, ...] = ("local", "knowledge", "news", "search")


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Query(Message):
    """One claim, as far as a retriever may know it. A remote retriever gets only what passed the privacy gate."""

    namespace: str
    claim_id: str
    """For the ledger; never sent."""
    language: Literal["en", "zh"] = "en"
    subject: str | None = None
    subject_hint: str | None = None
    attribute: str | None = None
    value_kinds: frozenset[Kind] = frozenset()
    """Of all the values that it holds."""
    value_name: str | None = None
    """The value in doubt, where it is a public name. For placing it in a knowledge base; never for searching."""
    entities: tuple[str, ...] = ()
    """Public names besides the subject and the value."""
    nearby: tuple[str, ...] = ()
    """Public names from its context, any of which may be what it is about."""
    unsent_surname: str | None = None
    """Not known to be public, so it is never sent. It may be looked for in a list that was fetched without it."""
    keywords: str = ""
    """What to type into a search box: entities and attribute, without the value in doubt."""
    topic: str = "general"
    volatility: str = "fixed"
    at: datetime | None = None
    text: str | None = None
    """The whole claim. Local retrievers only."""
    cleared: bool = False
    """Set by the privacy gate. The HTTP session sends nothing about a query without it."""


class Finding(Message):
    """A page, passage, headline or knowledge-base statement. The judge picks the quote from it."""

    text: str
    url: str | None = None
    title: str | None = None
    source: str | None = None
    """Only where the URL's domain does not name it."""
    published_at: datetime | None = None
    trusted: bool = False
    standing: float = 1.0
    """Scales the source's weight for this one piece: below 1 for a headline, above for a referenced statement."""
    fact: Fact | None = None
    retriever: str = ""
    """Filled in by whoever asked."""


class Outcome(Message):
    state: Literal["found", "empty", "partial", "failed"]
    findings: tuple[Finding, ...] = ()
    problem: str | None = None
    """Why it is `partial` or `failed`, in words for the morning report."""
    unreadable: str | None = None
    """The start of a reply that could not be read, to be kept as invalid evidence."""
    asked: bool = True
    """False where the source does not cover such a claim: its `empty` is then no answer."""


class Retriever(Protocol):
    name: str
    tier: Tier
    remote: bool

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        """One outcome for each query, in order. Queries come together so that an entity is fetched once."""
