"""A text with the circumstances that its claims depend on."""

from datetime import datetime
from typing import Literal, NamedTuple

from app.domain.context import Context


class Utterance(NamedTuple):
    text: str
    at: datetime
    """When it was said, in the user's zone."""
    speaker: str | None = None
    origin: Literal["user", "external", "ai"] = "user"
    context: Context | None = None
