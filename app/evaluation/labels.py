"""Reads the user's labelled claims, from JSON Lines or from a table as spreadsheets save it."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from app.domain.errors import InvalidInputError
from app.domain.imports import DateOrder
from app.domain.model import Model
from app.domain.text.dates import in_cells
from app.importers import cells
from app.importers.reading import read_text
from app.importers.records import Columns, is_missing, key, unfenced

Origin = Literal["user", "external", "ai"]

LARGEST_BYTES = 20 << 20
_COLUMNS = Columns(
    {
        "text": ("text", "claim", "statement", "陈述", "陳述"),
        "label": ("label", "truth", "verdict", "标签", "標籤"),
        "correction": ("correction",),
        "origin": ("origin",),
        "confidence": ("confidence", "prior"),
        "at": ("at", "date"),
    },
    required=("text", "label"),
)
_TRUTHS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "correct", "supported", "supports", "真", "对", "對"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "incorrect", "refuted", "refutes", "假", "错", "錯"), False),
    **dict.fromkeys(("unverifiable", "unknown", "disputed", "not enough info", "未知"), None),
}


class Labelled(Model):
    line: int
    text: str
    truth: bool | None
    """None: evidence cannot settle it."""
    correction: str | None = None
    """The right value, or the whole corrected sentence."""
    origin: Origin | None = None
    confidence: float | None = None
    at: datetime | None = None


class Labels(Model):
    rows: tuple[Labelled, ...]
    unlabelled: tuple[int, ...]
    """The lines that were passed over."""


def read_labels(path: Path, encoding: str = "utf-8-sig") -> Labels:
    text = read_text(path, encoding, LARGEST_BYTES)
    try:
        rows = list(_COLUMNS.rows(unfenced(text)))
        order = in_cells.date_order([str(fields.get("at")) for _, fields in rows])
        read = [(line, _labelled(line, fields, order)) for line, fields in rows]
    except ValueError as error:
        raise InvalidInputError(str(path), str(error)) from error
    if not any(row for _, row in read):
        raise InvalidInputError(str(path), "it has no labelled claims. Each needs a `text` and a `label`.")
    return Labels(rows=tuple(row for _, row in read if row), unlabelled=tuple(line for line, row in read if not row))


def _labelled(line: int, fields: Mapping[str, Any], order: DateOrder | None) -> Labelled | None:
    given = {name: str(value).strip() for name, value in fields.items() if not is_missing(value)}
    if "label" not in given:
        return None
    if not isinstance(fields.get("text"), str) or "text" not in given:
        raise ValueError(f"line {line} has a label but no `text`.")
    if key(given["label"]) not in _TRUTHS:
        raise ValueError(f"line {line} has the label {given['label']!r}. Use true, false or unverifiable.")
    try:
        return Labelled(
            line=line,
            text=given["text"],
            truth=_TRUTHS[key(given["label"])],
            correction=given.get("correction"),
            origin=cells.origin(given["origin"]) if "origin" in given else None,
            confidence=cells.share(given["confidence"]) if "confidence" in given else None,
            at=in_cells.moment(given["at"], order) if "at" in given else None,
        )
    except ValueError as error:
        raise ValueError(f"line {line} {error}") from None
