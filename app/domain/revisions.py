"""Changes to memories, each with its cause."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from app.domain.identity import new_id
from app.domain.model import Model

PRODUCT = "nightproof"
RevisionKind = Literal[
    "created",
    "edited",
    "reassessed",
    "proposed",
    "flagged",
    "cleared",
    "merged",
    "superseded",
    "retracted",
    "ruled",
    "undone",
]


class Change(Model):
    """One decision. The revisions, edges and reviews that it makes carry its id, so that it is undone whole."""

    id: str = Field(default_factory=new_id)
    cause: str
    """In words, but without any memory's text: `forget` does not look here."""
    author: str = PRODUCT
    sweep_id: str | None = None


class Revision(Model):
    id: str
    memory_id: str
    kind: RevisionKind
    cause: str
    author: str
    created_at: datetime
    change_id: str
    sweep_id: str | None = None
    before: dict[str, Any]
    """The fields that changed, as they were."""
    after: dict[str, Any]
    evidence_ids: tuple[str, ...] = ()
    undone_by: str | None = None
    """The id of the change that undid it."""
