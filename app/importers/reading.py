"""What every reader gives: memories, and a reason for each thing that it left out."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from app.domain.errors import InvalidInputError
from app.domain.limits import MEMORY_CHARACTERS
from app.domain.memories import Draft
from app.domain.text.sentences import sentence_spans


class Remark(NamedTuple):
    where: str
    reason: str


@dataclass
class Remarks:
    ignored: list[Remark] = field(default_factory=list)
    """Left out on purpose, such as a template."""
    failed: list[Remark] = field(default_factory=list)
    """Left out because it could not be read."""
    warnings: list[Remark] = field(default_factory=list)
    """Read all the same."""

    def draft(self, where: str, **fields: Any) -> Draft | None:
        try:
            return Draft(**{name: value for name, value in fields.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            self.failed.append(Remark(where, f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}"))
            return None


@dataclass
class Reading(Remarks):
    drafts: dict[str | None, list[Draft]] = field(default_factory=dict)
    """By the namespace that the file names for them, if it does."""

    def add(self, where: str, namespace: str | None = None, **fields: Any) -> None:
        if draft := self.draft(where, **fields):
            self.drafts.setdefault(namespace, []).append(draft)

    def include(self, other: "Reading", file: str | None) -> None:
        for namespace, drafts in other.drafts.items():
            self.drafts.setdefault(namespace, []).extend(drafts)
        for own, more in (self.ignored, other.ignored), (self.failed, other.failed), (self.warnings, other.warnings):
            own.extend(Remark(f"{file}, {where}" if file else where, reason) for where, reason in more)


def read_text(path: Path, encoding: str, most_bytes: int) -> str:
    if path.stat().st_size > most_bytes:
        raise InvalidInputError(str(path), f"it is larger than {most_bytes >> 20} MB. Split it.")
    try:
        return decoded(path.read_bytes(), encoding)
    except ValueError as error:
        raise InvalidInputError(str(path), str(error)) from error


def decoded(content: bytes, encoding: str) -> str:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except (UnicodeError, LookupError) as error:
        advice = "Save it in UTF-8, or name its encoding with --encoding."
        raise ValueError(f"it cannot be read as {encoding.removesuffix('-sig')}. {advice}") from error
    if "\0" in text:
        raise ValueError("it holds NUL bytes, as UTF-16 and binary files do. Save it in UTF-8.")
    return text


def in_pieces(text: str) -> list[str]:
    """Runs of whole sentences, each short enough for a memory."""
    if len(text) <= MEMORY_CHARACTERS:
        return [text]
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text, MEMORY_CHARACTERS):
        if spans and end - spans[-1][0] <= MEMORY_CHARACTERS:
            start = spans.pop()[0]
        spans.append((start, end))
    return [text[start:end] for start, end in spans]
