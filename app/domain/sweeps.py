"""A sweep, and its task for each claim."""

from datetime import datetime
from typing import Literal

from app.domain.model import Model

SweepState = Literal["queued", "running", "completed", "failed"]
CheckState = Literal["pending", "fetching", "analysing", "updating", "completed", "failed"]
Reason = Literal[
    "new", "weak", "stale", "recalled", "inferred", "reopened", "new_source", "missed", "neighbour", "all", "retry"
]


class Sweep(Model):
    id: str
    namespace: str
    state: SweepState = "queued"
    trigger: Literal["schedule", "request"] = "request"
    all: bool = False
    note_id: str | None = None
    """It takes only the claims of that note, and does not count as the last sweep."""
    created_at: datetime
    started_at: datetime | None = None
    finished_at: datetime | None = None
    total: int | None = None
    """Claims selected; null until they are."""
    done: int = 0
    requests: int = 0
    sources: tuple[str, ...] = ()
    """The sources that were on."""
    notices: tuple[str, ...] = ()
    error: str | None = None
    undone_at: datetime | None = None


class Check(Model):
    claim_id: str
    reason: Reason
    unit: int
    """Checks of one subgraph share a number; lower ones are worth more and go first."""
    sources: tuple[str, ...] = ()
    """The only ones to ask, where the others have answered before."""
    state: CheckState = "pending"
    attempts: int = 0
    problem: str | None = None
    """Why the claim was not checked, or not fully."""


class FailedCheck(Model):
    claim_id: str
    text: str
    sweep_id: str
    failed_at: datetime
    problem: str
