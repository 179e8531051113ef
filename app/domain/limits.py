"""What a caller may send, as types that say so in their errors and in the OpenAPI file."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints
from pydantic_core import to_json

MEMORY_CHARACTERS = 20_000
DOCUMENT_CHARACTERS = 2_000_000
BATCH_ITEMS = 1_000
METADATA_BYTES = 16_000
METADATA_DEPTH = 8
BODY_BYTES = 32 * 2**20
EXPORT_BYTES = 2**30


def _not_blank(text: str) -> str:
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise ValueError("must not be blank")
    return text


def _moment(value: Any) -> datetime:
    # Left to itself, pydantic reads "2024" as 2,024 seconds after 1970.
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise ValueError("must be an ISO 8601 date or time, such as 2026-03-14 or 2026-03-14T09:30:00+01:00") from None
    if not 1000 <= moment.year <= 9000:
        raise ValueError("must lie between the years 1000 and 9000")
    return moment


def _nested_past(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nested_past(item, depth - 1) for item in items)


def _small(metadata: dict[str, Any]) -> dict[str, Any]:
    if _nested_past(metadata, METADATA_DEPTH):
        raise ValueError(f"must not be nested more than {METADATA_DEPTH} deep")
    if len(to_json(metadata)) > METADATA_BYTES:
        raise ValueError(f"must be at most {METADATA_BYTES:,} bytes as JSON")
    return metadata


Text = Annotated[str, StringConstraints(max_length=MEMORY_CHARACTERS), AfterValidator(_not_blank)]
DocumentText = Annotated[str, StringConstraints(max_length=DOCUMENT_CHARACTERS), AfterValidator(_not_blank)]
Label = Annotated[str, StringConstraints(max_length=200), AfterValidator(_not_blank)]
"""A namespace, speaker, thread, tag or id."""
Address = Annotated[str, StringConstraints(max_length=2000), AfterValidator(_not_blank)]
Moment = Annotated[datetime, BeforeValidator(_moment)]
"""Without a zone it is read in the user's."""
Probability = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Metadata = Annotated[dict[str, Any], AfterValidator(_small)]
