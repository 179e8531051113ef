"""What the session writes down about its requests, and the stores that keep it."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Protocol

from retrievers.contract import Message

Alert = Callable[[str, str], None]
"""Tells the operator something: a title and a body."""


class Sending(Message):
    """One request as it leaves, without its keys."""

    namespace: str
    claim_ids: tuple[str, ...]
    source: str
    method: str
    url: str
    body: str = ""
    """A form is shown decoded."""
    at: datetime


class Ledger(Protocol):
    def open(self, sending: Sending) -> str:
        """Record a request before it leaves, and return the entry's id."""

    def close(self, namespace: str, entry_id: str, outcome: str) -> None: ...


class Usage(Message):
    """How a source has been used and how it has behaved."""

    day: date | None = None
    """The UTC day that `requests` and `dollars` count."""
    requests: int = 0
    dollars: float = 0.0
    next_request_at: datetime | None = None
    """Set by the rate limit and by `Retry-After`."""
    turns: tuple[datetime, ...] = ()
    """The last minute's requests, and those booked ahead, for a source that allows bursts."""
    failures: int = 0
    """Failed requests since the last good one."""
    problem: str | None = None
    failing_site: str | None = None
    """Where they failed. A source whose URL has been mended since starts afresh."""
    suspended_until: datetime | None = None


class Meter(Protocol):
    def read(self, source: str) -> Usage: ...

    def update(self, source: str, change: Callable[[Usage], Usage]) -> Usage:
        """Apply `change` atomically and return the usage as it was before. If it raises, nothing is written."""
