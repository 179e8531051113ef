"""Reads labelled pairs of memories: the sets in pairs/, and JSON Lines such as `memory_pairs`."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

FOLDER = Path(__file__).with_name("pairs")
_DAYS = "2026-02-10 2026-04-14"


class Said(BaseModel):
    text: str
    at: datetime


class Case(BaseModel):
    first: Said
    second: Said
    expect: Literal["conflict", "compatible", "duplicate"]


def _case(expect: str, first: str, second: str, days: str = _DAYS) -> Case:
    earlier, later = (datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC) for day in days.split())
    said = {"first": Said(text=first, at=earlier), "second": Said(text=second, at=later)}
    return Case.model_validate(said | {"expect": expect})


def read_cases(path: Path) -> Iterator[Case]:
    """A text file's first line explains its notation."""
    expect = None
    for line in path.read_text("utf-8").splitlines():
        fields = line.split(" | ")
        if line.startswith("{"):
            yield Case.model_validate_json(line)
        elif line.startswith("[") and len(fields) == 1:
            expect = line.strip("[]")
        elif line.startswith("#"):
            continue
        elif expect:
            yield _case(expect, *fields[1:])
        else:
            for later in fields[1:]:
                yield _case("conflict" if later.startswith("!") else "compatible", fields[0], later.removeprefix("!"))
