"""What mem0's `get_all` returns: `results`, or the list alone. Its JavaScript client writes the names in camel case."""

from collections.abc import Mapping
from typing import Any

from pydantic.alias_generators import to_snake

from app.domain.text.dates import in_cells
from app.importers.contract import File
from app.importers.reading import Reading, Remark

_READ = {"memory", "user_id", "actor_id", "run_id", "created_at", "expiration_date", "categories", "metadata"}
_DERIVED = {"hash", "score", "structured_attributes"}
_DEFAULT_LIMITS = (20, 100)


def recognises(file: File) -> bool:
    names = set(map(to_snake, file.first))
    return isinstance(file.first.get("results"), list) or names >= {"memory", "id", "created_at"}


def read(file: File) -> Reading:
    reading, items, pages = Reading(), [], []
    for _, record in file.records():
        if isinstance(record.get("results"), list):
            items += record["results"]
            pages.append(record)
        else:
            items.append(record)
    for number, item in enumerate(items, start=1):
        where = f"result {number}"
        if not isinstance(item, dict) or not item.get("memory"):
            reading.failed.append(Remark(where, "it has no `memory`"))
            continue
        try:
            given = {to_snake(name): value for name, value in item.items() if value not in (None, "")}
            reading.add(where, **_fields(given, file))
        except ValueError as error:
            reading.failed.append(Remark(where, f"it {error}"))
    if any(page.get("relations") for page in pages):
        reading.ignored.append(Remark("`relations`", "the memories say the same"))
    if shortfall := _shortfall(pages, len(items)):
        reading.warnings.append(Remark("the export", shortfall))
    return reading


def _fields(item: Mapping[str, Any], file: File) -> dict[str, Any]:
    user, actor, run = (str(item[name]) if name in item else None for name in ("user_id", "actor_id", "run_id"))
    by_role = "assistant" in (item.get("role"), item.get("attributed_to"))
    from_assistant = by_role or (user is None and "agent_id" in item)
    metadata = item.get("metadata") or {}
    own = {name: value for name, value in item.items() if name not in _READ | _DERIVED}
    return {
        "namespace": user,
        "text": item["memory"],
        "origin": "ai" if from_assistant else "user",
        # mem0 writes "Likes tea", of the user.
        "speaker": actor or (None if from_assistant else user),
        "at": in_cells.moment(item["created_at"], file.dates) if "created_at" in item else None,
        "expires_at": in_cells.moment(item["expiration_date"], file.dates) if "expiration_date" in item else None,
        "thread": run,
        "tags": item.get("categories"),
        "metadata": metadata | ({"mem0": own} if own else {}) if isinstance(metadata, dict) else metadata,
    }


def _shortfall(pages: list[dict[str, Any]], found: int) -> str | None:
    """Unless it is told otherwise, `get_all` gives only the first few."""
    if counts := [page["count"] for page in pages if isinstance(page.get("count"), int)]:
        return (
            f"it holds {found:,} of {max(counts):,} memories. Export the other pages" if found < max(counts) else None
        )
    for size in [len(page["results"]) for page in pages] or [found]:
        if size in _DEFAULT_LIMITS:
            return f"it has exactly {size} memories, where `get_all` stops by default. Export with a higher `top_k`"
    return None
