"""The parts that many requests share."""

from pydantic import BeforeValidator, ConfigDict, Field

from app.domain.limits import Label
from app.domain.model import Model


def _listed(given: str | list[str]) -> list[str]:
    return [value for each in ([given] if isinstance(given, str) else given) for value in each.split(",")]


CommaSeparated = BeforeValidator(_listed)


class Scoped(Model):
    model_config = ConfigDict(extra="forbid")

    namespace: Label = "default"


class Paged(Scoped):
    limit: int = Field(default=50, ge=1, le=1000)
    offset: int = Field(default=0, ge=0, le=10**9)


class DryRunnable(Scoped):
    dry_run: bool = False
    """Say what would happen, and change nothing."""


class Previewed(DryRunnable):
    as_previewed: Label | None = None
    """A dry run's `preview`. Where the change would now do anything else, it is refused with a 409."""
