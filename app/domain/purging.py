"""What the API and the supervisor agree on about purging."""

from datetime import datetime

from app.domain.model import Model

PROBLEM_FILE = "purge.problem"
"""In the data folder: why the last purge failed."""
WATCHING_PATHS = frozenset({"/health", "/metrics", "/openapi.json", "/v1/status", "/v1/diagnosis", "/v1/purge"})
"""A monitor may ask these at any time. They neither put a purge off nor interrupt one."""


class Purge(Model):
    """For the whole installation."""

    pending_since: datetime | None
    """Since when forgotten text has lain in the files. Null: none does."""
    quiet_minutes: float | None = None
    """It is purged once the service has been unused for this long. Null: it is not purged by itself."""
    due: bool = False
    problem: str | None = None
    """Why the last try failed."""
