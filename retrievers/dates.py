"""The dates in sources' replies."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_FORMS: tuple[Callable[[str], datetime], ...] = (
    datetime.fromisoformat,
    parsedate_to_datetime,
    lambda text: datetime.strptime(text, "%b %d, %Y").replace(tzinfo=UTC),
)


def moment(text: str | None) -> datetime | None:
    """From ISO 8601, a feed's or header's form, or "Mar 3, 2020"; in UTC where it has no zone. Else None."""
    for read in _FORMS:
        with suppress(ValueError):
            parsed = read(text or "")
            return parsed.replace(tzinfo=parsed.tzinfo or UTC)
    return None
