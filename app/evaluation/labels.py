"""Reads the user's labelled claims, from JSON Lines or from a table as spreadsheets save it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from app.domain.errors import InvalidInputError
from app.domain.model import Model

Origin = Literal["user", "external", "ai"]
Row = tuple[int, Mapping[str, Any]]
"""A line number and its fields."""

LARGEST_BYTES = 20 << 20
_DELIMITERS = ",;\t|"
_JSON_LINE = re.compile(r'^[ \t\[]*\{\s*"', re.MULTILINE)
_SPELLED_DATES = ("%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
"""With slashes, nothing tells the day from the month."""
_NAMES = {
    "text": ("text", "claim", "statement", "陈述", "陳述"),
    "label": ("label", "truth", "verdict", "标签", "標籤"),
    "correction": ("correction",),
    "origin": ("origin",),
    "confidence": ("confidence", "prior"),
    "at": ("at", "date"),
}
_TRUTHS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "correct", "supported", "supports", "真", "对", "對"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "incorrect", "refuted", "refutes", "假", "错", "錯"), False),
    **dict.fromkeys(("unverifiable", "unknown", "disputed", "not enough info", "未知"), None),
}
_ORIGINS: dict[str, Origin] = {"user": "user", "external": "external", "ai": "ai"}
_MISSING = ("", "-", "na", "n/a", "#n/a", "null", "none", "nan")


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
    if path.stat().st_size > LARGEST_BYTES:
        raise InvalidInputError(str(path), f"it is larger than {LARGEST_BYTES >> 20} MB. Score a sample of it.")
    try:
        text = path.read_text(encoding)
    except (UnicodeError, LookupError) as error:
        advice = "Save it as CSV in UTF-8, or name its encoding with --encoding."
        raise InvalidInputError(str(path), f"it cannot be read as {encoding.removesuffix('-sig')}. {advice}") from error
    try:
        rows = list(_json_rows(text) if _JSON_LINE.search(text[:1000]) else _table_rows(text))
        read = [(line, _labelled(line, fields)) for line, fields in rows]
    except ValueError as error:
        raise InvalidInputError(str(path), str(error)) from error
    if not any(row for _, row in read):
        raise InvalidInputError(str(path), "it has no labelled claims. Each needs a `text` and a `label`.")
    return Labels(rows=tuple(row for _, row in read if row), unlabelled=tuple(line for line, row in read if not row))


def _key(name: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(name)).replace("_", " ").casefold().split())


def _columns(names: Iterable[object]) -> dict[str, int]:
    """Where each known field stands. Of two names for one field, the first in `_NAMES` wins."""
    keys = [_key(name) for name in names]
    chosen = {field: next((name for name in known if name in keys), None) for field, known in _NAMES.items()}
    if twice := next((name for name in chosen.values() if name and keys.count(name) > 1), None):
        raise ValueError(f"two columns are named `{twice}`. Rename one.")
    return {field: keys.index(name) for field, name in chosen.items() if name}


def _json_rows(text: str) -> Iterator[Row]:
    """Objects one after another, on one line each or on several, or in one array."""
    decoder, between = json.JSONDecoder(), re.compile(r"[\s,\[\]]*")
    line, start, end = 1, 0, 0
    while (gap := between.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"line {line} is not JSON. Write one object on each line.") from error
        if not isinstance(record, dict):
            raise ValueError(f"line {line} is not a JSON object. Write one with `text` and `label` on each line.")
        values = list(record.values())
        yield line, {field: values[index] for field, index in _columns(record).items()}


def _table_rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()
    first, delimiter, header = _header(lines)
    columns = _columns(header)
    reader = csv.reader(lines[first + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first + 2
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise ValueError(
                    f"line {line} has more cells than the header. Put quotes around a claim with {delimiter!r}."
                )
            if cells != header and any(cell.strip() for cell in cells):
                yield line, {field: cells[index] for field, index in columns.items() if index < len(cells)}
            line = first + 2 + reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {line} cannot be read as CSV ({error}). Check its quotes.") from error


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The first line that names a text and a label. What stands above it is a title."""
    for index, line in enumerate(lines[:50]):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            if {"text", "label"} <= _columns(cells).keys():
                return index, delimiter, cells
    raise ValueError("no header names the columns `text` and `label`. Add one, or write JSON Lines with those keys.")


def _labelled(line: int, fields: Mapping[str, Any]) -> Labelled | None:
    given = {name: str(value).strip() for name, value in fields.items() if _key(value) not in _MISSING}
    if "label" not in given:
        return None
    if not isinstance(fields.get("text"), str) or "text" not in given:
        raise ValueError(f"line {line} has a label but no `text`.")
    if _key(given["label"]) not in _TRUTHS:
        raise ValueError(f"line {line} has the label {given['label']!r}. Use true, false or unverifiable.")
    if "origin" in given and _key(given["origin"]) not in _ORIGINS:
        raise ValueError(f"line {line} has the origin {given['origin']!r}. Use user, external or ai.")
    return Labelled(
        line=line,
        text=given["text"],
        truth=_TRUTHS[_key(given["label"])],
        correction=given.get("correction"),
        origin=_ORIGINS.get(_key(given.get("origin"))),
        confidence=_share(line, given["confidence"]) if "confidence" in given else None,
        at=_moment(line, given["at"]) if "at" in given else None,
    )


def _share(line: int, text: str) -> float:
    # No share has thousands, so a comma can only be the decimal mark.
    number = re.fullmatch(r"\+?(\d*\.?\d+(?:e[-+]?\d+)?) ?(%?)", _key(text).replace(",", "."))
    if not number or (share := float(number[1]) / (100 if number[2] else 1)) > 1:
        raise ValueError(f"line {line} has the confidence {text!r}. Write a number from 0 to 1, or a percentage.")
    return share


def _moment(line: int, text: str) -> datetime:
    for form in _SPELLED_DATES:
        with suppress(ValueError):
            return datetime.strptime(text, form)  # noqa: DTZ007 - The service reads it in the user's zone.
    year_first = re.sub(
        r"^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?", lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", text
    )
    try:
        return datetime.fromisoformat(year_first)
    except ValueError:
        raise ValueError(f"line {line} has the date {text!r}. Write the year first, as in 2026-03-01.") from None
