"""CSV and JSON Lines: one memory a row."""

import csv
import json
import re
from contextlib import suppress
from itertools import product
from typing import Any

from app.domain.context import Context
from app.domain.imports import DateOrder
from app.domain.text.dates import in_cells
from app.domain.text.spreadsheet import unguarded
from app.importers import cells
from app.importers.contract import File
from app.importers.reading import Reading, Remark
from app.importers.records import Columns, is_json, is_missing, key

COLUMNS = Columns(
    {
        "text": ("text", "memory", "content", "note", "fact", "message", "statement", "claim", "内容", "记忆", "文本"),
        "at": ("at", "date", "created at", "created", "timestamp", "datetime", "time", "日期", "时间"),
        "origin": ("origin", "role"),
        "confidence": ("prior", "confidence"),
        "speaker": ("speaker", "author", "who", "说话人"),
        "thread": ("thread", "conversation"),
        "tags": ("tags", "tag", "标签"),
        "source": ("source", "url", "来源"),
        "link": ("link",),
        "expires_at": ("expires at", "expires"),
        "check": ("check",),
        "status": ("status",),
        "metadata": ("metadata",),
        "context": ("context",),
        "namespace": ("namespace", "user id"),
    },
    required=("text",),
)
_TITLE_LINES = 3
_YES_AND_NO = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_COMPUTED = {"id", "verdict", "confidence", "correction"}
"""What Nightproof's own CSV says of a memory, which the next sweep finds out afresh."""


def is_table(opening: str) -> bool:
    """Whether a plain text starts with a header, below a title at most."""
    lines = [line for line in opening.splitlines() if line.strip()]
    for line, delimiter in product(lines[: _TITLE_LINES + 1], "\t,;"):
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
        # "Note, for later" is no header.
        fields, filled = COLUMNS.fields_in(cells), [cell for cell in cells if cell.strip()]
        if "text" in fields and len(filled if delimiter == "\t" else fields) > 1:
            return True
    return False


def read(file: File) -> Reading:
    if file.text.strip() == "[]":
        return Reading()
    rows, reading = list(COLUMNS.rows(file.text)), Reading()
    if is_json(file.text) and not any("text" in row for _, row in rows):
        raise ValueError("no record has a `text`, and no importer knows it as another tool's export.")
    order = file.dates or in_cells.date_order([str(row.get(name)) for _, row in rows for name in ("at", "expires_at")])
    for line, row in rows:
        where = f"line {line}"
        given = {name: _cell(value) for name, value in row.items() if not is_missing(value)}
        if "text" not in given:
            reading.failed.append(Remark(where, "it has no text"))
        elif key(given.get("status")) in ("superseded", "retracted"):
            reading.ignored.append(Remark(where, f"it is {given['status']}"))
        else:
            try:
                reading.add(where, **_fields(given, order))
            except ValueError as error:
                reading.failed.append(Remark(where, f"it {error}"))
    return reading


def _cell(value: Any) -> Any:
    return unguarded(value.strip()) if isinstance(value, str) else value


def _fields(given: dict[str, Any], order: DateOrder | None) -> dict[str, Any]:
    fields = {name: str(given[name]) for name in ("speaker", "thread", "source", "link", "namespace") if name in given}
    context = _context(given["context"]) if "context" in given else None
    unfit = {"context": given["context"]} if "context" in given and context is None else {}
    return fields | {
        "text": given["text"],
        "context": context,
        "at": in_cells.moment(given["at"], order) if "at" in given else None,
        "expires_at": in_cells.moment(given["expires_at"], order) if "expires_at" in given else None,
        "origin": _origin(str(given["origin"])) if "origin" in given else None,
        "confidence": cells.share(str(given["confidence"])) if "confidence" in given else None,
        "tags": _tags(given.get("tags", [])),
        "check": _check(given["check"]) if "check" in given else None,
        "metadata": unfit | _metadata(given),
    }


def _context(given: Any) -> Context | None:
    """None for what other programs mean by the word, such as a whole passage."""
    with suppress(ValueError):
        if isinstance(given, str):
            return Context.model_validate_json(given) if given.startswith("{") else Context(title=given)
        return Context.model_validate(given)
    return None


def _origin(text: str) -> str:
    return "external" if key(text) == "corrected" else cells.origin(text)


def _tags(given: Any) -> list[str]:
    tags = given if isinstance(given, list) else re.split(r"[,;，]| (?=#)", str(given))
    return [tag for each in tags if (tag := str(each).strip().removeprefix("#"))]


def _check(given: Any) -> bool:
    if key(given) not in _YES_AND_NO:
        raise ValueError(f"has {given!r} under `check`. Use true or false.")
    return _YES_AND_NO[key(given)]


def _metadata(given: dict[str, Any]) -> dict[str, Any]:
    """Columns that mean nothing here are kept too."""
    ours = given["other"].keys() >= _COMPUTED
    other = {name: _cell(value) for name, value in given["other"].items() if name and not is_missing(value)}
    metadata = given.get("metadata", {})
    try:
        metadata = dict(json.loads(metadata) if isinstance(metadata, str) else metadata)
    except (TypeError, ValueError, RecursionError):
        raise ValueError("has metadata that is no JSON object.") from None
    if ours:
        return dict(metadata)
    return other | ({"status": given["status"]} if "status" in given else {}) | dict(metadata)
