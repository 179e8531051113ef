"""What mem0's `get_all` returns: `results`, or the list alone."""

from collections.abc import Mapping
from typing import Any

from app.domain.text.dates import in_cells
from app.importers.contract import File
from app.importers.reading import Reading, Remark

_KEPT = ("id", "updated_at", "agent_id", "app_id")


def recognises(file: File) -> bool:
    record = file.first
    return isinstance(record.get("results"), list) or record.keys() >= {"memory", "id", "created_at"}


def read(file: File) -> Reading:
    reading = Reading()
    items = (
        item
        for _, each in file.records()
        for item in (each["results"] if isinstance(each.get("results"), list) else [each])
    )
    for number, item in enumerate(items, start=1):
        where = f"result {number}"
        if not isinstance(item, dict) or not item.get("memory"):
            reading.failed.append(Remark(where, "it has no `memory`"))
            continue
        try:
            reading.add(where, **_fields(item))
        except ValueError as error:
            reading.failed.append(Remark(where, f"it {error}"))
    return reading


def _fields(item: Mapping[str, Any]) -> dict[str, Any]:
    user = None if item.get("user_id") in (None, "") else str(item["user_id"])
    from_assistant = item.get("role") == "assistant" or (user is None and bool(item.get("agent_id")))
    metadata = item.get("metadata") or {}
    own = {name: item[name] for name in _KEPT if item.get(name)}
    return {
        "namespace": user,
        "text": item["memory"],
        "origin": "ai" if from_assistant else "user",
        # mem0 writes "Likes tea", of the user.
        "speaker": item.get("actor_id") or (None if from_assistant else user),
        "at": in_cells.moment(item["created_at"]) if item.get("created_at") else None,
        "expires_at": in_cells.moment(item["expiration_date"]) if item.get("expiration_date") else None,
        "thread": item.get("run_id"),
        "tags": item.get("categories"),
        "metadata": metadata | ({"mem0": own} if own else {}) if isinstance(metadata, dict) else metadata,
    }
