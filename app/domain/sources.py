"""Where a memory or a piece of evidence came from."""

from datetime import datetime
from typing import Literal

from app.domain.confidence.reputation import source_of
from app.domain.identity import caption
from app.domain.model import Model

SourceKind = Literal["site", "knowledge_base", "document", "note", "conversation", "user", "logic"]


class Source(Model):
    id: str
    """A site's registrable domain, or the kind and a key: `note:Travel/Kyoto.md`."""
    name: str
    kind: SourceKind
    url: str | None = None
    created_at: datetime | None = None
    reliability: float | None = None
    """Its weight as learned from rulings and from agreement with other sources."""
    trust: float | None = None
    """Its weight as the user set it, which outranks the learned one. 0 is distrust."""


def named_source(given: str) -> Source:
    """The source that a caller means by a URL or by a note's name."""
    if given.startswith(("http://", "https://")):
        return Source(id=source_of(given), name=source_of(given), kind="site")
    return Source(id=f"note:{given}", name=caption(given), kind="note")


def conversation(thread: str) -> Source:
    return Source(id=f"conversation:{thread}", name=caption(thread), kind="conversation")
